//! A quick 128-bit hash, by which work that has been done is found again. It differs between
//! platforms and builds, so nothing that is printed may depend on it.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use twox_hash::XxHash3_128;

pub type Fingerprint = u128;

thread_local! {
    /// Kept for its memory. Hashing a value may hash another, which then finds this empty.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub fn of(value: impl Hash) -> Fingerprint {
    let mut buffer = Buffer(SPARE.take());
    buffer.0.clear();
    value.hash(&mut buffer);
    let fingerprint = XxHash3_128::oneshot(&buffer.0);
    SPARE.set(buffer.0);
    fingerprint
}

/// Hashing all at once is several times as fast as hashing each small part.
struct Buffer(Vec<u8>);

impl Hasher for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}
