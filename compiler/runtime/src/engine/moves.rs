//! How a unit with no cards picks its moves, makes them, and enters its phases.

use cardc_program::{Period, Stat};

use super::Engine;
use super::plays::Play;
use crate::content::{Behaviour, Move, Phase};
use crate::ids::{EntryIndex, ObjectId};
use crate::layout::column;
use crate::run::Flow;
use crate::state::{Counter, Mind, address};

/// The moves that a unit picks among, as bits, and the places in its pattern after it makes one.
struct Options {
    moves: u64,
    opening: u16,
    cycle: u16,
}

/// Holds the number of the unit's turns after which a move can be used again.
fn cooldown_counter(unit: ObjectId, option: &Move) -> Counter {
    Counter { holder: unit, serial: 0, site: address(&option.cooldown), period: Period::Fight }
}

impl<'g> Engine<'_, '_, 'g> {
    #[inline]
    fn behaviour(&self, unit: ObjectId) -> &'g Behaviour {
        &self.game.entry(self.state.entry_of(unit)).behaviour
    }

    #[inline]
    fn mind(&mut self, unit: ObjectId) -> &mut Mind {
        let minds = &mut self.state.minds;
        let at = minds.iter().position(|mind| mind.unit == unit).unwrap_or_else(|| {
            minds.push(Mind { unit, ..Mind::default() });
            minds.len() - 1
        });
        &mut minds[at]
    }

    pub(super) fn make_moves(&mut self, unit: ObjectId) -> Flow {
        for _ in 0..self.use_stat(unit, &Stat::Repeats)? {
            self.run.step()?;
            if !self.can_act(unit) || self.state.progress.is_turn_over {
                break;
            }
            let Some(entry) = self.commit_to_move(unit)? else { break };
            self.play(Play { unit, card: unit, entry, target: None, paid: 0 })?;
        }
        Ok(())
    }

    /// Settles on a move, and takes the unit's pattern one step on.
    fn commit_to_move(&mut self, unit: ObjectId) -> Flow<Option<EntryIndex>> {
        let behaviour = self.behaviour(unit);
        if behaviour.moves.is_empty() {
            return Ok(self.state.intent(unit));
        }
        let options = self.reconsider(unit)?;
        let mind = self.mind(unit);
        let Some(intent) = mind.intent.take() else { return Ok(None) };
        let chosen = &behaviour.moves[usize::from(intent)];
        (mind.options, mind.opening, mind.cycle) = (0, options.opening, options.cycle);
        mind.streak = match mind.streak {
            _ if chosen.max_in_a_row.is_none() => (0, 0),
            (last, times) if last == intent => (intent, times + 1),
            _ => (intent, 1),
        };
        if chosen.cooldown > 0 {
            let ready = mind.turns_taken.saturating_add(chosen.cooldown).saturating_add(1);
            self.state
                .tallies
                .set(cooldown_counter(unit, chosen), ready.min(i32::MAX as u32) as i32);
        }
        Ok(Some(EntryIndex::of(&chosen.entry)))
    }

    /// Counts a turn towards a unit's cooldowns, and picks its next move.
    pub(super) fn plan_next_turn(&mut self, unit: ObjectId) -> Flow {
        if self.behaviour(unit).moves.iter().any(|option| option.cooldown > 0) {
            self.mind(unit).turns_taken += 1;
        }
        self.make_up_mind(unit)
    }

    /// A unit picks its next move ahead of its turn, so that the other side can see which.
    pub(super) fn make_up_mind(&mut self, unit: ObjectId) -> Flow {
        if self.can_act(unit) && !self.state.is_hero(unit) && !self.behaviour(unit).moves.is_empty()
        {
            self.reconsider(unit)?;
        }
        Ok(())
    }

    /// Picks again if the moves to pick from are not those that it picked from.
    fn reconsider(&mut self, unit: ObjectId) -> Flow<Options> {
        let (moves, mind) = (&self.behaviour(unit).moves, *self.mind(unit));
        let options = self.options(unit, &mind)?;
        if options.moves != mind.options {
            let intent = if options.moves.is_power_of_two() {
                Some(options.moves.trailing_zeros() as usize)
            } else {
                let weight = |(at, it): (usize, &Move)| {
                    if options.moves & 1 << at != 0 { it.weight } else { 0.0 }
                };
                self.run.luck.weighted(moves.iter().enumerate().map(weight))
            };
            let mind = self.mind(unit);
            (mind.options, mind.intent) = (options.moves, intent.map(|at| at as u8));
        }
        Ok(options)
    }

    fn options(&mut self, unit: ObjectId, mind: &Mind) -> Flow<Options> {
        let Behaviour { moves, opening, cycle, .. } = self.behaviour(unit);
        for (at, &option) in opening.iter().enumerate().skip(mind.opening.into()) {
            if self.can_use(unit, option, mind)? {
                return Ok(Options {
                    moves: 1 << option,
                    opening: at as u16 + 1,
                    cycle: mind.cycle,
                });
            }
        }
        let mut next = None;
        for at in (0..cycle.len()).map(|step| (usize::from(mind.cycle) + step) % cycle.len()) {
            if self.can_use(unit, cycle[at], mind)? {
                next = Some(at);
                break;
            }
        }
        let (mut open, mut best) = (0_u64, i64::MIN);
        for (at, option) in moves.iter().enumerate() {
            let breaks_in = !cycle.contains(&at)
                && next.is_none_or(|next| option.priority > moves[cycle[next]].priority);
            if breaks_in
                && option.weight > 0.0
                && option.priority >= best
                && self.can_use(unit, at, mind)?
            {
                open = if option.priority > best { 1 << at } else { open | 1 << at };
                best = option.priority;
            }
        }
        let opening = opening.len() as u16;
        Ok(match next.filter(|_| open == 0) {
            Some(at) => {
                Options { moves: 1 << cycle[at], opening, cycle: ((at + 1) % cycle.len()) as u16 }
            }
            None => Options { moves: open, opening, cycle: mind.cycle },
        })
    }

    fn can_use(&mut self, unit: ObjectId, at: usize, mind: &Mind) -> Flow<bool> {
        let option = &self.behaviour(unit).moves[at];
        let phase = usize::try_from(self.state.number(unit, column::PHASE) - 1).ok();
        let (last, times) = mind.streak;
        let is_ready = (option.phases.is_empty()
            || phase.is_some_and(|it| option.phases.contains(&it)))
            && option.max_in_a_row.is_none_or(|most| usize::from(last) != at || times < most)
            && (option.cooldown == 0
                || mind.turns_taken
                    >= self.state.tallies.get(cooldown_counter(unit, option)) as u32);
        let entry = EntryIndex::of(&option.entry);
        Ok(is_ready && self.query().bar(unit, unit, entry)?.is_none())
    }

    /// Puts a unit in the phase that its HP says, as if it had got there earlier.
    pub(super) fn assume_phase(&mut self, unit: ObjectId) {
        for is_start in [true, false] {
            while self.take_due_phase(unit, is_start).is_some() {}
        }
    }

    /// Enters the phases that start with the fight, or else those that the unit's HP has fallen into.
    /// One hit may pass several lines: the lowest is entered last, and stays.
    #[inline]
    pub(super) fn enter_phases(&mut self, unit: ObjectId, is_start: bool) -> Flow {
        while let Some(phase) = self.take_due_phase(unit, is_start) {
            self.perform_entry(phase, unit, unit, true)?;
        }
        Ok(())
    }

    #[inline]
    fn take_due_phase(&mut self, unit: ObjectId, is_start: bool) -> Option<EntryIndex> {
        let phases = &self.behaviour(unit).phases;
        if phases.is_empty() || !self.state.is_alive(unit) {
            return None;
        }
        let entered = self.mind(unit).phases;
        let hp = f64::from(self.state.number(unit, column::HP));
        let max = f64::from(self.state.max_hp(unit));
        let due = phases.iter().enumerate().rev().filter(|(at, phase)| {
            entered & 1 << at == 0
                && phase.below.map_or(is_start, |it| !is_start && hp * 100.0 < max * it)
        });
        let line = |phase: &Phase| phase.below.unwrap_or(0.0);
        let (at, phase) = due.max_by(|a, b| line(a.1).total_cmp(&line(b.1)))?;
        self.mind(unit).phases |= 1 << at;
        self.state.set_number(unit, column::PHASE, at as i32 + 1);
        Some(EntryIndex::of(&phase.entry))
    }
}
