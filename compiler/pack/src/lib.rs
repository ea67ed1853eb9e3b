#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod container;
mod error;
mod format;
mod game;
mod link;
mod map;
mod number;
mod pack;
mod structure;
mod types;
mod value;

pub use container::{decode, decode_game, encode, seal, verify};
pub use error::Error;
pub use format::{FORMAT, MAX_DEPTH};
pub use game::Game;
pub use map::{Iter, Map};
pub use pack::Pack;
pub use types::{Conjunction, Field, Kind, Limits, Phrase, Roles, Shape, Slot, Takes, Types};
pub use value::{Entry, Meta, Op, Program, Range, Rules, Run, Term, Value};

/// For `skip_serializing_if`: the payload leaves out what is false or empty.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
