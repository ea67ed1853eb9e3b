//! Translates a game's texts through PO files.
//!
//! `texts` goes through all that a game prints, and `shape` makes a message of each text or
//! sentence. `translator` looks those up in the `catalog` and fills them in, and `update` writes
//! them to a file for a translator.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod catalog;
mod plural;
pub mod po;
mod pseudo;
pub mod rows;
mod shape;
mod texts;
mod translator;
pub mod update;

pub use catalog::Catalog;
pub use plural::Plurals;
pub use pseudo::PSEUDO;
pub use translator::{Outcome, translate};
