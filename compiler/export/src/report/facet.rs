//! The fields that sort a kind's entries into groups: its choices, and those with a role. The
//! report counts by them, and the preview filters by them.

use std::collections::{BTreeMap, BTreeSet};

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::wording;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Facet<'a> {
    pub field: &'a str,
    pub label: &'a str,
    /// The values that entries have: a choice's in its own order, numbers rising, then words.
    pub values: Vec<String>,
}

impl<'a> Facet<'a> {
    /// Each of the kind's facets that some of `entries` have a value for, those with a role first.
    pub fn all(game: &Game, kind: &'a Kind, entries: &[&Entry]) -> Vec<Self> {
        let roles = &kind.roles;
        let roles = [&roles.faction, &roles.r#type, &roles.rarity, &roles.cost];
        let chosen = kind.fields.iter().filter(|(_, decl)| choices(decl).is_some());
        let mut seen = BTreeSet::new();
        let fields = roles.into_iter().flatten().chain(chosen.map(|(name, _)| name));
        fields
            .filter(|field| seen.insert(*field))
            .filter_map(|field| Self::new(game, kind, field, entries))
            .collect()
    }

    pub fn new(game: &Game, kind: &'a Kind, field: &str, entries: &[&Entry]) -> Option<Self> {
        let (field, decl) = kind.fields.get_key_value(field)?;
        let label = if decl.label.is_empty() { field } else { &decl.label };
        let mut facet = Self { field, label, values: Vec::new() };
        let used: BTreeSet<String> = entries.iter().flat_map(|it| facet.of(game, it)).collect();
        let order: BTreeMap<&String, usize> =
            choices(decl).unwrap_or_default().iter().zip(0..).collect();
        let rank = |value: &String| match order.get(value) {
            Some(&at) => at as f64,
            None => leading_number(value).unwrap_or(f64::INFINITY),
        };
        facet.values = used.into_iter().collect();
        facet.values.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        (!facet.values.is_empty()).then_some(facet)
    }

    /// An entry's values: one, or none if it leaves the field out, or several from a list.
    pub fn of(&self, game: &Game, entry: &Entry) -> Vec<String> {
        let mut words = BTreeSet::new();
        if let Some(value) = entry.get(self.field) {
            value.visit(&mut |value| words.extend(word(game, value)));
        }
        words.into_iter().collect()
    }

    /// The entries that have each value, and last, under `None`, any that have none.
    pub fn sort<'e, T: Copy>(
        &self,
        game: &Game,
        entries: impl IntoIterator<Item = (&'e Entry, T)>,
    ) -> Vec<(Option<String>, Vec<T>)> {
        let mut groups = BTreeMap::<Option<String>, Vec<T>>::new();
        for (entry, item) in entries {
            let values = self.of(game, entry);
            let none = values.is_empty().then_some(None);
            for value in values.into_iter().map(Some).chain(none) {
                groups.entry(value).or_default().push(item);
            }
        }
        let values = self.values.iter().cloned().map(Some).chain([None]);
        values.filter_map(|value| groups.remove_entry(&value)).collect()
    }
}

/// An entry's cost, unless it has none or a word stands for it.
pub fn cost(kind: &Kind, entry: &Entry) -> Option<f64> {
    entry.number(kind.roles.cost.as_ref()?)
}

/// The number that a value is, or that a range starts at.
fn leading_number(value: &str) -> Option<f64> {
    value.split('–').next()?.parse().ok().filter(|n: &f64| n.is_finite())
}

fn choices(decl: &FieldDecl) -> Option<&[String]> {
    if let Shape::List(items) = &decl.shape {
        return choices(items);
    }
    if let Shape::Choice(words) = &decl.shape { Some(words) } else { None }
}

fn word(game: &Game, value: &Value) -> Option<String> {
    match value {
        Value::Bool(yes) => Some(if *yes { "yes" } else { "no" }.to_owned()),
        Value::Int(_) | Value::Number(_) => value.number().map(wording::number),
        Value::Word(word) => Some(word.clone()),
        Value::Text(text) => Some(text.plain()).filter(|text| !text.trim().is_empty()),
        Value::Range { min, max } if min == max => Some(wording::number(*min)),
        Value::Range { min, max } => {
            Some(format!("{}–{}", wording::number(*min), wording::number(*max)))
        }
        Value::Ref { kind, id } => game.entry(kind, id).map(Entry::name),
        Value::List(_) | Value::Table(_) | Value::Rules(_) | Value::Formula(_) => None,
    }
}

/// An axis of at most `most` columns: one for each value of a facet, or for each run of them.
pub struct Columns {
    pub labels: Vec<String>,
    of_value: BTreeMap<String, usize>,
}

impl Columns {
    pub fn new(values: &[String], most: usize) -> Self {
        // A word such as X is no end of a range of numbers, and keeps a column of its own.
        let numbers = values.iter().take_while(|value| leading_number(value).is_some()).count();
        let (numbers, words) = values.split_at(numbers);
        let room = most.saturating_sub(words.len()).max(most / 2);
        let runs = numbers.chunks(numbers.len().div_ceil(room).max(1));
        let room = most - runs.len();
        let (named, rest) = words.split_at(if words.len() > room { room - 1 } else { words.len() });
        let mut columns = Self { labels: Vec::new(), of_value: BTreeMap::new() };
        for run in runs.chain(named.chunks(1)) {
            let label = match run {
                [first, .., last] => format!("{first}–{last}"),
                _ => run.concat(),
            };
            columns.add(label, run);
        }
        if !rest.is_empty() {
            columns.add(format!("{} others", rest.len()), rest);
        }
        columns
    }

    pub fn position(&self, value: &str) -> Option<usize> {
        self.of_value.get(value).copied()
    }

    fn add(&mut self, label: String, values: &[String]) {
        self.of_value.extend(values.iter().map(|value| (value.clone(), self.labels.len())));
        self.labels.push(label);
    }
}
