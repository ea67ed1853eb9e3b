//! Adds fights up. Every figure is a whole number, so the order of adding changes nothing.

use std::collections::BTreeMap;

use cardc_program::Stat;
use cardc_runtime::{EntryIndex, Event, Fight, Game, ObjectId, Outcome, Side, Source};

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
    /// How many came to each of the game's own endings.
    pub endings: BTreeMap<EntryIndex, u64>,
    /// By the side that has the status.
    pub statuses: [Vec<Stacks>; 2],
    /// By the side that made the play, or that the damage was good for. The game's entries come
    /// first, and then its statuses.
    sources: [Vec<Uses>; 2],
    entries: usize,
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

/// The player's HP, or the total of the resources that stand in for it.
pub fn hp_left(fight: &Fight<'_>) -> i32 {
    let life = fight.board().life(ObjectId::PLAYER).map(|(_, now, _)| now);
    life.reduce(i32::saturating_add).unwrap_or(fight.board().hp(ObjectId::PLAYER))
}

impl Tally {
    pub fn new(game: &Game) -> Self {
        let (entries, statuses) = (game.content().entries.len(), game.content().statuses.len());
        Self {
            statuses: Side::BOTH.map(|_| vec![Stacks::default(); statuses]),
            sources: Side::BOTH.map(|_| vec![Uses::default(); entries + statuses]),
            entries,
            ..Self::default()
        }
    }

    pub fn uses(&self, side: Side, source: Source) -> Uses {
        self.place(source).map(|at| self.sources[side.index()][at]).unwrap_or_default()
    }

    fn place(&self, source: Source) -> Option<usize> {
        match source {
            Source::Entry(entry) => Some(entry.index()),
            Source::Status(status) => Some(self.entries + usize::from(status)),
            Source::Combat => None,
        }
    }

    /// Counts what followed a fight's last action.
    pub fn record(&mut self, fight: &Fight<'_>) {
        let side = |unit| fight.board().side_of(unit);
        for event in fight.events() {
            match *event {
                Event::Played { unit, entry, .. } => {
                    self.sources[side(unit).index()][entry.index()].plays += 1
                }
                Event::Damaged { unit, source, lost, absorbed, .. } => {
                    let Some(at) = self.place(source) else { continue };
                    let uses = &mut self.sources[side(unit).other().index()][at];
                    grow(&mut uses.damage, lost);
                    grow(&mut uses.absorbed, absorbed);
                }
                Event::Changed { object, stat: Stat::Status(ref status), to, wasted, .. } => {
                    let stacks = &mut self.statuses[side(object).index()][status.index()];
                    stacks.now = (stacks.now.0.max(to), stacks.now.1 || wasted > 0);
                    grow(&mut stacks.wasted, wasted);
                }
                _ => {}
            }
        }
    }

    /// `fight` is the last of a sequence, whose earlier ones took `earlier` turns.
    pub fn end_fight(&mut self, number: u32, fight: &Fight<'_>, earlier: u32) {
        self.fights += 1;
        *self.turns.entry(earlier + fight.board().turn()).or_default() += 1;
        if let Some(ending) = fight.board().ending() {
            *self.endings.entry(ending).or_default() += 1;
        }
        if fight.outcome() == Some(Outcome::Won) {
            self.wins += 1;
            *self.hp_left.entry(hp_left(fight)).or_default() += 1;
        } else {
            self.unfinished += u64::from(fight.outcome() != Some(Outcome::Lost));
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
        other.endings.iter().for_each(|(&it, n)| *self.endings.entry(it).or_default() += n);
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
