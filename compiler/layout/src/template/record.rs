//! A map of fixed names, which many faces can share, and which is hashed only once.

use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectExt};

use super::Data;
use crate::fingerprint::{self, Fingerprint};

pub type Pairs = Vec<(&'static str, Value)>;

#[derive(Debug)]
pub struct Record {
    /// Their order counts in stamps.
    pairs: Pairs,
    fingerprint: OnceLock<Fingerprint>,
    /// What it adds to a stamp.
    pub stamped: OnceLock<Box<[u8]>>,
}

impl Record {
    pub fn of(pairs: impl Into<Pairs>) -> Value {
        let (fingerprint, stamped) = Default::default();
        Value::from_object(Self { pairs: pairs.into(), fingerprint, stamped })
    }

    pub fn sorted(mut pairs: Pairs) -> Value {
        pairs.sort_unstable_by_key(|(name, _)| *name);
        Self::of(pairs)
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        let pairs = || self.pairs.iter().map(|(name, value)| (name, Data(value)));
        *self.fingerprint.get_or_init(|| fingerprint::of(pairs().collect::<Vec<_>>()))
    }
}

impl Object for Record {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.pairs.iter().find(|(name, _)| *name == key).map(|(_, value)| value.clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        self.mapped_rev_key_value_enumerator(|this| {
            Box::new(this.pairs.iter().map(|(name, value)| (Value::from(*name), value.clone())))
        })
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.pairs.len())
    }
}
