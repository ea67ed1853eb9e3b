//! Loads a pack into the runtime.
//!
//! A [`Loader`] takes the entries that a fight starts with, and follows their programs to all that
//! they can reach. It loads nothing else, so a card that is in no deck may be free text.
//! [`load_matchup`] does that for a `matchup` entry.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod contest;
mod fields;
mod loader;
mod matchup;
mod notes;
mod programs;
mod strategy;
mod unplayable;

pub use contest::{Contest, Stage};
pub use fields::{counted, references};
pub use loader::{Loaded, Loader};
pub use matchup::{Foes, add_foes, hero_of, load_matchup};
pub use notes::Note;
pub use strategy::{Method, Preference, Strategy};
pub use unplayable::{Place, Unplayable};
