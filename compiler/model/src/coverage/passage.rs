//! The texts that are not read, where they stand, and a definition that would read some.

use std::collections::BTreeSet;
use std::hash::Hash;

use indexmap::IndexMap;

use super::gaps;
use crate::Game;

/// A text, to be read as a class of phrase.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Passage {
    pub class: String,
    pub text: String,
}

/// Where something is written.
#[derive(Debug, Clone)]
pub struct Occurrences {
    /// The entries, by their places in the game.
    pub entries: BTreeSet<usize>,
    /// The first of them, and its sentence.
    pub entry: String,
    pub sentence: String,
}

pub type Unread = IndexMap<Passage, Occurrences>;

#[derive(Debug, Clone)]
pub struct Suggestion {
    /// The table's `kind.id`.
    pub key: String,
    /// Its keys, ready to paste. `None` if the game has the table, and it only lacks a meaning.
    pub body: Option<String>,
    pub tally: Occurrences,
    /// How many more entries it makes understood, beside the suggestions before it.
    pub unlocks: usize,
    /// Words, in lower case, that any text that it reads must have.
    pub(super) words: Vec<String>,
    /// Any `rules` of its class, if it must have some to be read in Card English.
    pub(super) trial_rules: Option<String>,
}

impl Passage {
    pub fn new(class: &str, text: &str) -> Self {
        Self { class: class.into(), text: text.trim().into() }
    }
}

impl Suggestion {
    pub(super) fn new(key: String, body: Option<String>, tally: Occurrences) -> Self {
        Self { key, body, tally, unlocks: 0, words: Vec::new(), trial_rules: None }
    }

    pub fn kind(&self) -> &str {
        self.key.split('.').next().unwrap_or_default()
    }

    /// Its table. With `is_filled`, it has a meaning, if only one for a trial.
    pub fn table(&self, is_filled: bool) -> String {
        let rules =
            self.trial_rules.as_ref().filter(|_| is_filled).map(|it| format!("rules = \"{it}\"\n"));
        let table = |body| format!("[{}]\n{body}{}", self.key, rules.unwrap_or_default());
        self.body.as_ref().map(table).unwrap_or_default()
    }
}

/// What stands for a definition of this class on trial. A definition must use every slot of its `wording`.
pub fn trial_rules(game: &Game, class: &str, wording: &str) -> Option<String> {
    let slots = wording.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let slots = slots.map(|slot| slot.split_once(':').unwrap_or((slot, slot)));
    let conditions = || -> String {
        let condition = |(name, class)| match class {
            "status" => format!(" and you have {{{name}}}"),
            _ => format!(" and you have {{{name}}} or more HP"),
        };
        slots.clone().map(condition).collect()
    };
    let effect = |(name, class)| match class {
        "status" => format!(" Gain 1 {{{name}}}."),
        "cards" => format!(" Discard {{{name}}}."),
        "units" => format!(" Deal 1 damage to {{{name}}}."),
        _ => format!(" Draw {{{name}}} cards."),
    };
    let rules = match class {
        cardc_language::EFFECT => {
            format!("Draw 1 card.{}", slots.clone().map(effect).collect::<String>())
        }
        "condition" => format!("your hand is empty{}", conditions()),
        "trigger" => {
            format!("Whenever you draw a card{}", conditions().replacen(" and", " while", 1))
        }
        _ => return None,
    };
    game.settings.uses_english().then_some(rules)
}

pub fn add_occurrences<K: Hash + Eq>(
    tallies: &mut IndexMap<K, Occurrences>,
    key: K,
    tally: &Occurrences,
) {
    let known = tallies.entry(key);
    known.and_modify(|it| it.entries.extend(&tally.entries)).or_insert_with(|| tally.clone());
}

/// The game's free text. A sentence that was refused needs other words, and no definition.
pub fn unread(game: &Game) -> Unread {
    let mut unread = Unread::new();
    for (entry, texts) in gaps::own_texts(game) {
        for text in texts {
            for free in gaps::free_text(text.rules).filter(|free| free.refusal.is_none()) {
                let (entries, sentence) = ([game.position(entry)].into(), free.text.clone());
                let tally = Occurrences { entries, entry: entry.key(), sentence };
                let bare = free.text.trim_end_matches(['.', '!', '。', '！']);
                add_occurrences(&mut unread, Passage::new(text.class, bare), &tally);
            }
        }
    }
    unread
}

pub fn words(text: &str) -> Vec<String> {
    cardc_language::tokens(text).into_iter().map(|token| token.text).collect()
}
