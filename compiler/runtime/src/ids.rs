//! The small numbers by which a fight refers to things.

use cardc_program::EntryId;
use serde::Serialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Player,
    Enemy,
}

/// A unit, card or relic. It keeps its id for the whole fight, and no other ever has it. The units
/// of the setup come first, in order, so the player is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ObjectId(pub u16);

/// An entry's place in `Content::entries`. `Game::new` adds one more, for units with no entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct EntryIndex(pub u16);

/// Whose program something happened because of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Entry(EntryIndex),
    /// A place in `Content::statuses`.
    Status(u16),
    /// The course of a turn.
    Combat,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Player, Self::Enemy];

    #[inline]
    pub fn other(self) -> Self {
        if self == Self::Player { Self::Enemy } else { Self::Player }
    }

    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl ObjectId {
    pub const PLAYER: Self = Self(0);

    /// Ids from here up stand for entries, so that selectors can treat entries as objects.
    const FIRST_ENTRY: u16 = 1 << 15;

    #[inline]
    pub(crate) fn of_entry(entry: EntryIndex) -> Self {
        Self(Self::FIRST_ENTRY | entry.0)
    }

    /// The entry, if this stands for one rather than for an object in the fight.
    #[inline]
    pub(crate) fn as_entry(self) -> Option<EntryIndex> {
        self.0.checked_sub(Self::FIRST_ENTRY).map(EntryIndex)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl EntryIndex {
    /// The place of an entry whose key a `Game` has linked.
    #[inline]
    pub(crate) fn of(key: &EntryId) -> Self {
        Self(key.index() as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}
