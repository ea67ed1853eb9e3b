//! Chance. PCG's stream is fixed for good, and so are the two ways in which it is used here.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Debug, Clone)]
pub struct Luck(Pcg64Mcg);

impl Luck {
    /// Each fight has a stream of its own, so any thread may play it.
    pub fn of_fight(seed: u64, number: u64) -> Self {
        let run = Pcg64Mcg::seed_from_u64(seed).next_u64();
        Self(Pcg64Mcg::seed_from_u64(run.wrapping_add(number)))
    }

    /// The same guesses for every option that a player weighs at one tick.
    pub fn imagined(tick: u32) -> Self {
        Self(Pcg64Mcg::new(u128::from(tick) * 2 + 0xcafe_f00d_d15e_a5e5))
    }

    /// From 0 to one less than `n`.
    pub fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.0.next_u64()) * n as u128) >> 64) as usize
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, a: i32, b: i32) -> i32 {
        if a == b { a } else { a.min(b) + self.below(a.abs_diff(b) as usize + 1) as i32 }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn every_order_of_a_deck_is_about_as_likely() {
        let mut seen = BTreeMap::new();
        for number in 0..24_000 {
            let mut deck = [0, 1, 2, 3];
            Luck::of_fight(1, number).shuffle(&mut deck);
            *seen.entry(deck).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 24);
        assert!(seen.values().all(|times| (880..1_120).contains(times)), "{seen:?}");
    }

    #[test]
    fn a_range_includes_both_ends() {
        let mut luck = Luck::of_fight(1, 1);
        let rolls: Vec<_> = (0..200).map(|_| luck.between(8, 5)).collect();
        assert_eq!((rolls.iter().min(), rolls.iter().max()), (Some(&5), Some(&8)));
    }
}
