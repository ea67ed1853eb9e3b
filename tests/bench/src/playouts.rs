//! How many fights a second the runtime plays on one thread, with every action taken at random.

use std::time::Instant;

use cardc_pack::Pack;
use cardc_sim::{Matchup, Trials};

use crate::Outcome;
use crate::harness::Harness;
use crate::table::figure;

const TRIALS: Trials = Trials { fights: 200_000, seed: 1 };

pub fn playouts(harness: &Harness) -> Outcome {
    let pack = Pack::from_bytes(&harness.pack_of("expedition")?)?;
    let entry = pack.find("matchup.aegis_shade").ok_or("Expedition lacks the matchup")?;
    let matchup = Matchup::new(&pack, entry).map_err(|mut errors| errors.remove(0))?;
    let start = Instant::now();
    matchup.random_wins(TRIALS)?;
    let rate = f64::from(TRIALS.fights) / start.elapsed().as_secs_f64();
    figure(
        "Random playouts of Expedition's `aegis_shade`, one thread",
        &format!("{rate:.0} a second"),
    );
    Ok(())
}
