//! A quick 128-bit hash, by which work that has been done is found again. It differs between
//! platforms and builds, so nothing that is printed may depend on it.

use std::hash::{Hash, Hasher};

use twox_hash::XxHash3_128;

pub type Fingerprint = u128;

pub fn of(value: impl Hash) -> Fingerprint {
    let mut bytes = Buffer(Vec::with_capacity(256));
    value.hash(&mut bytes);
    XxHash3_128::oneshot(&bytes.0)
}

/// Hashing all at once is several times as fast as hashing each small part.
struct Buffer(Vec<u8>);

impl Hasher for Buffer {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}
