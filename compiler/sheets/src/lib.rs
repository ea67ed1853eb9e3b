//! Spreadsheets, in and out.
//!
//! `read` makes a file a table. `columns` ties its columns to a kind's fields, and `infer` declares
//! fields for the rest. `identify` ties its rows to entries, `value` turns cells into TOML values,
//! `change` compares them with what is written, and `edit` rewrites the files. `import` runs them
//! all, with `manifest`, `symbol` and `fit` for a new game. `export` goes the other way.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod blank;
mod cell;
mod change;
mod columns;
mod edit;
mod emphasis;
mod export;
mod fit;
mod guess;
mod heading;
mod html;
mod identify;
mod import;
mod infer;
mod list;
mod manifest;
mod number;
mod read;
mod related;
mod rewrite;
mod symbol;
mod value;
mod written;

pub use change::Change;
pub use columns::Picks;
pub use export::export;
pub use fit::Layout;
pub use import::{Import, Request, import};
pub use manifest::Title;
pub use number::DecimalMark;
pub use read::{Book, Dialect, Input, SheetName, Table};

/// Why a spreadsheet cannot be imported or exported.
#[derive(Debug, PartialEq, Eq)]
pub enum SheetError {
    /// What was asked cannot be done, or a file cannot be read.
    Request(String),
    /// The game has errors that have to be mended first.
    Game,
    /// Each of these starts with the row or column that it is about.
    Cells(Vec<String>),
}

impl SheetError {
    /// Rows count from 1, as a spreadsheet shows them.
    fn in_row(row: usize, message: impl std::fmt::Display) -> Self {
        Self::Cells(vec![format!("row {row}: {message}")])
    }

    fn unless_empty(faults: Vec<String>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self::Cells(faults)) }
    }
}

/// What was guessed, left out or read as something else, for the designer to check.
pub type Notes = Vec<String>;

/// "row 3", "rows 3 and 9".
fn rows(numbers: &[impl std::fmt::Display]) -> String {
    let noun = if numbers.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", cardc_syntax::diagnostic::wording::list(numbers, "and"))
}
