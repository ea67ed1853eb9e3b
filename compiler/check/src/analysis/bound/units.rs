//! The stand-in units, and sets of them.

use cardc_program::Team;

/// A stand-in for all the units that the same targets can hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Owner,
    Ally,
    Foe,
    OtherFoe,
    /// Whoever a target with no meaning is. Only the same target is known to overlap it.
    Unknown(u8),
}

/// The units that a selector may mean. Cards and relics are none of them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Units {
    bits: u32,
    /// It means each of them for certain.
    pub is_sure: bool,
    /// It means at most one of them.
    pub is_single: bool,
}

/// Whether something is so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    No,
    Maybe,
    Yes,
}

const KNOWN: [Unit; 4] = [Unit::Owner, Unit::Ally, Unit::Foe, Unit::OtherFoe];

impl Unit {
    /// Targets past the 28th are taken for one.
    pub(super) fn unknown(place: usize) -> Self {
        Self::Unknown(place.min(27) as u8)
    }

    pub fn is_foe(self) -> bool {
        !matches!(self, Self::Owner | Self::Ally)
    }

    /// Whether it is in a team, as `you` see it.
    pub(super) fn is_in(self, team: Team, you: Self) -> bool {
        match team {
            Team::Own => self.is_foe() == you.is_foe(),
            Team::Other => self.is_foe() != you.is_foe(),
            Team::Both => true,
        }
    }

    fn bit(self) -> u32 {
        1 << self.place()
    }

    pub(super) fn place(self) -> usize {
        match self {
            Self::Owner => 0,
            Self::Ally => 1,
            Self::Foe => 2,
            Self::OtherFoe => 3,
            Self::Unknown(place) => 4 + usize::from(place),
        }
    }
}

impl Units {
    pub fn one(unit: Unit) -> Self {
        Self { bits: unit.bit(), is_sure: true, is_single: true }
    }

    pub fn team(team: Team, you: Unit) -> Self {
        let members = KNOWN.into_iter().filter(|unit| unit.is_in(team, you));
        Self { bits: members.map(Unit::bit).sum(), is_sure: true, is_single: false }
    }

    /// One unit, of which nothing is known.
    pub fn anyone() -> Self {
        Self::team(Team::Both, Unit::Owner).any_one()
    }

    pub fn any_one(self) -> Self {
        Self { is_single: true, ..self.some() }
    }

    pub fn some(self) -> Self {
        Self { is_sure: false, ..self }
    }

    pub fn iter(self) -> impl Iterator<Item = Unit> {
        let used =
            (0..u32::BITS - self.bits.leading_zeros()).filter(move |at| self.bits >> at & 1 == 1);
        used.map(|at| {
            KNOWN.get(at as usize).copied().unwrap_or_else(|| Unit::Unknown(at as u8 - 4))
        })
    }

    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    pub fn has(self, unit: Unit) -> Verdict {
        match (self.bits & unit.bit() != 0, self.is_sure) {
            (false, _) => Verdict::No,
            (true, false) => Verdict::Maybe,
            (true, true) => Verdict::Yes,
        }
    }

    pub fn filter(mut self, mut passes: impl FnMut(Unit) -> Verdict) -> Self {
        for unit in self.iter() {
            match passes(unit) {
                Verdict::No => self.bits &= !unit.bit(),
                Verdict::Maybe => self.is_sure = false,
                Verdict::Yes => {}
            }
        }
        self
    }

    /// Those of both.
    pub fn and(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
            is_sure: self.is_sure && other.is_sure,
            is_single: false,
        }
    }

    /// Those of one or of the other.
    pub fn or(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
            is_sure: self == other && self.is_sure,
            is_single: [self, other].iter().all(|it| it.is_single || it.bits == 0),
        }
    }
}

impl Verdict {
    pub fn of(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}
