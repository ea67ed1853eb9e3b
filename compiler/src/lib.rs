//! The `cardc` command. Nothing here is a public API: engines use `cardc-pack`, and scripts use
//! the command line.

mod command;

#[doc(hidden)]
pub use command::main;
