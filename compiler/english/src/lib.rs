//! Card English: reads sentences as pieces of program, with a grammar that is data.
//!
//! `grammar` loads the rules, each a `wording` and a `template`. A game adds its names, in the
//! `lexicon`, and its `definitions`. `parser` finds every reading of a sentence, as a `tree`.
//! `passage` joins the sentences of one text, and `referents` settles what their pronouns mean.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod definitions;
mod failure;
mod grammar;
mod inflection;
mod joins;
mod lexicon;
mod parser;
mod passage;
mod referents;
mod template;
mod tree;
mod wording;

pub use definitions::{Definition, English, Fault, Filling, Piece, Role, Saying, Slot};
pub use failure::Failure;
pub use grammar::Grammar;
pub use inflection::participles;
pub use lexicon::{Lexicon, Meaning, Word};
pub use parser::Readings;
pub use passage::{Passage, Place};
pub use referents::Holder;
