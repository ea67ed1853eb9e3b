//! One matchup, compiled. Everything refers to everything else by index, so that a fight looks
//! up no names.

mod effect;
mod rule;
mod settings;

pub use effect::{Amount, Condition, Effect, Lasts, Pierce, Pile, Target, Verb};
pub use rule::{Change, Gate, Holder, Hook, Hooks, Rule, Rulebook};
use serde::Serialize;
pub use settings::{First, Settings, Step};

use crate::Place;

pub type SourceId = usize;
pub type StatusId = usize;
pub type PlayId = usize;
pub type SheetId = usize;
pub type RuleId = usize;
/// A place in the rules that counts something, such as how often it was used.
pub type Site = u32;

/// The largest number in a fight. Arithmetic stops here.
pub const MOST: i32 = 1_000_000_000;
/// The most cards that a deck, or a hand, may hold.
pub const MOST_CARDS: usize = 1_000;
/// Sets of units, and of an enemy's moves, are the bits of a `u64`.
pub const SET_SIZE: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Player,
    Enemy,
}

#[derive(Debug, Default)]
pub struct Program {
    pub settings: Settings,
    pub sources: Vec<Source>,
    pub statuses: Vec<Status>,
    /// The statuses that stop damage, in the order in which they do.
    pub absorbers: Vec<StatusId>,
    pub plays: Vec<Play>,
    pub sheets: Vec<UnitDefinition>,
    pub rules: Vec<Rule>,
    pub rulebook: Rulebook,
    /// Those of the rules that cards have while they are held.
    pub hand_hooks: Hooks,
    /// The units that the fight starts with. The first is the player.
    pub lineup: Vec<(Side, SheetId)>,
    /// By side, the cards of its hero.
    pub decks: [Option<Deck>; 2],
}

/// An entry or part that things happen because of.
#[derive(Debug)]
pub struct Source {
    pub place: Place,
    pub name: String,
    pub status: Option<StatusId>,
}

#[derive(Debug)]
pub struct Status {
    pub id: String,
    pub name: String,
    pub stacking: Stacking,
    pub cap: Option<i32>,
    pub is_debuff: bool,
    pub absorbs: bool,
    /// Those of its rules.
    pub hooks: Hooks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stacking {
    Intensity,
    Duration,
    None,
}

/// Something that a unit can do on its turn.
#[derive(Debug, Default)]
pub struct Play {
    pub source: SourceId,
    pub form: Form,
    pub cost: Cost,
    pub category: Option<usize>,
    pub effects: Vec<Effect>,
    /// How often it can be used in a fight, and where that is counted.
    pub limit: Option<(Site, i32)>,
    pub traits: Traits,
    /// By side, what it gains in a usual position. The player's habits go by this.
    pub worth: [f32; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Card,
    Ability,
    Item,
    Move,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cost {
    #[default]
    Free,
    Fixed(i32),
    /// X.
    All,
}

/// A play's keywords, and what choices it leaves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    pub exhausts: bool,
    /// It leaves the fight without being exhausted, as a power does.
    pub is_played_once: bool,
    pub is_retained: bool,
    pub is_innate: bool,
    pub is_ethereal: bool,
    pub is_unplayable: bool,
    /// It matters which foe is chosen.
    pub is_aimed: bool,
    /// How many `choose` effects it has.
    pub choices: u8,
}

/// What a unit is before the fight.
#[derive(Debug, Default)]
pub struct UnitDefinition {
    pub source: SourceId,
    pub hp: (i32, i32),
    pub speed: i32,
    /// What its stats add to each of its attacks.
    pub might: i32,
    pub stacks: Vec<(StatusId, i32)>,
    pub moves: Vec<Move>,
    pub scaling: Scaling,
    pub is_hero: bool,
    /// Those of its rules.
    pub hooks: Hooks,
}

/// What an act or a difficulty adds to an enemy's effects.
#[derive(Debug, Clone, Default)]
pub struct Scaling {
    pub damage: i32,
    pub stacks: i32,
    /// `None` for all.
    pub statuses: Option<Vec<StatusId>>,
}

#[derive(Debug)]
pub struct Move {
    pub play: PlayId,
    pub priority: i64,
    pub weight: f64,
    pub when: Vec<Condition>,
    /// `None` for any.
    pub phases: Option<Vec<usize>>,
}

#[derive(Debug, Default)]
pub struct Deck {
    /// Every copy, with the copies of each card spread evenly: any stretch is a typical draw.
    pub cards: Vec<PlayId>,
    /// Its hero's abilities and items.
    pub at_hand: Vec<PlayId>,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Player, Self::Enemy];

    pub(crate) fn other(self) -> Self {
        if self == Self::Player { Self::Enemy } else { Self::Player }
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

impl Cost {
    /// What it comes to for a hero that has `all`.
    pub fn or(self, all: i32) -> i32 {
        match self {
            Self::Free => 0,
            Self::Fixed(cost) => cost,
            Self::All => all,
        }
    }
}

/// Rounds down, into the range of a fight's numbers. Ten times 30% is 3, whatever its last bit.
pub fn whole(n: f64) -> i32 {
    let n = (n + 1e-6).clamp(-f64::from(MOST), f64::from(MOST));
    // `floor` is a library call on plain x86-64, and this is the hottest line of a fight.
    let truncated = n as i32;
    truncated - i32::from(f64::from(truncated) > n)
}

pub fn add(a: i32, b: i32) -> i32 {
    a.saturating_add(b).clamp(-MOST, MOST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_goes_down_and_forgives_the_last_bit() {
        assert_eq!([13.75, 0.9, -0.5, 0.7 * 90.0, 1.15 * 100.0].map(whole), [13, 0, -1, 63, 115]);
    }

    #[test]
    fn numbers_stop_at_the_limit() {
        assert_eq!([1e300, f64::NEG_INFINITY, f64::NAN].map(whole), [MOST, -MOST, 0]);
        assert_eq!([add(MOST, MOST), add(-MOST, i32::MIN)], [MOST, -MOST]);
    }
}
