//! Remembers what was worked out for a position, since the same ones come up in many fights. What
//! it holds depends on the position alone, so it changes no result.

/// A table of fixed size, in which a new value takes the place of an old one. Its keys are those of
/// `Fight::key`, which two positions share once in 2⁶⁴ comparisons.
pub struct Cache<T>(Vec<Option<(u64, T)>>);

impl<T: Copy> Cache<T> {
    pub fn new(slots: usize) -> Self {
        Self(vec![None; slots])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    pub fn get(&self, key: u64) -> Option<T> {
        self.0[self.slot(key)].filter(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn insert(&mut self, key: u64, value: T) {
        let slot = self.slot(key);
        self.0[slot] = Some((key, value));
    }
}
