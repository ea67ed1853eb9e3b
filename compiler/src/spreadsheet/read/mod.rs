//! Reads a spreadsheet file as a table: `encoding` and `delimited`, or `workbook`, give its rows,
//! `header` finds its headings, and `table` makes columns of what is below them.

mod delimited;
mod encoding;
mod header;
mod table;
mod workbook;

pub use table::{Column, Table};

use super::cell::Cell;
use super::{DecimalMark, Fault, Notes};

/// What a file cannot always say about itself.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct Dialect {
    /// The sheet of a workbook to read [default: the one that holds cards]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The row that holds the headings, counted from 1 [default: found]
    #[arg(long, value_name = "ROW")]
    pub header_row: Option<usize>,
    /// A text file's encoding, such as shift_jis or windows-1251 [default: found]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// The decimal mark, where 1,250 could be read with either [default: found]
    #[arg(long, value_enum, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
}

/// A file's rows that are not empty.
#[derive(Debug, Default)]
struct Grid {
    rows: Vec<Row>,
    /// What separates the cells of a text file.
    separator: Option<u8>,
}

#[derive(Debug, Default)]
struct Row {
    /// Counted from 1, as a spreadsheet shows it.
    number: usize,
    cells: Vec<Cell>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

/// The format is told by the bytes, since a file's name often lies about it.
pub fn read(bytes: &[u8], dialect: &Dialect, notes: &mut Notes) -> Result<Table, Fault> {
    let grid = if workbook::is_one(bytes) {
        workbook::read(bytes, dialect.sheet.as_deref(), notes)?
    } else if dialect.sheet.is_some() {
        return Err(Fault::Request("it is a text file, with no sheets: leave out --sheet".into()));
    } else {
        delimited::read(&encoding::decode(bytes, dialect.encoding.as_deref(), notes)?)?
    };
    Table::new(grid, dialect, notes)
}

/// A column's name in a spreadsheet: A to Z, then AA.
fn letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letter(index / 26 - 1)) }
}
