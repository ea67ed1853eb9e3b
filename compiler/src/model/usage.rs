//! Drops the shipped statuses and keywords that a game does not use.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Entry, Value};
use crate::declare::Kinds;
use crate::rules::{Form, Mark};

/// Returns what it drops, as `kind.id`.
pub fn drop_unused(entries: &mut Vec<Entry>, kinds: &Kinds) -> BTreeSet<String> {
    if !entries.iter().any(|entry| entry.shipped) {
        return BTreeSet::new();
    }
    let mut used = BTreeSet::new();
    note_starting_stacks(kinds, &mut used);
    let (mut waiting, mut reached): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entry.shipped);
    while !reached.is_empty() {
        used.extend(reached.par_chunks(256).flat_map_iter(named_by).collect::<Vec<_>>());
        (reached, waiting) = waiting
            .into_iter()
            .partition(|entry| used.contains(&(entry.kind.as_str(), entry.id.as_str())));
    }
    let unused: BTreeSet<String> = waiting.iter().map(|entry| entry.key()).collect();
    entries.retain(|entry| !entry.shipped || !unused.contains(&entry.key()));
    unused
}

fn named_by<'a>(entries: &[&'a Entry]) -> BTreeSet<(&'a str, &'a str)> {
    let mut used = BTreeSet::new();
    for field in
        entries.iter().flat_map(|entry| entry.with_parts()).flat_map(|part| part.fields.values())
    {
        field.value.visit(&mut |value| note(value, &mut used));
    }
    used
}

fn note_starting_stacks<'a>(kinds: &'a Kinds, used: &mut BTreeSet<(&'a str, &'a str)>) {
    for kind in kinds.values() {
        used.extend(
            kind.fields
                .values()
                .filter_map(|field| Some(("status", field.status.as_ref()?.as_str()))),
        );
        note_starting_stacks(&kind.parts, used);
    }
}

fn note<'a>(value: &'a Value, used: &mut BTreeSet<(&'a str, &'a str)>) {
    match value {
        Value::Ref { kind, id } => drop(used.insert((kind, id))),
        // A table's keys may be ids.
        Value::Table(table) => {
            used.extend(table.keys().flat_map(|key| match key.split_once('.') {
                Some(reference) => vec![reference],
                None => vec![("status", key.as_str()), ("keyword", key.as_str())],
            }))
        }
        Value::Rules(rules) => {
            used.extend(rules.terms().into_iter().filter_map(|term| match &term.form {
                Form::Entry { kind, id } => Some((kind.as_str(), id.as_str())),
                Form::Keyword { id, .. } => Some(("keyword", id.as_str())),
                _ => None,
            }));
            used.extend(rules.text.runs.iter().filter_map(|run| match run.mark.as_ref()? {
                Mark::Status(id) => Some(("status", id.as_str())),
                Mark::Keyword(id) => Some(("keyword", id.as_str())),
                Mark::Icon(_) => None,
            }));
        }
        _ => {}
    }
}
