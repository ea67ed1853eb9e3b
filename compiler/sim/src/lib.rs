//! The combat simulator behind `cardc simulate`. It sees a game only through its pack.
//!
//! This crate is a part of cardc, and its Rust API may change in any release. Scripts use
//! `cardc simulate --format json`.
//!
//! `load` compiles what one matchup can reach into a `program`, in which everything is an index.
//! A `fight` runs that program, the `player` picks the cards, and a `tally` adds fights up.

mod error;
mod fight;
mod impact;
mod load;
mod matchup;
mod player;
mod program;
mod rehearsal;
mod summary;
mod tally;

pub use error::{Place, PlayError};
pub use fight::{Log, LogTurn, Outcome};
pub use impact::{CardImpact, Change, Impact, Unmeasured};
pub use matchup::{Matchup, Progress, Trials};
pub use program::Side;
pub use rehearsal::Rehearsal;
pub use summary::{Band, EntryUse, Measure, Note, Spread, StatusUse, Summary, WinRate};
