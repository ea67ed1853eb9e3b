//! Each rules text of an entry, said again from its program.

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::{EFFECT, Rules};
use cardc_program::Program;
use indexmap::IndexMap;

use crate::{Entry, Fields, Game, Value};

pub struct ReadBack {
    /// `rules`, or for a part, `move.bite.rules`.
    pub field: String,
    /// As it reads on the card.
    pub text: String,
    /// What its program does, in words.
    pub said: String,
    pub is_understood: bool,
}

/// A rules text, with the name of its field and the class of its phrases.
type Found<'a> = (&'a str, &'a str, &'a Rules);

impl Game {
    /// A program in words, with the game's names.
    pub fn say(&self, program: &Program) -> String {
        cardc_readback::say(program, &self.names)
    }

    /// Of the texts of an entry and of its parts that have a program.
    pub fn read_back(&self, entry: &Entry) -> Vec<ReadBack> {
        let mut all = Vec::new();
        if let Some(kind) = self.kinds.get(&entry.kind) {
            self.add_read_backs(kind, entry, "", &mut all);
        }
        all
    }

    fn add_read_backs(&self, kind: &Kind, entry: &Entry, prefix: &str, all: &mut Vec<ReadBack>) {
        for (field, class, rules) in in_fields(&kind.fields, &entry.fields) {
            let program = match class {
                _ if rules.effects.is_empty() => continue,
                EFFECT => self.program(entry, rules),
                "condition" => self.requirements(rules),
                _ => continue,
            };
            all.push(ReadBack {
                field: format!("{prefix}{field}"),
                text: rules.text.plain(),
                said: self.say(&program),
                is_understood: program.is_understood(),
            });
        }
        for (name, kind) in &kind.parts {
            for part in entry.parts_of(name) {
                self.add_read_backs(kind, part, &format!("{}.", part.key()), all);
            }
        }
    }
}

fn in_fields<'a>(declared: &'a IndexMap<String, FieldDecl>, fields: &'a Fields) -> Vec<Found<'a>> {
    let of_each = fields
        .iter()
        .filter_map(|(name, field)| Some(in_value(name, &declared.get(name)?.shape, &field.value)));
    of_each.flatten().collect()
}

fn in_value<'a>(name: &'a str, shape: &'a Shape, value: &'a Value) -> Vec<Found<'a>> {
    match (shape, value) {
        (Shape::Rules(class), Value::Rules(rules)) => vec![(name, class, rules)],
        (Shape::Record(declared), Value::Table(fields)) => in_fields(declared, fields),
        (Shape::List(inner) | Shape::Map { values: inner, .. }, _) => {
            let items = value.items().iter().chain(value.pairs().map(|(_, item)| item));
            items.flat_map(|item| in_value(name, &inner.shape, &item.value)).collect()
        }
        _ => Vec::new(),
    }
}
