//! Mechanics in a canonical form, free of wording and of effect order, so that equal strings mean
//! equal mechanics.

use std::cmp::Ordering;
use std::fmt::Write;

use cardc_content::declare::Kind;
use cardc_language::{Form, Op, Primitive, Term, Word};
use cardc_model::{Entry, Value};

/// Some mechanics, with their numbers set apart.
#[derive(Debug, Default)]
pub struct Canon<'a> {
    pub shape: String,
    /// Each with the term that a price takes it from, if there is one.
    pub numbers: Vec<(f64, Option<&'a Term>)>,
}

/// Each effect with its stage. Order within a stage does not matter: a new one starts before and
/// after each run of one `ordered` phrase. Keywords hold for the whole entry, wherever they stand.
pub fn staged(effects: &[Term]) -> impl Iterator<Item = (usize, &Term)> {
    let (mut stage, mut current) = (0, None);
    effects.iter().map(move |effect| {
        if matches!(effect.form, Form::Keyword { .. }) {
            return (0, effect);
        }
        let ordered = effect.find_op(&|op| op.phrase.ordered).map(|op| op.phrase.id.as_str());
        if ordered != current {
            // Ordered runs take the odd stages, whether or not anything stands between them.
            stage += if ordered.is_some() && current.is_some() { 2 } else { 1 };
            current = ordered;
        }
        (stage, effect)
    })
}

impl<'a> Canon<'a> {
    /// The rules and `mechanic` fields that `is_wanted`, and those of the parts. Moves are not
    /// compared with each other, but two enemies that differ in them are not the same.
    pub fn of_entry(kind: &Kind, entry: &'a Entry, is_wanted: &dyn Fn(&str) -> bool) -> Self {
        let mut canon = Self::roomy();
        canon.entry(kind, entry, is_wanted);
        canon
    }

    /// One effect, at a stage of a field.
    pub fn of_effect(field: &str, stage: usize, effect: &'a Term) -> Self {
        let mut canon = Self::roomy();
        canon.node(field, |canon| canon.staged(stage, effect));
        canon
    }

    /// The shape and the numbers in one string.
    pub fn exact(self) -> String {
        let mut text = self.shape;
        for (n, _) in self.numbers {
            let _ = write!(text, " {n}");
        }
        text
    }

    fn roomy() -> Self {
        Self { shape: String::with_capacity(128), numbers: Vec::new() }
    }

    fn entry(&mut self, kind: &Kind, entry: &'a Entry, is_wanted: &dyn Fn(&str) -> bool) {
        let rules = entry.rules();
        let has_rules = |name: &str| {
            rules.iter().any(|(field, rules)| *field == name && !rules.effects.is_empty())
        };
        let is_mechanic =
            |name: &str| kind.fields.iter().any(|(field, decl)| decl.mechanic && field == name);
        for (name, field) in &entry.fields {
            if (has_rules(name) || is_mechanic(name)) && is_wanted(name) {
                self.node(name, |canon| canon.value(&field.value));
            }
        }
        for (name, part_kind) in &kind.parts {
            self.set(name, entry.parts_of(name), |canon, part| {
                canon.node("", |canon| canon.entry(part_kind, part, &|_| true));
            });
        }
    }

    pub fn value(&mut self, value: &'a Value) {
        match value {
            Value::Bool(yes) => self.word(&yes.to_string()),
            Value::Int(_) | Value::Number(_) => {
                self.number(value.number().unwrap_or_default(), None)
            }
            Value::Range { min, max } => self.node("range", |canon| {
                canon.number(*min, None);
                canon.number(*max, None);
            }),
            Value::Word(word) | Value::Formula(word) => self.word(word),
            Value::Text(text) => self.word(&text.plain().to_lowercase()),
            Value::Ref { kind, id } => self.node(kind, |canon| canon.word(id)),
            Value::List(items) => self.set("", items, |canon, item| canon.value(&item.value)),
            Value::Table(table) => self.set("", table, |canon, (key, field)| {
                canon.word(key);
                canon.value(&field.value);
            }),
            Value::Rules(rules) => self.effects(&rules.effects),
        }
    }

    fn effects(&mut self, effects: &'a [Term]) {
        self.set("", staged(effects), |canon, (stage, effect)| canon.staged(stage, effect));
    }

    fn staged(&mut self, stage: usize, effect: &'a Term) {
        if stage > 0 {
            let _ = write!(self.shape, "{stage}:");
        }
        self.term(effect);
    }

    fn term(&mut self, term: &'a Term) {
        match &term.form {
            Form::Op(op) => self.op(op),
            Form::Keyword { id, amount } => self.node("keyword", |canon| {
                canon.word(id);
                amount.iter().for_each(|&n| canon.number(n, Some(term)));
            }),
            Form::Number(n) => self.number(*n, Some(term)),
            Form::Entry { id: word, .. } | Form::Choice(word) => self.word(word),
            Form::List(items) => self.effects(items),
            Form::Free(free) => self.node("text", |canon| {
                for word in &free.words {
                    match word {
                        Word::Number(n) => canon.number(*n, None),
                        // "1 card" and "2 cards" differ only in a number.
                        Word::Other(word) => {
                            canon.word(
                                word.strip_suffix('s')
                                    .filter(|stem| stem.len() > 2)
                                    .unwrap_or(word),
                            );
                        }
                    }
                }
            }),
        }
    }

    fn op(&mut self, op: &'a Op) {
        let slots = op.phrase.slots.iter().zip(&op.slots);
        let slots =
            slots.filter_map(|(slot, filled)| Some((slot.param.as_str(), filled.as_ref()?)));
        let named = |canon: &mut Self, (name, term)| canon.node(name, |canon| canon.term(term));
        match op.means() {
            // "... instead" and "Otherwise ..." are two phrases for one thing.
            Some(Primitive::Branch) if op.param("otherwise").is_some() => {
                self.set("two arms", slots, named)
            }
            Some(Primitive::Both | Primitive::Either | Primitive::Sum | Primitive::Choose) => {
                self.set(&op.phrase.id, slots, |canon, (_, term)| canon.term(term));
            }
            _ => self.node(&op.phrase.id, |canon| slots.for_each(|slot| named(canon, slot))),
        }
    }

    /// Between control characters, so that its letters are not taken for structure.
    fn word(&mut self, word: &str) {
        self.shape.extend(["\u{2}", word, "\u{3}"]);
    }

    fn number(&mut self, n: f64, term: Option<&'a Term>) {
        self.shape.push('#');
        // Adding zero turns -0 into 0.
        self.numbers.push((n + 0.0, term));
    }

    pub fn node(&mut self, name: &str, inside: impl FnOnce(&mut Self)) {
        self.shape.extend([name, "("]);
        inside(self);
        self.shape.push(')');
    }

    /// A node whose items are in an order of their own, not in the order written.
    fn set<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.node(name, |canon| {
            let mut items = items.into_iter().peekable();
            let Some(first) = items.next() else { return };
            if items.peek().is_none() {
                return write(canon, first);
            }
            let written = |item| {
                let mut part = Self::roomy();
                write(&mut part, item);
                part
            };
            let mut parts: Vec<Self> = [first].into_iter().chain(items).map(written).collect();
            parts.sort_by(Self::order);
            for part in parts {
                canon.shape.push_str(&part.shape);
                canon.numbers.extend(part.numbers);
            }
        });
    }

    fn order(&self, other: &Self) -> Ordering {
        let mut numbers = self.numbers.iter().zip(&other.numbers).map(|(a, b)| a.0.total_cmp(&b.0));
        let by_numbers = || numbers.find(|order| order.is_ne()).unwrap_or(Ordering::Equal);
        self.shape.cmp(&other.shape).then_with(by_numbers)
    }
}
