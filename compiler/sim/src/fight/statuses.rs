//! Stacks: how they are gained, capped and lost.

use super::effects::Context;
use super::rules::Event;
use super::{Fight, UnitId};
use crate::program::{Amount, Hook, Lasts, MOST, RuleId, Stacking, StatusId, add, whole};

impl Fight<'_> {
    /// Starting stacks are no gain: they fire nothing, and only the cap applies.
    pub(super) fn give_starting_stacks(&mut self, unit: UnitId) {
        for &(status, stacks) in &self.program.sheets[self.board.units[unit].sheet].stacks {
            self.raise(unit, status, add(self.board.stacks(unit, status), stacks));
        }
    }

    /// Returns the stacks gained.
    pub(super) fn apply(
        &mut self,
        unit: UnitId,
        status: StatusId,
        stated: i32,
        ceiling: Option<&Amount>,
        context: &mut Context,
    ) -> i32 {
        let (program, giver) = (self.program, context.owner);
        if stated == 0 || self.board.units[unit].hp == 0 {
            return 0;
        }
        let about = |other| Event { other: Some(other), subject: Some(status), ..Event::default() };
        let scaling = &program.sheets[self.board.units[giver].sheet].scaling;
        let is_scaled = program.sources[context.source].status.is_none()
            && scaling.statuses.as_ref().is_none_or(|scaled| scaled.contains(&status));
        let mut stacks = add(stated, if is_scaled { scaling.stacks } else { 0 });
        if unit != giver {
            stacks = self.modified(stacks, Hook::Applying, giver, about(unit));
        }
        stacks = self.modified(stacks, Hook::Gaining, unit, about(giver));
        if stacks != stated {
            say!(self, "{stated} {} comes to {stacks}", program.statuses[status].name);
        }
        let before = self.board.stacks(unit, status);
        let wanted = match program.statuses[status].stacking {
            Stacking::None => before.max(stacks),
            Stacking::Intensity | Stacking::Duration => add(before, stacks),
        };
        let gained = self.gain(unit, status, wanted, ceiling, context);
        if unit != giver && gained > 0 {
            self.fire(Hook::Apply, giver, Event { amount: gained, ..about(unit) });
        }
        gained
    }

    pub(super) fn multiply(
        &mut self,
        unit: UnitId,
        status: StatusId,
        factor: f64,
        ceiling: Option<&Amount>,
        context: &mut Context,
    ) -> i32 {
        let before = self.board.stacks(unit, status);
        match whole(f64::from(before) * factor) {
            wanted if wanted > before => self.gain(unit, status, wanted, ceiling, context),
            wanted => self.remove(unit, status, before - wanted.max(0)),
        }
    }

    /// Takes a status up towards `wanted`, and fires what a gain sets off.
    fn gain(
        &mut self,
        unit: UnitId,
        status: StatusId,
        wanted: i32,
        ceiling: Option<&Amount>,
        context: &mut Context,
    ) -> i32 {
        let about = &self.program.statuses[status];
        if self.has(Hook::Immune, unit, Some(status)) {
            say!(self, "{} is immune to {}", self.name(unit), about.name);
            return 0;
        }
        let ceiling = ceiling.map_or(MOST, |ceiling| whole(self.amount(ceiling, context)));
        let gained = self.raise(unit, status, wanted.min(ceiling));
        if gained > 0 {
            let event = Event {
                other: Some(context.owner),
                subject: Some(status),
                amount: gained,
                serial: None,
            };
            self.fire(Hook::Gain, unit, event);
            if about.is_debuff {
                self.fire(Hook::Debuff, unit, event);
            }
        }
        gained
    }

    /// Takes a status up to `wanted`, or to its cap. Returns the stacks gained.
    fn raise(&mut self, unit: UnitId, status: StatusId, wanted: i32) -> i32 {
        let (about, before) = (&self.program.statuses[status], self.board.stacks(unit, status));
        let event = Event { subject: Some(status), ..Event::default() };
        let cap = about.cap.map_or(MOST, |cap| self.modified(cap, Hook::Cap, unit, event));
        let after = wanted.min(cap).max(before);
        let wasted = (wanted - after).max(0);
        self.board.set_stacks(unit, status, after);
        self.board.units[unit].hooks = self.board.units[unit].hooks.and(about.hooks);
        if let Some(tally) = &mut self.tally {
            tally.stacks(self.board.units[unit].side, status, after, wasted);
        }
        let capped = || {
            if wasted > 0 { format!(" (the cap of {cap} wastes {wasted})") } else { String::new() }
        };
        say!(
            self,
            "{} gains {} {}: now {after}{}",
            self.name(unit),
            after - before,
            about.name,
            capped()
        );
        after - before
    }

    /// Returns the stacks removed.
    pub(super) fn remove(&mut self, unit: UnitId, status: StatusId, most: i32) -> i32 {
        let before = self.board.stacks(unit, status);
        let removed = most.clamp(0, before);
        if removed > 0 {
            self.board.set_stacks(unit, status, before - removed);
            say!(
                self,
                "{} loses {removed} {}: now {}",
                self.name(unit),
                self.program.statuses[status].name,
                before - removed
            );
            if removed == before {
                self.fire(
                    Hook::Depleted,
                    unit,
                    Event { subject: Some(status), amount: removed, ..Event::default() },
                );
            }
        }
        removed
    }

    /// Removes `first`, if the unit has it, and then the debuffs with the most stacks. Returns how
    /// many.
    pub(super) fn cleanse(&mut self, unit: UnitId, most: i32, first: Option<StatusId>) -> i32 {
        let statuses = &self.program.statuses;
        let mut removed = 0;
        while removed < most.min(statuses.len() as i32) {
            let had = (0..statuses.len())
                .filter(|&it| statuses[it].is_debuff && self.board.stacks(unit, it) > 0);
            let Some(worst) =
                had.max_by_key(|&it| (Some(it) == first, self.board.stacks(unit, it)))
            else {
                break;
            };
            self.remove(unit, worst, MOST);
            removed += 1;
        }
        removed
    }

    /// Has stacks taken back after this turn, unless they are of a sort that runs out anyway.
    pub(super) fn lend(
        &mut self,
        take_back: RuleId,
        unit: UnitId,
        status: StatusId,
        stacks: i32,
        context: &Context,
    ) {
        let about = &self.program.statuses[status];
        if stacks > 0 && about.stacking != Stacking::Duration && !about.absorbs {
            let lasts = Lasts::Later(Amount::Plain(1.0));
            self.give(
                take_back,
                unit,
                &lasts,
                None,
                &mut Context { that_much: stacks, ..*context },
            );
        }
    }
}
