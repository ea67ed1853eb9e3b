//! What a side can do, and what it can be asked.

use cardc_program::Zone;
use serde::Serialize;

use crate::ids::{EntryIndex, ObjectId, Side, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Plays a card from the hand, or uses an ability or an item. Without a target, it is aimed as
    /// the selector `target` says. A target also answers the card's first choice of one unit.
    /// A unit card that chooses none enters the board in front of its target. In a game with
    /// secret picks, this picks a card, and its target is the other side's card that it predicts.
    Play {
        card: ObjectId,
        target: Option<ObjectId>,
    },
    /// Sends a unit of the side, or its hero, to attack a foe.
    Attack {
        unit: ObjectId,
        target: ObjectId,
    },
    Answer(Answer),
    /// Ends the turn, and plays on until a hero has something to decide.
    EndTurn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// Picks one object. To pick several, answer several times.
    Object(ObjectId),
    /// Picks no more.
    Done,
    /// Picks an option by its place, from 0.
    Option(usize),
    Yes,
    No,
}

/// A choice that a program is waiting for. It has at least two answers.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Question {
    pub side: Side,
    pub source: Source,
    pub topic: Topic,
    pub answers: Vec<Answer>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Objects {
        /// Those that earlier answers to the same choice picked.
        picked: Vec<ObjectId>,
        /// The most that can still be picked.
        left: usize,
        /// Where they go, if the choice is part of a move.
        to: Option<Zone>,
    },
    Option,
    May,
    /// A scene's choice. The entries are those of all the page's choices, in order.
    Page(Vec<EntryIndex>),
}
