//! What follows from the effect trees.

use crate::model::Entry;

pub struct Prices;

impl Prices {
    pub fn value(&self, _: &Entry) -> Option<f64> {
        None
    }

    pub fn unpriced(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }
}
