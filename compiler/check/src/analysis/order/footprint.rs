//! What an effect reads and changes, as sets of bits. Two things may share a bit, which can only
//! make more effects depend on their order.

use std::ops::BitOrAssign;

use cardc_program::Team;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Footprint {
    reads: u128,
    raises: u128,
    lowers: u128,
}

/// Something that each side has.
#[derive(Debug, Clone, Copy)]
pub enum Part {
    Hp,
    /// The stacks that damage has spent.
    Absorbed,
    /// Who stands where, which decides a target that nobody chose.
    Line,
    Cards,
    Resources,
    Power,
    /// Any other number.
    Stats,
    /// The rules that the text itself gives.
    Rules,
    /// The order in which triggers fire, and their limits.
    Firings,
    /// The stacks of a status, by its place in the game.
    Status(usize),
}

/// The sides that something may be on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sides {
    own: bool,
    other: bool,
}

impl Footprint {
    /// Of an effect that no other may pass.
    pub const EVERYTHING: Self = Self { reads: !0, raises: !0, lowers: !0 };

    pub fn read(&mut self, part: Part, sides: Sides) {
        self.reads |= bits(part, sides);
    }

    pub fn raise(&mut self, part: Part, sides: Sides) {
        self.raises |= bits(part, sides);
    }

    pub fn lower(&mut self, part: Part, sides: Sides) {
        self.lowers |= bits(part, sides);
    }

    pub fn write(&mut self, part: Part, sides: Sides) {
        self.raise(part, sides);
        self.lower(part, sides);
    }

    /// Whether the result can depend on which of the two comes first. Two gains can be swapped,
    /// and so can two losses.
    pub fn conflicts_with(self, other: Self) -> bool {
        let disturbs = |a: Self, b: Self| (a.raises | a.lowers) & b.reads | a.raises & b.lowers;
        disturbs(self, other) | disturbs(other, self) != 0
    }
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Self) {
        self.reads |= other.reads;
        self.raises |= other.raises;
        self.lowers |= other.lowers;
    }
}

impl Sides {
    pub const OWN: Self = Self { own: true, other: false };
    pub const OTHER: Self = Self { own: false, other: true };
    pub const BOTH: Self = Self { own: true, other: true };

    /// A team, as a unit on these sides sees it.
    pub fn team(self, team: Team) -> Self {
        match team {
            Team::Own => self,
            Team::Other => Self { own: self.other, other: self.own },
            Team::Both => Self::BOTH,
        }
    }

    pub fn common(self, with: Self) -> Self {
        Self { own: self.own && with.own, other: self.other && with.other }
    }

    pub fn union(self, with: Self) -> Self {
        Self { own: self.own || with.own, other: self.other || with.other }
    }

    pub fn is_empty(self) -> bool {
        !self.own && !self.other
    }
}

fn bits(part: Part, sides: Sides) -> u128 {
    let place = match part {
        Part::Hp => 0,
        Part::Absorbed => 1,
        Part::Line => 2,
        Part::Cards => 3,
        Part::Resources => 4,
        Part::Stats => 5,
        Part::Rules => 6,
        Part::Firings => 7,
        Part::Power => 8,
        Part::Status(at) => 9 + at % 55,
    };
    (u128::from(sides.own) | u128::from(sides.other) << 64) << place
}
