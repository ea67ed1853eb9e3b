//! Tells rules of events: triggers after them, and modifiers before.

use cardc_program::{Flag, Limit, Modifier, Period, RuleKind, Stage, Stat};

use super::Engine;
use crate::context::Occurrence;
use crate::event::Event;
use crate::hooks::{Hook, Kind};
use crate::ids::ObjectId;
use crate::limits;
use crate::number::add;
use crate::query::{Adjustments, Audience, Found, Met, Search, adjust, counter};
use crate::run::Flow;

impl<'g> Engine<'_, '_, 'g> {
    /// Remembers an event that has happened, and fires its triggers.
    #[inline]
    pub(super) fn fire(&mut self, event: Occurrence) -> Flow {
        self.remember(&event)?;
        self.tell(event, Audience::Everyone, self.state.progress.serial)
    }

    #[inline]
    pub(super) fn remember(&mut self, event: &Occurrence) -> Flow {
        if self.game.needs.any_history.has(Hook::trigger(event.kind)) {
            self.state.history.push((self.state.progress.tick, *event));
            self.run.check(self.state.history.len(), limits::HISTORY, "events to remember")?;
        }
        Ok(())
    }

    /// Fires the triggers of an audience that are no newer than `serial`.
    #[inline]
    pub(super) fn tell(&mut self, event: Occurrence, audience: Audience, serial: u32) -> Flow {
        if self.state.progress.hooks.has(Hook::trigger(event.kind)) {
            self.fire_each(event, audience, serial)?;
        }
        Ok(())
    }

    fn fire_each(&mut self, event: Occurrence, audience: Audience, serial: u32) -> Flow {
        let mut search = Search::for_event(self.state, Hook::trigger(event.kind), event);
        (search.audience, search.serial) = (audience, serial);
        while let Some(found) = &mut self.query().next_rule(&mut search)? {
            self.fire_one(found, event.amount)?;
        }
        if self.state.progress.has_waiting_rules && !matches!(audience, Audience::Only(_)) {
            self.end_rules_waiting_for(&event, serial)?;
        }
        Ok(())
    }

    fn fire_one(&mut self, found: &mut Found<'g>, amount: i32) -> Flow {
        let RuleKind::Trigger { effects, .. } = &found.rule.kind else { return Ok(()) };
        let mut times = self.pass_limits(found, amount)?;
        let grant = found.active.map(|at| self.state.rules[at as usize].grant.as_ref());
        let (is_own, delayed) =
            (matches!(grant, Some(None)), grant.flatten().and_then(|it| it.delayed));
        if times > 0 && is_own {
            times = times.saturating_mul(self.query().stat(found.context.holder, &Stat::Firings)?);
        }
        let (effects, frame) = (delayed.unwrap_or(effects), found.frame());
        let (unit, source) = (found.context.you, found.context.source);
        for _ in 1..times {
            self.report(|_| Event::Fired { unit, source });
            self.perform(effects, frame, &mut found.context.clone())?;
        }
        if times > 0 {
            self.report(|_| Event::Fired { unit, source });
            self.perform(effects, frame, &mut found.context)?;
        }
        Ok(())
    }

    /// Counts one event against a rule's limits. Returns how many times the rule applies to it.
    #[inline]
    fn pass_limits(&mut self, found: &mut Found<'g>, amount: i32) -> Flow<i32> {
        let mut times = 1;
        for limit in &found.rule.limits {
            if times > 0 {
                times = self.pass_limit(limit, times, amount, found)?;
            }
        }
        Ok(times)
    }

    fn pass_limit(
        &mut self,
        limit: &'g Limit,
        times: i32,
        amount: i32,
        found: &mut Found<'g>,
    ) -> Flow<i32> {
        let (size, period) = match limit {
            Limit::AtMost { times: size, per } | Limit::Every { nth: size, per } => (size, *per),
            Limit::EveryPoints(size) => (size, Period::Fight),
        };
        let size = self.query().amount(size, &mut found.context)?;
        let counter = counter(limit, period, &found.context);
        let count = self.state.tallies.get(counter);
        let every = |more| (add(count, more) / size.max(1), add(count, more) % size.max(1));
        let (passed, count) = match limit {
            Limit::AtMost { .. } => {
                let passed = times.min(size - count).max(0);
                let granted = found
                    .active
                    .map(|at| &mut self.state.rules[at as usize])
                    .filter(|it| it.grant.is_some());
                if let Some(rule) =
                    granted.filter(|_| period == Period::Fight && count + passed >= size)
                {
                    rule.ends = 0;
                }
                (passed, count + passed)
            }
            Limit::Every { .. } => every(times),
            Limit::EveryPoints(_) => every(amount.max(0)),
        };
        self.state.tallies.set(counter, count);
        Ok(passed)
    }

    /// Spends a use of each modifier that a read met.
    #[inline]
    pub(super) fn spend(&mut self, met: Met<'g>) -> Flow {
        if met.is_empty() {
            return Ok(());
        }
        met.into_iter().try_for_each(|mut found| self.pass_limits(&mut found, 0).map(drop))
    }

    /// Ends the granted rules that were to last until this event.
    #[inline]
    fn end_rules_waiting_for(&mut self, event: &Occurrence, serial: u32) -> Flow {
        for at in 0..self.state.rules.len() {
            let rule = &self.state.rules[at];
            let until = rule.grant.as_ref().and_then(|grant| grant.until);
            let Some(until) = until.filter(|_| rule.serial <= serial) else { continue };
            let mut query = self.query();
            let mut context = query.context_of(&query.state.rules[at]);
            if query.matches(until, event, &mut context)? {
                self.state.rules[at].ends = 0;
            }
        }
        Ok(())
    }

    /// Whether a rule stops an event that is about to happen. If so, its effects have been done.
    #[inline]
    pub(super) fn is_replaced(&mut self, event: Occurrence) -> Flow<bool> {
        if !self.state.progress.hooks.has(Hook::replace(event.kind)) {
            return Ok(false);
        }
        self.replace(event)
    }

    fn replace(&mut self, event: Occurrence) -> Flow<bool> {
        let mut search = Search::for_event(self.state, Hook::replace(event.kind), event);
        let Some(mut found) = self.query().next_rule(&mut search)? else { return Ok(false) };
        self.pass_limits(&mut found, event.amount)?;
        self.report(|_| Event::Replaced { subject: event.subject, source: found.context.source });
        if let RuleKind::Modifier(Modifier::Replace { with, .. }) = &found.rule.kind {
            self.perform(with, found.frame(), &mut found.context)?;
        }
        Ok(true)
    }

    /// The unit that damage lands on.
    #[inline]
    pub(super) fn redirected(&mut self, event: Occurrence) -> Flow<ObjectId> {
        if !self.state.progress.hooks.has(Hook::REDIRECT) {
            return Ok(event.subject);
        }
        let mut search = Search::for_event(self.state, Hook::REDIRECT, event);
        while let Some(mut found) = self.query().next_rule(&mut search)? {
            let RuleKind::Modifier(Modifier::Redirect { to, .. }) = &found.rule.kind else {
                continue;
            };
            let mut units = self.query().select(to, &mut found.context)?.into_iter();
            if let Some(unit) = units.find(|&it| it != event.subject && self.state.is_alive(it)) {
                self.pass_limits(&mut found, event.amount)?;
                self.report(|_| Event::Redirected { from: event.subject, to: unit });
                return Ok(unit);
            }
        }
        Ok(event.subject)
    }

    /// Whether any modifier might change an event's amount at a stage.
    #[inline]
    pub(super) fn may_adjust(&self, kind: Kind, stage: Stage) -> bool {
        self.state.progress.hooks.has(Hook::amount(kind, stage))
    }

    /// Adds what one stage's modifiers do to the amount of an event that is about to happen.
    pub(super) fn adjustments(
        &mut self,
        event: Occurrence,
        stage: Stage,
        adjustments: &mut Adjustments,
    ) -> Flow {
        let search = Search::for_event(self.state, Hook::amount(event.kind, stage), event);
        let mut met = Met::new();
        self.query().adjustments(search, adjustments, &mut met)?;
        self.spend(met)
    }

    /// The amount of a gain, a loss or healing, after both stages.
    #[inline]
    pub(super) fn adjusted(&mut self, mut event: Occurrence) -> Flow<i32> {
        for stage in [Stage::Dealt, Stage::Taken] {
            if self.may_adjust(event.kind, stage) {
                let mut adjustments = Adjustments::new();
                self.adjustments(event, stage, &mut adjustments)?;
                event.amount = adjust(event.amount, &adjustments, f64::max).max(0);
            }
        }
        Ok(event.amount)
    }

    /// Reads a stored number as something that uses it, so that modifiers with limited uses are spent.
    #[inline]
    pub(super) fn use_stat(&mut self, id: ObjectId, stat: &Stat) -> Flow<i32> {
        if !self.state.progress.hooks.has(Hook::stat(stat)) {
            return Ok(self.state.number(id, self.game.columns.of(stat)));
        }
        let mut met = Met::new();
        let number = self.query().stat_meeting(id, stat, &mut met)?;
        self.spend(met)?;
        Ok(number)
    }

    /// The same for a flag.
    #[inline]
    pub(super) fn use_flag(&mut self, id: ObjectId, flag: Flag) -> Flow<bool> {
        if !self.state.progress.hooks.has(Hook::flag(flag)) {
            return self.query().has_flag(id, flag, None);
        }
        let mut met = Met::new();
        let is_on = self.query().flag_meeting(id, flag, None, &mut met)?;
        self.spend(met)?;
        Ok(is_on)
    }
}
