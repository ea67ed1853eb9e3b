//! What is known at one point of a play, and how two alternatives are joined.

use cardc_program::Slot;

use super::Gauge;
use super::amount::{Amount, finite};
use super::units::{Unit, Units};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct State {
    /// The most that each unit has of each gauge. What is not listed is 0.
    pub levels: Vec<(Unit, Gauge, f64)>,
    tallies: Vec<Tally>,
    pub memory: Memory,
}

/// What a program keeps for its later effects.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Memory {
    pub that_much: Amount,
    pub it: Units,
    slots: Vec<(Slot, Units, Amount)>,
}

/// One count of uses: of a limit in a program, for one holder, over one period.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Counter {
    /// The address of the limit.
    pub site: usize,
    pub holder: usize,
    pub period: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Tally {
    counter: Counter,
    certain: f64,
    /// With the uses that only some alternatives make. To use a limit early gives the most.
    used: f64,
}

impl State {
    pub fn level(&self, unit: Unit, gauge: &Gauge) -> f64 {
        self.levels.iter().find(|it| it.0 == unit && it.1 == *gauge).map_or(0.0, |it| it.2)
    }

    pub fn set_level(&mut self, unit: Unit, gauge: &Gauge, level: f64) {
        match self.levels.iter_mut().find(|it| it.0 == unit && it.1 == *gauge) {
            Some(known) => known.2 = finite(level),
            None => self.levels.push((unit, gauge.clone(), finite(level))),
        }
    }

    pub fn used(&self, counter: Counter) -> f64 {
        self.tallies.iter().find(|it| it.counter == counter).map_or(0.0, |it| it.used)
    }

    pub fn spend(&mut self, counter: Counter, uses: Amount) {
        match self.tallies.iter_mut().find(|it| it.counter == counter) {
            Some(tally) => {
                (tally.certain, tally.used) = (tally.certain + uses.least, tally.used + uses.most)
            }
            None => self.tallies.push(Tally { counter, certain: uses.least, used: uses.most }),
        }
    }

    /// After a removal or a new rule, a use that was saved may give more than an early one did.
    pub fn restore_uncertain_uses(&mut self) {
        self.tallies.iter_mut().for_each(|tally| tally.used = tally.certain);
    }

    /// Makes this cover another alternative too.
    pub fn join(&mut self, other: Self) {
        for (unit, gauge, level) in other.levels {
            self.set_level(unit, &gauge, level.max(self.level(unit, &gauge)));
        }
        for tally in &mut self.tallies {
            let theirs = other.tallies.iter().find(|it| it.counter == tally.counter);
            tally.certain = tally.certain.min(theirs.map_or(0.0, |it| it.certain));
        }
        for Tally { counter, used, .. } in other.tallies {
            let more = (used - self.used(counter)).max(0.0);
            self.spend(counter, Amount { most: more, ..Amount::default() });
        }
        self.memory.that_much = self.memory.that_much.or(other.memory.that_much);
        self.memory.it = self.memory.it.or(other.memory.it);
        for (slot, units, amount) in other.memory.slots {
            let (bound, variable) = self.memory.slot(slot);
            self.memory.set_slot(slot, bound.or(units), variable.or(amount));
        }
    }
}

impl Memory {
    pub fn slot(&self, slot: Slot) -> (Units, Amount) {
        self.slots.iter().find(|it| it.0 == slot).map(|it| (it.1, it.2)).unwrap_or_default()
    }

    pub fn set_slot(&mut self, slot: Slot, units: Units, amount: Amount) {
        self.slots.retain(|it| it.0 != slot);
        self.slots.push((slot, units, amount));
    }
}
