//! Remembers what was worked out for a position, since the same ones come up in many fights. What
//! it holds depends on the position alone, so it changes no result.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::fight::Board;

/// Stands for a position. Two positions share one once in 2⁶⁴ comparisons.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

/// A table of fixed size, in which a newcomer takes the place of what was there.
pub struct Memory<T>(Vec<Option<(Key, T)>>);

impl Key {
    pub fn of(board: &Board) -> Self {
        Self(FixedState::default().hash_one(board))
    }
}

impl<T: Copy> Memory<T> {
    pub fn new(slots: usize) -> Self {
        Self(vec![None; slots])
    }

    fn slot(&self, key: Key) -> usize {
        ((u128::from(key.0) * self.0.len() as u128) >> 64) as usize
    }

    pub fn recall(&self, key: Key) -> Option<T> {
        self.0[self.slot(key)].filter(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn keep(&mut self, key: Key, value: T) {
        let slot = self.slot(key);
        self.0[slot] = Some((key, value));
    }
}
