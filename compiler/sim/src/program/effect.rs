//! Effect trees, with every name resolved.

use super::{PlayId, RuleId, SheetId, Site, StatusId};

#[derive(Debug, Clone)]
pub enum Effect {
    /// The amount is worked out once, and the verb is done to each unit of the target.
    Do {
        verb: Verb,
        amount: Amount,
        target: Target,
    },
    /// `rations` are the limits that count over all its rounds.
    Repeat {
        times: Amount,
        effects: Vec<Effect>,
        rations: Vec<Site>,
    },
    Branch {
        condition: Condition,
        effects: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    Choose {
        effects: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    Limited {
        site: Site,
        times: Amount,
        effects: Vec<Effect>,
    },
    Act {
        target: Target,
        effects: Vec<Effect>,
    },
    /// Gives the target a rule, perhaps for only some `uses`.
    Keep {
        rule: RuleId,
        target: Target,
        lasts: Lasts,
        uses: Option<Amount>,
    },
    /// Does a rule's effects now, and as each later turn starts.
    EachTurn {
        rule: RuleId,
        turns: Option<Amount>,
    },
    EnterPhase(usize),
    /// The card that is being played leaves the fight.
    Exhaust,
}

#[derive(Debug, Clone)]
pub enum Verb {
    Damage(Option<Pierce>),
    LoseHp,
    Heal,
    Revive,
    GainMaxHp,
    GainSpeed,
    /// `take_back` is a rule that removes the stacks again.
    Apply {
        status: StatusId,
        ceiling: Option<Amount>,
        take_back: Option<RuleId>,
    },
    Remove(StatusId),
    Cleanse,
    Multiply {
        status: StatusId,
        ceiling: Option<Amount>,
    },
    Draw,
    Discard,
    ExhaustCards,
    Recall,
    Create(PlayId, Pile),
    GainEnergy,
    LoseEnergy,
    GainMana,
    LoseMana,
    Summon(SheetId),
    MoveBack,
    MoveFront,
    Swap,
    Guard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pile {
    Hand,
    Draw,
    Discard,
}

#[derive(Debug, Clone)]
pub struct Pierce {
    pub stacks: Amount,
    /// Empty for all that absorb.
    pub statuses: Vec<StatusId>,
}

#[derive(Debug, Clone, Default)]
pub enum Lasts {
    #[default]
    Fight,
    Turns(Amount),
    /// Only for the start of the turn that is this many away.
    Later(Amount),
    /// Until the card or move is done.
    Play,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Owner,
    Foe,
    RandomFoe,
    WeakestFoe,
    OtherFoes,
    AllFoes,
    Attacker,
    Ally,
    AllAllies,
    Everyone,
    /// The unit that a condition is asked of.
    Subject,
    Several(Vec<Target>),
}

#[derive(Debug, Clone)]
pub enum Amount {
    Plain(f64),
    Stacks(StatusId, Target),
    Hp(Target),
    MaxHp(Target),
    MissingHp(Target),
    HandSize,
    DiscardSize,
    CardsPlayed,
    FoeCount,
    AllyCount,
    TurnNumber,
    Paid,
    ThatMuch,
    Between(Box<[Amount; 2]>),
    Product(Box<[Amount; 2]>),
    /// An amount, and the percentage of it.
    Share(Box<[Amount; 2]>),
    Sum(Box<[Amount; 2]>),
    Least(Box<[Amount; 2]>),
    /// An amount, and the most that all its uses may add up to.
    Rationed(Box<[Amount; 2]>, Site),
}

#[derive(Debug, Clone)]
pub enum Condition {
    /// Holds for each unit of the target, or for some ally. Inside it, `Subject` is that unit.
    Of(Target, Box<Condition>),
    AtLeast(Amount, Amount),
    Kills,
    Luck(Amount),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Amount {
    pub fn times(self, factor: Self) -> Self {
        Self::Product(Box::new([self, factor]))
    }

    pub fn negated(self) -> Self {
        self.times(Self::Plain(-1.0))
    }

    pub fn at_most(self, max: Self) -> Self {
        Self::Least(Box::new([self, max]))
    }
}

impl Condition {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }
}
