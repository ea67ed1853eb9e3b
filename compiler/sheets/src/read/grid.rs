//! A sheet's rows as they stand, and the limits on how much of a file is kept.

use std::ops::Range;

use cardc_syntax::diagnostic::limits;

use crate::SheetError;
use crate::cell::Cell;

/// A sheet's rows that are not empty.
#[derive(Debug, Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// What separates the cells of a text file.
    pub separator: Option<u8>,
}

#[derive(Debug, Default)]
pub struct Row {
    /// Counted from 1, as a spreadsheet shows it.
    pub number: usize,
    /// Up to the last that is not empty.
    pub cells: Vec<Cell>,
    /// How many cells a text file writes out, empty ones too.
    pub width: usize,
    /// In a text file, a space follows one of its separators.
    pub has_spaced_cell: bool,
    /// The columns of each cell that is merged across several.
    pub merged: Vec<Range<usize>>,
}

/// How much has been read. A small file can stand for any number of cells and texts.
#[derive(Debug, Default)]
pub struct Quota {
    cells: usize,
    bytes: usize,
}

impl Row {
    pub fn new(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_used())
    }

    pub fn is_filled_at(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(Cell::is_used)
    }

    pub fn part(&self, columns: &Range<usize>) -> &[Cell] {
        &self.cells[columns.start.min(self.cells.len())..columns.end.min(self.cells.len())]
    }

    pub fn clear(&mut self, columns: &Range<usize>) {
        let cells = self.cells.iter_mut().take(columns.end).skip(columns.start);
        cells.for_each(|cell| *cell = Cell::default());
        self.cells.truncate(self.cells.iter().rposition(Cell::is_used).map_or(0, |last| last + 1));
    }

    pub fn put(&mut self, column: usize, cell: Cell, quota: &mut Quota) -> Result<(), SheetError> {
        if cell.is_used() {
            let length = self.cells.len().max(column.saturating_add(1));
            quota.take((length - self.cells.len()).max(1), cell.text.len())?;
            self.cells.resize(length, Cell::default());
            self.cells[column] = cell;
        }
        Ok(())
    }
}

impl Quota {
    pub fn take(&mut self, cells: usize, bytes: usize) -> Result<(), SheetError> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > limits::SHEET_CELLS {
            Err(too_large(&format!("{} cells", limits::SHEET_CELLS)))
        } else if self.bytes as u64 > limits::FILE_BYTES {
            Err(too_large(&format!("{} MB of text", limits::FILE_BYTES >> 20)))
        } else {
            Ok(())
        }
    }
}

pub fn too_large(most: &str) -> SheetError {
    SheetError::Cells(vec![format!(
        "it holds more than {most}; save the cards alone in a new file, or in several"
    )])
}
