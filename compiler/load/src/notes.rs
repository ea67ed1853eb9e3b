//! What the content holds that can be played, but has no effect.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

/// `cardc simulate --format json` prints this, so its keys are public.
#[derive(Debug, Clone, Serialize)]
pub struct Note {
    pub what: &'static str,
    /// The entries, kinds or fields that it is true of.
    pub names: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    NoRules,
    NoCost,
    NoMoves,
    NeedsAlly,
    NeedsHand,
    NotPooled,
    Ignored,
}

#[derive(Default)]
pub struct Notes(BTreeMap<Topic, BTreeSet<String>>);

impl Notes {
    pub fn add(&mut self, topic: Topic, name: String) {
        self.0.entry(topic).or_default().insert(name);
    }

    pub fn clear(&mut self, topic: Topic) {
        self.0.remove(&topic);
    }

    pub fn into_list(self) -> Vec<Note> {
        self.0.into_iter().map(|(topic, names)| Note { what: topic.words(), names }).collect()
    }
}

impl Topic {
    fn words(self) -> &'static str {
        match self {
            Self::NoRules => "a status with no rules only counts its stacks",
            Self::NoCost => "a kind with no field in the `cost` role is played for free",
            Self::NoMoves => "an enemy with no moves and no rules does nothing",
            Self::NeedsAlly => "a lone hero has no ally, so what is aimed at one does nothing",
            Self::NeedsHand => "enemies hold no cards, so they draw and discard none",
            Self::NotPooled => "these cannot be played, so they never turn up at random",
            Self::Ignored => "these have no meaning to the simulator",
        }
    }
}
