#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod container;
mod entry;
mod error;
mod link;
mod map;
mod pack;
mod rules;
mod structure;
mod types;
mod value;

pub use container::{FORMAT, MAX_DEPTH, decode, decode_game, encode, verify};
pub use entry::{Entry, Meta};
pub use error::Error;
pub use map::{Iter, Map};
pub use pack::{Game, Pack};
pub use rules::{Op, Rules, Run, Term};
pub use types::{Conjunction, Field, Kind, Limits, Phrase, Roles, Shape, Slot, Takes, Types};
pub use value::{Range, Value};

/// For `skip_serializing_if`: the payload leaves out what is false or empty.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
