//! Reads a file of cards as a table.
//!
//! A `book` is any input, as named sheets. `encoding` and `delimited` give a text file's `grid` of
//! rows. A workbook is an `archive` from which `xlsx` or `ods` fills each `sheet`. `extract` makes a
//! `table` of a grid, which may be `transposed`: `header` and `groups` find its headings, and
//! `side_table` and `non_cards` take out what stands round the cards. JSON and YAML become tables in
//! `document`. `choice` picks the sheets that hold cards, and `join` stacks them.

mod archive;
mod book;
mod choice;
mod delimited;
mod document;
mod encoding;
mod extract;
mod grid;
mod groups;
mod header;
mod join;
mod non_cards;
mod ods;
mod rich_text;
mod row_width;
mod sheet;
mod sheet_name;
mod side_table;
mod table;
mod transposed;
mod xlsx;

pub use book::{Book, Input};
pub use table::{Column, RowNumber, Table};

use super::DecimalMark;

/// What a file cannot always say about itself.
#[derive(Debug, Default, Clone, PartialEq, clap::Args, serde::Serialize, serde::Deserialize)]
#[command(next_help_heading = "Reading the file")]
#[serde(default, rename_all = "kebab-case")]
pub struct Dialect {
    /// A sheet to read, or a key of JSON or YAML; give it once for each [default: those with cards]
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

/// A column's name in a spreadsheet: A to Z, then AA.
fn letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letter(index / 26 - 1)) }
}
