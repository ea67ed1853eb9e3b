//! What a fight reports of itself.

use cardc_program::{SignalId, Stat, Zone};
use serde::Serialize;

use crate::ids::{EntryIndex, ObjectId, Side, Source};

/// How much a fight reports. The less, the faster it runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// No events.
    Silent,
    /// Only `Played`, `Damaged` without its working, and `Changed` for a status's gain.
    Totals,
    #[default]
    Full,
}

/// Something that happened. Events tell everything, hidden cards too: a client shows a side only
/// those that `Fight::view` lets it see.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A side's turn starts. Both sides act in one `turn`.
    SideStarted {
        side: Side,
        turn: u32,
    },
    TurnStarted {
        unit: ObjectId,
    },
    TurnSkipped {
        unit: ObjectId,
    },
    TurnEnded {
        unit: ObjectId,
    },
    /// A card, ability, item or move is used. For a move, `card` is the unit.
    Played {
        unit: ObjectId,
        card: ObjectId,
        entry: EntryIndex,
        target: Option<ObjectId>,
        paid: i32,
    },
    /// A card that was picked in secret is revealed, with any prediction of the other side's.
    Picked {
        unit: ObjectId,
        card: ObjectId,
        predicted: Option<ObjectId>,
        is_right: bool,
    },
    Attacked {
        unit: ObjectId,
        target: ObjectId,
    },
    /// A trigger fires, a phase starts, or a scene reaches a part.
    Fired {
        unit: ObjectId,
        source: Source,
    },
    /// A rule stops an event that was about to happen to an object.
    Replaced {
        subject: ObjectId,
        source: Source,
    },
    Redirected {
        from: ObjectId,
        to: ObjectId,
    },
    Damaged {
        unit: ObjectId,
        actor: ObjectId,
        source: Source,
        /// False for `lose_hp`.
        is_hit: bool,
        /// Before the formula.
        stated: i32,
        working: Vec<Working>,
        /// After the formula.
        amount: i32,
        absorbed: i32,
        /// The HP that it took, and what is left.
        lost: i32,
        hp: i32,
    },
    Healed {
        unit: ObjectId,
        amount: i32,
        hp: i32,
    },
    /// A number changes, other than by damage or healing. `wasted` is what a cap kept out.
    Changed {
        object: ObjectId,
        stat: Stat,
        from: i32,
        to: i32,
        wasted: i32,
        source: Source,
    },
    Drew {
        unit: ObjectId,
        card: ObjectId,
    },
    Moved {
        object: ObjectId,
        from: Zone,
        to: Zone,
    },
    Swapped {
        first: ObjectId,
        second: ObjectId,
    },
    Shuffled {
        side: Side,
        zone: Zone,
    },
    Created {
        object: ObjectId,
        entry: EntryIndex,
        zone: Zone,
    },
    /// Nothing was made or moved, because the zone is full.
    NoRoom {
        entry: EntryIndex,
        zone: Zone,
    },
    /// An object is transformed or upgraded.
    Became {
        object: ObjectId,
        from: EntryIndex,
        to: EntryIndex,
    },
    Revealed {
        object: ObjectId,
    },
    Granted {
        object: ObjectId,
        source: Source,
    },
    Reset {
        object: ObjectId,
    },
    Signalled {
        name: SignalId,
        object: ObjectId,
        amount: i32,
    },
    Died {
        unit: ObjectId,
    },
    Revived {
        unit: ObjectId,
        hp: i32,
    },
    Ended {
        outcome: Outcome,
    },
}

/// One step of the damage formula that changed the number, and what it then came to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Working {
    pub change: Change,
    pub result: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// The `power` of the dealer and of its card.
    Power(i32),
    Scaling(i32),
    Add(f64, Source),
    Multiply(f64, Source),
    /// A modifier set or bounded it.
    Set(Source),
    Absorb {
        status: u16,
        stopped: i32,
        pierced: i32,
    },
    /// The fraction that rounding spared the unit earlier in this turn's start.
    LeftOver(f64),
    Round,
}

/// How a fight ended, for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
    /// A side left the fight, or a scene came to its end.
    Left,
    /// The turn limit was reached.
    Unfinished,
}
