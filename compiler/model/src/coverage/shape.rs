//! A passage's shape: its words, with slots where its numbers and statuses stand.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cardc_language::{EFFECT, Token};
use cardc_syntax::diagnostic::limits;
use indexmap::IndexMap;

use super::passage::{self, Occurrences, Passage, Suggestion, Unread, add_occurrences};
use super::trial::TrialBuild;
use crate::Game;

/// Words that add nothing to a phrase's id.
const FILLERS: &str = "a an the of to from your you its it s and or this that is may for on in";
const ID_WORDS: usize = 4;
/// For each class of noun phrase, words that take one, and its slot.
const OBJECTS: [(&str, &str); 2] =
    [("Exhaust", "{what:cards}"), ("Deal 1 damage to", "{whom:units}")];

struct TextPattern {
    /// As a phrase's `say` has it.
    wording: String,
    /// The same for "1 card" and "2 cards", and in any case.
    key: String,
    id: String,
    /// Those that are no slots.
    words: Vec<String>,
}

/// In Card English, the passage with known verbs in place of its first word, one for each of
/// `OBJECTS`. If one is read, that word is a verb, and the rest its object.
pub fn probes(game: &Game, passage: &Passage) -> Vec<Passage> {
    let is_command = game.settings.uses_english() && passage.class == EFFECT;
    let Some((_, object)) = passage.text.split_once(' ').filter(|_| is_command) else {
        return Vec::new();
    };
    let is_number = cardc_language::tokens(object).iter().all(|token| token.number.is_some());
    let probe = |(verb, _): &(&str, &str)| Passage::new(EFFECT, &format!("{verb} {object}"));
    OBJECTS.iter().filter(|_| !is_number).map(probe).collect()
}

/// A verb of the game's own, with a slot for any object. `known` has tried the passage's `probes`.
fn verb(game: &Game, passage: &Passage, known: &TrialBuild) -> Option<TextPattern> {
    let slot = OBJECTS[probes(game, passage).iter().position(|probe| known.reads(probe))?].1;
    let verb = passage.text.split(' ').next().filter(|it| it.chars().all(char::is_alphabetic))?;
    let wording = format!("{verb} {slot}");
    let id = Some(identifier(verb)).filter(|id| !id.is_empty())?;
    Some(TextPattern { key: wording.to_lowercase(), wording, id, words: passage::words(verb) })
}

/// A phrase for each shape, commonest first.
pub fn phrases(
    game: &Game,
    unread: &Unread,
    statuses: &[String],
    known: &TrialBuild,
) -> Vec<Suggestion> {
    let statuses: Vec<Vec<String>> = statuses.iter().map(|name| passage::words(name)).collect();
    let mut tallies: IndexMap<Passage, Occurrences> = IndexMap::new();
    let mut spellings: IndexMap<Passage, Vec<TextPattern>> = IndexMap::new();
    for (passage, tally) in unread {
        let shape = verb(game, passage, known).or_else(|| shape(&passage.text, &statuses));
        let Some(shape) = shape else { continue };
        let key = Passage { class: passage.class.clone(), text: shape.key.clone() };
        add_occurrences(&mut tallies, key.clone(), tally);
        let shapes = spellings.entry(key).or_default();
        if shapes.iter().all(|other| other.wording.to_lowercase() != shape.wording.to_lowercase()) {
            shapes.push(shape);
        }
    }
    tallies.sort_by_cached_key(|_, tally| Reverse(tally.entries.len()));
    // A shipped phrase's id would replace that phrase, and the pack has its own uses for two more.
    let ids = game.phrases.keys().map(String::as_str).chain(["text", "keyword"]);
    let mut taken: BTreeSet<String> = ids.map(String::from).collect();
    let phrase = |(key, tally): (Passage, Occurrences)| {
        let shapes = &spellings[&key];
        let base = &shapes[0].id;
        let numbered = (taken.range(format!("{base}_0")..format!("{base}_:")).count() + 2..)
            .map(|n| format!("{base}_{n}"));
        let id = std::iter::once(base.clone()).chain(numbered).find(|id| taken.insert(id.clone()));
        let say: Vec<&str> = shapes.iter().map(|shape| shape.wording.as_str()).collect();
        let is =
            (key.class != EFFECT).then(|| format!("is = {}\n", toml::Value::from(&*key.class)));
        let (id, is) = (id.unwrap_or_default(), is.unwrap_or_default());
        let body = format!("{is}say = {}\n", toml::Value::from(say));
        Suggestion {
            words: shapes[0].words.clone(),
            trial_rules: passage::trial_rules(game, &key.class, &shapes[0].wording),
            ..Suggestion::new(format!("phrase.{id}"), Some(body), tally)
        }
    };
    tallies.into_iter().map(phrase).collect()
}

/// Every name that a `{status}` slot takes.
pub fn status_names(game: &Game) -> Vec<String> {
    let names = game.all("status").iter().flat_map(|status| {
        let aliases = status.get("aliases").into_iter().flat_map(|aliases| aliases.items());
        aliases.filter_map(|alias| alias.value.text().map(String::from)).chain([status.name()])
    });
    names.collect()
}

/// Words in any script as an id.
pub fn identifier(words: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(words, " ").to_lowercase();
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(ID_WORDS).collect::<Vec<_>>().join("_")
}

/// `None` for a text with no words, or too many for any phrase to read.
fn shape(text: &str, statuses: &[Vec<String>]) -> Option<TextPattern> {
    let tokens = cardc_language::tokens(text);
    let (mut wording, mut key, mut words) = (String::new(), Vec::new(), Vec::new());
    let (mut at, mut done) = (0, 0);
    while let Some(token) = tokens.get(at) {
        let slot =
            slot(text, &tokens[at..], statuses).filter(|&(class, _)| at > 0 || class == "number");
        let length = slot.map_or(1, |(_, length)| length);
        // "twice" is two tokens in one place.
        wording.push_str(text.get(done..token.range.start).unwrap_or(" "));
        match slot {
            Some((class, _)) => {
                let mark = format!("{{{class}}}");
                wording
                    .push_str(&slot_text(class, key.iter().filter(|word| **word == mark).count()));
                key.push(mark);
            }
            None => {
                wording.push_str(if done > token.range.start {
                    &token.text
                } else {
                    &text[token.range.clone()]
                });
                key.push(token.text.strip_suffix('s').unwrap_or(&token.text).to_owned());
                words.extend(token.text.starts_with(char::is_alphabetic).then_some(&*token.text));
            }
        }
        at += length;
        done = tokens[at - 1].range.end;
    }
    if words.is_empty() || tokens.len() > limits::SENTENCE_TOKENS {
        return None;
    }
    let stems = words.iter().map(|word| word.trim_end_matches('s').to_owned()).collect();
    words.retain(|word| !FILLERS.split(' ').any(|filler| filler == *word));
    let id = Some(identifier(&words.join(" "))).filter(|id| !id.is_empty());
    Some(TextPattern {
        wording,
        key: key.join(" "),
        id: id.unwrap_or_else(|| "phrase".into()),
        words: stems,
    })
}

/// The class of the slot that the first of `tokens` starts, and how many tokens it takes.
fn slot(text: &str, tokens: &[Token], statuses: &[Vec<String>]) -> Option<(&'static str, usize)> {
    let first = tokens.first()?;
    if first.number.is_some() {
        return Some(("number", 1));
    }
    let starts = |name: &&Vec<String>| {
        let is_capital = !text[first.range.clone()].starts_with(char::is_lowercase);
        is_capital && tokens.iter().map(|token| &token.text).take(name.len()).eq(name.iter())
    };
    let length = statuses.iter().filter(starts).map(Vec::len).max();
    length.filter(|&length| length > 0).map(|length| ("status", length))
}

fn slot_text(class: &str, earlier: usize) -> String {
    let name = if class == "number" { "amount" } else { class };
    match earlier {
        0 if name == class => format!("{{{class}}}"),
        0 => format!("{{{name}:{class}}}"),
        _ => format!("{{{name}{}:{class}}}", earlier + 1),
    }
}
