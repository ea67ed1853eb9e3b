//! Analyses of a compiled game, and the design checks with their manual.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod analysis;
pub mod checks;
