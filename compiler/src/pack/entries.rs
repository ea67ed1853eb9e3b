//! Entries and their values, as the pack holds them.

use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use super::Meta;
use crate::declare::{FieldDecl, Kind, Shape};
use crate::model::{Entry, Field, Game, Value};
use crate::rules::{Mark, Rules, Run, Term, json_number};

pub fn entry(game: &Game, kind: &Kind, entry: &Entry, meta: Meta) -> Json {
    let mut packed = Map::from_iter([("name".to_owned(), json!(entry.name()))]);
    packed.extend(contents(kind, entry));
    if !entry.formerly.is_empty() {
        packed.insert("formerly".into(), json!(entry.formerly));
    }
    let upgrade = game
        .entry(&entry.kind, &format!("{}_plus", entry.id))
        .filter(|plus| plus.upgrade_of.is_some());
    let added = [
        ("stamp", meta.stamp.map(Json::from)),
        ("image", meta.image.map(Json::from)),
        // Rounded, so that the last bits of a platform's arithmetic cannot change the pack.
        ("price", meta.price.map(|price| json_number((price * 1e4).round() / 1e4))),
        ("upgrade", upgrade.map(|plus| json!(plus.id))),
        ("upgrade_of", entry.upgrade_of.as_ref().map(|id| json!(id))),
    ];
    let added: Map<_, _> =
        added.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    packed.insert("_meta".into(), added.into());
    packed.into()
}

/// The fields and parts of an entry or of a part.
fn contents(kind: &Kind, entry: &Entry) -> Map<String, Json> {
    let mut packed = fields(&kind.fields, &entry.fields);
    for (name, part_kind) in &kind.parts {
        let parts = entry.parts_of(name).iter().map(|part| {
            let id = ("id".to_owned(), json!(part.id));
            Json::Object([id].into_iter().chain(contents(part_kind, part)).collect())
        });
        packed.insert(name.clone(), parts.collect());
    }
    packed
}

fn fields(
    declared: &IndexMap<String, FieldDecl>,
    fields: &IndexMap<String, Field>,
) -> Map<String, Json> {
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
    json!({
        "text": rules.text.plain(),
        "runs": rules.text.runs.iter().map(run).collect::<Json>(),
        "effects": rules.effects.iter().map(Term::to_json).collect::<Json>(),
    })
}

fn run(run: &Run) -> Json {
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
