//! Spreadsheets, in and out.
//!
//! `read` makes a file into tables. `columns` ties a table's columns to a kind's fields, `blank` and
//! `rewrite` tidy its rows and cells, and `infer` declares fields for the other columns.
//!
//! `identify` ties its rows to entries, `merge` works out each one's
//! `change`, and `edit` rewrites the files. The merge starts from a `base`: the `record` that an
//! `export` carries, and the `history` of earlier imports. `import` runs them all, with the
//! `choices` of the last time, and with `manifest`, `symbol` and `fit` for a new game.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod base;
mod blank;
#[cfg(test)]
mod both_sides;
mod cell;
mod change;
mod choices;
mod columns;
mod edit;
mod emphasis;
mod export;
mod fit;
mod guard;
mod guess;
mod heading;
mod history;
mod html;
mod identify;
mod import;
mod infer;
mod list;
mod manifest;
mod merge;
mod number;
mod read;
mod record;
mod related;
mod rewrite;
mod symbol;
pub mod translations;
mod value;
mod written;

pub use change::{Presence, RowChange};
pub use columns::Picks;
pub use export::export;
pub use fit::Layout;
pub use history::HISTORY;
pub use import::{Import, ImportRequest, KindImport, import};
pub use manifest::GameTitle;
pub use merge::{MergePolicy, MergeSide};
pub use number::DecimalMark;
pub use read::{Dialect, Input};

/// Why a spreadsheet cannot be imported or exported.
#[derive(Debug, PartialEq, Eq)]
pub enum SheetError {
    /// What was asked cannot be done, or a file cannot be read.
    Request(String),
    /// The game has errors that have to be fixed first.
    Game,
    /// Each of these starts with the row or column that it is about.
    Cells(Vec<String>),
    /// The sheet and the game have both changed these. Each starts with its row.
    Conflicts(Vec<String>),
}

impl SheetError {
    /// Rows count from 1, as a spreadsheet shows them.
    fn in_row(row: usize, message: impl std::fmt::Display) -> Self {
        Self::Cells(vec![format!("row {row}: {message}")])
    }

    /// Says which sheet the rows are on.
    fn prefixed(self, prefix: &str) -> Self {
        let all = |faults: Vec<String>| faults.iter().map(|f| format!("{prefix}{f}")).collect();
        match self {
            Self::Request(message) => Self::Request(format!("{prefix}{message}")),
            Self::Game => Self::Game,
            Self::Cells(faults) => Self::Cells(all(faults)),
            Self::Conflicts(faults) => Self::Conflicts(all(faults)),
        }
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
