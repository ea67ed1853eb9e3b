//! The moments at which rules matter, so that a fight passes over the rest without reading them.

use cardc_program::{EventKind, Flag, Modifier, Rule, RuleKind, Stage, Stat};

/// An `EventKind` without its details.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    FightStart,
    FightEnd,
    SideStart,
    TurnStart,
    TurnReady,
    TurnEnd,
    Play,
    Use,
    Draw,
    Move,
    Retain,
    Shuffle,
    Create,
    Transform,
    Upgrade,
    Reveal,
    Damage,
    HpLoss,
    Heal,
    Gain,
    Lose,
    Deplete,
    Dying,
    Death,
    Signal,
    Announce,
    Attack,
    AttackEnd,
}

/// One such moment: a bit of a `Hooks`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hook(u8);

/// A set of hooks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hooks([u64; 2]);

impl Kind {
    #[inline]
    pub fn of(event: &EventKind) -> Self {
        match event {
            EventKind::FightStart => Self::FightStart,
            EventKind::FightEnd => Self::FightEnd,
            EventKind::SideStart => Self::SideStart,
            EventKind::TurnStart => Self::TurnStart,
            EventKind::TurnReady => Self::TurnReady,
            EventKind::TurnEnd => Self::TurnEnd,
            EventKind::Play => Self::Play,
            EventKind::Use => Self::Use,
            EventKind::Draw => Self::Draw,
            EventKind::Move { .. } => Self::Move,
            EventKind::Retain => Self::Retain,
            EventKind::Shuffle => Self::Shuffle,
            EventKind::Create { .. } => Self::Create,
            EventKind::Transform => Self::Transform,
            EventKind::Upgrade => Self::Upgrade,
            EventKind::Reveal => Self::Reveal,
            EventKind::Damage => Self::Damage,
            EventKind::HpLoss => Self::HpLoss,
            EventKind::Heal => Self::Heal,
            EventKind::Gain(_) => Self::Gain,
            EventKind::Lose(_) => Self::Lose,
            EventKind::Deplete(_) => Self::Deplete,
            EventKind::Dying => Self::Dying,
            EventKind::Death => Self::Death,
            EventKind::Signal(_) => Self::Signal,
            EventKind::Announce => Self::Announce,
            EventKind::Attack => Self::Attack,
            EventKind::AttackEnd => Self::AttackEnd,
        }
    }

    /// Whether it is a moment of the fight, with nothing for "it" or "that much" to mean.
    #[inline]
    pub fn is_moment(self) -> bool {
        self as u8 <= Self::TurnEnd as u8
    }

    #[inline]
    pub fn has_amount(self) -> bool {
        use Kind::{Damage, Death, Deplete, Dying, Gain, Heal, HpLoss, Lose, Play, Signal, Use};
        matches!(
            self,
            Play | Use | Damage | HpLoss | Heal | Gain | Lose | Deplete | Dying | Death | Signal
        ) || self == Self::Announce
    }

    pub fn can_be_replaced(self) -> bool {
        use Kind::{AttackEnd, Deplete, Dying, Retain, Reveal, Shuffle};
        !self.is_moment()
            && !matches!(self, Retain | Shuffle | Reveal | Deplete | Dying | AttackEnd)
    }

    pub fn can_be_adjusted(self) -> bool {
        matches!(self, Self::Damage | Self::HpLoss | Self::Heal | Self::Gain)
    }
}

impl Hook {
    pub const COUNT: usize = 128;
    pub const REDIRECT: Self = Self(76);
    pub const STACKS: Self = Self(105);
    pub const CAP: Self = Self(106);

    #[inline]
    pub fn trigger(kind: Kind) -> Self {
        Self(kind as u8)
    }

    #[inline]
    pub fn replace(kind: Kind) -> Self {
        Self(32 + kind as u8)
    }

    /// For the five kinds that can be adjusted, which follow each other.
    #[inline]
    pub fn amount(kind: Kind, stage: Stage) -> Self {
        Self(64 + (kind as u8).wrapping_sub(Kind::Damage as u8) % 5 * 2 + stage as u8)
    }

    #[inline]
    pub fn flag(flag: Flag) -> Self {
        Self(80 + flag as u8)
    }

    #[inline]
    pub fn stat(stat: &Stat) -> Self {
        match stat {
            Stat::Hp => Self(96),
            Stat::MaxHp => Self(97),
            Stat::Cost => Self(98),
            Stat::Speed => Self(99),
            Stat::Power => Self(100),
            Stat::Phase => Self(101),
            Stat::Repeats => Self(102),
            Stat::Firings => Self(103),
            Stat::TurnDraw => Self(104),
            Stat::Status(_) => Self::STACKS,
            Stat::Cap(_) => Self::CAP,
            Stat::Resource(_) => Self(107),
            Stat::Field(_) => Self(108),
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

impl Hooks {
    pub fn of(rule: &Rule) -> Self {
        let mut hooks = Self::default();
        match &rule.kind {
            RuleKind::Trigger { on, .. } => {
                on.iter().for_each(|event| hooks.add(Hook::trigger(Kind::of(&event.kind))));
            }
            RuleKind::Modifier(modifier) => match modifier {
                Modifier::Amount { of, stage, .. } => {
                    hooks.add(Hook::amount(Kind::of(&of.kind), *stage));
                }
                Modifier::Stat { stat, .. } => hooks.add(Hook::stat(stat)),
                Modifier::Flag { flag, .. } => hooks.add(Hook::flag(*flag)),
                Modifier::Replace { event, .. } => hooks.add(Hook::replace(Kind::of(&event.kind))),
                Modifier::Redirect { .. } => hooks.add(Hook::REDIRECT),
                Modifier::Absorb { .. } => {}
            },
        }
        hooks
    }

    pub fn add(&mut self, hook: Hook) {
        self.0[hook.index() / 64] |= 1 << (hook.index() % 64);
    }

    #[inline]
    pub fn add_all(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }

    #[inline]
    pub fn has(self, hook: Hook) -> bool {
        self.0[hook.index() / 64] & 1 << (hook.index() % 64) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Hook> {
        (0..Hook::COUNT as u8).map(Hook).filter(move |&hook| self.has(hook))
    }
}
