//! The rules language: a game's phrases, and the reading of text into effect trees.
//!
//! `markup` gives plain text, `token` its words and `sentence` its sentences. `vocabulary` reads
//! the phrases, `grammar` indexes their wordings, `chart` finds a sentence's reading, `assemble`
//! makes that a tree, `review` corrects or refuses it, `sequence` joins the sentences, and `reader`
//! runs them all. In a game that uses `english`, that grammar reads the sentences too, and gives
//! them their meaning.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod assemble;
mod chart;
mod describe;
mod english;
mod grammar;
pub mod markup;
mod names;
mod phrase;
#[cfg(test)]
mod properties;
mod read_back;
mod reader;
mod reading;
mod review;
mod sentence;
mod sequence;
mod slots;
mod text;
mod token;
mod tree;
mod vocabulary;
mod wording;

pub use cardc_english::Holder;
pub use cardc_lower::{Primitive, Role, Takes};
pub use describe::json_number;
pub use english::GameEnglish;
pub use markup::Symbols;
pub use names::of_entry as entry_names;
pub use phrase::{Class, Conjunction, EFFECT, NOUN_PHRASES, NUMBER, Phrase, Slot};
pub use read_back::read_back_names;
pub use reader::Reader;
pub use sentence::sentences;
pub use text::{Mark, Text, TextRun};
pub use token::{Token, tokens};
pub use tree::{English, Form, FreeText, Gist, Op, Rules, Stop, Term, Typo, Word};
