//! The simulator's own use of random numbers: each fight's seed, and a player that picks at random.

use cardc_runtime::{Action, Error, Fight};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Each fight has a seed of its own, so any thread may play it.
pub fn fight_seed(seed: u64, number: u32) -> u64 {
    Pcg64Mcg::seed_from_u64(seed).next_u64().wrapping_add(number.into())
}

/// From 0 to one less than `count`.
pub fn below(generator: &mut Pcg64Mcg, count: usize) -> usize {
    ((u128::from(generator.next_u64()) * count as u128) >> 64) as usize
}

/// Takes any legal action, each as likely as another.
pub struct RandomPlayer {
    generator: Pcg64Mcg,
    actions: Vec<Action>,
}

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg64Mcg::seed_from_u64(seed), actions: Vec::new() }
    }

    pub fn play_out(&mut self, fight: &mut Fight<'_>) -> Result<(), Error> {
        let Self { generator, actions } = self;
        let mut below = |count| below(generator, count);
        loop {
            fight.actions_into(actions);
            let Some(&action) = actions.get(below(actions.len())) else { return Ok(()) };
            fight.apply_with(action, &mut |_, question| {
                question.answers[below(question.answers.len())]
            })?;
        }
    }
}
