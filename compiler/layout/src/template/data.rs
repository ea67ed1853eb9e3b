//! Values as plain data, which cannot change, and so can tell one run of a template from another.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use minijinja::value::{Enumerator, Object, ObjectExt, ValueKind};
use minijinja::{Error, State, Value};

use super::arguments::invalid;
use super::output::Component;
use crate::fingerprint::{self, Fingerprint};
use crate::svg;
use crate::text::RichText;

const MAX_DEPTH: usize = 32;

/// How many bytes of text count as one step of a template's work.
const BYTES_A_STEP: usize = 64;

pub type Pairs = Vec<(&'static str, Value)>;

/// A map of fixed names, which many faces can share, and which is hashed only once.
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

    fn fingerprint(&self) -> Fingerprint {
        let pairs = || self.pairs.iter().map(|(name, value)| (name, Hashed(value)));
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

/// A value that cardc or [`immutable_copy`] has made. Two have one hash only if no template
/// could tell them apart.
pub struct Hashed<'a>(pub &'a Value);

impl Hash for Hashed<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let value = self.0;
        if let Some(record) = value.downcast_object_ref::<Record>() {
            return (b'r', record.fingerprint()).hash(state);
        } else if let Some(rich) = value.downcast_object_ref::<RichText>() {
            return (b't', rich).hash(state);
        } else if let Some(component) = value.downcast_object_ref::<Component>() {
            return (b'c', component.key).hash(state);
        }
        (value.kind() as u8).hash(state);
        if let Some(text) = value.as_str() {
            (value.is_safe(), text).hash(state);
        } else if let Some(pairs) = value.as_object().and_then(|object| object.try_iter_pairs()) {
            pairs.for_each(|(key, value)| (true, Hashed(&key), Hashed(&value)).hash(state));
            false.hash(state);
        } else if value.is_integer() {
            let (low, high) = (i128::try_from(value.clone()), u128::try_from(value.clone()));
            (b'i', low.ok(), high.ok()).hash(state);
        } else if value.is_number() {
            (b'f', f64::try_from(value.clone()).ok().map(f64::to_bits)).hash(state);
        } else {
            value.is_true().hash(state);
        }
    }
}

/// A copy that shares nothing that a template can assign to. What has a meaning only where it
/// was made, as a function or the result of a call has, becomes undefined.
pub fn immutable_copy(state: &State, value: &Value) -> Result<Value, Error> {
    copy(state, value, 0)
}

fn copy(state: &State, value: &Value, depth: usize) -> Result<Value, Error> {
    if depth > MAX_DEPTH {
        return Err(invalid(format!("a component's value is nested more than {MAX_DEPTH} deep")));
    }
    let rich = value.downcast_object_ref::<RichText>();
    let bytes = value.as_str().map(str::len).or(rich.map(|rich| rich.length() + 16 * rich.0.len()));
    state.consume_fuel(1 + (bytes.unwrap_or(0) / BYTES_A_STEP) as u64)?;
    let is_fixed = rich.is_some()
        || value.downcast_object_ref::<Record>().is_some()
        || value.downcast_object_ref::<Component>().is_some();
    let inner = |value: &Value| copy(state, value, depth + 1);
    Ok(match value.kind() {
        _ if is_fixed => value.clone(),
        ValueKind::String if value.is_safe() && value.as_str().is_some_and(svg::has_marker) => {
            Value::UNDEFINED
        }
        ValueKind::None | ValueKind::Bool | ValueKind::Number | ValueKind::String => value.clone(),
        ValueKind::Seq | ValueKind::Iterable => {
            value.try_iter()?.map(|item| inner(&item)).collect::<Result<Vec<_>, _>>()?.into()
        }
        ValueKind::Map => {
            let pairs =
                value.as_object().and_then(|map| map.try_iter_pairs()).into_iter().flatten();
            let pairs = pairs.map(|(key, value)| Ok((inner(&key)?, inner(&value)?)));
            Value::from_pairs(pairs.collect::<Result<Vec<_>, Error>>()?)
        }
        _ => Value::UNDEFINED,
    })
}
