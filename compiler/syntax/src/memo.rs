//! What one run of a stage leaves for the next, by a hash of all that it was made from.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

pub fn hash(inputs: impl Hash) -> u64 {
    FixedState::default().hash_one(inputs)
}

pub type Memo<T> = HashMap<u64, Arc<T>>;
