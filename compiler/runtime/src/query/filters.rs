//! Tests objects against filters, and events against patterns.

use cardc_program::{Cause, EventKind, Filter, Pattern, Period, Polarity, Selector, Stats, Zone};

use super::Query;
use crate::context::{Context, Occurrence};
use crate::hooks::Kind;
use crate::ids::{EntryIndex, ObjectId};
use crate::layout::ZoneIndex;
use crate::run::Flow;

/// How many upgrades back an entry is still taken for its base. It also ends a circle of upgrades.
const UPGRADES: usize = 8;

impl<'g> Query<'_, '_, 'g> {
    #[inline]
    pub fn passes(
        &mut self,
        filter: &'g Filter,
        id: ObjectId,
        context: &mut Context,
    ) -> Flow<bool> {
        if matches!(filter, Filter::Is(Selector::You)) {
            return Ok(id == context.you);
        }
        self.run.descend()?;
        let passes = self.passes_any(filter, id, context)?;
        self.run.ascend();
        Ok(passes)
    }

    fn passes_any(
        &mut self,
        filter: &'g Filter,
        id: ObjectId,
        context: &mut Context,
    ) -> Flow<bool> {
        let (game, state) = (self.game, self.state);
        Ok(match filter {
            Filter::Is(selector) => self.select(selector, context)?.contains(&id),
            Filter::Entry(wanted) => {
                let base = |&entry: &EntryIndex| game.prepared(entry).base;
                let mut lineage =
                    std::iter::successors(Some(state.entry_of(id)), base).take(UPGRADES);
                lineage.any(|entry| entry.index() == wanted.index())
            }
            Filter::Tag(tag) => {
                game.entry(state.entry_of(id)).tags.iter().any(|it| it.index() == tag.index())
            }
            Filter::Flag(flag) => self.has_flag(id, *flag, None)?,
            Filter::Upgraded => game.prepared(state.entry_of(id)).base.is_some(),
            Filter::In(zone) => state.is_in(id, ZoneIndex::of(zone)),
            Filter::Team(team) => state
                .object(id)
                .is_some_and(|object| self.sides(*team, context).any(|side| side == object.side)),
            Filter::IntendsDamage => {
                state.is_alive(id)
                    && state.intent(id).is_some_and(|entry| game.prepared(entry).deals_damage)
            }
            Filter::Test(test) => {
                let outer = context.candidate.replace(id);
                let holds = self.holds(test, context)?;
                context.candidate = outer;
                holds
            }
            Filter::Not(inner) => !self.passes(inner, id, context)?,
            Filter::All(each) => !self.any_comes_to(false, each, id, context)?,
            Filter::Any(each) => self.any_comes_to(true, each, id, context)?,
        })
    }

    fn any_comes_to(
        &mut self,
        result: bool,
        filters: &'g [Filter],
        id: ObjectId,
        context: &mut Context,
    ) -> Flow<bool> {
        for filter in filters {
            if self.passes(filter, id, context)? == result {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn matches(
        &mut self,
        pattern: &'g Pattern,
        event: &Occurrence,
        context: &mut Context,
    ) -> Flow<bool> {
        Ok(self.may_match(pattern, event, context.you)
            && self.parties_match(pattern, event, context)?)
    }

    /// The part of matching that needs no context, and that turns most rules down.
    #[inline]
    pub(super) fn may_match(&self, pattern: &Pattern, event: &Occurrence, you: ObjectId) -> bool {
        let is_you = |filter: &Option<Filter>| matches!(filter, Some(Filter::Is(Selector::You)));
        let cause_fits = |cause: &Cause| match cause {
            Cause::Attack => event.is_attack,
            Cause::Status(status) => event.status.map(usize::from) == Some(status.index()),
        };
        (!is_you(&pattern.subject) || event.subject == you)
            && (!is_you(&pattern.actor) || event.actor == Some(you))
            && Kind::of(&pattern.kind) == event.kind
            && pattern.cause.as_ref().is_none_or(cause_fits)
            && self.details_match(&pattern.kind, event)
    }

    #[inline]
    fn details_match(&self, kind: &EventKind, event: &Occurrence) -> bool {
        let fits = |wanted: &Option<Zone>, zone| {
            wanted.as_ref().is_none_or(|wanted| Some(ZoneIndex::of(wanted)) == zone)
        };
        let column = event.detail as usize;
        match kind {
            EventKind::Move { from, to } => fits(from, event.from) && fits(to, event.to),
            EventKind::Create { to } => fits(to, event.to),
            EventKind::Gain(stats) | EventKind::Lose(stats) | EventKind::Deplete(stats) => {
                match stats {
                    Stats::One(stat) => self.game.columns.of(stat) == column,
                    Stats::Statuses(which) => {
                        self.game.columns.status_at(column).is_some_and(|it| self.is_of(*which, it))
                    }
                }
            }
            EventKind::Signal(name) => name.index() == event.detail as usize,
            _ => true,
        }
    }

    /// Whether some stacks are a debuff or a buff. Below 0, a status is the opposite of itself.
    pub fn has_such(&self, which: Polarity, status: usize, stacks: i32) -> bool {
        stacks != 0 && (which == Polarity::Both || self.is_of(which, status) == (stacks > 0))
    }

    fn is_of(&self, which: Polarity, status: usize) -> bool {
        let is_debuff = self.game.content.statuses[status].is_debuff;
        match which {
            Polarity::Debuffs => is_debuff,
            Polarity::Buffs => !is_debuff,
            Polarity::Both => true,
        }
    }

    #[inline]
    pub(super) fn parties_match(
        &mut self,
        pattern: &'g Pattern,
        event: &Occurrence,
        context: &mut Context,
    ) -> Flow<bool> {
        Ok(self.party_passes(&pattern.subject, Some(event.subject), context)?
            && self.party_passes(&pattern.actor, event.actor, context)?
            && self.party_passes(&pattern.source, event.source, context)?)
    }

    #[inline]
    fn party_passes(
        &mut self,
        filter: &'g Option<Filter>,
        party: Option<ObjectId>,
        context: &mut Context,
    ) -> Flow<bool> {
        match (filter, party) {
            (None, _) => Ok(true),
            (Some(_), None) => Ok(false),
            (Some(filter), Some(party)) => self.passes(filter, party, context),
        }
    }

    /// Visits the past events that match, newest first.
    pub(super) fn recall(
        &mut self,
        pattern: &'g Pattern,
        period: Period,
        context: &mut Context,
        mut visit: impl FnMut(&Occurrence),
    ) -> Flow {
        let (history, now) = (&self.state.history, self.state.progress.tick);
        let (since, ticks) = match period {
            Period::Effect => (context.since as usize, 0..u32::MAX),
            Period::Turn => (0, now..u32::MAX),
            Period::LastTurn => (0, now.saturating_sub(2)..now),
            Period::Round => (0, self.state.progress.round_start()..u32::MAX),
            Period::Fight => (0, 0..u32::MAX),
        };
        for (tick, event) in history.iter().skip(since).rev().take_while(|it| it.0 >= ticks.start) {
            self.run.read(1)?;
            if *tick < ticks.end && self.matches(pattern, event, context)? {
                visit(event);
            }
        }
        Ok(())
    }
}
