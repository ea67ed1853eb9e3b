//! `game.rules_hash`: the same for two packs that play the same, whatever their art and prose.

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{Form, Rules};
use cardc_model::{Entry, Fields, Game, Value};
use cardc_program::Program;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};
use sha2::{Digest, Sha256};

use super::entries;

/// Built-in fields that are not text, and still change nothing in play.
const NOT_MECHANICS: [&str; 3] = ["copies", "aliases", "safe"];

pub fn of(game: &Game) -> String {
    let text = |entry: &Entry| {
        // A matchup is a question to the simulator, and no part of play.
        let kind = game.kinds.get(&entry.kind).filter(|_| entry.kind != "matchup")?;
        let mut mechanics = mechanics(kind, entry);
        mechanics.sort_all_objects();
        serde_json::to_vec(&(&entry.kind, mechanics)).ok()
    };
    let mut hasher = Sha256::new();
    let texts: Vec<_> = game.entries.par_iter().filter_map(text).collect();
    texts.iter().for_each(|text| hasher.update(text));
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn mechanics(kind: &Kind, entry: &Entry) -> Json {
    let parts = entry.parts.iter().filter(|(_, parts)| !parts.is_empty());
    let parts = parts.filter_map(|(name, parts)| {
        let kind = kind.parts.get(name)?;
        Some((name, parts.iter().map(|part| mechanics(kind, part)).collect::<Json>()))
    });
    list([json!(entry.id), fields(&kind.fields, &entry.fields).into(), parts.collect()])
}

fn fields(declared: &IndexMap<String, FieldDecl>, fields: &Fields) -> Map<String, Json> {
    let counted = declared.iter().filter(|(name, decl)| {
        let is_prose = matches!(decl.shape, Shape::Text)
            && !decl.mechanic
            && !(decl.built_in && *name == "means");
        !(decl.private || is_prose || (decl.built_in && NOT_MECHANICS.contains(&name.as_str())))
    });
    counted
        .filter_map(|(name, decl)| {
            let value = value(&decl.shape, &fields.get(name)?.value);
            Some((name.clone(), list([value, json!(decl.status.as_deref())])))
        })
        .collect()
}

fn value(shape: &Shape, of_field: &Value) -> Json {
    match (shape, of_field) {
        (_, Value::Rules(rules)) => effects(rules),
        (Shape::Record(declared), Value::Table(table)) => fields(declared, table).into(),
        (Shape::List(item), Value::List(items)) => {
            items.iter().map(|field| value(&item.shape, &field.value)).collect()
        }
        (Shape::Map { values, .. }, Value::Table(table)) => {
            table.iter().map(|(key, field)| (key, value(&values.shape, &field.value))).collect()
        }
        _ => entries::plain_value(shape, of_field),
    }
}

/// The trees, and what each of their ops means. What the grammar read counts by its program.
fn effects(rules: &Rules) -> Json {
    let terms = rules.terms();
    let meanings = terms
        .iter()
        .filter_map(|term| if let Form::Op(op) = &term.form { op.means() } else { None });
    let mut trees = Vec::with_capacity(rules.effects.len());
    for term in &rules.effects {
        match term.english() {
            Some(english) => {
                let program = Program(english.effects.clone()).without_origins();
                trees.extend(program.0.iter().map(|effect| json!(effect)));
            }
            None => trees.push(term.to_json()),
        }
    }
    if rules.phrased.is_some() {
        trees.push(rules.keywords().collect());
    }
    list([trees.into(), meanings.map(|means| means.name()).collect()])
}

/// `json!` would copy the items.
fn list<const N: usize>(items: [Json; N]) -> Json {
    Json::Array(items.into())
}
