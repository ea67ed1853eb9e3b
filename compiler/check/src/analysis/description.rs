//! The entries that comparisons look at, each with its category and its canonical mechanics.

use cardc_content::declare::Kind;
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::Span;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use rayon::prelude::*;

use super::canon::Canon;
use super::plays::effect_rules;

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

pub fn of_game(game: &Game) -> Vec<Described<'_>> {
    game.entries
        .par_iter()
        .filter_map(|entry| Described::new(game.kinds.get(&entry.kind)?, entry))
        .collect()
}

/// Whether comparisons look at an entry.
pub fn is_compared(kind: &Kind, entry: &Entry) -> bool {
    let has_mechanics = effect_rules(kind, entry).next().is_some()
        || kind.fields.iter().any(|(name, decl)| decl.mechanic && entry.fields.contains_key(name));
    kind.compare && !entry.broken && !entry.shipped && has_mechanics
}

impl<'a> Described<'a> {
    pub fn new(kind: &'a Kind, entry: &'a Entry) -> Option<Self> {
        if !is_compared(kind, entry) {
            return None;
        }
        let Canon { shape, numbers } = Canon::of_entry(kind, entry, &|_| true);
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
        let both = self.variant.as_ref().zip(other.variant.as_ref());
        both.is_some_and(|(mine, theirs)| mine.0 == theirs.0 && mine.1 != theirs.1)
    }

    /// Where the mechanics are written.
    pub fn span(&self) -> Span {
        let mut fields = self.entry.fields.values();
        let with_rules = fields.find(|field| match &field.value {
            Value::Rules(rules) => !rules.effects.is_empty(),
            _ => false,
        });
        with_rules.map_or(self.entry.span, |field| field.span)
    }
}

pub fn variant(kind: &Kind, entry: &Entry) -> Option<(String, String)> {
    (!kind.variants.is_empty()).then(|| (folded_name(entry), values(entry, &kind.variants)))
}

/// A name without case or spacing, however its accents are encoded.
pub fn folded_name(entry: &Entry) -> String {
    let name = entry.name().to_lowercase();
    if name.is_ascii()
        && name.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_whitespace))
    {
        return name;
    }
    Normalizer::new_nfc().normalize(&name).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn values(entry: &Entry, fields: &[String]) -> String {
    let mut canon = Canon::default();
    for field in fields {
        canon.node("", |canon| entry.get(field).into_iter().for_each(|value| canon.value(value)));
    }
    canon.exact()
}
