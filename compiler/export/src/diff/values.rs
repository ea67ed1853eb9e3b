//! Says how two versions of one entry differ, field by field.

use std::collections::BTreeMap;

use cardc_pack::{Entry, Field, Kind, Map, Pack, Shape, Value};
use cardc_syntax::diagnostic::wording;

use super::{Detail, paired, quoted};

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub old: &'a Pack,
    pub new: &'a Pack,
}

impl<'a> Comparison<'a> {
    pub fn entry(self, old: &Entry, new: &Entry, was: &Kind, is: &Kind) -> Vec<Detail> {
        let mut details = Vec::new();
        if old.name != new.name {
            details.push(Detail::from_to("name", &old.name, &new.name));
        }
        details.extend(self.fields("", &is.fields, &old.fields, &new.fields));
        for (kind, is) in is.parts.iter() {
            let was = was.parts.get(kind).unwrap_or(is);
            details.extend(self.parts(old.parts(kind), new.parts(kind), was, is));
        }
        let shown = |price: Option<f64>| price.map_or("unpriced".into(), wording::number);
        let (from, to) = (shown(old.meta.price), shown(new.meta.price));
        if from != to {
            let message = format!("value {from} to {to}");
            details.push(Detail::new("value", old.meta.price, new.meta.price, message));
        }
        details
    }

    fn parts(self, old: &[Entry], new: &[Entry], was: &Kind, is: &Kind) -> Vec<Detail> {
        let by_id = |parts| <[Entry]>::iter(parts).map(|part| (&part.id, part)).collect::<Map<_>>();
        let (old, new) = (by_id(old), by_id(new));
        let mut details = Vec::new();
        for (id, before, after) in paired(&old, &new) {
            let Some(part) = after.or(before) else { continue };
            let what = format!("{} {}", part.kind(), part.name);
            // Where one goes and its namesake comes, the ids tell them apart.
            let is_renamed = after
                .map_or(&new, |_| &old)
                .iter()
                .any(|(other, it)| other != id && it.name == part.name);
            let told = if is_renamed { format!("{what} (`{id}`)") } else { what.clone() };
            match (before, after) {
                (Some(before), Some(after)) => {
                    let inner = self.entry(before, after, was, is);
                    details.extend(inner.into_iter().map(|detail| Detail {
                        what: format!("{what} {}", detail.what),
                        message: format!("{what}: {}", detail.message),
                        ..detail
                    }));
                }
                (None, _) => details.push(Detail::new(&what, (), id, format!("{told} added"))),
                (_, None) => {
                    let cure = format!(
                        "an engine or a save may hold its id: keep `{id}`, and change only its `name`"
                    );
                    details
                        .push(Detail::new(&what, id, (), format!("{told} removed")).breaking(cure));
                }
            }
        }
        let (from, to): (Vec<_>, Vec<_>) = (
            old.keys().filter(|id| new.contains_key(id)).collect(),
            new.keys().filter(|id| old.contains_key(id)).collect(),
        );
        if from != to {
            let what = wording::plural(&is.label.to_lowercase());
            details.push(Detail::new(&what, from, to, format!("{what} in a new order")));
        }
        details
    }

    /// A field that is no longer declared is told of once, with its kind.
    fn fields(
        self,
        owner: &str,
        declared: &Map<Field>,
        old: &Map<Value>,
        new: &Map<Value>,
    ) -> Vec<Detail> {
        let each = declared.iter().flat_map(|(key, field)| {
            let what = format!("{owner} {}", in_a_sentence(&field.label));
            let (old, new) = (old.get(key), new.get(key));
            self.value(what.trim(), field, old.unwrap_or(&Value::Null), new.unwrap_or(&Value::Null))
        });
        each.collect()
    }

    fn value(self, what: &str, field: &Field, old: &Value, new: &Value) -> Vec<Detail> {
        match (&field.shape, old, new) {
            // Equal rules may have different programs.
            (_, Value::Rules(old), Value::Rules(new)) => self.rules(what, old, new),
            _ if old == new => Vec::new(),
            (Shape::Record { fields, .. }, Value::Map(old), Value::Map(new)) => {
                self.fields(what, fields, old, new)
            }
            (Shape::Map { keys, item, .. }, Value::Map(old), Value::Map(new)) => {
                self.table(what, keys.as_deref().unwrap_or_default(), item, old, new)
            }
            _ if self.is_same(field, old, new) => Vec::new(),
            _ => {
                let (from, to) = (shown(self.old, field, old), shown(self.new, field, new));
                let message = match (old, new) {
                    (Value::Null, _) => format!("{what} {to} added"),
                    (_, Value::Null) => format!("{what} {from} removed"),
                    _ => format!("{what} {from} to {to}"),
                };
                vec![Detail::new(what, old, new, message)]
            }
        }
    }

    /// A table's keys may be references, which follow their entries to their new ids.
    fn table(
        self,
        what: &str,
        kind: &str,
        item: &Field,
        old: &Map<Value>,
        new: &Map<Value>,
    ) -> Vec<Detail> {
        let mut rows: BTreeMap<String, [Option<&Value>; 2]> = BTreeMap::new();
        for (side, table) in [old, new].into_iter().enumerate() {
            for (key, value) in table.iter() {
                let today = self.new.follow(kind, key).map_or(key.to_owned(), Entry::key);
                // Two entries that became one keep a row each.
                let is_free = rows.get(&today).is_none_or(|row| row[side].is_none());
                rows.entry(if is_free { today } else { key.to_owned() }).or_default()[side] =
                    Some(value);
            }
        }
        let each = rows.iter().flat_map(|(key, sides)| {
            let what = format!("{what}: {}", self.name(kind, key));
            let [old, new] = sides.map(|side| side.unwrap_or(&Value::Null));
            self.value(&what, item, old, new)
        });
        each.collect()
    }

    /// Whether the two differ only in the ids of entries that were renamed.
    fn is_same(self, field: &Field, old: &Value, new: &Value) -> bool {
        match (&field.shape, old, new) {
            (Shape::Ref { kind, .. }, Value::Text(old), Value::Text(new)) => {
                self.is_same_entry(kind.as_deref().unwrap_or_default(), old, new)
            }
            (Shape::List { item, .. }, Value::List(old), Value::List(new)) => {
                let is_same = |(old, new)| self.value("", item, old, new).is_empty();
                old.len() == new.len() && old.iter().zip(new).all(is_same)
            }
            _ => false,
        }
    }

    pub fn is_same_entry(self, kind: &str, old: &str, new: &str) -> bool {
        let key = |reference| self.new.follow(kind, reference).map(Entry::key);
        old == new || key(old).is_some_and(|old| Some(old) == key(new))
    }

    /// The name of the entry that a reference leads to, or else the reference itself.
    pub fn name(self, kind: &str, reference: &'a str) -> &'a str {
        let entry = self.new.follow(kind, reference).or_else(|| self.old.follow(kind, reference));
        entry.map_or(reference, |entry| &entry.name)
    }
}

/// "Max HP" as "max HP".
fn in_a_sentence(label: &str) -> String {
    let word = |word: &str| match word.chars().skip(1).any(char::is_uppercase) {
        true => word.to_owned(),
        false => word.to_lowercase(),
    };
    label.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn shown(pack: &Pack, field: &Field, value: &Value) -> String {
    let inner = |key: &str| match &field.shape {
        Shape::List { item, .. } | Shape::Map { item, .. } => item,
        Shape::Record { fields, .. } => fields.get(key).unwrap_or(field),
        _ => field,
    };
    match (&field.shape, value) {
        (Shape::Text, Value::Text(text)) => quoted(text),
        (Shape::Ref { kind, .. }, Value::Text(reference)) => {
            let entry = pack.follow(kind.as_deref().unwrap_or_default(), reference);
            entry.map_or(reference, |entry| &entry.name).clone()
        }
        (Shape::Range(_), Value::Map(_)) => match value.as_range() {
            Some(range) if range.min == range.max => range.min.to_string(),
            Some(range) => format!("{}-{}", range.min, range.max),
            None => String::new(),
        },
        (_, Value::Text(word)) => word.clone(),
        (_, Value::Bool(yes)) => if *yes { "yes" } else { "no" }.into(),
        (_, Value::Rules(rules)) => quoted(&rules.text),
        (_, Value::List(items)) => {
            let items: Vec<_> = items.iter().map(|item| shown(pack, inner(""), item)).collect();
            format!("[{}]", items.join(", "))
        }
        (_, Value::Map(map)) => {
            let pair = |(key, value)| format!("{key} {}", shown(pack, inner(key), value));
            format!("({})", map.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
        (_, number) => number.as_f64().map(|n| n.to_string()).unwrap_or_default(),
    }
}
