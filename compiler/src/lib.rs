//! The compiler behind the `cardc` command. Nothing here is a public API: engines use
//! `cardc-pack`, and scripts use the command line.

mod analysis;
mod bindings;
mod check;
mod command;
mod coverage;
mod declare;
mod diagnostic;
mod diff;
mod face;
mod model;
mod pack;
mod print;
mod raster;
mod report;
mod resolve;
mod rules;
mod source;
mod spreadsheet;

#[doc(hidden)]
pub use command::main;
