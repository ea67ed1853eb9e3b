//! Compares the declarations, which an engine's code is written against.

use std::collections::BTreeSet;

use cardc_pack::{Conjunction, Field, Kind, Map, Phrase, Shape, Slot, Takes, Types};

use super::{Change, Detail, Fate, paired};

const GROUP: &str = "For engines";
const KEEP_IT: &str = "an engine may read it: keep it until no engine does";
const ADD_ANOTHER: &str = "an engine reads it as it was: leave it, and add one with a new name";

pub fn changes(old: &Types, new: &Types) -> Vec<Change> {
    let kinds = paired(&old.kinds, &new.kinds).map(|(id, was, is)| {
        let details = match (was, is) {
            (Some(was), Some(is)) => kind("", was, is),
            (None, _) => vec![Detail::new("id", (), id, "added")],
            (_, None) => vec![Detail::new("id", id, (), "removed").breaking(KEEP_IT)],
        };
        change(format!("kind.{id}"), format!("Kind `{id}`"), was, is, details)
    });
    let phrases = paired(&old.phrases, &new.phrases).map(|(id, was, is)| {
        let details = match (was, is) {
            (Some(was), Some(is)) => phrase(was, is),
            (None, _) => vec![Detail::new("id", (), id, "added, for engines to implement")],
            (_, None) => vec![Detail::new("id", id, (), "removed").breaking(format!(
                "an engine's code may name it: keep `[phrase.{id}]`, which is an empty table for a \
                 shipped phrase"
            ))],
        };
        change(format!("phrase.{id}"), format!("Op `{id}`"), was, is, details)
    });
    kinds.chain(phrases).collect()
}

fn change<T>(
    subject: String,
    name: String,
    was: Option<T>,
    is: Option<T>,
    details: Vec<Detail>,
) -> Change {
    let fate = match (was, is) {
        (None, _) => Fate::Added,
        (_, None) => Fate::Removed,
        (Some(_), Some(_)) => Fate::Changed,
    };
    Change { subject, name, group: GROUP.into(), fate, details }
}

/// `prefix` is the path to a part, such as `move.`.
fn kind(prefix: &str, was: &Kind, is: &Kind) -> Vec<Detail> {
    let parts = paired(&was.parts, &is.parts).flat_map(|(name, was, is)| {
        let path = format!("{prefix}{name}");
        match (was, is) {
            (Some(was), Some(is)) => kind(&format!("{path}."), was, is),
            (None, _) => vec![Detail::new(&path, (), "part", format!("part `{path}` added"))],
            (_, None) => {
                let message = format!("part `{path}` removed");
                vec![Detail::new(&path, "part", (), message).breaking(KEEP_IT)]
            }
        }
    });
    fields(prefix, &was.fields, &is.fields).into_iter().chain(parts).collect()
}

fn fields(prefix: &str, was: &Map<Field>, is: &Map<Field>) -> Vec<Detail> {
    let each = paired(was, is).flat_map(|(name, was, is)| {
        let path = format!("{prefix}{name}");
        let note = |news: &str| Detail::new(&path, was, is, format!("field `{path}` {news}"));
        let (Some(was), Some(is)) = (was, is) else {
            return vec![if was.is_none() {
                note("added")
            } else {
                note("removed").breaking(KEEP_IT)
            }];
        };
        let (from, to) = (type_name(&was.shape), type_name(&is.shape));
        if from != to {
            return vec![note(&format!("retyped from {from} to {to}")).breaking(ADD_ANOTHER)];
        }
        let mut details = contents(&path, &was.shape, &is.shape);
        details.extend(match (was.optional, is.optional) {
            (false, true) => Some(
                note("is now optional")
                    .breaking("an engine expects it on every entry: give it a `default` instead"),
            ),
            (true, false) => Some(note("is now always there")),
            _ => None,
        });
        details
    });
    each.collect()
}

/// What differs inside two shapes of one type.
fn contents(path: &str, was: &Shape, is: &Shape) -> Vec<Detail> {
    match (was, is) {
        (Shape::List { item: was, .. }, Shape::List { item: is, .. })
        | (Shape::Map { item: was, .. }, Shape::Map { item: is, .. }) => {
            contents(path, &was.shape, &is.shape)
        }
        (Shape::Record { fields: was, .. }, Shape::Record { fields: is, .. }) => {
            fields(&format!("{path}."), was, is)
        }
        _ => {
            let order = reordered(path, was, is);
            let (was, is) = (words(was), words(is));
            let gained = is.difference(&was).map(|word| {
                Detail::new(path, (), word, format!("field `{path}` may now be `{word}`"))
            });
            let lost = was.difference(&is).map(|word| {
                Detail::new(path, word, (), format!("field `{path}` can no longer be `{word}`"))
                    .breaking("an engine's code or a save may name that word: keep it in the list")
            });
            gained.chain(lost).chain(order).collect()
        }
    }
}

/// Bindings number a field's choices in their order, and an engine may compare or save those numbers.
fn reordered(path: &str, was: &Shape, is: &Shape) -> Option<Detail> {
    let (Shape::Choice { choices: was, .. }, Shape::Choice { choices: is, .. }) = (was, is) else {
        return None;
    };
    let kept = |all: &[String], other: &[String]| {
        all.iter().filter(|it| other.contains(it)).cloned().collect::<Vec<_>>()
    };
    (kept(was, is) != kept(is, was)).then(|| {
        Detail::new(path, was, is, format!("field `{path}` has its choices in a new order"))
            .breaking("an engine or a save may hold a choice by its place: keep the order")
    })
}

fn words(shape: &Shape) -> BTreeSet<&String> {
    match shape {
        Shape::Choice { choices, .. } => choices.iter().collect(),
        Shape::Int(limits) | Shape::Number(limits) | Shape::Range(limits) => {
            limits.also.iter().collect()
        }
        _ => BTreeSet::new(),
    }
}

/// The same for two shapes that an engine reads with one type.
fn type_name(shape: &Shape) -> String {
    let or_word = if words(shape).is_empty() { "" } else { " or word" };
    match shape {
        Shape::Int(_) => format!("int{or_word}"),
        Shape::Number(_) => format!("number{or_word}"),
        Shape::Range(_) => format!("range{or_word}"),
        Shape::Bool => "bool".into(),
        Shape::Text => "text".into(),
        Shape::Choice { .. } => "choice".into(),
        Shape::Ref { kind, .. } => format!("{} ref", kind.as_deref().unwrap_or("any")),
        Shape::List { item, .. } => format!("list of {}", type_name(&item.shape)),
        Shape::Map { keys, item, .. } => {
            let by = keys.as_ref().map(|kind| format!(" by {kind}")).unwrap_or_default();
            format!("table{by} of {}", type_name(&item.shape))
        }
        Shape::Record { .. } => "table with fixed keys".into(),
        Shape::Rules { class, .. } => format!("{class} rules"),
        _ => "an unknown type".into(),
    }
}

fn phrase(was: &Phrase, is: &Phrase) -> Vec<Detail> {
    let slots = paired(&was.slots, &is.slots).filter(|(_, was, is)| was != is);
    let slots = slots.map(|(name, was, is)| {
        let message = match (was, is) {
            (Some(was), Some(is)) => {
                format!("slot `{name}` retyped from {} to {}", slot_type(was), slot_type(is))
            }
            (None, _) => format!("slot `{name}` added"),
            (_, None) => format!("slot `{name}` removed"),
        };
        Detail::new(name, was, is, message).breaking(ADD_ANOTHER)
    });
    let mut details: Vec<Detail> = slots.collect();
    for class in was.classes.iter().filter(|class| !is.classes.contains(class)) {
        let message = format!("no longer of the class `{class}`");
        details.push(Detail::new("is", class, (), message).breaking(ADD_ANOTHER));
    }
    for class in is.classes.iter().filter(|class| !was.classes.contains(class)) {
        details.push(Detail::new("is", (), class, format!("now of the class `{class}`")));
    }
    if was.means != is.means {
        let [from, to] = [was, is].map(|phrase| phrase.means.as_deref().unwrap_or("nothing"));
        let message = format!("meant {from}, and now means {to}");
        details.push(Detail::new("means", &was.means, &is.means, message));
    }
    details
}

fn slot_type(slot: &Slot) -> String {
    let one = match &slot.takes {
        Takes::Phrase { class, .. } => class.clone(),
        Takes::Ref { kind, .. } => format!("{kind} id"),
        Takes::Choice { kind, field, .. } => format!("{kind}.{field}"),
        _ => "an unknown type".into(),
    };
    let list = match slot.list {
        Some(Conjunction::Or) => " list with \"or\"",
        Some(_) => " list with \"and\"",
        None => "",
    };
    let optional = if slot.optional { "optional " } else { "" };
    let param = slot.param.as_ref().map(|param| format!(" as `{param}`")).unwrap_or_default();
    format!("{optional}{one}{list}{param}")
}
