//! A game as its loader describes it: plain data, which `Game::new` checks and indexes.

use cardc_program::{EntryId, Program, ResourceId, Stat, StatusId, TagId, Zone, ZoneId};
use serde::Deserialize;

use crate::course::Course;

/// All that a fight can reach. Every status, resource and zone that a program names must be here,
/// and every entry that it selects.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub combat: Combat,
    pub statuses: Vec<Status>,
    pub resources: Vec<Resource>,
    pub zones: Vec<DeclaredZone>,
    pub entries: Vec<Entry>,
    pub scenes: Vec<Scene>,
}

/// The rules of combat that no card states. The defaults are the genre's.
#[derive(Debug, Clone, PartialEq)]
pub struct Combat {
    pub opening_hand: i32,
    pub draw: i32,
    /// The most cards that a hero keeps as its turn ends.
    pub hand_limit: usize,
    pub keep_hand: bool,
    pub items_per_turn: i32,
    pub first: First,
    pub formula: Vec<Step>,
    pub side_limit: usize,
    pub turn_limit: u32,
    /// Whether a side's view leaves out its foes' next moves.
    pub hide_intents: bool,
    /// The rules of deck-building games. A card's cost is a price, and playing it takes 1 of its
    /// resource. It then stays in `playing` until the turn ends, when the next hand is drawn.
    pub has_market: bool,
    /// Whether an empty draw pile takes the shuffled discards.
    pub reshuffles: bool,
    /// Whether a hero sends its side's units to attack. Then taunts bind only those attacks, a card
    /// can be aimed at any unit, and the units that one action kills die together.
    pub has_attacks: bool,
    pub course: Course,
}

/// The number field that holds the damage of a unit's attack.
pub const ATTACK_FIELD: &str = "attack";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    Faster,
    Player,
    Enemy,
}

/// One step of the damage formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    DealtAmount,
    DealtPercent,
    TakenAmount,
    TakenPercent,
    Absorb,
    RoundDown,
    RoundUp,
    Round,
}

#[derive(Debug, Clone)]
pub struct Status {
    pub id: StatusId,
    pub name: String,
    pub stacking: Stacking,
    pub cap: Option<i32>,
    pub is_debuff: bool,
    /// Whether its stacks can go below 0. Its rules apply whenever they are not 0.
    pub is_signed: bool,
    /// Rules alone. With none, the status is a plain counter.
    pub program: Program,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stacking {
    Intensity,
    /// It loses a stack as its holder's turn ends.
    Duration,
    /// A gain raises it to the amount, and no further.
    None,
}

/// Something that heroes gain and spend: energy, mana, gold.
#[derive(Debug, Clone)]
pub struct Resource {
    pub id: ResourceId,
    pub name: String,
    pub start: i32,
    /// What a hero gets as each of its turns starts.
    pub per_turn: i32,
    pub max: Option<i32>,
    /// Whether it lasts past the end of a turn.
    pub keep: bool,
    /// Whether it can go below 0.
    pub is_signed: bool,
    /// Whether it only holds a step of a sum, which a log gives as a total and a table leaves out.
    pub is_working: bool,
}

/// A zone of the game's own.
#[derive(Debug, Clone)]
pub struct DeclaredZone {
    pub id: ZoneId,
    pub name: String,
    pub visibility: Visibility,
    /// Whether the rules of what is in it apply, as those of relics do.
    pub is_active: bool,
    /// Nothing more enters it once it holds this many.
    pub limit: Option<usize>,
    /// Whether one more enters it all the same, and the oldest is destroyed.
    pub replaces: bool,
}

/// Who sees what is in a zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Everyone,
    Owner,
    Nobody,
}

/// Anything that has a program: a card, a unit, a relic, or a part such as a move.
#[derive(Debug, Clone)]
pub struct Entry {
    /// `card.jab`, or for a part, `enemy.rat.move.bite`.
    pub key: EntryId,
    pub name: String,
    pub form: Form,
    pub program: Program,
    /// Its kind, type, rarity, tags and keywords, in lower case.
    pub tags: Vec<TagId>,
    pub cost: Option<Cost>,
    /// The least and the most HP, which is rolled. On a relic, it adds to the carrier's.
    pub hp: Option<(i32, i32)>,
    /// Its other numbers. A relic's speed, power and statuses add to the carrier's.
    pub stats: Vec<(Stat, i32)>,
    pub upgrade: Option<EntryId>,
    /// Whether a `pool` selector can find it.
    pub is_pooled: bool,
    /// How often a unit can use an ability or a move in a fight.
    pub uses: Option<i32>,
    /// Where a card goes once played, in place of the discard pile: `Gone` for a power, `Board` for
    /// a unit. If rules apply there, the card has its own rules and gives none to its player.
    pub played_to: Option<Zone>,
    /// A unit's relics, traits, abilities and items.
    pub carries: Vec<EntryId>,
    pub behaviour: Behaviour,
}

/// How an entry's program is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Played from the hand.
    Card,
    /// Carried, paid for, and never used up.
    Ability,
    /// Carried, and gone once used.
    Item,
    /// Carried: a relic, trait or passive. Its actions happen as the fight starts.
    Passive,
    /// Its actions happen as it enters the fight, or for an enemy with no moves, every turn.
    Unit,
    /// An enemy's move. Its damage is an attack, as a card's is.
    Move,
    /// A phase, or a scene's choice or outcome. It happens when it is reached.
    Part,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cost {
    pub resource: ResourceId,
    /// `None` is X, which takes all that there is.
    pub amount: Option<i32>,
}

/// How a unit with no cards decides what to do.
#[derive(Debug, Clone, Default)]
pub struct Behaviour {
    pub moves: Vec<Move>,
    /// Its first moves, in order, as places in `moves`. One that cannot be used is passed over.
    pub opening: Vec<usize>,
    /// The moves that it then goes round, likewise. A move outside the cycle breaks in if its
    /// priority is higher than that of the cycle's next.
    pub cycle: Vec<usize>,
    pub phases: Vec<Phase>,
}

/// Of the moves that can be used, one of the highest priority is, by weight.
#[derive(Debug, Clone)]
pub struct Move {
    /// Its program holds its `when`, as `require` effects.
    pub entry: EntryId,
    pub priority: i64,
    pub weight: f64,
    /// Places in the unit's `phases`. With none, any.
    pub phases: Vec<usize>,
    /// The most times running that it is used.
    pub max_in_a_row: Option<u32>,
    /// How many of the unit's turns must pass between two uses.
    pub cooldown: u32,
}

#[derive(Debug, Clone)]
pub struct Phase {
    pub entry: EntryId,
    /// It starts below this percentage of HP, or without one, with the fight.
    pub below: Option<f64>,
}

/// An `event` entry: pages of choices between fights. It starts on its first page.
#[derive(Debug, Clone)]
pub struct Scene {
    /// An entry of the form `Part`, whose program is done as the scene starts.
    pub entry: EntryId,
    pub pages: Vec<Page>,
}

#[derive(Debug, Clone)]
pub struct Page {
    /// Its program is done each time that the page is reached.
    pub entry: Option<EntryId>,
    pub choices: Vec<SceneChoice>,
}

#[derive(Debug, Clone)]
pub struct SceneChoice {
    /// Its program holds its `when`, as `require` effects.
    pub entry: EntryId,
    /// One of them happens after the choice's own program, by weight.
    pub outcomes: Vec<SceneOutcome>,
    /// The place of the page that follows. Without one, the scene ends.
    pub next: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct SceneOutcome {
    pub entry: EntryId,
    pub weight: f64,
    /// In place of the choice's.
    pub next: Option<usize>,
}

impl Step {
    /// What a formula must hold once each, or some effects would count twice or never.
    pub const NEEDED: [(Self, &str); 5] = [
        (Self::DealtAmount, "dealt_amount"),
        (Self::DealtPercent, "dealt_percent"),
        (Self::TakenPercent, "taken_percent"),
        (Self::TakenAmount, "taken_amount"),
        (Self::Absorb, "absorb"),
    ];
}

impl Default for Combat {
    fn default() -> Self {
        Self {
            opening_hand: 0,
            draw: 5,
            hand_limit: 10,
            keep_hand: false,
            items_per_turn: 1,
            first: First::Faster,
            formula: Step::NEEDED.map(|(step, _)| step).into(),
            side_limit: 12,
            turn_limit: 100,
            hide_intents: false,
            has_market: false,
            reshuffles: true,
            has_attacks: false,
            course: Course::default(),
        }
    }
}

impl Status {
    /// A plain counter, named by its id.
    pub fn new(id: &str) -> Self {
        Self {
            id: id.into(),
            name: id.into(),
            stacking: Stacking::Intensity,
            cap: None,
            is_debuff: false,
            is_signed: false,
            program: Program::default(),
        }
    }
}

impl Resource {
    /// One that nobody starts with or is given, named by its id.
    pub fn new(id: &str) -> Self {
        Self {
            id: id.into(),
            name: id.into(),
            start: 0,
            per_turn: 0,
            max: None,
            keep: false,
            is_signed: false,
            is_working: false,
        }
    }
}

impl Entry {
    /// One with nothing but a program, named by its key.
    pub fn new(key: &str, form: Form, program: Program) -> Self {
        Self {
            key: key.into(),
            name: key.into(),
            form,
            program,
            tags: Vec::new(),
            cost: None,
            hp: None,
            stats: Vec::new(),
            upgrade: None,
            is_pooled: false,
            uses: None,
            played_to: None,
            carries: Vec::new(),
            behaviour: Behaviour::default(),
        }
    }
}

impl Move {
    /// One that can always be used.
    pub fn new(entry: &str) -> Self {
        let entry = entry.into();
        Self {
            entry,
            priority: 0,
            weight: 1.0,
            phases: Vec::new(),
            max_in_a_row: None,
            cooldown: 0,
        }
    }
}
