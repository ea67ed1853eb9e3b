//! The combat simulator behind `cardc simulate` and `cardc balance`: players and statistics, as a
//! client of the runtime. It sees a game only through its pack.
//!
//! This crate is internal to cardc, and its API may change in any release. Scripts use
//! `cardc simulate --format json`.

pub mod balance;
mod impact;
mod log;
mod matchup;
mod player;
mod random;
mod seats;
mod strategist;
mod summary;
mod tally;

pub use cardc_load::{Note, Place, Unplayable};
pub use cardc_runtime::{Outcome, Side};
pub use impact::{CardImpact, Change, Impact, Unmeasured};
pub use log::{Log, LogTurn, LogWriter};
pub use matchup::{Matchup, Progress, Trials};
pub use random::fight_seed;
pub use seats::{Appraisal, Seats};
pub use summary::{Band, EndingRate, EntryUse, Measure, Spread, StatusUse, Summary, WinRate};
