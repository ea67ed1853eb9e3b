//! The typed language of effects. Every rules text compiles to a [`Program`], `cardc-runtime`
//! defines what one does, and analyses read nothing else. Its manual is
//! `docs/reference/program.md`.
//!
//! This crate is internal to cardc, and its Rust API may change in any release.

#![warn(clippy::wildcard_enum_match_arm)]

mod id;
mod shorthand;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub use id::{EntryId, FieldId, Id, IdKind, ResourceId, SignalId, StatusId, TagId, ZoneId};
pub use tree::*;
pub use walk::{Node, NodeMut, Walk};
