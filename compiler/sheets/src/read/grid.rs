//! A sheet's rows as they stand, and the limits on how much of a file is kept.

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
    /// It holds a cell that is merged across columns.
    pub has_banner: bool,
}

/// How much has been read. A small file can stand for any number of cells and texts.
#[derive(Debug, Default)]
pub struct Room {
    cells: usize,
    bytes: usize,
}

impl Row {
    pub fn new(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn is_filled_at(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| !cell.is_empty())
    }

    pub fn put(&mut self, column: usize, cell: Cell, room: &mut Room) -> Result<(), SheetError> {
        if !cell.is_empty() {
            let length = self.cells.len().max(column.saturating_add(1));
            room.take((length - self.cells.len()).max(1), cell.text.len())?;
            self.cells.resize(length, Cell::default());
            self.cells[column] = cell;
        }
        Ok(())
    }
}

impl Room {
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
