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
    DealtAmount,
    DealtPercent,
    TakenAmount,
    TakenPercent,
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
    UnitDefinition(SheetId),
    /// A card that cannot be played, while it is in the hand.
    Card(PlayId),
}

/// By hook, the rules that have holders, in the order in which they fire.
#[derive(Debug)]
pub struct Rulebook(pub [Vec<(Holder, RuleId)>; HOOKS]);

/// A set of hooks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hooks(u64);

impl Hook {
    /// Whether its event has an amount for "that much" to mean.
    pub fn has_amount(self) -> bool {
        use Hook::{
            Apply, Attack, Attacked, Damaged, Death, Debuff, Depleted, FoeSuffers, Gain, Heal,
        };
        matches!(
            self,
            Attack
                | Attacked
                | Damaged
                | FoeSuffers
                | Heal
                | Apply
                | Gain
                | Debuff
                | Depleted
                | Death
        )
    }
}

impl Rule {
    pub fn new(source: SourceId, hook: Hook) -> Self {
        let (conditions, gates, effects, change) = Default::default();
        Self { source, hook, only: None, conditions, gates, effects, change }
    }
}

impl Default for Rulebook {
    fn default() -> Self {
        Self([const { Vec::new() }; HOOKS])
    }
}

impl Rulebook {
    pub fn on(&self, hook: Hook) -> &[(Holder, RuleId)] {
        &self.0[hook as usize]
    }
}

impl Hooks {
    pub fn add(&mut self, hook: Hook) {
        self.0 |= 1 << hook as u32;
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, hook: Hook) -> bool {
        self.0 & 1 << hook as u32 != 0
    }
}
