//! Rows of a text file that have more or fewer cells than there are headings.

use cardc_syntax::diagnostic::wording;

use super::grid::Row;
use crate::{Notes, SheetError};

/// A row that is too wide has had a text cut in two, unless it only ends in a spare separator.
pub fn check(body: &[Row], headings: &Row, notes: &mut Notes) -> Result<(), SheetError> {
    let width = headings.width;
    // If rows differ in length anyway, or all are padded, an empty cell at the end tells nothing.
    let is_regular =
        body.iter().all(|row| row.width >= width) && body.iter().any(|row| row.width == width);
    let usual = UsualRow::new(body, headings);
    let (mut errors, mut padded) = (Vec::new(), Vec::new());
    for row in body.iter().filter(|row| row.width > width) {
        if row.cells.len() > width || (is_regular && !usual.fits(row)) {
            errors.push(format!(
                "row {}: it has {} cells under {}; put quotes round a text that holds the separator",
                row.number,
                row.width,
                wording::count(width, "heading"),
            ));
        } else if is_regular {
            padded.push(row.number);
        }
    }
    SheetError::unless_empty(errors)?;
    let short = body.iter().filter(|row| row.width < headings.cells.len());
    for (rows, note) in [
        (padded, "a spare separator at the end is left out"),
        (
            short.map(|row| row.number).collect(),
            "fewer cells than headings, so the last are taken as empty",
        ),
    ] {
        notes.extend((!rows.is_empty()).then(|| format!("{}: {note}", crate::rows(&rows))));
    }
    Ok(())
}

/// What the rows of the right width hold.
struct UsualRow {
    rows: usize,
    /// For each column, how many cells are filled, and how many of those are numbers.
    columns: Vec<(usize, usize)>,
    has_spaced_cells: bool,
}

impl UsualRow {
    fn new(body: &[Row], headings: &Row) -> Self {
        let longest = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let columns = vec![(0, 0); longest];
        let mut usual = Self { rows: 0, columns, has_spaced_cells: headings.has_spaced_cell };
        for row in body.iter().filter(|row| row.width == headings.width) {
            usual.rows += 1;
            for (cell, (filled, numbers)) in row.cells.iter().zip(&mut usual.columns) {
                *filled += usize::from(!cell.is_empty());
                *numbers += usize::from(cell.is_number());
            }
        }
        usual
    }

    /// A cut leaves a cell that starts with a space, and moves later cells one column to the right.
    fn fits(&self, row: &Row) -> bool {
        let mut cells = row.cells.iter().zip(&self.columns);
        let ends_as_others_do = cells.clone().next_back().is_some_and(|(_, n)| 2 * n.0 > self.rows);
        let is_of_its_column = cells.all(|(cell, &(filled, numbers))| match cell.is_number() {
            true => numbers > 0 || filled == 0,
            false => cell.is_empty() || numbers < filled || filled == 0,
        });
        ends_as_others_do && is_of_its_column && (self.has_spaced_cells || !row.has_spaced_cell)
    }
}
