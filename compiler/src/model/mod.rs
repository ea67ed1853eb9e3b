//! The compiled game.

mod entry;
mod game;

pub use entry::{Entry, Field, Value};
pub use game::Game;
