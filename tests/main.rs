//! End-to-end tests: each sets up a game in a temporary folder and runs the real command.
//! They share one binary, because each binary takes long to link.
#![expect(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod packed_games;
mod project;
mod random;
mod swatch;

mod bindings;
mod browser;
mod cache;
mod depfile;
mod diff;
mod faces;
mod mishaps;
mod own_files;

mod balance;
mod checks;
mod content;
mod docs;
mod english;
mod examples;
mod explain;
mod formats;
mod games;
mod gate;
mod incremental;
mod limits;
mod lsp;
mod lsp_protocol;
mod pack;
mod packages;
mod phrases;
mod print;
mod promises;
mod read_back;
mod render;
mod report;
mod rules;
mod schema;
mod serve;
mod simulate;
mod spreadsheet;
mod start;
mod structure;
mod translate;
mod tutorial;
mod watch;
