//! Refuses formulas whose results are not known. Read as empty, they would delete the game's values.

use std::collections::BTreeSet;

use cardc_syntax::diagnostic::wording;

use crate::cell::{Cell, quoted};
use crate::change::{Presence, RowChange};
use crate::columns::Places;
use crate::read::{Column, Table};
use crate::written::{ID, Place};
use crate::{Notes, SheetError};

const RECALCULATE: &str = "open the file in a spreadsheet, recalculate all (Ctrl+Alt+F9 in Excel, \
    Ctrl+Shift+F9 in LibreOffice) and save it";

pub fn refuse_uncalculated(table: &Table) -> Result<(), SheetError> {
    let fault = |column: &Column| {
        let rows = rows_where(table, column, |cell| cell.is_uncalculated)?;
        Some(format!(
            "{rows}: the formula in {} has no saved result, as when a script writes the file; \
             {RECALCULATE}, or leave the column out with --skip {:?}",
            quoted(&column.heading),
            column.heading
        ))
    };
    SheetError::unless_empty(table.columns.iter().filter_map(fault).collect())
}

/// A script writes 0 as every formula's result, and LibreOffice saves that as if it were real. So
/// if all give 0, none may replace a value, or be a name or rules.
pub fn refuse_placeholders(
    table: &Table,
    places: &Places,
    changes: &[RowChange],
    notes: &mut Notes,
) -> Result<(), SheetError> {
    let mut cells = table.columns.iter().flat_map(|column| &column.cells);
    if cells.any(|cell| cell.is_formula && cell.text != "0") {
        return Ok(());
    }
    let mut faults = Vec::new();
    for (column, place) in places.pairs(table) {
        let is_written = |&(cell, change): &(&Cell, &RowChange)| {
            let is_edited = change.edits.iter().any(|edit| edit.place == *place);
            cell.is_formula && (is_edited || (place.is(ID) && change.presence == Presence::New))
        };
        let written =
            column.cells.iter().zip(changes).zip(&table.rows).filter(|(both, _)| is_written(both));
        let (changes, rows): (Vec<&RowChange>, Vec<_>) =
            written.map(|((_, c), row)| (c, row)).unzip();
        if rows.is_empty() {
            continue;
        }
        let said = format!(
            "{}: the formula in {} gives 0, as all the others do, so it may never have been \
             calculated; {RECALCULATE}",
            crate::rows(&rows),
            quoted(&column.heading)
        );
        match is_text(place) || changes.iter().any(|c| c.presence == Presence::Existing) {
            true => faults.push(format!("{said}, or give --prefer sheet if 0 is right")),
            false => notes.push(said),
        }
    }
    SheetError::unless_empty(faults)
}

fn is_text(place: &Place) -> bool {
    [ID, "name", "rules"].contains(&place.key.as_str())
}

/// A text file has no formulas to fix, so its errors are only left out, with a note, unless they
/// hide which entry a row is.
pub fn refuse_failed(table: &Table, places: &Places) -> Result<(), SheetError> {
    let identifying = [ID, "name"].into_iter().find_map(|key| places.column(key, table));
    let matters = |column: &&Column| {
        !table.sheets.is_empty() || identifying.is_some_and(|other| std::ptr::eq(other, *column))
    };
    let fault = |column: &Column| {
        let rows = rows_where(table, column, |cell| cell.is_error)?;
        let errors =
            column.cells.iter().filter(|cell| cell.is_error).map(|cell| quoted(&cell.text));
        Some(format!(
            "{rows}: the formula in {} gives {}; correct it, or leave the column out with --skip {:?}",
            quoted(&column.heading),
            wording::list(errors.collect::<BTreeSet<_>>(), "or"),
            column.heading
        ))
    };
    SheetError::unless_empty(table.columns.iter().filter(matters).filter_map(fault).collect())
}

fn rows_where(table: &Table, column: &Column, test: fn(&Cell) -> bool) -> Option<String> {
    let rows = table.rows.iter().zip(&column.cells).filter(|(_, cell)| test(cell));
    let rows: Vec<_> = rows.map(|(row, _)| row).collect();
    (!rows.is_empty()).then(|| crate::rows(&rows))
}
