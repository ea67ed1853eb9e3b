//! Entries and their values, as the pack holds them.

use std::collections::BTreeSet;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Mark, Rules, Term, TextRun, json_number};
use cardc_model::{Entry, Fields, Game, Value};
use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use super::program::Programs;
use super::{Meta, compact};

/// The ids, present and former, of the entries of one kind.
pub fn ids_taken(all: &[Entry]) -> BTreeSet<&String> {
    all.iter().flat_map(|one| one.formerly.iter().chain([&one.id])).collect()
}

pub fn entry(
    game: &Game,
    kind: &Kind,
    entry: &Entry,
    meta: Meta,
    taken: &BTreeSet<&String>,
) -> Json {
    let upgrade = game
        .entry(&entry.kind, &format!("{}_plus", entry.id))
        .filter(|plus| plus.upgrade_of.is_some());
    let mut programs = Programs::new(game);
    let mut packed = contents(kind, entry, &mut programs);
    let formerly = former_ids(game, entry, taken);
    if !formerly.is_empty() {
        packed.insert("formerly".into(), json!(formerly));
    }
    let added = json!({
        "stamp": meta.stamp,
        "image": meta.image,
        // Rounded, so that the last bits of a platform's arithmetic cannot change the pack.
        "price": meta.price.map(|price| json_number((price * 1e4).round() / 1e4)),
        "keywords": keywords(entry),
        "upgrade": upgrade.map(|plus| &plus.id),
        "upgrade_of": entry.upgrade_of,
        "runs": marked_texts(kind, entry),
    });
    packed.insert("_meta".into(), compact(added));
    packed["_meta"]["understood"] = programs.are_understood.into();
    packed.into()
}

fn part(kind: &Kind, part: &Entry, programs: &mut Programs<'_>) -> Json {
    let mut packed = contents(kind, part, programs);
    packed.insert("_meta".into(), compact(json!({ "runs": marked_texts(kind, part) })));
    packed.into()
}

/// What entries and parts have in common.
fn contents(kind: &Kind, entry: &Entry, programs: &mut Programs<'_>) -> Map<String, Json> {
    let mut packed = Map::new();
    packed.insert("id".into(), json!(entry.id));
    packed.insert("name".into(), json!(entry.name()));
    packed.extend(fields(&kind.fields, &entry.fields).into_iter().filter(|(key, _)| key != "name"));
    programs.add_to_fields(entry, &kind.fields, &entry.fields, &mut packed);
    for (name, part_kind) in &kind.parts {
        let parts = entry.parts_of(name).iter().map(|one| part(part_kind, one, programs));
        packed.insert(name.clone(), parts.collect());
    }
    packed
}

/// An upgrade's id follows its base's, so renaming `poke` to `jab` renames `poke_plus` too, unless
/// that id is `taken`.
fn former_ids(game: &Game, entry: &Entry, taken: &BTreeSet<&String>) -> Vec<String> {
    let base = entry.upgrade_of.as_ref().and_then(|id| game.entry(&entry.kind, id));
    let followed = base.iter().flat_map(|base| &base.formerly).map(|id| format!("{id}_plus"));
    entry.formerly.iter().cloned().chain(followed.filter(|id| !taken.contains(id))).collect()
}

/// In a game that uses `english`, where `effects` may not show them.
fn keywords(entry: &Entry) -> BTreeSet<&str> {
    match entry.get("rules") {
        Some(Value::Rules(rules)) if rules.phrased.is_some() => rules.keywords().collect(),
        _ => BTreeSet::new(),
    }
}

/// The runs of each text field that does not read as it is typed, so that no engine parses markup.
fn marked_texts(kind: &Kind, entry: &Entry) -> Map<String, Json> {
    let public = kind.fields.iter().filter(|(_, decl)| !decl.private);
    let marked = public.filter_map(|(name, _)| {
        let Value::Text(text) = entry.get(name)? else { return None };
        let is_marked =
            text.plain() != text.typed || text.runs.iter().any(|run| run.mark.is_some());
        is_marked.then(|| (name.clone(), text.runs.iter().map(run).collect()))
    });
    marked.collect()
}

fn fields(declared: &IndexMap<String, FieldDecl>, fields: &Fields) -> Map<String, Json> {
    let public = declared.iter().filter(|(_, decl)| !decl.private);
    public
        .filter_map(|(name, decl)| {
            Some((name.clone(), value(&decl.shape, &fields.get(name)?.value)))
        })
        .collect()
}

pub fn value(shape: &Shape, of_field: &Value) -> Json {
    let inner = match shape {
        Shape::List(item) | Shape::Map { values: item, .. } => &item.shape,
        _ => shape,
    };
    match of_field {
        Value::Bool(yes) => json!(yes),
        Value::Int(n) => json!(n),
        Value::Number(n) => json_number(*n),
        Value::Word(text) | Value::Formula(text) => json!(text),
        Value::Text(text) => json!(text.typed),
        Value::Range { min, max } => json!({ "min": json_number(*min), "max": json_number(*max) }),
        Value::Ref { kind, id } if matches!(shape, Shape::Ref(None)) => {
            json!(format!("{kind}.{id}"))
        }
        Value::Ref { id, .. } => json!(id),
        Value::List(items) => items.iter().map(|item| value(inner, &item.value)).collect(),
        Value::Table(table) => match shape {
            Shape::Record(declared) => fields(declared, table).into(),
            _ => table.iter().map(|(key, field)| (key, value(inner, &field.value))).collect(),
        },
        Value::Rules(compiled) => rules(compiled),
    }
}

fn rules(rules: &Rules) -> Json {
    Json::from_iter([
        ("text", Json::from(rules.text.plain())),
        ("runs", rules.text.runs.iter().map(run).collect()),
        ("effects", rules.packed_effects().iter().map(Term::to_json).collect()),
    ])
}

fn run(run: &TextRun) -> Json {
    let mut packed = json!({ "text": run.text });
    match &run.mark {
        Some(Mark::Status(id)) => packed["status"] = json!(id),
        Some(Mark::Keyword(id)) => packed["keyword"] = json!(id),
        Some(Mark::Icon(name)) => packed["icon"] = json!(name),
        None => {}
    }
    for (style, is_on) in [("bold", run.bold), ("italic", run.italic)] {
        if is_on {
            packed[style] = json!(true);
        }
    }
    packed
}
