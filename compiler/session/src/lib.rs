//! One open game: loads it, checks it, remembers what has not changed, and answers questions.
//!
//! A client opens a [`Session`], and then asks it to [`check`](Session::check) the game or to
//! [`prepare`](Session::prepare) an [`Exporter`]. This is the only crate that reads or writes a
//! game on disk, and it prints nothing.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod balance;
mod bases;
mod error;
mod examples;
mod export;
pub mod exporters;
mod files;
mod findings;
mod locales;
mod output;
mod progress;
pub mod queries;
mod save;
mod session;
pub mod setup;
pub mod sheets;
mod transaction;
mod translate;
mod validation;

pub use balance::BalanceOptions;
pub use cardc_locale::PSEUDO;
pub use error::Error;
pub use examples::ExampleResult;
pub use export::{Destination, Export, Exporter, Needs};
pub use files::{Disk, Repository, game_folder, read_pack, staged_games};
pub use findings::{CheckOptions, Finding};
pub use output::written;
pub use progress::{Monitor, Task};
pub use session::Session;
pub use translate::{TranslateOptions, Translated};
pub use validation::{CompiledGame, Validation};
