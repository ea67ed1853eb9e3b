//! The language server: a client of the session, on stdio.
//!
//! `server` reads messages, and `workspace` checks each game with its unsaved texts. The other
//! modules each answer one sort of request.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod colors;
mod complete;
mod edits;
mod fixes;
mod hover;
mod mentions;
mod places;
mod rename;
mod server;
mod workspace;

pub use server::run;
