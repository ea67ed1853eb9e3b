//! Who fights, with what, and from which moment.

use cardc_program::{EntryId, Stat, StatusId, Zone};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Setup {
    /// The player's side, front first. The first is the player.
    pub player: Vec<UnitSetup>,
    pub enemies: Vec<UnitSetup>,
    pub start: Start,
    pub scaling: Scaling,
}

/// The moment at which a fight is taken up.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Start {
    /// From the beginning.
    #[default]
    Shuffled,
    /// From the beginning, with draw piles in the order given.
    Unshuffled,
    /// In the player's first turn, ready to play. Nothing is shuffled or drawn, and no start
    /// trigger fires. A hero has its resources for a turn, unless its `stats` say otherwise.
    Ready,
    /// No fight, but the scene of this entry.
    Scene(EntryId),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitSetup {
    /// Without one, the unit has no rules and no moves.
    pub entry: Option<EntryId>,
    /// A hero plays cards, and its side loses when it dies. A side has at most one.
    pub is_hero: bool,
    /// In place of its entry's HP. What it carries adds to this.
    pub base_hp: Option<i32>,
    /// Numbers that it has exactly, whatever its entry and relics say. With `Hp` and no `MaxHp`,
    /// the maximum is its entry's, or the HP if that is more.
    pub stats: Vec<(Stat, i32)>,
    /// The run's deck. A copy of each card starts in the draw pile.
    pub deck: Vec<CardSetup>,
    /// Objects that start in a zone, top first. Relics, abilities and items go in `Carried`.
    pub zones: Vec<(Zone, Vec<CardSetup>)>,
}

/// A card or a relic, with any lasting changes.
#[derive(Debug, Clone, PartialEq)]
pub struct CardSetup {
    pub entry: EntryId,
    pub stats: Vec<(Stat, i32)>,
}

/// What an act or a difficulty adds to the enemies that are not heroes, and to what they summon.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scaling {
    pub hp_percent: f64,
    pub damage: i32,
    pub stacks: i32,
    /// The statuses that `stacks` adds to. `None` for all.
    pub statuses: Option<Vec<StatusId>>,
}

impl From<&str> for CardSetup {
    fn from(entry: &str) -> Self {
        Self { entry: entry.into(), stats: Vec::new() }
    }
}
