//! What can be asked of a game that has been checked.

mod art;
mod entry;
pub mod reference;

pub use art::{MissingArt, missing_art};
pub use entry::{Section, sections};
