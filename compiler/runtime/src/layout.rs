//! Where a fight keeps things: each number of an object has a column, and each zone an index.

use std::ops::Range;

use cardc_program::{Stat, Zone};

use crate::content::DeclaredZone;

pub mod column {
    pub const HP: usize = 0;
    pub const MAX_HP: usize = 1;
    /// What modifiers add to the maximum. It is stored so that HP can follow it.
    pub const MAX_HP_BONUS: usize = 2;
    pub const COST: usize = 3;
    pub const SPEED: usize = 4;
    pub const POWER: usize = 5;
    pub const PHASE: usize = 6;
    pub const REPEATS: usize = 7;
    pub const FIRINGS: usize = 8;
    pub const TURN_DRAW: usize = 9;
    /// Statuses, resources and fields follow, in that order.
    pub const STATUSES: usize = 10;
}

/// How many of each sort of number a game has.
#[derive(Debug, Clone, Copy, Default)]
pub struct Columns {
    pub statuses: usize,
    pub resources: usize,
    pub fields: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ZoneIndex(pub u8);

impl Columns {
    #[inline]
    pub fn width(self) -> usize {
        self.fields().end
    }

    #[inline]
    pub fn statuses(self) -> Range<usize> {
        column::STATUSES..column::STATUSES + self.statuses
    }

    #[inline]
    pub fn resources(self) -> Range<usize> {
        self.statuses().end..self.statuses().end + self.resources
    }

    #[inline]
    pub fn fields(self) -> Range<usize> {
        self.resources().end..self.resources().end + self.fields
    }

    /// The column of a linked stat. A cap is not stored, so it gets a number past the last.
    #[inline]
    pub fn of(self, stat: &Stat) -> usize {
        match stat {
            Stat::Hp => column::HP,
            Stat::MaxHp => column::MAX_HP,
            Stat::Cost => column::COST,
            Stat::Speed => column::SPEED,
            Stat::Power => column::POWER,
            Stat::Phase => column::PHASE,
            Stat::Repeats => column::REPEATS,
            Stat::Firings => column::FIRINGS,
            Stat::TurnDraw => column::TURN_DRAW,
            Stat::Status(status) => column::STATUSES + status.index(),
            Stat::Cap(status) => self.width() + status.index(),
            Stat::Resource(resource) => self.resources().start + resource.index(),
            Stat::Field(field) => self.fields().start + field.index(),
        }
    }

    /// The status whose stacks a column holds.
    #[inline]
    pub fn status_at(self, column: usize) -> Option<usize> {
        column.checked_sub(column::STATUSES).filter(|&status| status < self.statuses)
    }

    #[inline]
    pub fn resource_at(self, column: usize) -> Option<usize> {
        column.checked_sub(self.resources().start).filter(|&resource| resource < self.resources)
    }
}

impl ZoneIndex {
    pub const BOARD: Self = Self(0);
    pub const CARRIED: Self = Self(1);
    pub const DECK: Self = Self(2);
    pub const DRAW: Self = Self(3);
    pub const HAND: Self = Self(4);
    pub const PLAYING: Self = Self(5);
    pub const DISCARD: Self = Self(6);
    pub const EXHAUST: Self = Self(7);
    pub const GONE: Self = Self(8);
    pub const BUILT_IN: usize = 9;

    /// The index of a linked zone.
    #[inline]
    pub fn of(zone: &Zone) -> Self {
        match zone {
            Zone::Board => Self::BOARD,
            Zone::Carried => Self::CARRIED,
            Zone::Deck => Self::DECK,
            Zone::Draw => Self::DRAW,
            Zone::Hand => Self::HAND,
            Zone::Playing => Self::PLAYING,
            Zone::Discard => Self::DISCARD,
            Zone::Exhaust => Self::EXHAUST,
            Zone::Gone => Self::GONE,
            Zone::Declared(zone) => Self((Self::BUILT_IN + zone.index()) as u8),
        }
    }

    pub fn zone(self, declared: &[DeclaredZone]) -> Zone {
        use Zone::{Board, Carried, Deck, Discard, Draw, Exhaust, Gone, Hand, Playing};
        match self.declared() {
            Some(at) => Zone::Declared(declared[at].id.clone()),
            None => [Board, Carried, Deck, Draw, Hand, Playing, Discard, Exhaust, Gone]
                [usize::from(self.0)]
            .clone(),
        }
    }

    /// Its place among the game's own zones.
    #[inline]
    pub fn declared(self) -> Option<usize> {
        usize::from(self.0).checked_sub(Self::BUILT_IN)
    }
}
