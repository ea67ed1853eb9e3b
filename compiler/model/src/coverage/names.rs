//! Finds the words that would let sentences be read, if they were statuses or keywords.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_language::{EFFECT, Form, Token};
use cardc_syntax::source::Files;
use indexmap::IndexMap;

use super::shape::identifier;
use super::trial::TrialBuild;
use super::{Occurrences, Passage, Suggestion, Unread, add_occurrences};
use crate::Game;

/// How many of the commonest candidates are tried.
const CANDIDATES: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Candidate {
    kind: &'static str,
    id: String,
}

/// Suggests each name that makes a passage readable, and takes those passages out of `unread`.
pub fn suggest(files: &Arc<dyn Files>, game: &Game, unread: &mut Unread) -> Vec<Suggestion> {
    let candidates = candidates(game, unread);
    let table = |name: &Candidate| {
        format!("[{}.{}]\nname = {}\n", name.kind, name.id, toml::Value::from(&*candidates[name].0))
    };
    let vocabulary: String = candidates.keys().map(table).collect();
    let passages: Vec<&Passage> = unread.keys().collect();
    let Some(trial) = TrialBuild::run(files, game, &vocabulary, &passages) else {
        return Vec::new();
    };

    let (mut useful, mut position) = (IndexMap::new(), 0..);
    unread.retain(|passage, tally| {
        let reading = position.next().and_then(|position| trial.reading(position, passage));
        for term in reading.iter().flat_map(|rules| rules.terms()) {
            let name = match &term.form {
                Form::Entry { kind, id } if kind == "status" => {
                    Candidate { kind: "status", id: id.clone() }
                }
                Form::Keyword { id, .. } => Candidate { kind: "keyword", id: id.clone() },
                _ => continue,
            };
            if candidates.contains_key(&name) {
                add_occurrences(&mut useful, name, tally);
            }
        }
        reading.is_none()
    });
    let suggestion = |(name, tally): (Candidate, Occurrences)| Suggestion {
        status: (name.kind == "status").then(|| candidates[&name].0.clone()),
        toml: table(&name),
        tally,
    };
    useful.into_iter().map(suggestion).collect()
}

/// Each name as it is first written, and how often it is.
fn candidates(game: &Game, unread: &Unread) -> IndexMap<Candidate, (String, usize)> {
    let named = game.entries.iter().filter(|entry| ["status", "keyword"].contains(&&*entry.kind));
    let mut known: BTreeSet<String> = named.map(|entry| entry.id.clone()).collect();
    known.extend(super::shape::status_names(game).iter().map(|name| identifier(name)));
    let mut counts: IndexMap<Candidate, (String, usize)> = IndexMap::new();
    for (passage, tally) in unread {
        for (kind, written) in names_in(passage) {
            let name = Candidate { kind, id: identifier(written) };
            if !name.id.is_empty() && !known.contains(&name.id) {
                counts.entry(name).or_insert_with(|| (written.to_owned(), 0)).1 += tally.count;
            }
        }
    }
    counts.sort_by_cached_key(|_, (_, count)| Reverse(*count));
    // One word cannot be both, or its sentences would have two readings.
    let mut ids = BTreeSet::new();
    counts.retain(|name, _| ids.insert(name.id.clone()));
    counts.truncate(CANDIDATES);
    counts
}

/// A word or two alone, with or without a number, may be a keyword. Capitals inside a sentence
/// may be a status.
fn names_in(passage: &Passage) -> Vec<(&'static str, &str)> {
    let text = passage.text.as_str();
    let tokens = cardc_language::tokens(text);
    let is_capital = |token: &Token| {
        let is_word = token.number.is_none() && token.text.chars().count() > 1;
        is_word && text[token.range.clone()].starts_with(char::is_uppercase)
    };
    let written = |run: &[Token]| Some(&text[run.first()?.range.start..run.last()?.range.end]);
    let bare = match tokens.as_slice() {
        [words @ .., last] if last.number.is_some() => words,
        words => words,
    };
    if passage.class == EFFECT && bare.len() <= 2 && bare.iter().all(is_capital) {
        return Vec::from_iter(written(bare).map(|name| ("keyword", name)));
    }
    let runs = tokens.get(1..).unwrap_or_default().split(|token| !is_capital(token));
    runs.filter(|run| run.len() <= 2).filter_map(|run| Some(("status", written(run)?))).collect()
}
