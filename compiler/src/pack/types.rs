//! The pack's `types`: what a reader needs to know of the kinds and phrases.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use crate::declare::{FieldDecl, Kind, Limits, Shape};
use crate::model::{Entry, Game};
use crate::rules::{Class, Conjunction, Phrase, Rules, Slot, json_number};

pub fn of(game: &Game) -> Json {
    let kinds: Map<_, _> =
        game.kinds.iter().map(|(name, declared)| (name.clone(), kind(declared))).collect();
    let phrases: Map<_, _> =
        phrases(game).map(|declared| (declared.id.clone(), phrase(declared))).collect();
    json!({ "kinds": kinds, "phrases": phrases })
}

/// The game's own phrases, and the shipped ones that its trees use.
pub fn phrases(game: &Game) -> impl Iterator<Item = &Phrase> {
    let terms = game.entries.iter().flat_map(Entry::all_rules).flat_map(Rules::terms);
    let used: BTreeSet<&str> =
        terms.filter_map(|term| Some(term.op()?.phrase.id.as_str())).collect();
    game.phrases
        .values()
        .map(AsRef::as_ref)
        .filter(move |phrase| !phrase.shipped || used.contains(phrase.id.as_str()))
}

fn kind(declared: &Kind) -> Json {
    let roles = &declared.roles;
    compact(json!({
        "label": declared.label,
        "fields": fields(&declared.fields),
        "parts": declared.parts.iter().map(|(name, part)| (name, kind(part))).collect::<Json>(),
        "category": declared.category,
        "roles": compact(json!({ "cost": roles.cost, "type": roles.r#type, "rarity": roles.rarity, "faction": roles.faction })),
    }))
}

fn fields(declared: &IndexMap<String, FieldDecl>) -> Json {
    declared
        .iter()
        .filter(|(_, decl)| !decl.private)
        .map(|(name, decl)| (name, field(decl)))
        .collect()
}

fn field(decl: &FieldDecl) -> Json {
    let number = |name: &str, Limits { min, max, also }: &Limits| json!({ "type": name, "min": min.map(json_number), "max": max.map(json_number), "also": also });
    let mut packed = match &decl.shape {
        Shape::Int(limits) => number("int", limits),
        Shape::Number(limits) => number("number", limits),
        Shape::Range(limits) => number("range", limits),
        Shape::Bool => json!({ "type": "bool" }),
        Shape::Text | Shape::Formula => json!({ "type": "text" }),
        Shape::Choice(words) => json!({ "type": "choice", "choices": words }),
        Shape::Ref(kind) => json!({ "type": "ref", "kind": kind }),
        Shape::List(item) => json!({ "type": "list", "item": field(item) }),
        Shape::Map { keys, values } => {
            json!({ "type": "map", "keys": keys, "item": field(values) })
        }
        Shape::Record(declared) => json!({ "type": "record", "fields": fields(declared) }),
        Shape::Rules(class) => json!({ "type": "rules", "class": class }),
    };
    packed["optional"] = json!(decl.optional && decl.default.is_none());
    packed["label"] = json!(decl.label);
    packed["doc"] = json!(decl.doc.as_ref().filter(|_| !decl.built_in));
    packed["status"] = json!(decl.status.as_deref());
    compact(packed)
}

fn phrase(declared: &Phrase) -> Json {
    compact(json!({
        "classes": declared.classes,
        "means": declared.means.map(|primitive| primitive.name()),
        "ordered": declared.ordered,
        "slots": declared.slots.iter().map(|declared| (&declared.name, slot(declared))).collect::<Json>(),
    }))
}

fn slot(slot: &Slot) -> Json {
    let mut packed = match &slot.class {
        Class::Phrases(class) => json!({ "type": "phrase", "class": class }),
        Class::Kind(kind) => json!({ "type": "ref", "kind": kind }),
        Class::Choice { kind, field } => json!({ "type": "choice", "kind": kind, "field": field }),
    };
    packed["list"] =
        json!(slot.list.map(|list| if list == Conjunction::And { "and" } else { "or" }));
    packed["optional"] = json!(slot.optional);
    packed["param"] = json!((slot.param != slot.name).then_some(&slot.param));
    compact(packed)
}

/// Leaves out the keys that are null, false or empty, which is what a reader takes them for.
fn compact(mut object: Json) -> Json {
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| ![Json::Null, json!(false), json!([]), json!({})].contains(value));
    }
    object
}
