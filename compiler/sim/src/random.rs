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

/// The place of one of some weights, each as likely as it is large.
pub fn weighted(generator: &mut Pcg64Mcg, weights: &[f64]) -> usize {
    let fraction = (generator.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
    let mut lot = fraction * weights.iter().sum::<f64>();
    let drawn = weights.iter().position(|weight| {
        lot -= weight;
        lot < 0.0
    });
    drawn.or_else(|| weights.iter().rposition(|weight| *weight > 0.0)).unwrap_or(0)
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
