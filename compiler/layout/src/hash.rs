//! Keys from SHA-256, which are the same on every platform.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// Identifies some content.
pub type Key = [u8; 16];

pub fn key(bytes: &[u8]) -> Key {
    let digest = Sha256::digest(bytes);
    std::array::from_fn(|at| digest[at])
}

/// A hash of plain data. The result is the same only within one version of cardc.
pub fn digest(value: &impl Serialize) -> Option<Key> {
    rmp_serde::to_vec(value).ok().map(|bytes| key(&bytes))
}

pub fn hex(key: Key) -> String {
    format!("{:032x}", u128::from_be_bytes(key))
}
