//! Cards in JSON and YAML.
//!
//! `parse` gives a file's values, `shape` finds the lists of cards among them, `folder` does that
//! for every file of a folder, and `flatten` makes a table of one list.

mod flatten;
mod folder;
mod parse;
mod shape;

pub use flatten::table;
pub use folder::folder;
pub use parse::Syntax;
pub use shape::Collection;

use crate::{Notes, SheetError};

pub fn file(text: &str, syntax: Syntax, notes: &mut Notes) -> Result<Vec<Collection>, SheetError> {
    let mut finder = shape::Finder::default();
    for root in parse::documents(text, syntax).map_err(|error| SheetError::Cells(vec![error]))? {
        finder.search("", root);
    }
    finder.finish(notes)
}
