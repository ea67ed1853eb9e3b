//! The entries that comparisons look at, each with its category and its canonical mechanics.

use cardc_content::declare::Kind;
use cardc_language::{Rules, Term};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::Span;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use rayon::prelude::*;

use super::canon::{self, Mechanics, Sentence};
use super::flow::Flow;
use super::order::Background;
use super::programs::Programs;
use super::tier::Tier;
use cardc_content::resolve::Waiver;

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
    /// The sentences of its own fields of effects.
    pub(super) sentences: Vec<Sentence<'a>>,
    /// The mechanics in which no entry is better than another, with their numbers.
    pub(super) unranked: String,
    /// For a kind with variants: the entry's name, and which variant it is.
    pub variant: Option<(String, String)>,
    pub tier: Tier,
    /// The highest tier that it is ranked against: its own, or any once it waives `strictly-better`.
    pub ceiling: Tier,
    pub flow: Option<Flow>,
}

pub fn of_game(game: &Game) -> Vec<Described<'_>> {
    let background = Background::of(game);
    let describe = |entry| Described::new(&Programs::of(game, entry)?, &background);
    game.entries.par_iter().filter_map(describe).collect()
}

/// The entry's waiver of a check. A check does not pass over a case as too slight where the designer has
/// waived it, so that the waiver stays in use.
pub fn waiver<'a>(entry: &'a Entry, code: &str) -> Option<&'a Waiver> {
    entry.waivers.iter().find(|waiver| waiver.code.to_string() == code)
}

/// Whether comparisons look at an entry.
pub fn is_compared(programs: &Programs<'_>) -> bool {
    let Programs { kind, entry, .. } = programs;
    let has_mechanics = programs.effects_of(entry).next().is_some()
        || kind.fields.iter().any(|(name, decl)| decl.mechanic && entry.fields.contains_key(name));
    kind.compare && !entry.broken && !entry.shipped && has_mechanics
}

impl<'a> Described<'a> {
    pub fn new(programs: &Programs<'a>, background: &Background<'_>) -> Option<Self> {
        let Programs { kind, entry, .. } = *programs;
        if !is_compared(programs) {
            return None;
        }
        let Mechanics { ranked: mut all, sentences, others } = Mechanics::new(programs, background);
        all.append(&others);
        let tier = Tier::of(kind, entry);
        Some(Self {
            kind,
            entry,
            category: format!(
                "{} {} {}",
                kind.name,
                entry.upgrade_of.is_some(),
                canon::of_fields(entry, &kind.category)
            ),
            shape: all.shape,
            numbers: all.numbers.into_iter().map(|(n, _)| n).collect(),
            sentences,
            unranked: others.exact(),
            variant: variant(kind, entry),
            tier,
            ceiling: if waiver(entry, "strictly-better").is_some() { Tier::HIGHEST } else { tier },
            flow: Flow::of(programs),
        })
    }

    /// The numbers, in a form that can be a key.
    pub fn exact(&self) -> Vec<u64> {
        self.numbers.iter().map(|n| n.to_bits()).collect()
    }

    /// The phrases that it is written in and the numbers in their slots, sorted. An engine may tell
    /// apart two texts that have one program.
    pub fn wording(&self) -> Vec<(Option<&'a str>, Option<u64>)> {
        let piece = |term: &'a Term| {
            (term.op().map(|op| op.phrase.id.as_str()), term.number().map(|n| (n + 0.0).to_bits()))
        };
        let mut pieces: Vec<_> = self.entry.all_rules().flat_map(Rules::terms).map(piece).collect();
        pieces.retain(|piece| *piece != (None, None));
        pieces.sort_unstable();
        pieces
    }

    /// Whether the two are versions of one entry, which are meant to be alike.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        let both = self.variant.as_ref().zip(other.variant.as_ref());
        both.is_some_and(|(mine, theirs)| mine.0 == theirs.0 && mine.1 != theirs.1)
    }

    /// Where the mechanics are written.
    pub fn span(&self) -> Span {
        mechanics_span(self.entry)
    }
}

pub fn mechanics_span(entry: &Entry) -> Span {
    let with_rules = entry.fields.values().find(|field| match &field.value {
        Value::Rules(rules) => !rules.effects.is_empty(),
        _ => false,
    });
    with_rules.map_or(entry.span, |field| field.span)
}

pub fn variant(kind: &Kind, entry: &Entry) -> Option<(String, String)> {
    (!kind.variants.is_empty())
        .then(|| (folded_name(entry), canon::of_fields(entry, &kind.variants)))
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
