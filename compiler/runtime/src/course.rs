//! A game's own course of play: what happens in each round, how cards are picked, and how it ends.

use cardc_program::{EntryId, ResourceId, Zone};
use serde::Deserialize;

/// The signal that a hero's card is the subject of when its prediction was right.
pub const PREDICTED: &str = "predict";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Course {
    /// Those of one moment happen in this order.
    pub phases: Vec<RoundPhase>,
    /// The first that holds ends the fight.
    pub endings: Vec<Ending>,
    pub picks: Option<Picks>,
    /// Whether each side sees the other's hand.
    pub open_hands: bool,
    /// The resources that stand in for HP, for a client to judge and show a position by.
    pub life: Vec<ResourceId>,
}

/// A round is one turn of each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Time {
    FightStart,
    RoundStart,
    TurnStart,
    TurnEnd,
    RoundEnd,
}

/// Each hero does its entry's effects: at the start or end of a turn, only the one whose turn it is.
#[derive(Debug, Clone, PartialEq)]
pub struct RoundPhase {
    pub entry: EntryId,
    pub at: Time,
    /// The hero with more of this goes first. Otherwise, the one whose turn comes first does.
    pub order: Option<ResourceId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ending {
    /// Its `require` effects are asked of each hero.
    pub entry: EntryId,
    pub result: Verdict,
    /// It is looked for after the phases of each of these.
    pub at: Vec<Time>,
}

/// What an ending is to the hero that meets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Lose,
    BothWin,
    Draw,
}

/// A hero's turn ends with one card picked in secret. As the round ends, both are revealed.
#[derive(Debug, Clone, PartialEq)]
pub struct Picks {
    /// Where they then go.
    pub zone: Zone,
    /// By side, whether its hero also predicts the other's pick.
    pub predicts: [bool; 2],
}
