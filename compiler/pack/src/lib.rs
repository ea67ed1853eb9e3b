//! Reads and writes the content packs that cardc compiles.

mod container;

pub use container::{Error, FORMAT, decode, encode};
