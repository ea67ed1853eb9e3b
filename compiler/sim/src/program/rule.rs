//! What lasts: triggers and standing effects, filed by the moment at which they matter.

use super::{Amount, Condition, Effect, PlayId, RuleId, SheetId, Site, SourceId, StatusId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    FightStart,
    FightEnd,
    TurnStart,
    TurnEnd,
    FoeTurnStart,
    Play,
    Draw,
    Discard,
    Exhaust,
    Attack,
    Attacked,
    Damaged,
    FoeSuffers,
    Heal,
    Apply,
    Gain,
    Debuff,
    Depleted,
    Kill,
    Death,
    // The rest are standing effects.
    Dealing,
    Taking,
    Applying,
    Gaining,
    Cost,
    Immune,
    Cap,
    SkipTurn,
    ExtraMoves,
    Taunt,
    Echo,
    Replace,
}

const HOOKS: usize = Hook::Replace as usize + 1;

#[derive(Debug, Clone)]
pub struct Rule {
    pub source: SourceId,
    pub hook: Hook,
    /// The one status, category or source that it is about, as its hook has it.
    pub only: Option<usize>,
    pub conditions: Vec<Condition>,
    /// What an event must pass, in order, to fire a trigger.
    pub gates: Vec<Gate>,
    /// What a trigger does.
    pub effects: Vec<Effect>,
    /// What a standing effect does.
    pub change: Change,
}

#[derive(Debug, Clone)]
pub enum Gate {
    PerTurn(Site, Amount),
    PerFight(Site, Amount),
    Nth(Site, Amount),
    /// Fires once for each so many points of the event's amount.
    Points(Site, Amount),
    /// The owner is alive, and below this percentage of its HP.
    HpBelow(Amount),
}

/// How a standing effect changes a number. Less is a negative amount or percentage.
#[derive(Debug, Clone, Default)]
pub struct Change {
    pub amount: Option<Amount>,
    pub percent: Option<Amount>,
    /// What the number becomes.
    pub to: Option<Amount>,
    /// It takes the number no lower than this.
    pub min: Option<Amount>,
    pub attacks_only: bool,
}

/// Why a unit has a rule without having been given it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Status(StatusId),
    Sheet(SheetId),
    /// A card that cannot be played, while it is in the hand.
    Card(PlayId),
}

#[derive(Debug, Default)]
pub struct Rulebook {
    /// By hook, in the order in which they fire.
    pub held: [Vec<(Holder, RuleId)>; HOOKS],
    /// The hooks that any rule has, held or given, as bits.
    in_use: u64,
}

impl Rule {
    pub fn new(source: SourceId, hook: Hook) -> Self {
        let (conditions, gates, effects, change) = Default::default();
        Self { source, hook, only: None, conditions, gates, effects, change }
    }
}

impl Rulebook {
    pub fn note(&mut self, hook: Hook) {
        self.in_use |= 1 << hook as u32;
    }

    pub fn uses(&self, hook: Hook) -> bool {
        self.in_use & 1 << hook as u32 != 0
    }
}
