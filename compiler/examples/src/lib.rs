//! Plays a game's examples, and compares what happens with what they expect.
//!
//! `position` sets an example up, `steps` and `choices` play it on a `table`, and `expect` compares.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod choices;
mod error;
mod expect;
mod position;
mod steps;
mod table;

use cardc_content::resolve::Example;
use cardc_pack::Pack;
pub use error::ExampleError;
use table::Table;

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
    let (loaded, setup) = match position::load(pack, example) {
        Ok(position) => position,
        Err(faults) => return Played { faults, log: Vec::new() },
    };
    let mut table = match Table::new(&loaded, &setup, example) {
        Ok(table) => table,
        Err(fault) => return Played { faults: vec![fault], log: Vec::new() },
    };
    let faults = match steps::play(&mut table, example) {
        Ok(()) => expect::compare(&table, example),
        Err(fault) => vec![fault],
    };
    Played { faults, log: table.into_log() }
}
