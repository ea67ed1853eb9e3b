//! A game's declarations, their JSON Schema, and its entries with inheritance and references resolved.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod declare;
pub mod resolve;
