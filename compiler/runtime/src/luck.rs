//! Chance. PCG's stream is fixed for good, and so are the ways in which it is used here.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::ids::ObjectId;

#[derive(Debug, Clone)]
pub struct Luck(Pcg64Mcg, Option<Pairing>);

/// Makes a card's place in a shuffle depend on that card alone, and on how many shuffles came before.
#[derive(Debug, Clone, Copy)]
struct Pairing {
    stream: u64,
    /// Cards are told apart by how far their ids are from this one.
    first: ObjectId,
}

impl Luck {
    /// For a state that is yet to be given a seed.
    pub fn unseeded() -> Self {
        Self(Pcg64Mcg::new(1), None)
    }

    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed), None)
    }

    /// From now on, piles are shuffled so that one more card leaves the order of the others alone.
    pub fn pair(&mut self, first: ObjectId) {
        self.1 = Some(Pairing { stream: 0, first });
    }

    /// The same sort of luck, from another seed.
    pub fn reseeded(&self, seed: u64) -> Self {
        let pairing = self.1.map(|it| Pairing { stream: scatter(seed), ..it });
        Self(Pcg64Mcg::seed_from_u64(seed), pairing)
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

    pub fn shuffle_pile(&mut self, pile: &mut [ObjectId]) {
        let Some(Pairing { stream, first }) = &mut self.1 else { return self.shuffle(pile) };
        *stream = scatter(*stream);
        pile.sort_by_key(|card| scatter(*stream ^ u64::from(card.0.wrapping_sub(first.0))));
    }
}

/// Spreads a number's bits, so that a sum of such numbers stands for a multiset.
#[inline]
pub fn scatter(number: u64) -> u64 {
    let product = u128::from(number ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    let once = (product >> 64) as u64 ^ product as u64;
    let product = u128::from(once) * 0xbf58_476d_1ce4_e5b9;
    (product >> 64) as u64 ^ product as u64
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
    fn a_paired_shuffle_is_fair_and_keeps_its_order_with_one_more_card() {
        let shuffled = |seed, first: u16, cards: u16| {
            let mut luck = Luck::unseeded();
            luck.pair(ObjectId(first));
            let mut pile: Vec<_> = (first..first + cards).map(ObjectId).collect();
            luck.reseeded(seed).shuffle_pile(&mut pile);
            pile.iter().map(|card| card.0 - first).filter(|card| *card < 4).collect::<Vec<_>>()
        };
        let mut seen = BTreeMap::new();
        for seed in 0..24_000 {
            assert_eq!(shuffled(seed, 2, 4), shuffled(seed, 3, 5));
            *seen.entry(shuffled(seed, 2, 4)).or_insert(0) += 1;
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
