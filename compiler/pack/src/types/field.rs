//! Reads a [`Field`] in one pass.
//!
//! A derived reader would copy all that a list or map holds once for each level around it, so a
//! deep declaration could ask for thousands of times its size in memory.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Field, Limits, Shape};
use crate::Map;

/// Every key that a field of any type may have.
#[derive(Deserialize)]
struct Keys {
    r#type: String,
    min: Option<f64>,
    max: Option<f64>,
    #[serde(default)]
    also: Vec<String>,
    choices: Option<Vec<String>>,
    kind: Option<String>,
    keys: Option<String>,
    item: Option<Box<Field>>,
    fields: Option<Map<Field>>,
    class: Option<String>,
    #[serde(default)]
    optional: bool,
    #[serde(default)]
    label: String,
    doc: Option<String>,
    status: Option<String>,
    #[serde(default)]
    standard: bool,
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Keys::deserialize(deserializer)?;
        let limits = Limits { min: keys.min, max: keys.max, also: keys.also };
        let missing = |key| move || D::Error::missing_field(key);
        let shape = match keys.r#type.as_str() {
            "int" => Shape::Int(limits),
            "number" => Shape::Number(limits),
            "range" => Shape::Range(limits),
            "bool" => Shape::Bool,
            "text" => Shape::Text,
            "choice" => Shape::Choice { choices: keys.choices.ok_or_else(missing("choices"))? },
            "ref" => Shape::Ref { kind: keys.kind },
            "list" => Shape::List { item: keys.item.ok_or_else(missing("item"))? },
            "map" => Shape::Map { keys: keys.keys, item: keys.item.ok_or_else(missing("item"))? },
            "record" => Shape::Record { fields: keys.fields.unwrap_or_default() },
            "rules" => Shape::Rules { class: keys.class.ok_or_else(missing("class"))? },
            _ => Shape::Unknown,
        };
        let Keys { optional, label, doc, status, standard, .. } = keys;
        Ok(Self { shape, optional, label, doc, status, standard })
    }
}
