//! Drops the shipped statuses and keywords that a game does not use.

use std::collections::BTreeSet;

use cardc_content::declare::Kinds;
use cardc_content::resolve::Examples;
use cardc_language::{Form, Mark, Term};
use cardc_program::{Effect, IdKind, Node, Walk};
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Entry, Value};

/// Some entries, each by its kind and id.
pub type Named = BTreeSet<(String, String)>;

/// `used` is what the game's own entries name. Removes and returns the shipped entries that those
/// do not lead to.
pub fn take_unused(entries: &mut Vec<Entry>, mut used: Named) -> Vec<Entry> {
    let mut waiting: Vec<&Entry> = entries.iter().filter(|entry| entry.shipped).collect();
    loop {
        let is_used = |entry: &mut &Entry| used.contains(&(entry.kind.clone(), entry.id.clone()));
        let reached: Vec<_> = waiting.extract_if(.., is_used).collect();
        if reached.is_empty() {
            break;
        }
        used.extend(named_by(reached));
    }
    let unused: BTreeSet<String> = waiting.iter().map(|entry| entry.key()).collect();
    entries.extract_if(.., |entry| entry.shipped && unused.contains(&entry.key())).collect()
}

/// The statuses that examples start with or expect.
pub fn named_by_examples(examples: &Examples) -> Named {
    let units = examples.values().flat_map(|example| example.written.units());
    units.flat_map(|unit| unit.statuses.keys()).map(|id| ("status".into(), id.clone())).collect()
}

pub fn named_by<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Named {
    let mut used = IndexSet::default();
    for part in entries.into_iter().flat_map(Entry::with_parts) {
        part.fields
            .values()
            .for_each(|field| field.value.visit(&mut |value| note(value, &mut used)));
    }
    used.into_iter().map(|(kind, id)| (kind.to_owned(), id.to_owned())).collect()
}

pub fn note_starting_stacks(kinds: &Kinds, used: &mut Named) {
    for kind in kinds.values() {
        used.extend(
            kind.fields.values().filter_map(|field| {
                Some(("status".to_owned(), field.status.as_ref()?.value.clone()))
            }),
        );
        note_starting_stacks(&kind.parts, used);
    }
}

type Noted<'a> = IndexSet<(&'a str, &'a str), RandomState>;

fn note_term<'a>(term: &'a Term, used: &mut Noted<'a>) {
    match &term.form {
        Form::Entry { kind, id } => drop(used.insert((kind, id))),
        Form::Keyword { id, .. } => drop(used.insert(("keyword", id))),
        Form::English(english) => english.effects.walk(&mut |node| used.extend(named_in(node))),
        Form::Op(_) | Form::Free(_) | Form::Number(_) | Form::Choice(_) | Form::List(_) => {}
    }
}

/// The kind and id of the entry that a node of a program may name.
fn named_in(node: Node<'_>) -> Option<(&str, &str)> {
    match node {
        Node::Id(IdKind::Entry, key) => key.as_str().split_once('.'),
        Node::Id(IdKind::Status, id) => Some(("status", id.as_str())),
        Node::Id(IdKind::Tag, id) => Some(("keyword", id.as_str())),
        Node::Id(IdKind::Resource, id) => Some(("resource", id.as_str())),
        Node::Id(IdKind::Zone, id) => Some(("zone", id.as_str())),
        Node::Effect(Effect::From { origin, .. }) => Some(("keyword", origin.keyword.as_deref()?)),
        _ => None,
    }
}

fn note<'a>(value: &'a Value, used: &mut Noted<'a>) {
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
            // A pack holds both readings, and so all that either names.
            let phrased = rules.phrased.iter().flat_map(|_| rules.packed_terms());
            rules.terms().into_iter().chain(phrased).for_each(|term| note_term(term, used));
            used.extend(rules.text.runs.iter().filter_map(|run| match run.mark.as_ref()? {
                Mark::Status(id) => Some(("status", id.as_str())),
                Mark::Keyword(id) => Some(("keyword", id.as_str())),
                Mark::Icon(_) => None,
            }));
        }
        _ => {}
    }
}
