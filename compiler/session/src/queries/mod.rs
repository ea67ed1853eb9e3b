//! What can be asked of a game that has been checked.

mod art;
mod entry;
pub mod reference;
mod unplayable;

pub use art::{MissingArt, missing_art};
pub use entry::{Section, price_lines, read_back_lines, sections};
pub use unplayable::span_of;
pub mod patches;
