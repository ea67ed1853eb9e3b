//! Finds and parses a game's files.

mod files;
mod icon;
mod literal;
mod node;
pub mod shipped;

pub use files::{Files, Memory};
pub use icon::{Icon, icons};
pub use literal::Literal;
pub use node::{Data, Node, Table, Written};
