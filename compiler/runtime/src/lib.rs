//! Plays programs. It has no I/O, no player and no threads, and the same seed and actions give the
//! same events everywhere. `docs/runtime.md` is the manual.
//!
//! This crate is internal to cardc, and its Rust API may change in any release.

mod action;
mod board;
mod content;
mod context;
mod course;
mod engine;
mod error;
mod event;
mod fight;
mod game;
mod hooks;
mod ids;
mod layout;
pub mod limits;
mod lineup;
mod luck;
mod number;
mod query;
mod run;
mod setup;
mod state;
#[cfg(test)]
mod tests;

pub use action::{Action, Answer, Question, Topic};
pub use board::Board;
pub use content::*;
pub use course::{Course, Ending, Picks, RoundPhase, Time, Verdict};
pub use error::{Error, Illegal};
pub use event::{Change, Detail, Event, Outcome, Working};
pub use fight::{Fight, ObjectView, SideView, UnitView, View, ZoneView};
pub use game::Game;
pub use ids::{EntryIndex, ObjectId, Side, Source};
pub use lineup::Lineup;
pub use number::whole;
pub use run::Chooser;
pub use setup::{CardSetup, Scaling, Setup, Start, UnitSetup};
