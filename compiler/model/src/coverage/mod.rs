//! How much of a game's rules its phrases read, and what vocabulary would read more.
//!
//! `names` finds missing statuses and keywords, `clause` narrows a sentence to its unread part,
//! `shape` makes phrases of those, and `trial` compiles each guess before `suggest` offers it.

mod clause;
mod names;
mod shape;
mod suggest;
mod trial;

use std::collections::BTreeSet;

use cardc_content::declare::{Kind, Shape};
use cardc_language::{EFFECT, Form, Rules};
use cardc_syntax::diagnostic::{Span, wording};
use indexmap::IndexMap;
pub use suggest::suggest;

use crate::{Entry, Game, Value};

/// A count of the sentences that the game's own files hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Coverage {
    pub sentences: usize,
    pub understood: usize,
}

/// A text that no phrase of a class reads.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Passage {
    class: String,
    text: String,
}

pub struct Suggestion {
    /// One table, ready to paste.
    pub toml: String,
    pub tally: Occurrences,
    /// The name of the status that it declares.
    status: Option<String>,
}

/// How often something is written, and the first place.
#[derive(Debug, Clone)]
pub struct Occurrences {
    pub count: usize,
    pub entry: String,
    pub sentence: String,
}

type Unread = IndexMap<Passage, Occurrences>;

impl Coverage {
    pub fn of(game: &Game) -> Self {
        let mut coverage = Self::default();
        visit_rules(game, &mut |_, _, rules| {
            let plain = rules.text.plain();
            let sentences =
                cardc_language::sentences(&plain, &cardc_language::tokens(&plain)).len();
            coverage.sentences += sentences;
            coverage.understood += sentences.saturating_sub(free_text(rules).count());
        });
        coverage
    }

    pub fn is_whole(self) -> bool {
        self.understood == self.sentences
    }

    /// Rounded down, so that 100 means all.
    pub fn percent(self) -> usize {
        (100 * self.understood).checked_div(self.sentences).unwrap_or(100)
    }
}

impl std::fmt::Display for Coverage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sentences = wording::count(self.sentences, "sentence");
        write!(f, "{} of {sentences} understood ({}%)", self.understood, self.percent())
    }
}

fn add_occurrences<K: std::hash::Hash + Eq>(
    tallies: &mut IndexMap<K, Occurrences>,
    key: K,
    tally: &Occurrences,
) {
    tallies.entry(key).or_insert_with(|| Occurrences { count: 0, ..tally.clone() }).count +=
        tally.count;
}

fn unread(game: &Game) -> Unread {
    let mut unread = Unread::new();
    visit_rules(game, &mut |entry, class, rules| {
        for text in free_text(rules) {
            let tally = Occurrences { count: 1, entry: entry.key(), sentence: text.to_owned() };
            let text = text.trim_end_matches(['.', '!', '。', '！']).to_owned();
            add_occurrences(&mut unread, Passage { class: class.to_owned(), text }, &tally);
        }
    });
    unread
}

fn free_text(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.terms().into_iter().filter_map(|term| match &term.form {
        Form::Free(free) => Some(free.text.as_str()),
        _ => None,
    })
}

/// Calls `visitor` with each rules text and its class. One that is inherited counts once.
fn visit_rules(game: &Game, visitor: &mut dyn FnMut(&Entry, &str, &Rules)) {
    let mut seen = BTreeSet::new();
    for entry in game.entries.iter().filter(|entry| !entry.shipped) {
        if let Some(kind) = game.kinds.get(&entry.kind) {
            visit_part(kind, entry, &mut seen, &mut |class, rules| visitor(entry, class, rules));
        }
    }
}

fn visit_part(
    kind: &Kind,
    part: &Entry,
    seen: &mut BTreeSet<Span>,
    visitor: &mut dyn FnMut(&str, &Rules),
) {
    for (name, field) in part.fields.iter().filter(|(_, field)| seen.insert(field.span)) {
        let class = match kind.fields.get(name).map(|declared| &declared.shape) {
            Some(Shape::Rules(class)) => class,
            _ => EFFECT,
        };
        field.value.visit(&mut |value| {
            if let Value::Rules(rules) = value {
                visitor(class, rules);
            }
        });
    }
    for (name, kind) in &kind.parts {
        part.parts_of(name).iter().for_each(|part| visit_part(kind, part, seen, visitor));
    }
}
