//! The JSON Schema of one field.

use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use super::{FieldDecl, Limits, Shape};

const KNOB: &str = r"^\{[a-z0-9_]+\}$";

pub fn required(fields: &IndexMap<String, FieldDecl>) -> Vec<&String> {
    fields.iter().filter(|(_, field)| field.is_required()).map(|(name, _)| name).collect()
}

pub fn of_field(field: &FieldDecl) -> Json {
    let mut schema = match &field.shape {
        Shape::Int(limits) => number("integer", limits),
        Shape::Number(limits) => number("number", limits),
        Shape::Range(_) => {
            json!({ "type": ["string", "number"], "x-expected": "a range such as \"12-15\"" })
        }
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Text | Shape::Rules(_) => json!({ "type": "string" }),
        Shape::Formula => {
            json!({ "type": ["string", "number"], "x-expected": "a number or an expression" })
        }
        Shape::Choice(words) => json!({ "enum": words }),
        Shape::Ref(_) => json!({ "type": "string", "x-expected": "an id in quotes" }),
        Shape::List(item) => json!({ "type": "array", "items": of_field(item) }),
        Shape::Map { values, .. } => {
            json!({ "type": "object", "additionalProperties": of_field(values) })
        }
        Shape::Record(fields) => {
            let properties: Map<_, _> =
                fields.iter().map(|(name, f)| (name.clone(), of_field(f))).collect();
            json!({ "type": "object", "properties": properties, "required": required(fields), "additionalProperties": false })
        }
    };
    if let Some(doc) = &field.doc {
        schema["description"] = json!(doc);
    }
    if let Some(default) = &field.default {
        schema["default"] = default.to_json();
    }
    schema
}

fn number(json_type: &str, limits: &Limits) -> Json {
    let mut plain = json!({ "type": json_type });
    for (key, limit) in [("minimum", limits.min), ("maximum", limits.max)] {
        if let Some(limit) = limit {
            plain[key] = if limit.fract() == 0.0 { json!(limit as i64) } else { json!(limit) };
        }
    }
    // An empty `x-expected` keeps knobs, which are rarely what was meant, out of messages.
    let knob = json!({ "type": "string", "pattern": KNOB, "x-expected": "" });
    let words = (!limits.also.is_empty()).then(|| json!({ "enum": limits.also }));
    json!({ "anyOf": std::iter::once(plain).chain(words).chain([knob]).collect::<Vec<_>>() })
}
