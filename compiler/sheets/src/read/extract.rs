//! Finds the table of cards in a grid.

use std::collections::BTreeSet;

use super::grid::{Grid, Row};
use super::table::{self, Column, RowNumber, Table};
use super::{Dialect, groups, header, letter, non_cards, row_width, side_table, transposed};
use crate::cell::{fold, is_id, quoted};
use crate::{Notes, SheetError};

pub fn table(mut grid: Grid, dialect: &Dialect, notes: &mut Notes) -> Result<Table, SheetError> {
    if dialect.header_row.is_none() && transposed::is_transposed(&grid) {
        notes.push(
            "the headings run down the first column, so each column is a card, and is counted as a \
             row here; --header-row reads the rows as cards"
                .into(),
        );
        grid = transposed::turned(grid)?;
    }
    let Grid { rows: mut body, separator } = grid;
    let mut headings = take_headings(&mut body, dialect.header_row, notes)?;
    table::check_size(headings.filled().count(), 0)?;
    side_table::remove(&mut headings, &mut body, notes)?;
    end_at_next_table(&headings, &mut body, dialect.header_row.is_some(), notes)?;
    non_cards::remove(&mut body, &headings, notes);
    if body.is_empty() {
        let message = "there are no cards below these headings";
        return Err(SheetError::in_row(headings.number, message));
    }
    if separator.is_some() && headings.width > 0 {
        row_width::check(&body, &headings, notes)?;
    }
    let rows = body.iter().map(|row| RowNumber::new(row.number)).collect();
    let columns = columns(&headings, body, notes)?;
    // `export` names the kind in its first heading, as in `relic.id`.
    let kind = columns.first().and_then(|first| first.heading.strip_suffix(".id"));
    let kind = kind.filter(|kind| is_id(kind)).map(String::from);
    let mut table = Table { columns, rows, kind, sheets: Vec::new() };
    table.settle_numbers(dialect.decimal, separator);
    Ok(table)
}

/// Takes the headings, and all above them, from the rows. With none, the row has no cells.
fn take_headings(
    rows: &mut Vec<Row>,
    given: Option<usize>,
    notes: &mut Notes,
) -> Result<Row, SheetError> {
    let Some(at) = header::position(rows, given, notes)? else { return Ok(Row::default()) };
    let mut above: Vec<Row> = rows.drain(..at).collect();
    let mut headings = rows.remove(0);
    let first_row = above.pop_if(|above| groups::is_first_row(above, &headings));
    non_cards::note(&above, "above the headings", notes);
    if let Some(upper) = first_row {
        notes.push(format!("row {}: read as a first row of headings", upper.number));
        headings.cells = groups::combined(&upper, &headings);
    } else if rows.first().is_some_and(|below| groups::is_second_row(&headings, below)) {
        let lower = rows.remove(0);
        notes.push(format!("row {}: read as a second row of headings", lower.number));
        headings.cells = groups::combined(&headings, &lower);
    }
    Ok(headings)
}

/// The rows of a second table would be read under the wrong headings.
fn end_at_next_table(
    headings: &Row,
    body: &mut Vec<Row>,
    is_chosen: bool,
    notes: &mut Notes,
) -> Result<(), SheetError> {
    let is_start = |at: &usize| header::is_other_headings(headings, &body[*at]);
    let starts: Vec<usize> = (1..body.len().saturating_sub(1)).filter(is_start).collect();
    let Some(&first) = starts.first() else { return Ok(()) };
    if !is_chosen {
        let rows = starts.iter().map(|&at| &body[at]).chain([headings]).collect();
        return Err(header::question(rows, "give each table a sheet of its own, or "));
    }
    non_cards::note(&body.split_off(first), "as another table", notes);
    Ok(())
}

fn columns(
    headings: &Row,
    mut body: Vec<Row>,
    notes: &mut Notes,
) -> Result<Vec<Column>, SheetError> {
    let mut used = BTreeSet::new();
    for row in body.iter().chain([headings]) {
        used.extend((0..row.cells.len()).filter(|&at| row.is_filled_at(at)));
    }
    table::check_size(used.len(), body.len())?;
    let mut taken = BTreeSet::new();
    let column = |at: usize| {
        let typed = headings.cells.get(at).map(|cell| cell.text.replace('\n', " "));
        let typed = typed.unwrap_or_default();
        let base = if typed.is_empty() { format!("Column {}", letter(at)) } else { typed.clone() };
        let numbered = (2..).map(|n| format!("{base} {n}"));
        let mut options = std::iter::once(base.clone()).chain(numbered);
        let heading = options.find(|heading| taken.insert(fold(heading))).unwrap_or_default();
        if heading != typed {
            let (letter, heading) = (letter(at), quoted(&heading));
            notes.push(format!(
                "column {letter} has no heading of its own, and is called {heading}"
            ));
        }
        let take = |row: &mut Row| row.cells.get_mut(at).map(std::mem::take).unwrap_or_default();
        Column { heading, is_headed: !typed.is_empty(), cells: body.iter_mut().map(take).collect() }
    };
    Ok(used.into_iter().map(column).collect())
}
