//! The pack's `types`: what a reader needs to know of the kinds and phrases.

use std::collections::BTreeSet;

use cardc_content::declare::{FieldDecl, Kind, Limits, Roles, Shape};
use cardc_language::{Class, Conjunction, Phrase, Rules, Slot, json_number};
use cardc_model::{Entry, Game};
use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use super::{compact, wording};

pub fn of(game: &Game) -> Json {
    let in_use = game.kinds.values().filter(|declared| {
        !game.all(&declared.name).is_empty() || declared.fields.values().any(|decl| !decl.built_in)
    });
    let kinds: Map<_, _> = in_use.map(|declared| (declared.name.clone(), kind(declared))).collect();
    let phrases: Map<_, _> =
        phrases(game).map(|declared| (declared.id.clone(), phrase(declared))).collect();
    json!({ "kinds": kinds, "phrases": phrases })
}

/// The game's own phrases, and the shipped ones that its trees use.
pub fn phrases(game: &Game) -> impl Iterator<Item = &Phrase> {
    let terms = game.entries.iter().flat_map(Entry::all_rules).flat_map(Rules::packed_terms);
    let used: BTreeSet<&str> =
        terms.filter_map(|term| Some(term.op()?.phrase.id.as_str())).collect();
    game.phrases
        .values()
        .map(AsRef::as_ref)
        .filter(move |phrase| !phrase.shipped || used.contains(phrase.id.as_str()))
}

fn kind(declared: &Kind) -> Json {
    let Roles { cost, r#type, rarity, faction } = &declared.roles;
    let roles = json!({ "cost": cost, "type": r#type, "rarity": rarity, "faction": faction });
    let mut fields = fields(&declared.fields);
    // Whatever the game declares, every entry is packed with a name.
    fields["name"] = json!({ "type": "text", "label": "Name", "doc": "What players call it." });
    compact(json!({
        "label": declared.label,
        "fields": fields,
        "parts": declared.parts.iter().map(|(name, part)| (name, kind(part))).collect::<Json>(),
        "category": declared.category,
        "roles": compact(roles),
        "standard": declared.standard,
    }))
}

fn fields(declared: &IndexMap<String, FieldDecl>) -> Json {
    let public = declared.iter().filter(|(_, decl)| !decl.private);
    let labelled = public.map(|(name, decl)| {
        let mut packed = field(decl);
        packed["optional"] = json!(decl.optional && decl.default.is_none());
        packed["label"] = json!(decl.label);
        packed["doc"] = json!(decl.doc);
        packed["status"] = json!(decl.status.as_deref());
        packed["standard"] = json!(decl.standard);
        (name, compact(packed))
    });
    labelled.collect()
}

fn field(decl: &FieldDecl) -> Json {
    let number = |name: &str, Limits { min, max, also }: &Limits| {
        let (min, max) = (min.map(json_number), max.map(json_number));
        json!({ "type": name, "min": min, "max": max, "also": also })
    };
    compact(match &decl.shape {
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
    })
}

fn phrase(declared: &Phrase) -> Json {
    let slots = declared.slots.iter().map(|declared| (&declared.name, slot(declared)));
    compact(json!({
        "wording": wording::plain(&declared.say),
        "classes": declared.classes,
        "means": declared.means.map(|primitive| primitive.name()),
        "ordered": declared.ordered,
        "slots": slots.collect::<Json>(),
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
