//! All that a player can see of a fight. It is small and flat, because thinking copies it often.

use crate::program::{Hooks, PlayId, RuleId, SheetId, Side, Site, StatusId};

pub type UnitId = usize;

#[derive(Debug, Default, Hash)]
pub struct Board {
    /// Counts each side's turns together, from 1. Before the first it is 0.
    pub tick: u32,
    /// Whose turn it is.
    pub side: Side,
    /// The units that have yet to act in this turn.
    pub waiting: Units,
    pub winner: Option<Side>,
    /// Heroes come first, so the player is unit 0.
    pub units: Vec<Unit>,
    /// A row of `statuses` numbers for each unit.
    pub stacks: Vec<i32>,
    pub statuses: usize,
    pub given: Vec<Given>,
    /// The last `Given::serial`.
    pub serial: u32,
    /// Sorted by key, so that equal boards look equal.
    pub counters: Vec<(Counter, i32)>,
    /// By side, sorted.
    pub hands: [Vec<PlayId>; 2],
    /// By side, how many cards have been drawn in imagination.
    pub imagined: [u32; 2],
}

#[derive(Debug, Clone, Copy, Default, Hash)]
pub struct Unit {
    pub sheet: SheetId,
    pub side: Side,
    pub is_hero: bool,
    /// Those of every rule that it has had, so that most searches for a rule end at once.
    pub hooks: Hooks,
    pub hp: i32,
    pub max_hp: i32,
    pub speed: i32,
    pub energy: i32,
    pub mana: i32,
    /// The lowest is in front.
    pub rank: i32,
    pub cards_played: u16,
    pub discards: u32,
    /// The tick at which it died. A unit at 0 HP has a last word before that.
    pub fell: Option<u32>,
    pub phase: Option<u16>,
    /// The foe that it last aimed at.
    pub focus: Option<u8>,
    pub guardian: Option<u8>,
    /// The moves that it could use when it last made up its mind, and the one that it chose.
    pub intent: (u64, u8),
}

/// A rule that a unit has been given during the fight.
#[derive(Debug, Clone, Copy, Hash)]
pub struct Given {
    pub rule: RuleId,
    pub serial: u32,
    pub holder: u8,
    pub giver: u8,
    pub foe: Option<u8>,
    /// It applies from this tick, and before the next.
    pub starts: u32,
    pub ends: u32,
    pub uses: Option<i32>,
    pub paid: i32,
    pub that_much: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter {
    pub unit: u8,
    pub site: Site,
    /// Of the given rule that it belongs to, or 0.
    pub serial: u32,
    pub is_per_turn: bool,
}

/// A set of units.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Units(pub u64);

impl Given {
    pub const NEVER: u32 = u32::MAX;
    pub const WITH_PLAY: u32 = u32::MAX - 1;
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the vectors, which a derived `Clone` would not.
    fn clone_from(&mut self, other: &Self) {
        let Self {
            tick,
            side,
            waiting,
            winner,
            units,
            stacks,
            statuses,
            given,
            serial,
            counters,
            hands,
            imagined,
        } = other;
        (self.tick, self.side, self.waiting, self.winner) = (*tick, *side, *waiting, *winner);
        (self.statuses, self.serial, self.imagined) = (*statuses, *serial, *imagined);
        self.units.clone_from(units);
        self.stacks.clone_from(stacks);
        self.given.clone_from(given);
        self.counters.clone_from(counters);
        self.hands[0].clone_from(&hands[0]);
        self.hands[1].clone_from(&hands[1]);
    }
}

impl Board {
    /// The turn as players count it: both sides act in each.
    pub fn turn(&self) -> u32 {
        self.tick.div_ceil(2)
    }

    pub fn stacks(&self, unit: UnitId, status: StatusId) -> i32 {
        self.stacks[unit * self.statuses + status]
    }

    pub fn set_stacks(&mut self, unit: UnitId, status: StatusId, stacks: i32) {
        self.stacks[unit * self.statuses + status] = stacks;
    }

    pub fn those(&self, fits: impl Fn(&Unit) -> bool) -> Units {
        let bits = self.units.iter().enumerate().map(|(id, unit)| u64::from(fits(unit)) << id);
        Units(bits.sum())
    }

    pub fn living(&self, side: Side) -> Units {
        self.those(|unit| unit.side == side && unit.hp > 0)
    }

    pub fn foes(&self, of: UnitId) -> Units {
        self.living(self.units[of].side.other())
    }

    pub fn allies(&self, of: UnitId) -> Units {
        self.living(self.units[of].side).without(of)
    }

    /// The hero's hand, or for any other unit, none.
    pub fn hand(&self, of: UnitId) -> &[PlayId] {
        let unit = &self.units[of];
        if unit.is_hero { &self.hands[unit.side.index()] } else { &[] }
    }

    pub fn count(&self, counter: Counter) -> i32 {
        self.counters.iter().find(|(key, _)| *key == counter).map_or(0, |&(_, count)| count)
    }

    pub fn set_count(&mut self, counter: Counter, count: i32) {
        match (self.counters.binary_search_by_key(&counter, |&(key, _)| key), count) {
            (Ok(at), 0) => drop(self.counters.remove(at)),
            (Ok(at), _) => self.counters[at].1 = count,
            (Err(_), 0) => {}
            (Err(at), _) => self.counters.insert(at, (counter, count)),
        }
    }

    /// Forgets what has run out. Nothing may be going through the given rules.
    pub fn sweep(&mut self) {
        if self.given.is_empty() {
            return;
        }
        let tick = self.tick;
        self.given.retain(|given| given.ends > tick && given.ends != Given::WITH_PLAY);
        let is_live = |serial| serial == 0 || self.given.iter().any(|given| given.serial == serial);
        self.counters.retain(|(counter, _)| is_live(counter.serial));
    }

    /// A side is beaten when its hero falls, or with no hero, when all have. The player wins a tie.
    pub fn judge(&mut self) {
        let is_beaten = |side: Side| {
            let mut units = self.units.iter().filter(|unit| unit.side == side);
            match units.clone().find(|unit| unit.is_hero) {
                Some(hero) => hero.fell.is_some(),
                None => units.all(|unit| unit.fell.is_some()),
            }
        };
        self.winner = Side::BOTH.into_iter().find(|side| is_beaten(side.other()));
    }
}

impl Units {
    pub fn of(unit: Option<UnitId>) -> Self {
        Self(unit.map_or(0, |unit| 1 << unit))
    }

    pub fn has(self, unit: UnitId) -> bool {
        self.0 & 1 << unit != 0
    }

    pub fn without(self, unit: UnitId) -> Self {
        Self(self.0 & !(1 << unit))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(mut self) -> impl Iterator<Item = UnitId> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}
