//! Reads a spreadsheet file as a table.
//!
//! `encoding` and `delimited` give a text file's `grid` of rows. A `workbook` is an `archive` from
//! which `xlsx` or `ods` fills each `sheet`. `header` finds a grid's headings, `furniture` takes out
//! the rows that are no cards, `table` makes columns of the rest, and `join` stacks several sheets.

mod archive;
mod delimited;
mod encoding;
mod furniture;
mod grid;
mod header;
mod join;
mod ods;
mod sheet;
mod table;
mod workbook;
mod xlsx;

pub use table::{Column, RowNumber, Table};

use super::{DecimalMark, Notes, SheetError};

/// What a file cannot always say about itself.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct Dialect {
    /// A sheet of a workbook to read; give it once for each [default: those that hold cards]
    #[arg(long, value_name = "NAME")]
    pub sheet: Vec<String>,
    /// The row that holds the headings, counted from 1, or 0 if none does [default: found]
    #[arg(long, value_name = "ROW")]
    pub header_row: Option<usize>,
    /// A text file's encoding, such as shift_jis or windows-1251 [default: found]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// The decimal mark, where 1,250 could be read with either [default: found]
    #[arg(long, value_enum, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
}

/// The format is told by the bytes, since a file's name often lies about it.
pub fn read(bytes: &[u8], dialect: &Dialect, notes: &mut Notes) -> Result<Table, SheetError> {
    let refuse = |message: &str| Err(SheetError::Request(message.into()));
    if bytes.starts_with(b"PK\x03\x04") {
        workbook::read(bytes, dialect, notes)
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        refuse("it is in the old XLS format, or has a password; save it as XLSX or CSV")
    } else if !dialect.sheet.is_empty() {
        refuse("it is a text file, with no sheets: leave out --sheet")
    } else {
        let text = encoding::decode(bytes, dialect.encoding.as_deref(), notes)?;
        Table::new(delimited::read(&text)?, dialect, notes)
    }
}

/// A column's name in a spreadsheet: A to Z, then AA.
fn letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letter(index / 26 - 1)) }
}
