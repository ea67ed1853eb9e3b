//! Mechanics in a canonical form, free of wording and of any order that makes no difference, so
//! that equal strings mean equal mechanics.

mod core;
mod effects;
mod form;
mod sentence;

use cardc_content::declare::{FieldDecl, Kind, Shape};
use cardc_language::EFFECT;
use cardc_model::{Entry, Value};

pub use self::form::Canon;
pub use self::sentence::Sentence;
use super::order::Background;
use super::programs::Programs;

/// An entry's rules and `mechanic` fields, and those of its parts. Moves are not compared with each
/// other, but two enemies that differ in them are not the same.
pub struct Mechanics<'a> {
    /// The fields in which one entry can be better than another.
    pub ranked: Canon<'a>,
    /// The sentences of those fields.
    pub sentences: Vec<Sentence<'a>>,
    pub others: Canon<'a>,
}

#[derive(Clone, Copy)]
struct Reader<'s, 'a> {
    programs: &'s Programs<'a>,
    background: &'s Background<'s>,
}

impl<'a> Mechanics<'a> {
    pub fn new(programs: &Programs<'a>, background: &Background<'_>) -> Self {
        let (reader, Programs { kind, entry, .. }) = (Reader { programs, background }, programs);
        let mut this =
            Self { ranked: Canon::default(), sentences: Vec::new(), others: Canon::default() };
        for (name, value) in mechanic_fields(kind, entry) {
            let decl = kind.fields.get(name);
            let is_ranked = decl.is_some_and(|it| it.better.is_some() || is_effects(it));
            let canon = if is_ranked { &mut this.ranked } else { &mut this.others };
            canon.node(name, |canon| match value {
                Value::Rules(rules) if decl.is_some_and(is_effects) => {
                    let mut sentences = reader.sentences(rules);
                    Sentence::write_all(&sentences, canon);
                    match this.sentences.is_empty() {
                        true => this.sentences = sentences,
                        false => this.sentences.append(&mut sentences),
                    }
                }
                _ => write_value(canon, value, Some(reader)),
            });
        }
        reader.parts(&mut this.others, kind, entry);
        this
    }
}

impl<'a> Reader<'_, 'a> {
    fn sentences(self, rules: &cardc_language::Rules) -> Vec<Sentence<'a>> {
        let text = self.programs.text(rules);
        text.map(|text| Sentence::all(text, self.background)).unwrap_or_default()
    }

    fn parts(self, canon: &mut Canon<'a>, kind: &Kind, entry: &'a Entry) {
        for (name, part_kind) in &kind.parts {
            canon.set(name, entry.parts_of(name), |canon, part| {
                canon.node("", |canon| {
                    for (name, value) in mechanic_fields(part_kind, part) {
                        canon.node(name, |canon| write_value(canon, value, Some(self)));
                    }
                    self.parts(canon, part_kind, part);
                });
            });
        }
    }
}

/// The values of some fields, in one string.
pub fn of_fields(entry: &Entry, fields: &[String]) -> String {
    let mut canon = Canon::default();
    for value in fields.iter().map(|field| entry.get(field)) {
        canon.node("", |canon| value.into_iter().for_each(|it| write_value(canon, it, None)));
    }
    canon.exact()
}

pub fn is_effects(decl: &FieldDecl) -> bool {
    matches!(&decl.shape, Shape::Rules(class) if class == EFFECT)
}

fn mechanic_fields<'a>(
    kind: &Kind,
    entry: &'a Entry,
) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let is_mechanic = |&(name, value): &(&str, &Value)| {
        let mut has_rules = false;
        value
            .visit(&mut |it| has_rules |= matches!(it, Value::Rules(it) if !it.effects.is_empty()));
        has_rules || kind.fields.iter().any(|(field, decl)| decl.mechanic && field == name)
    };
    entry.fields.iter().map(|(name, field)| (name.as_str(), &field.value)).filter(is_mechanic)
}

fn write_value<'a>(canon: &mut Canon<'a>, value: &'a Value, reader: Option<Reader<'_, 'a>>) {
    match value {
        Value::Bool(yes) => canon.word(&yes.to_string()),
        Value::Int(_) | Value::Number(_) => canon.number(value.number().unwrap_or_default(), None),
        Value::Range { min, max } => canon.node("range", |canon| {
            canon.number(*min, None);
            canon.number(*max, None);
        }),
        Value::Word(word) | Value::Formula(word) => canon.word(word),
        Value::Text(text) => canon.word(&text.plain().to_lowercase()),
        Value::Ref { kind, id } => canon.node(kind, |canon| canon.word(id)),
        Value::List(items) => {
            canon.set("", items, |canon, it| write_value(canon, &it.value, reader))
        }
        Value::Table(table) => canon.set("", table, |canon, (key, field)| {
            canon.word(key);
            write_value(canon, &field.value, reader);
        }),
        Value::Rules(rules) => match reader {
            Some(reader) => Sentence::write_all(&reader.sentences(rules), canon),
            None => canon.terms(&rules.effects),
        },
    }
}
