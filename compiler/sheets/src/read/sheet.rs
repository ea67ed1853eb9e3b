//! One sheet of a workbook, filled cell by cell.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::wording;

use super::grid::{Grid, Quota, Row};
use super::letter;
use crate::cell::Cell;
use crate::emphasis::{Style, StyledText};
use crate::number::Number;
use crate::{Notes, SheetError};

/// A row and a column, counted from 0.
pub type At = (usize, usize);

#[derive(Default)]
pub struct Worksheet {
    pub name: String,
    pub is_hidden: bool,
    rows: BTreeMap<usize, Row>,
    pub dates: Vec<At>,
    filled_down: Vec<At>,
}

impl Worksheet {
    pub fn new(name: &str, is_hidden: bool) -> Self {
        Self { name: name.to_owned(), is_hidden, ..Self::default() }
    }

    pub fn put(
        &mut self,
        (row, column): At,
        cell: Cell,
        quota: &mut Quota,
    ) -> Result<(), SheetError> {
        if !cell.is_used() {
            return Ok(());
        }
        self.rows.entry(row).or_insert_with(|| Row::new(row + 1)).put(column, cell, quota)
    }

    pub fn mark_formula(&mut self, (row, column): At) {
        let cell = self.rows.get_mut(&row).and_then(|row| row.cells.get_mut(column));
        cell.into_iter().for_each(|cell| cell.is_formula = true);
    }

    /// A cell that is merged down a column holds for each of those rows that has anything else.
    pub fn merge(&mut self, start: At, end: At, quota: &mut Quota) -> Result<(), SheetError> {
        let top = self.rows.get_mut(&start.0).filter(|row| row.is_filled_at(start.1));
        let Some(top) = top else { return Ok(()) };
        if start.1 < end.1 {
            top.merged.push(start.1..end.1 + 1);
        } else if start.0 < end.0 {
            let cell = top.cells[start.1].clone();
            for (_, row) in self.rows.range_mut(start.0 + 1..=end.0) {
                row.put(start.1, cell.clone(), quota)?;
            }
            self.filled_down.push(start);
        }
        Ok(())
    }

    pub fn finish(self) -> (Grid, Notes) {
        let remarks = [
            (self.dates, "dates are read as text; if `1-2` or `3/4` was typed, format it as text"),
            (self.filled_down, "a merged cell counts for each of its rows"),
        ];
        let note = |(mut cells, remark): (Vec<At>, &str)| {
            cells.sort_unstable();
            let address = |&(row, column): &At| format!("{}{}", letter(column), row + 1);
            let listed = wording::list(cells.iter().map(address), "and");
            (!cells.is_empty()).then(|| format!("{listed}: {remark}"))
        };
        let grid = Grid { rows: self.rows.into_values().collect(), separator: None };
        (grid, remarks.into_iter().filter_map(note).collect())
    }
}

/// A number, with zeros before it up to `width`. It is not rounded as the sheet may show it.
pub fn number(n: f64, width: usize) -> Cell {
    let n = if n.fract() == 0.0 { n } else { shown(n) };
    let cell = Cell::new(&format!("{n:0width$}", width = width.min(15)));
    Cell { number: cell.number.map(|_| Number::Plain(n)), ..cell }
}

pub fn percentage(share: f64) -> Cell {
    Cell::new(&format!("{}%", shown(share * 100.0)))
}

/// A cell that is all in one style.
pub fn in_style(cell: Cell, style: Style) -> Cell {
    if style == Style::default() || cell.is_empty() {
        return cell;
    }
    Cell { runs: [StyledText { style, text: cell.text.clone() }].into(), ..cell }
}

pub fn error(text: &str) -> Cell {
    Cell { is_error: true, ..Cell::new(text) }
}

/// Spreadsheets show 15 digits, which hides that 0.1 + 0.2 is not quite 0.3.
fn shown(n: f64) -> f64 {
    format!("{n:.14e}").parse().unwrap_or(n)
}
