//! What a game becomes for engines and readers: the pack, bindings, diffs and the balance report.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod bindings;
pub mod diff;
pub mod fitted;
pub mod pack;
pub mod report;
