//! Follows a pack's `types` through its plain values, to find the rules and the parts, and ties
//! each op to its phrase.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::container::convert;
use crate::{
    Entry, Error, Field, Kind, Map, Op, Phrase, Program, Rules, Shape, Term, Types, Value,
};

pub(crate) struct Linker<'a> {
    kinds: &'a Map<Kind>,
    phrases: Map<Arc<Phrase>>,
}

impl<'a> Linker<'a> {
    pub fn new(types: &'a Types) -> Self {
        let phrases = types.phrases.iter().map(|(id, phrase)| (id, Arc::new(phrase.clone())));
        Self { kinds: &types.kinds, phrases: phrases.collect() }
    }

    pub fn entries(&self, by_kind: Map<Map<Map<Value>>>) -> Result<Map<Map<Entry>>, Error> {
        let linked = by_kind.0.into_iter().map(|(kind, all)| {
            let all = self.of_kind(&kind, all)?;
            Ok((kind, all))
        });
        linked.collect()
    }

    fn of_kind(&self, kind: &str, all: Map<Map<Value>>) -> Result<Map<Entry>, Error> {
        let (declared, kind) = (self.kinds.get(kind), Arc::from(kind));
        let linked = all.0.into_iter().map(|(id, keys)| {
            match declared.and_then(|declared| self.entry(&kind, declared, keys)) {
                Some(entry) if entry.id == id => Ok((id, entry)),
                _ => Err(Error::mismatch(format!("{kind}.{id} is not as `types` declares"))),
            }
        });
        linked.collect()
    }

    fn entry(&self, kind: &Arc<str>, declared: &Kind, mut keys: Map<Value>) -> Option<Entry> {
        let (id, name) = (take_text(&mut keys, "id")?, take_text(&mut keys, "name")?);
        let (formerly, meta) = (take(&mut keys, "formerly")?, take(&mut keys, "_meta")?);
        self.fields(&declared.fields, &mut keys)?;
        for (key, value) in keys.0.iter_mut() {
            let Some(part_kind) = declared.parts.get(key) else { continue };
            let Value::List(parts) = std::mem::take(value) else { return None };
            let key = Arc::from(key.as_str());
            let linked = parts.into_iter().map(|part| self.entry(&key, part_kind, into_map(part)?));
            *value = Value::Parts(linked.collect::<Option<_>>()?);
        }
        Some(Entry { kind: Arc::clone(kind), id, name, fields: keys, formerly, meta })
    }

    fn fields(&self, declared: &Map<Field>, keys: &mut Map<Value>) -> Option<()> {
        let mut known = keys.0.iter_mut().filter_map(|(key, v)| Some((declared.get(key)?, v)));
        known.try_for_each(|(field, value)| self.value(field, value))
    }

    fn value(&self, field: &Field, value: &mut Value) -> Option<()> {
        match (&field.shape, value) {
            (Shape::Rules { .. }, value) => {
                *value = Value::Rules(Box::new(self.rules(into_map(std::mem::take(value))?)?));
                Some(())
            }
            (Shape::List { item }, Value::List(items)) => {
                items.iter_mut().try_for_each(|value| self.value(item, value))
            }
            (Shape::Map { item, .. }, Value::Map(map)) => {
                map.0.values_mut().try_for_each(|value| self.value(item, value))
            }
            (Shape::Record { fields }, Value::Map(map)) => self.fields(fields, map),
            _ => Some(()),
        }
    }

    fn rules(&self, mut keys: Map<Value>) -> Option<Rules> {
        let Term::List(effects) = self.term(keys.0.swap_remove("effects")?)? else { return None };
        let program = match keys.0.swap_remove("program") {
            Some(Value::List(effects)) => Some(Program(effects)),
            Some(_) => return None,
            None => None,
        };
        let (text, runs) = (take_text(&mut keys, "text")?, take(&mut keys, "runs")?);
        Some(Rules { text, runs, effects, program })
    }

    fn term(&self, value: Value) -> Option<Term> {
        match value {
            Value::Text(text) => Some(Term::Text(text)),
            Value::List(items) => {
                items.into_iter().map(|item| self.term(item)).collect::<Option<_>>().map(Term::List)
            }
            Value::Map(keys) => self.op(keys).map(Term::Op),
            other => other.as_f64().map(Term::Number),
        }
    }

    fn op(&self, mut keys: Map<Value>) -> Option<Op> {
        let name = take_text(&mut keys, "op")?;
        let phrase = self.phrases.get(&name).cloned();
        // A key that is no slot is from a later cardc.
        let is_slot = |key: &str| match &phrase {
            Some(phrase) => phrase.slots.contains_key(key),
            None => ["keyword", "amount", "text"].contains(&key),
        };
        let slots = keys.0.into_iter().filter(|(key, _)| is_slot(key));
        let slots = slots.map(|(key, value)| Some((key, self.term(value)?)));
        Some(Op { name, slots: slots.collect::<Option<_>>()?, phrase })
    }
}

fn into_map(value: Value) -> Option<Map<Value>> {
    if let Value::Map(map) = value { Some(map) } else { None }
}

fn take_text(keys: &mut Map<Value>, key: &str) -> Option<String> {
    if let Value::Text(text) = keys.0.shift_remove(key)? { Some(text) } else { None }
}

/// A key that may be left out. `None` if it is there, and of another type.
fn take<T: DeserializeOwned + Default>(keys: &mut Map<Value>, key: &str) -> Option<T> {
    keys.0.shift_remove(key).map_or_else(|| Some(T::default()), |value| convert(&value).ok())
}
