//! Plays a game's examples, and compares what happens with what they expect.
//!
//! `position` sets an example up, `steps` and `choices` play it on a `table`, and `expect` compares.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod choices;
mod error;
mod expect;
pub mod position;
pub mod steps;
mod table;

use cardc_content::resolve::Example;
use cardc_pack::Pack;
pub use error::ExampleError;
pub use table::{Table, Watcher, id_of};

const USUAL_SEED: u64 = 1;

/// What came of playing one example.
#[derive(Debug, Default)]
pub struct Played {
    /// Why it fails. It passes if there is nothing here.
    pub faults: Vec<ExampleError>,
    /// Each step that was taken, with the events that followed indented below it.
    pub log: Vec<String>,
}

/// Plays an example that has no errors. The pack must hold all that it names.
pub fn play(pack: &Pack, example: &Example) -> Played {
    let position = match position::load(pack, &example.written) {
        Ok(position) => position,
        Err(faults) => return Played { faults, log: Vec::new() },
    };
    let (seed, span) = (example.written.seed.unwrap_or(USUAL_SEED), example.written.node.key);
    let mut table = match Table::new(&position, seed, span, Box::new(|_| ())) {
        Ok(table) => table,
        Err(fault) => return Played { faults: vec![fault], log: Vec::new() },
    };
    let faults = match steps::play(&mut table, example) {
        Ok(()) => expect::compare(&table, example),
        Err(fault) => vec![fault],
    };
    Played { faults, log: table.into_log() }
}
