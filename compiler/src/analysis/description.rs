//! An entry's mechanics in a canonical form, free of wording and of effect order, so that equal
//! strings mean equal mechanics.

use rayon::prelude::*;

use super::plays::effect_rules;
use crate::declare::Kind;
use crate::diagnostic::Span;
use crate::model::{Entry, Game, Value};
use crate::rules::{Form, Op, Primitive, Term, Word};

/// An entry that comparisons look at.
pub struct Described<'a> {
    pub kind: &'a Kind,
    pub entry: &'a Entry,
    /// Only entries with the same category are compared: one kind, its category's values, and
    /// whether they are upgrades.
    pub category: String,
    /// The mechanics without their numbers.
    pub shape: String,
    /// The numbers, in the shape's order.
    pub numbers: Vec<f64>,
    /// For a kind with variants: the entry's name, and which variant it is.
    pub variant: Option<(String, String)>,
}

/// Some mechanics, with their numbers set apart.
#[derive(Debug, Default)]
pub struct Canon<'a> {
    pub shape: String,
    /// Each with the term that a price takes it from, if there is one.
    pub numbers: Vec<(f64, Option<&'a Term>)>,
}

pub fn of_game(game: &Game) -> Vec<Described<'_>> {
    game.entries
        .par_iter()
        .filter_map(|entry| Described::new(game.kinds.get(&entry.kind)?, entry))
        .collect()
}

impl<'a> Described<'a> {
    fn new(kind: &'a Kind, entry: &'a Entry) -> Option<Self> {
        let has_mechanics = effect_rules(kind, entry).next().is_some()
            || kind
                .fields
                .iter()
                .any(|(name, decl)| decl.mechanic && entry.fields.contains_key(name));
        if !kind.compare || entry.broken || entry.shipped || !has_mechanics {
            return None;
        }
        let Canon { shape, numbers } = mechanics(kind, entry, &|_| true);
        Some(Self {
            kind,
            entry,
            category: format!(
                "{} {} {}",
                kind.name,
                entry.upgrade_of.is_some(),
                values(entry, &kind.category)
            ),
            shape,
            numbers: numbers.into_iter().map(|(n, _)| n).collect(),
            variant: variant(kind, entry),
        })
    }

    /// The numbers, in a form that can be a key.
    pub fn exact(&self) -> Vec<u64> {
        self.numbers.iter().map(|n| n.to_bits()).collect()
    }

    /// Whether the two are versions of one entry, which are meant to be alike.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        matches!((&self.variant, &other.variant), (Some(mine), Some(theirs)) if mine.0 == theirs.0 && mine.1 != theirs.1)
    }

    /// Where the mechanics are written.
    pub fn span(&self) -> Span {
        let is_rules = |(_, field): &(&String, &crate::model::Field)| matches!(&field.value, Value::Rules(rules) if !rules.effects.is_empty());
        self.entry.fields.iter().find(is_rules).map_or(self.entry.span, |(_, field)| field.span)
    }
}

pub fn variant(kind: &Kind, entry: &Entry) -> Option<(String, String)> {
    (!kind.variants.is_empty()).then(|| (folded_name(entry), values(entry, &kind.variants)))
}

/// A name without case or spacing.
pub fn folded_name(entry: &Entry) -> String {
    entry.name().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn values(entry: &Entry, fields: &[String]) -> String {
    fields
        .iter()
        .map(|field| entry.get(field).map(value).unwrap_or_default().exact())
        .collect::<Vec<_>>()
        .join(",")
}

/// The rules and `mechanic` fields that `is_wanted`, and those of the parts. Moves are not
/// compared with each other, but two enemies that differ in them are not the same.
pub fn mechanics<'a>(kind: &Kind, entry: &'a Entry, is_wanted: &dyn Fn(&str) -> bool) -> Canon<'a> {
    let with_rules: Vec<&str> = entry
        .rules()
        .into_iter()
        .filter(|(_, rules)| !rules.effects.is_empty())
        .map(|(name, _)| name)
        .collect();
    let fields = entry.fields.iter().filter(|(name, _)| {
        is_wanted(name)
            && (with_rules.contains(&name.as_str())
                || kind.fields.get(*name).is_some_and(|decl| decl.mechanic))
    });
    let fields = fields.map(|(name, field)| Canon::joined(name, [value(&field.value)]));
    let parts = kind.parts.iter().map(|(name, part_kind)| {
        Canon::joined(
            name,
            sorted(entry.parts_of(name).iter().map(|part| mechanics(part_kind, part, &|_| true))),
        )
    });
    Canon::joined("", fields.chain(parts))
}

fn value(of_field: &Value) -> Canon<'_> {
    match of_field {
        Value::Bool(yes) => Canon::word(&yes.to_string()),
        Value::Int(_) | Value::Number(_) => {
            Canon::number(of_field.number().unwrap_or_default(), None)
        }
        Value::Range { min, max } => {
            Canon::joined("range", [Canon::number(*min, None), Canon::number(*max, None)])
        }
        Value::Word(word) | Value::Formula(word) => Canon::word(word),
        Value::Text(text) => Canon::word(&text.plain().to_lowercase()),
        Value::Ref { kind, id } => Canon::word(&format!("{kind}.{id}")),
        Value::List(items) => {
            Canon::joined("", sorted(items.iter().map(|item| value(&item.value))))
        }
        Value::Table(table) => Canon::joined(
            "",
            sorted(table.iter().map(|(key, field)| Canon::joined(key, [value(&field.value)]))),
        ),
        Value::Rules(rules) => effects(&rules.effects),
    }
}

fn effects(effects: &[Term]) -> Canon<'_> {
    Canon::joined(
        "",
        sorted(
            staged(effects)
                .map(|(stage, effect)| Canon::joined(&stage.to_string(), [term(effect)])),
        ),
    )
}

/// Each effect with its stage. Order within a stage does not matter: a new one starts before and
/// after each run of one `ordered` phrase. Keywords hold for the whole entry, wherever they stand.
pub fn staged(effects: &[Term]) -> impl Iterator<Item = (usize, &Term)> {
    let (mut stage, mut current) = (0, None);
    effects.iter().map(move |effect| {
        if matches!(effect.form, Form::Keyword { .. }) {
            return (0, effect);
        }
        let mut terms = Vec::new();
        effect.collect(&mut terms);
        let ordered = terms
            .iter()
            .filter_map(|term| term.op())
            .find(|op| op.phrase.ordered)
            .map(|op| op.phrase.id.as_str());
        if ordered != current {
            // Ordered runs take the odd stages, whether or not anything stands between them.
            stage += if ordered.is_some() && current.is_some() { 2 } else { 1 };
            current = ordered;
        }
        (stage, effect)
    })
}

pub fn term(of_tree: &Term) -> Canon<'_> {
    match &of_tree.form {
        Form::Op(inner) => op(inner),
        Form::Keyword { id, amount } => Canon::joined(
            "keyword",
            [Canon::word(id)].into_iter().chain(amount.map(|n| Canon::number(n, Some(of_tree)))),
        ),
        Form::Number(n) => Canon::number(*n, Some(of_tree)),
        Form::Entry { id: word, .. } | Form::Choice(word) => Canon::word(word),
        Form::List(items) => effects(items),
        Form::Free(free) => Canon::joined(
            "text",
            free.words.iter().map(|word| match word {
                Word::Number(n) => Canon::number(*n, None),
                // "1 card" and "2 cards" differ only in a number.
                Word::Other(word) => Canon::word(
                    word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word),
                ),
            }),
        ),
    }
}

fn op(op: &Op) -> Canon<'_> {
    let slots = op
        .phrase
        .slots
        .iter()
        .zip(&op.slots)
        .filter_map(|(slot, filled)| Some((slot.param.as_str(), term(filled.as_ref()?))));
    match op.means() {
        // "... instead" and "Otherwise ..." are two phrases for one thing.
        Some(Primitive::Branch) if op.param("otherwise").is_some() => {
            Canon::joined("two arms", sorted(slots.map(|(name, slot)| Canon::joined(name, [slot]))))
        }
        Some(Primitive::Both | Primitive::Either | Primitive::Sum | Primitive::Choose) => {
            Canon::joined(&op.phrase.id, sorted(slots.map(|(_, slot)| slot)))
        }
        _ => Canon::joined(&op.phrase.id, slots.map(|(name, slot)| Canon::joined(name, [slot]))),
    }
}

fn sorted<'a>(items: impl Iterator<Item = Canon<'a>>) -> Vec<Canon<'a>> {
    let mut items: Vec<Canon<'a>> = items.collect();
    let numbers = |a: &Canon<'_>, b: &Canon<'_>| {
        a.numbers
            .iter()
            .zip(&b.numbers)
            .map(|(a, b)| a.0.total_cmp(&b.0))
            .find(|order| order.is_ne())
    };
    items.sort_by(|a, b| {
        a.shape.cmp(&b.shape).then_with(|| numbers(a, b).unwrap_or(std::cmp::Ordering::Equal))
    });
    items
}

impl<'a> Canon<'a> {
    fn word(word: &str) -> Self {
        Self { shape: format!("{word:?}"), numbers: Vec::new() }
    }

    fn number(n: f64, term: Option<&'a Term>) -> Self {
        Self { shape: "#".into(), numbers: vec![(n, term)] }
    }

    fn joined(name: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self { shape: [name, "("].concat(), numbers: Vec::new() };
        for part in parts {
            whole.shape.push_str(&part.shape);
            whole.numbers.extend(part.numbers);
        }
        whole.shape.push(')');
        whole
    }

    /// The shape and the numbers in one string.
    pub fn exact(&self) -> String {
        format!("{}{:?}", self.shape, self.numbers.iter().map(|(n, _)| n).collect::<Vec<_>>())
    }
}
