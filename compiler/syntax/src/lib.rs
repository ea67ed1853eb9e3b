//! Spans, diagnostics, a game's files, and TOML values that keep their spans.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod diagnostic;
pub mod memo;
pub mod source;
