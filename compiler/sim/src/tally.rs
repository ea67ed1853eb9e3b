//! Adds fights up. Every figure is a whole number, so the order of adding changes nothing.

use std::collections::BTreeMap;

use crate::fight::{Board, Outcome};
use crate::program::{Program, Side, SourceId, StatusId};

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    pub unfinished: u64,
    /// The lowest number of a fight that was not won.
    pub first_loss: Option<u32>,
    /// How many fights took each number of turns.
    pub turns: BTreeMap<u32, u64>,
    /// How many wins left each amount of HP.
    pub hp_left: BTreeMap<i32, u64>,
    /// By the side that has the status.
    pub statuses: [Vec<Stacks>; 2],
    /// By the side that made the play, or that the damage was good for.
    pub sources: [Vec<Uses>; 2],
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Stacks {
    pub most: i32,
    /// The sum of each fight's most.
    pub peaks: u64,
    pub capped_fights: u64,
    pub wasted: u64,
    /// The most in the present fight, and whether the cap has bitten in it.
    now: (i32, bool),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Uses {
    pub plays: u64,
    pub damage: u64,
    pub absorbed: u64,
}

fn grow(total: &mut u64, by: impl TryInto<u64>) {
    *total = total.saturating_add(by.try_into().unwrap_or_default());
}

impl Tally {
    pub fn new(program: &Program) -> Self {
        Self {
            statuses: Side::BOTH.map(|_| vec![Stacks::default(); program.statuses.len()]),
            sources: Side::BOTH.map(|_| vec![Uses::default(); program.sources.len()]),
            ..Self::default()
        }
    }

    pub fn play(&mut self, side: Side, source: SourceId) {
        self.sources[side.index()][source].plays += 1;
    }

    pub fn damage(&mut self, side: Side, source: SourceId, lost: i32, absorbed: i32) {
        let uses = &mut self.sources[side.index()][source];
        grow(&mut uses.damage, lost);
        grow(&mut uses.absorbed, absorbed);
    }

    pub fn stacks(&mut self, side: Side, status: StatusId, reached: i32, wasted: i32) {
        let stacks = &mut self.statuses[side.index()][status];
        stacks.now = (stacks.now.0.max(reached), stacks.now.1 || wasted > 0);
        grow(&mut stacks.wasted, wasted);
    }

    pub fn end_fight(&mut self, number: u32, outcome: Outcome, board: &Board) {
        self.fights += 1;
        *self.turns.entry(board.turn()).or_default() += 1;
        if outcome == Outcome::Won {
            self.wins += 1;
            *self.hp_left.entry(board.units[0].hp).or_default() += 1;
        } else {
            self.unfinished += u64::from(outcome == Outcome::Unfinished);
            self.first_loss.get_or_insert(number);
        }
        for stacks in self.statuses.iter_mut().flatten() {
            let (peak, was_capped) = std::mem::take(&mut stacks.now);
            stacks.most = stacks.most.max(peak);
            grow(&mut stacks.peaks, peak);
            stacks.capped_fights += u64::from(was_capped);
        }
    }

    pub fn merge(mut self, other: &Self) -> Self {
        self.fights += other.fights;
        self.wins += other.wins;
        self.unfinished += other.unfinished;
        self.first_loss = self.first_loss.into_iter().chain(other.first_loss).min();
        other.turns.iter().for_each(|(&turns, n)| *self.turns.entry(turns).or_default() += n);
        other.hp_left.iter().for_each(|(&hp, n)| *self.hp_left.entry(hp).or_default() += n);
        for (own, other) in self.statuses.iter_mut().flatten().zip(other.statuses.iter().flatten())
        {
            own.most = own.most.max(other.most);
            grow(&mut own.peaks, other.peaks);
            grow(&mut own.wasted, other.wasted);
            own.capped_fights += other.capped_fights;
        }
        for (own, other) in self.sources.iter_mut().flatten().zip(other.sources.iter().flatten()) {
            own.plays += other.plays;
            grow(&mut own.damage, other.damage);
            grow(&mut own.absorbed, other.absorbed);
        }
        self
    }
}
