//! Finds the names that would let sentences be read, if they were statuses, keywords, resources,
//! zones or cards.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_content::declare::{FieldDecl, Shape};
use cardc_language::{EFFECT, Token};
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::Files;
use indexmap::IndexMap;

use super::passage::{self, Passage, Suggestion, Unread, add_occurrences};
use super::shape::identifier;
use super::trial::TrialBuild;
use crate::Game;

/// How many of the commonest candidates are tried.
const CANDIDATES: usize = 200;
/// Verbs whose object is counted, when a number stands before it.
const COUNTS: &str = "gain gains apply applies inflict inflicts lose loses";
const PAYS: &str = "spend spends pay pays";
/// Verbs whose object is a card.
const MAKES: &str = "add adds shuffle shuffles put puts create creates summon summons";
const CURRENCIES: &str = "gold coin coins money credit credits gem gems";
/// What rules count without its being any game's own term.
const PLAIN: &str = "damage dmg card cards turn turns hp health life energy e durability all x";
/// What follows a number without being counted.
const NOT_COUNTED: &str = "more less fewer extra additional instead again back too each max \
    times stack stacks point points attack of to on for per and or then if";
/// What follows a name that is one word.
const AFTER_A_NAME: &str = ". , ; ( and to on for per";
/// Nouns that end the name of something counted, as in "Orb slots".
const COUNTED: &str = "slot slots token tokens counter counters point points";
const ZONES: &str = "pile mat zone row area";

/// The candidates, by id.
pub struct Names(IndexMap<String, Name>);

struct Name {
    kind: &'static str,
    /// As it is first written.
    written: String,
    count: usize,
}

impl Names {
    pub fn new(game: &Game, unread: &Unread) -> Self {
        let (taken, mut names) = (taken(game), IndexMap::<String, Name>::new());
        for (passage, tally) in unread {
            for (kind, written) in names_in(passage, game.settings.uses_english()) {
                let id = identifier(written);
                if id.is_empty() || is_among(PLAIN, &id) || taken.contains(singular(&id)) {
                    continue;
                }
                let new = || Name { kind, written: written.to_owned(), count: 0 };
                let name = names.entry(singular(&id).to_owned()).or_insert_with(new);
                name.count += tally.entries.len();
                // One word is one thing. "Gain 2 Rats" counts cards if some text adds a Rat.
                if strength(kind) > strength(name.kind) {
                    *name = Name { count: name.count, ..new() };
                }
            }
        }
        names.sort_by_cached_key(|_, name| Reverse(name.count));
        names.truncate(CANDIDATES);
        Self(names)
    }

    pub fn counters(mut self) -> Self {
        self.0.retain(|_, name| matches!(name.kind, "status" | "resource"));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Sentences that are read only if a name means something already.
    pub fn probes(&self) -> impl Iterator<Item = Passage> {
        self.0.values().flat_map(Name::probes)
    }

    pub fn unknown_to(mut self, known: &TrialBuild) -> Self {
        self.0.retain(|_, name| !name.probes().iter().any(|probe| known.reads(probe)));
        self
    }
}

impl Name {
    fn probes(&self) -> [Passage; 3] {
        ["Gain 2 ", "Lose 2 ", ""]
            .map(|verb| Passage::new(EFFECT, &format!("{verb}{}", self.written)))
    }

    fn suggestion(&self, game: &Game, tally: passage::Occurrences) -> Suggestion {
        let name = self.written.trim_matches(['{', '}', '[', ']']);
        let is_plain = name == self.written && name.starts_with(char::is_lowercase);
        let title = if is_plain { wording::title(name) } else { name.to_owned() };
        let mut body = format!("name = {}\n", toml::Value::from(title));
        let id = identifier(&self.written);
        match self.kind {
            "resource" if is_among(CURRENCIES, &id) || name != self.written => {
                body += "keep = true\n"
            }
            "card" => body.extend(game.kinds["card"].fields.iter().filter_map(required_line)),
            _ => {}
        }
        Suggestion {
            words: passage::words(&self.written),
            trial_rules: passage::trial_rules(game, EFFECT, "").filter(|_| self.kind == "keyword"),
            ..Suggestion::new(format!("{}.{id}", self.kind), Some(body), tally)
        }
    }
}

/// Suggests each name that makes a passage readable, and takes those passages out of `unread`.
pub fn suggest(
    files: &Arc<dyn Files>,
    game: &Game,
    names: Names,
    unread: &mut Unread,
) -> Vec<Suggestion> {
    let Some(any) = unread.values().next().filter(|_| !names.is_empty()) else { return Vec::new() };
    let table = |name: &Name| name.suggestion(game, any.clone()).table(true);
    let vocabulary: String = names.0.values().map(table).collect();
    let used_in = |passage: &Passage| -> Vec<String> {
        let ids = names_in(passage, false).into_iter().chain(names_in(passage, true));
        let ids = ids.map(|(_, written)| singular(&identifier(written)).to_owned());
        ids.filter(|id| names.0.contains_key(id)).collect()
    };
    let passages = unread.keys().filter(|passage| !used_in(passage).is_empty()).cloned().collect();
    let Some(trial) = TrialBuild::run(files, game, &vocabulary, passages) else {
        return Vec::new();
    };

    let mut useful = IndexMap::new();
    unread.retain(|passage, tally| {
        if trial.reads(passage) {
            used_in(passage).into_iter().for_each(|id| add_occurrences(&mut useful, id, tally));
        }
        !trial.reads(passage)
    });
    useful.into_iter().map(|(id, tally)| names.0[&id].suggestion(game, tally)).collect()
}

/// The ids, in the singular, of the words that are something in the game already.
fn taken(game: &Game) -> BTreeSet<String> {
    let is_term = |kind: &str| matches!(kind, "status" | "keyword" | "resource" | "zone");
    let terms = game.entries.iter().filter(|entry| is_term(&entry.kind));
    let unused = game.unused.iter().filter_map(|key| Some(key.split_once('.')?.1.to_owned()));
    let fields = game.kinds.values().filter(|kind| kind.face).flat_map(|kind| kind.fields.values());
    let choices = fields.flat_map(|field| match &field.shape {
        Shape::Choice(words) => &words[..],
        _ => &[],
    });
    let words = terms.flat_map(|entry| [entry.id.clone(), entry.name()]).chain(unused);
    let numbers = game.kinds.values().filter(|kind| kind.face).flat_map(|kind| kind.fields.keys());
    let words =
        words.chain(super::shape::status_names(game)).chain(choices.chain(numbers).cloned());
    words.map(|word| singular(&identifier(&word)).to_owned()).collect()
}

/// A key that a new card must have, with a value to replace.
fn required_line((name, field): (&String, &FieldDecl)) -> Option<String> {
    let value = match &field.shape {
        _ if !field.is_required() => return None,
        Shape::Int(limits) | Shape::Number(limits) | Shape::Range(limits) => {
            toml::Value::from(limits.min.unwrap_or(0.0).ceil() as i64)
        }
        Shape::Choice(words) => words.first()?.as_str().into(),
        Shape::Bool => false.into(),
        _ => "".into(),
    };
    Some(format!("{} = {value} # change it\n", toml_key(name)))
}

fn toml_key(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { toml::Value::from(name).to_string() }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Only for telling whether two words are one.
fn singular(id: &str) -> &str {
    id.strip_suffix('s').unwrap_or(id)
}

/// Which reading of a name wins, when the texts suggest several.
fn strength(kind: &str) -> usize {
    ["keyword", "status", "resource", "zone", "card"].iter().position(|it| *it == kind).unwrap_or(0)
}

/// A word or two alone may be a keyword. Capitals inside a sentence may be any other term, which in
/// Card English the words before them must show.
fn names_in(passage: &Passage, is_english: bool) -> Vec<(&'static str, &str)> {
    let text = passage.text.as_str();
    let tokens = cardc_language::tokens(text);
    let is_capital = |token: &Token| {
        let is_word = token.number.is_none() && token.text.chars().count() > 1;
        is_word && text[token.range.clone()].starts_with(char::is_uppercase)
    };
    let written = |run: &[Token]| Some(&text[run.first()?.range.start..run.last()?.range.end]);
    // In Card English, "Scry 2" is better a phrase, whose number has a name.
    let bare = match tokens.as_slice() {
        [words @ .., last] if last.number.is_some() && !is_english => words,
        words => words,
    };
    let most = if is_english { 1 } else { 2 };
    if passage.class == EFFECT && bare.len() <= most && bare.iter().all(is_capital) {
        return Vec::from_iter(written(bare).map(|name| ("keyword", name)));
    }
    let (mut names, mut at) = (Vec::new(), 1);
    if is_english {
        let mut words = tokens.iter().filter(|token| token.number.is_none());
        let icon = words.find(|it| it.text == "gain").and(words.next());
        let icon = icon.filter(|it| it.text.starts_with(['{', '[']) && it.text.len() > 2);
        names.extend(icon.map(|it| ("resource", &text[it.range.clone()])));
        let counted = (2..tokens.len()).filter(|&at| is_counted_in_lower_case(text, &tokens, at));
        names.extend(
            counted.filter_map(|at| kind_after(&tokens[..at], written(&tokens[at..=at])?, None)),
        );
    }
    for run in tokens.get(1..).unwrap_or_default().split(|token| !is_capital(token)) {
        let (before, after) = (&tokens[..at.min(tokens.len())], tokens.get(at + run.len()));
        let name = match (run.len(), is_english) {
            (1 | 2, false) => written(run).map(|name| ("status", name)),
            (1 | 2, true) if after.is_some_and(|next| is_among(ZONES, &next.text)) => {
                written(&tokens[at..=at + run.len()]).map(|name| ("zone", name))
            }
            (1, true) if after.is_some_and(|next| is_among(COUNTED, &next.text)) => {
                written(&tokens[at..=at + 1])
                    .and_then(|name| kind_after(before, singular(name), None))
            }
            (1 | 2, true) => written(run).and_then(|name| kind_after(before, name, after)),
            _ => None,
        };
        names.extend(name);
        at += run.len() + 1;
    }
    names
}

/// As "soak" is in "Inflict 2 soak on all foes".
fn is_counted_in_lower_case(text: &str, tokens: &[Token], at: usize) -> bool {
    let [.., verb, count, word] = &tokens[..=at] else { return false };
    (is_among(COUNTS, &verb.text) || is_among(PAYS, &verb.text))
        && count.number.is_some()
        && word.number.is_none()
        && text[word.range.clone()].starts_with(char::is_lowercase)
        && !is_among(NOT_COUNTED, &word.text)
        && tokens.get(at + 1).is_none_or(|next| is_among(AFTER_A_NAME, &next.text))
}

/// What a name is by the words around it, and the name in the singular if it is a card's.
fn kind_after<'a>(
    before: &[Token],
    name: &'a str,
    after: Option<&Token>,
) -> Option<(&'static str, &'a str)> {
    let counter = if is_among(CURRENCIES, &name.to_lowercase()) { "resource" } else { "status" };
    let mut words = before.iter().rev().filter(|token| token.text != "+");
    let (last, verb) = (words.next()?, words.next().map_or("", |token| &token.text));
    let is_number = last.number.is_some() || last.text == "x";
    let is_article = matches!(&*last.text, "a" | "an");
    Some(match last.number {
        Some(number) if is_among(MAKES, verb) && number > 1.0 => ("card", singular(name)),
        _ if is_among(MAKES, verb) && (is_number || is_article) => ("card", name),
        _ if is_among(COUNTS, verb) && is_article => ("card", name),
        _ if is_among(PAYS, verb) && is_number => ("resource", name),
        _ if is_among(COUNTS, verb) && is_number => (counter, name),
        _ if is_among(COUNTS, &last.text) && after?.number.is_some() => (counter, name),
        _ => return None,
    })
}
