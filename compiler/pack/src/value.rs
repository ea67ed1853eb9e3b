//! What a field holds. An entry's parts are values, and are entries too.

mod entry;
mod program;
mod rules;

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub use self::entry::{Entry, Meta};
pub use self::program::Program;
pub use self::rules::{Op, Rules, Run, Term};
use crate::Map;
use crate::number::serialize_number;

/// What a field holds. The field's declaration in `types` says which of these to expect.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: what a field that is not there reads as.
    #[default]
    #[cfg_attr(feature = "schemars", schemars(skip))]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, whatever the field's type.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// Text, a choice's word, a word in place of a number, or a reference.
    Text(String),
    /// A `list` field.
    List(Vec<Value>),
    /// A `map`, `record` or `range` field.
    Map(Map<Value>),
    /// A `rules` field.
    Rules(Box<Rules>),
    /// An entry's parts of one kind, such as its moves, in the order written.
    Parts(Vec<Entry>),
}

/// The two ends of a `range` field, both included.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// The lower end.
    #[serde(serialize_with = "serialize_number")]
    pub min: f64,
    /// The upper end.
    #[serde(serialize_with = "serialize_number")]
    pub max: f64,
}

pub(crate) static NULL: Value = Value::Null;

impl Value {
    /// The value of a map's key, or [`Value::Null`].
    pub fn get(&self, key: &str) -> &Self {
        self.as_map().and_then(|map| map.get(key)).unwrap_or(&NULL)
    }

    /// Whether this is nothing.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(yes) = self { Some(*yes) } else { None }
    }

    /// The number, if this is a whole one.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(n) = self { Some(*n) } else { None }
    }

    /// The number, whole or not.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Float(n) = self { Some(*n) } else { self.as_i64().map(|n| n as f64) }
    }

    /// The text, word or reference, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The two ends, if this is a range.
    pub fn as_range(&self) -> Option<Range> {
        Some(Range { min: self.get("min").as_f64()?, max: self.get("max").as_f64()? })
    }

    /// The map, if this is one.
    pub fn as_map(&self) -> Option<&Map<Self>> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// The rules, if this is a `rules` field of an entry in a [`Pack`](crate::Pack).
    pub fn as_rules(&self) -> Option<&Rules> {
        if let Self::Rules(rules) = self { Some(rules) } else { None }
    }

    /// A list's items. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A map's keys and values. Any other value has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.as_map().into_iter().flat_map(Map::iter)
    }
}

/// Rules and parts are read as the maps and lists that they are written as: only a pack's `types`
/// can tell them apart.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Value, E> {
        Ok(Value::Bool(yes))
    }

    fn visit_i64<E>(self, n: i64) -> Result<Value, E> {
        Ok(Value::Int(n))
    }

    fn visit_u64<E>(self, n: u64) -> Result<Value, E> {
        Ok(i64::try_from(n).map_or(Value::Float(n as f64), Value::Int))
    }

    fn visit_f64<E>(self, n: f64) -> Result<Value, E> {
        Ok(Value::Float(n))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, pairs: A) -> Result<Value, A::Error> {
        Map::deserialize(MapAccessDeserializer::new(pairs)).map(Value::Map)
    }
}
