//! Chance. PCG's stream is fixed for good, and so are the ways in which it is used here.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Debug, Clone)]
pub struct Luck(Pcg64Mcg);

impl Luck {
    /// For a state that is yet to be given a seed.
    pub fn unseeded() -> Self {
        Self(Pcg64Mcg::new(1))
    }

    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// From 0 to one less than `n`.
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.0.next_u64()) * n as u128) >> 64) as usize
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, a: i32, b: i32) -> i32 {
        if a == b { a } else { a.min(b) + self.below(a.abs_diff(b) as usize + 1) as i32 }
    }

    /// The place of one of some weights, each as likely as it is large.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut lot = self.fraction() * weights.clone().sum::<f64>();
        let mut drawn = None;
        for (at, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            (drawn, lot) = (Some(at), lot - weight);
            if lot < 0.0 {
                break;
            }
        }
        drawn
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
            Luck::new(number).shuffle(&mut deck);
            *seen.entry(deck).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 24);
        assert!(seen.values().all(|times| (880..1_120).contains(times)), "{seen:?}");
    }

    #[test]
    fn a_range_includes_both_ends() {
        let mut luck = Luck::new(1);
        let rolls: Vec<_> = (0..200).map(|_| luck.between(8, 5)).collect();
        assert_eq!((rolls.iter().min(), rolls.iter().max()), (Some(&5), Some(&8)));
    }
}
