//! The cards of a sheet, as columns under their headings.

use std::collections::BTreeSet;
use std::rc::Rc;

use cardc_syntax::diagnostic::{limits, wording};

use super::grid::{Grid, Row, too_large};
use super::{Dialect, furniture, header, letter};
use crate::cell::{Cell, fold, quoted};
use crate::{DecimalMark, Notes, SheetError, heading};

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<RowNumber>,
}

/// What the spreadsheet shows beside a row, and the sheet if several are read.
#[derive(Debug, Clone)]
pub struct RowNumber {
    pub(super) sheet: Option<Rc<str>>,
    pub(super) number: usize,
}

impl std::fmt::Display for RowNumber {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(f, "{sheet}!{}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

#[derive(Debug)]
pub struct Column {
    /// Unlike any other in the table.
    pub heading: String,
    /// The sheet gives it a heading.
    pub is_headed: bool,
    /// One for each row.
    pub cells: Vec<Cell>,
}

impl Column {
    pub fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// How many different values it holds, whatever their case.
    pub fn variety(&self) -> usize {
        self.filled().map(|cell| fold(&cell.text)).collect::<BTreeSet<_>>().len()
    }
}

impl Table {
    pub(super) fn new(
        grid: Grid,
        dialect: &Dialect,
        notes: &mut Notes,
    ) -> Result<Self, SheetError> {
        let Grid { rows: mut body, separator } = grid;
        let headings = take_headings(&mut body, dialect.header_row, notes)?;
        furniture::remove(&mut body, &headings, notes);
        if body.is_empty() {
            return Err(SheetError::in_row(
                headings.number,
                "there are no cards below these headings",
            ));
        }
        if separator.is_some() && headings.width > 0 {
            check_widths(&body, &headings, notes)?;
        }
        let rows = body.iter().map(|row| RowNumber { sheet: None, number: row.number }).collect();
        let mut table = Self { columns: columns(&headings, body, notes)?, rows };
        table.settle_numbers(dialect.decimal, separator);
        Ok(table)
    }

    /// Of the column with this heading, in any case.
    pub fn position(&self, heading: &str) -> Option<usize> {
        let wanted = fold(heading);
        self.columns.iter().position(|column| fold(&column.heading) == wanted)
    }

    /// The column with the likeliest heading for a field that every entry has.
    pub fn usual(&self, field: &str) -> Option<&Column> {
        let ranked = self.columns.iter().map(|c| (heading::rank_for(field, &c.heading), c));
        ranked.filter(|(rank, _)| rank.is_some()).min_by_key(|(rank, _)| *rank).map(|(_, c)| c)
    }

    /// Keeps the rows at the positions that `keep` accepts, and returns the others' numbers.
    pub fn retain(&mut self, keep: &[bool]) -> Vec<RowNumber> {
        for column in &mut self.columns {
            let mut keep = keep.iter();
            column.cells.retain(|_| keep.next() == Some(&true));
        }
        let mut keep = keep.iter();
        self.rows.extract_if(.., |_| keep.next() != Some(&true)).collect()
    }

    /// Refuses overlong texts. Takes out failed formulas and control characters, and says so.
    pub fn check_cells(&mut self, notes: &mut Notes) -> Result<(), SheetError> {
        let mut faults = Vec::new();
        for column in &mut self.columns {
            let (heading, mut cleaned, mut failed) = (quoted(&column.heading), vec![], vec![]);
            let mut error = String::new();
            for (cell, row) in column.cells.iter_mut().zip(&self.rows) {
                if cell.is_error {
                    error = std::mem::take(&mut cell.text);
                    failed.push(row);
                } else if cell.text.len() > limits::TEXT_BYTES {
                    let most = limits::TEXT_BYTES;
                    faults
                        .push(format!("row {row}: {heading} holds over {most} bytes; shorten it"));
                }
                cleaned.extend(cell.had_controls.then_some(row));
            }
            for (rows, note) in [
                (failed, format!("a failed formula ({}) is left out of", quoted(&error))),
                (cleaned, "control characters are taken out of".into()),
            ] {
                let said = || format!("{}: {note} {heading}", crate::rows(&rows));
                notes.extend((!rows.is_empty()).then(said));
            }
        }
        SheetError::unless_empty(faults)
    }

    /// Decides what `1,250` is: by the flag, the column's other numbers, the table's, or the
    /// separator. What none of them decides stays open, and is a fault if it has to be a number.
    fn settle_numbers(&mut self, given: Option<DecimalMark>, separator: Option<u8>) {
        let of_table = shown_mark(self.columns.iter().flat_map(|column| &column.cells));
        for column in &mut self.columns {
            let shown = given.or_else(|| shown_mark(column.cells.iter())).or(of_table);
            for cell in &mut column.cells {
                let is_usual = match separator {
                    Some(b',') => true,
                    Some(b';') => false,
                    _ => cell.text.contains('.'),
                };
                if let Some(mark) = shown.or(is_usual.then_some(DecimalMark::Point)) {
                    cell.number = cell.number.map(|number| number.settled(mark));
                }
            }
        }
    }
}

/// The decimal mark that the cells show, if they agree on one.
fn shown_mark<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<DecimalMark> {
    let mut marks = cells.filter_map(|cell| cell.number?.mark());
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

pub(super) fn empty() -> SheetError {
    SheetError::Cells(vec!["it is empty; it needs headings, and a row a card".into()])
}

/// Takes the headings, and all above them, from the rows. With none, the row has no cells.
fn take_headings(
    rows: &mut Vec<Row>,
    given: Option<usize>,
    notes: &mut Notes,
) -> Result<Row, SheetError> {
    let Some(at) = header_position(rows, given)? else { return Ok(Row::default()) };
    furniture::note(&rows.drain(..at).collect::<Vec<_>>(), "above the headings", notes);
    let mut headings = rows.remove(0);
    if rows.first().is_some_and(|below| header::is_second_tier(&headings, below)) {
        let below = rows.remove(0);
        notes.push(format!("row {}: read as a second row of headings", below.number));
        headings.cells.resize(headings.cells.len().max(below.cells.len()), Cell::default());
        let pairs = headings.cells.iter_mut().zip(below.cells);
        pairs.filter(|(_, lower)| !lower.is_empty()).for_each(|(upper, lower)| *upper = lower);
    }
    Ok(headings)
}

fn header_position(rows: &[Row], given: Option<usize>) -> Result<Option<usize>, SheetError> {
    let at = header::find(rows).ok_or_else(empty)?;
    match given {
        Some(0) => Ok(None),
        Some(number) => match rows.iter().position(|row| row.number == number) {
            None => Err(SheetError::in_row(number, "it is empty; correct --header-row")),
            found => Ok(found),
        },
        None if !header::looks_like_data(&rows[at]) => Ok(Some(at)),
        None if rows.iter().all(|row| row.filled().count() == 1) => Ok(None),
        None => Err(SheetError::in_row(
            rows[at].number,
            "this looks like a card, not like headings; name the row of headings with \
             --header-row, or give --header-row 0 if there is none",
        )),
    }
}

/// In a text file, a row that is wider than its headings has had a text cut in two.
fn check_widths(body: &[Row], headings: &Row, notes: &mut Notes) -> Result<(), SheetError> {
    let width = headings.width;
    let is_even = body.iter().all(|row| row.width >= width);
    let is_padded = body.iter().all(|row| row.width > width);
    let overflow = |row: &Row| {
        let is_shifted = row.cells.len() > width || (row.width > width && is_even && !is_padded);
        is_shifted.then(|| {
            format!(
                "row {}: it has {} cells under {}; put quotes round a text that holds the separator",
                row.number,
                row.width,
                wording::count(width, "heading"),
            )
        })
    };
    SheetError::unless_empty(body.iter().filter_map(overflow).collect())?;
    let short = body.iter().filter(|row| row.width < headings.cells.len());
    let short: Vec<usize> = short.map(|row| row.number).collect();
    if !short.is_empty() {
        let rows = crate::rows(&short);
        notes.push(format!("{rows}: fewer cells than headings, so the last are taken as empty"));
    }
    Ok(())
}

pub(super) fn check_size(columns: usize, rows: usize) -> Result<(), SheetError> {
    let measures = [
        (columns, limits::SHEET_COLUMNS, "columns"),
        (rows, limits::SHEET_ROWS, "rows"),
        (columns.saturating_mul(rows), limits::SHEET_CELLS, "cells"),
    ];
    let passed = measures.into_iter().find(|(count, most, _)| count > most);
    passed.map_or(Ok(()), |(_, most, what)| Err(too_large(&format!("{most} {what}"))))
}

fn columns(
    headings: &Row,
    mut body: Vec<Row>,
    notes: &mut Notes,
) -> Result<Vec<Column>, SheetError> {
    let mut used = BTreeSet::new();
    for row in body.iter().chain([headings]) {
        used.extend((0..row.cells.len()).filter(|&at| !row.cells[at].is_empty()));
    }
    check_size(used.len(), body.len())?;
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
