//! A program written against a release keeps working.
//!
//! Each test describes one side of cardc as a set of facts, one a line, and fails if a fact that was
//! recorded from the release is missing. `tests/fixtures/release-1/README.md` says how to record.

mod checks;
mod commands;
mod effects;
mod exit_codes;
mod json;
mod recording;
