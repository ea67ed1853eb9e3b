//! The cards of a sheet, as columns under their headings.

use std::collections::BTreeSet;
use std::rc::Rc;

use cardc_syntax::diagnostic::limits;

use super::grid::too_large;
use crate::cell::{Cell, fold, quoted};
use crate::{DecimalMark, Notes, SheetError, heading};

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<RowNumber>,
    /// The kind of entry that the file says its rows are.
    pub kind: Option<String>,
    /// The sheets that it was read from, if they have names.
    pub sheets: Vec<String>,
}

/// What the spreadsheet shows beside a row, and the sheet if several are read.
#[derive(Debug, Clone)]
pub struct RowNumber {
    sheet: Option<Rc<str>>,
    number: usize,
    /// In place of the number, where a file shows none.
    label: Option<Rc<str>>,
}

impl RowNumber {
    pub(super) fn new(number: usize) -> Self {
        Self { sheet: None, number, label: None }
    }

    /// A file's path or a key says by itself where a card is.
    pub(super) fn in_sheet(self, sheet: &Rc<str>) -> Self {
        let is_placed = self.label.as_ref().is_some_and(|label| label.starts_with('`'));
        Self { sheet: (!is_placed).then(|| Rc::clone(sheet)), ..self }
    }

    pub(super) fn labelled(number: usize, label: &str) -> Self {
        Self { label: Some(label.into()), ..Self::new(number) }
    }
}

impl std::fmt::Display for RowNumber {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(f, "{sheet}!")?;
        }
        match &self.label {
            Some(label) => f.write_str(label),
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
    pub(super) fn settle_numbers(&mut self, given: Option<DecimalMark>, separator: Option<u8>) {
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

pub(super) fn check_size(columns: usize, rows: usize) -> Result<(), SheetError> {
    let measures = [
        (columns, limits::SHEET_COLUMNS, "columns"),
        (rows, limits::SHEET_ROWS, "rows"),
        (columns.saturating_mul(rows), limits::SHEET_CELLS, "cells"),
    ];
    let passed = measures.into_iter().find(|(count, most, _)| count > most);
    passed.map_or(Ok(()), |(_, most, what)| Err(too_large(&format!("{most} {what}"))))
}
