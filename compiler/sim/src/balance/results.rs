//! What `cardc balance` finds. `--format json` prints these types, so their keys are public: add to
//! them, and change none.

use serde::Serialize;

use super::stats::Estimate;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Balance {
    pub seed: u64,
    /// How many fights each entry had.
    pub fights: u32,
    pub decks: Vec<Deck>,
    /// These three have the greatest worth first.
    pub cards: Vec<Card>,
    pub relics: Vec<Worth>,
    pub boss_traits: Vec<Worth>,
    pub pairs: Vec<Pair>,
    pub players: Option<Players>,
    pub unmeasured: Vec<Unmeasured>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Deck {
    pub id: String,
    pub name: String,
    /// The hero's.
    pub hp: i32,
    /// How many different cards it drafts from.
    pub pool: usize,
    /// The worth of a card that can never be played.
    pub dead_card: f64,
    pub opponents: Vec<Fights>,
}

/// How a deck fares against one opponent, with nothing added.
#[derive(Debug, Clone, Serialize)]
pub struct Fights {
    pub name: String,
    /// In percent.
    pub win_rate: f64,
    pub turns: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Worth {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Debug, Clone, Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub worth: Worth,
    /// `None` for X, or a card that cannot be played.
    pub cost: Option<i32>,
    /// How often it, or a copy, was played in a fight.
    pub plays: f64,
    /// The ids of the decks that it was tried in.
    pub decks: Vec<String>,
    pub band: Option<Band>,
    pub verdict: Option<Verdict>,
    pub change: Option<Change>,
}

/// The worth to expect of a card, from the others of its cost, rarity and deck.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Band {
    pub expect: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Within,
    Strong,
    Weak,
}

/// A number that brings a card into its band, and what the card was worth when played with it.
#[derive(Debug, Clone, Serialize)]
pub struct Change {
    /// `rules` or `cost`.
    pub field: &'static str,
    pub from: i32,
    pub to: i32,
    /// The card's text after the change.
    pub rules: String,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Debug, Clone, Serialize)]
pub struct Pair {
    pub cards: [String; 2],
    pub names: [String; 2],
    pub deck: String,
    /// Of adding both.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// That, less the worth of each alone.
    pub synergy: Estimate,
}

/// The player that measures, beside a worse and a better one in the same fights.
#[derive(Debug, Clone, Serialize)]
pub struct Players {
    pub fights: usize,
    pub random: Skill,
    pub measuring: Skill,
    pub deep: Skill,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Skill {
    /// In percent.
    pub win_rate: f64,
    /// Its mean score less the measuring player's.
    #[serde(flatten)]
    pub lead: Estimate,
}

#[derive(Debug, Clone, Serialize)]
pub struct Unmeasured {
    pub id: String,
    pub kind: String,
    pub name: String,
    pub why: String,
}
