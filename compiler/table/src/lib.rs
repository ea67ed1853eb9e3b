//! A person's fight against the simulator's player, for the table of `cardc serve`.
//!
//! Nothing is kept between requests. Each holds a `setup` and the person's steps, in the words of an
//! example, and is played from the start in a `replay`. So an undo is one step fewer, and a changed
//! card changes the whole fight. The answer is a `scene`, which holds only what the player may know.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod example;
mod replay;
mod scene;
mod setup;

use std::cell::RefCell;

use cardc_examples::{ExampleError, position};
use cardc_pack::Pack;
use cardc_runtime::Side;
use cardc_sim::{Appraisal, LogWriter};
use cardc_syntax::diagnostic::limits;
use replay::Replay;
use serde::Deserialize;
use serde_json::{Value as Json, json};
pub use setup::menu;

/// `templates/table/types.js` describes this and its answer, which are private to the two.
#[derive(Debug, Deserialize)]
pub struct Request {
    setup: setup::Setup,
    seed: u32,
    /// The person's own.
    steps: Vec<String>,
    want: Want,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Want {
    Scene,
    Hint,
    Example,
}

/// The error is each reason why the fight cannot be played.
pub fn answer(pack: &Pack, request: &Request) -> Result<Json, Vec<String>> {
    if request.steps.len() > limits::EXAMPLE_ITEMS {
        return Err(vec![format!(
            "a fight at the table has at most {} steps",
            limits::EXAMPLE_ITEMS
        )]);
    }
    let start = request.setup.example(pack, request.seed).map_err(|why| vec![why])?;
    let position =
        position::load(pack, &start).map_err(|all| Vec::from_iter(all.iter().map(why)))?;
    let appraisals: Vec<_> = position.contest.stages.iter().map(|_| Appraisal::default()).collect();
    let log = RefCell::new(LogWriter::for_side(Side::Player));
    let watcher = Box::new(|fight: &cardc_runtime::Fight<'_>| log.borrow_mut().record(fight));
    let replay = Replay::new(&position, &appraisals, request.seed.into(), watcher);
    let mut replay = replay.map_err(|fault| vec![why(&fault)])?;
    let stop = replay.take_all(&request.steps).err();
    Ok(match request.want {
        Want::Scene => scene::of(pack, &replay, &log.borrow().turns, stop.as_ref().map(why)),
        Want::Hint => json!(replay.hint().map_err(|fault| vec![why(&fault)])?),
        Want::Example => json!(example::write(pack, &start, &replay)),
    })
}

fn why(fault: &ExampleError) -> String {
    match fault.cause {
        Some(_) => format!("{}; {}", fault.message, fault.help),
        None => fault.message.clone(),
    }
}
