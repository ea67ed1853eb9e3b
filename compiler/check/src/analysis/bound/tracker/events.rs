//! The rules that hear a play's events: modifiers before a gain, and triggers after anything.

use cardc_model::{Entry, Value as Field};
use cardc_program::{
    Adjustment, Cause, EventKind, Filter, Limit, Modifier, Pattern, Period, Rule, RuleKind,
    Selector, Stage, StatusId, Team,
};

use super::{Context, Event, STEPS, Tracker, stacks};
use crate::analysis::bound::Gauge;
use crate::analysis::bound::amount::Amount;
use crate::analysis::bound::state::Memory;
use crate::analysis::bound::units::{Unit, Units, Verdict};
use crate::analysis::standing::events_of;

/// How many starting points are tried for a count such as "every third time".
const STARTS: f64 = 4.0;

/// A rule that may hear an event.
struct Listener<'p> {
    rule: &'p Rule,
    context: Context<'p>,
    memory: Memory,
    /// Its place among the rules in force, unless it is a status's.
    active: Option<usize>,
    is_sure: bool,
}

impl Event {
    pub(super) fn new(
        kind: EventKind,
        subject: Option<Unit>,
        amount: f64,
        context: Context<'_>,
    ) -> Self {
        Self { kind, subject, actor: context.you, amount, is_attack: false, is_sure: false }
    }
}

impl<'p> Tracker<'p> {
    /// The most that a gain of a status comes to, after scaling and modifiers.
    pub(super) fn gain(
        &mut self,
        unit: Unit,
        status: &StatusId,
        stated: f64,
        context: Context<'p>,
    ) -> f64 {
        let is_scaled = !context.you.is_foe() && context.status.is_none();
        let mut amount = stated + if is_scaled { self.extra_stacks(status) } else { 0.0 };
        if amount <= 0.0 {
            return 0.0;
        }
        let event = Event::new(EventKind::Gain(stacks(status)), Some(unit), amount, context);
        let mut modifiers = Vec::new();
        for listener in self.listeners(&event, self.rules.len(), context) {
            if let RuleKind::Modifier(Modifier::Amount { stage, by, .. }) = &listener.rule.kind
                && self.pass_limits(&listener, amount) > 0.0
            {
                modifiers.push((*stage == Stage::Taken, rank(by), by, listener));
            }
        }
        modifiers.sort_by_key(|&(is_taken, rank, ..)| (is_taken, rank));
        let is_whole = amount.fract() == 0.0;
        for (_, _, by, Listener { context, memory, active, .. }) in modifiers {
            let outer = std::mem::replace(&mut self.state.memory, memory);
            self.state.memory.that_much = Amount::scaled(amount);
            let adjusted = self.adjusted(amount, by, context);
            self.state.memory = outer;
            if adjusted > amount {
                amount = adjusted;
                let known = &mut self.bound.peak(unit, &Gauge::Status(status.clone())).modifiers;
                if active.is_some() && !known.contains(&context.sentence) {
                    known.push(context.sentence);
                }
            }
        }
        if is_whole { (amount + 1e-9).floor() } else { amount }
    }

    fn adjusted(&mut self, number: f64, by: &'p Adjustment, context: Context<'p>) -> f64 {
        match by {
            Adjustment::Set(to) | Adjustment::AtLeast(to) => self.amount(to, context).most,
            Adjustment::Add { amount, .. } => number + self.amount(amount, context).most,
            Adjustment::Percent { amount, .. } => {
                number * (1.0 + self.amount(amount, context).most / 100.0)
            }
            Adjustment::AtMost(_) => number,
        }
    }

    fn extra_stacks(&self, status: &StatusId) -> f64 {
        let is_listed =
            |list: &Field| list.items().iter().any(|it| it.value.text() == Some(status.as_str()));
        let scaling = self.setting.scaling.filter(|it| it.get("statuses").is_none_or(is_listed));
        scaling.and_then(|scaling| scaling.number("stacks")).unwrap_or_default()
    }

    /// Only the `older` rules hear of the play itself.
    pub(super) fn announce_play(&mut self, older: usize, context: Context<'p>) {
        let is_card = self.setting.entry.kind == "card";
        let event = match is_card {
            true => Event::new(EventKind::Play, None, 0.0, context),
            false => Event::new(EventKind::Use, Some(Unit::Owner), 0.0, context),
        };
        self.fire_among(&event, older, context);
    }

    pub(super) fn fire(&mut self, event: &Event, context: Context<'p>) {
        self.fire_among(event, self.rules.len(), context);
    }

    fn fire_among(&mut self, event: &Event, rules: usize, cause: Context<'p>) {
        self.bound.note_event(&event.kind);
        for listener in self.listeners(event, rules, cause) {
            let (RuleKind::Trigger { effects, .. }
            | RuleKind::Modifier(Modifier::Replace { with: effects, .. })) = &listener.rule.kind
            else {
                continue;
            };
            if self.steps > STEPS {
                return;
            }
            self.perhaps(listener.is_sure, |this| {
                let times = this.pass_limits(&listener, event.amount);
                let Listener { rule, context, active, .. } = listener;
                let mut memory = listener.memory.clone();
                (memory.it, memory.that_much) = (context.subject, Amount::scaled(event.amount));
                active.iter().for_each(|&at| this.rules[at].fired += times);
                // A limit may be part used before the play, so that no one firing is certain.
                this.repeat(times, context.sentence, |this| {
                    this.perhaps(rule.limits.is_empty(), |this| {
                        this.do_later_effects(Some(rule), effects, &memory, context)
                    })
                });
            });
        }
    }

    /// The rules of statuses, and then the first so many of the others.
    fn listeners(&mut self, event: &Event, rules: usize, cause: Context<'p>) -> Vec<Listener<'p>> {
        let mut listeners = Vec::new();
        let own_status = Some(self.setting.entry).filter(|it| it.kind == "status");
        for status in self.setting.statuses.with_rules() {
            let has_it = |(_, gauge, level): &&(Unit, Gauge, f64)| {
                *level > 0.0 && gauge.status().is_some_and(|id| id.as_str() == status.id)
            };
            let holders = self.state.levels.iter().filter(has_it).map(|it| it.0);
            // A status's own play has its rules in force already.
            let is_own = own_status.is_some_and(|own| own.id == status.id);
            let holders: Vec<_> = holders.filter(|&it| !(is_own && it == Unit::Owner)).collect();
            for (unit, standing) in
                holders.iter().flat_map(|&it| status.rules.iter().map(move |rule| (it, rule)))
            {
                let context = Context {
                    status: Some(&status.id),
                    holder: usize::MAX - unit.place(),
                    ..Context::new(unit, cause.sentence)
                };
                let is_just_gained = event.subject == Some(unit)
                    && event.kind == EventKind::Gain(stacks(&status.id.as_str().into()));
                let heard = self.hears(&standing.rule, context, event, cause);
                listeners.extend(
                    heard.map(|it| Listener { is_sure: it.is_sure && is_just_gained, ..it }),
                );
            }
        }
        self.steps += rules / 16;
        for at in 0..rules {
            let active = &self.rules[at];
            if (self.turn as f64) < active.ends
                && let Some(heard) = self.hears(active.rule, active.context, event, cause)
            {
                listeners.push(Listener {
                    memory: self.rules[at].memory.clone(),
                    active: Some(at),
                    ..heard
                });
            }
        }
        listeners
    }

    fn hears(
        &mut self,
        rule: &'p Rule,
        mut context: Context<'p>,
        event: &Event,
        cause: Context<'p>,
    ) -> Option<Listener<'p>> {
        let verdict =
            events_of(rule).iter().map(|it| self.matches(it, event, context, cause)).max()?;
        if verdict == Verdict::No
            || self.under_way.contains(&(std::ptr::from_ref(rule).addr(), context.holder))
        {
            return None;
        }
        let mut parties = event.subject.into_iter().chain([event.actor]);
        let foe = parties.find(|unit| unit.is_in(Team::Other, context.you));
        context.target = foe.map_or(context.target, Units::one);
        context.subject = event.subject.map(Units::one).unwrap_or_default();
        context.actor = Units::one(event.actor);
        let is_sure = verdict == Verdict::Yes && event.is_sure && rule.only_if.is_none();
        Some(Listener { rule, context, memory: Memory::default(), active: None, is_sure })
    }

    fn matches(
        &mut self,
        pattern: &'p Pattern,
        event: &Event,
        context: Context<'p>,
        cause: Context<'p>,
    ) -> Verdict {
        let has_cause = pattern.cause.as_ref().is_none_or(|wanted| match wanted {
            Cause::Attack => event.is_attack,
            Cause::Status(status) => cause.status == Some(status.as_str()),
        });
        if !has_cause || !self.setting.statuses.is_event(&event.kind, &pattern.kind) {
            return Verdict::No;
        }
        let subject = pattern.subject.as_ref().map(|filter| match event.subject {
            Some(unit) => self.passes(filter, unit, context),
            None if event.kind == EventKind::Play => card_passes(filter, self.setting.entry),
            None => Verdict::Maybe,
        });
        let actor = pattern.actor.as_ref().map(|filter| self.passes(filter, event.actor, context));
        let source = pattern.source.as_ref().map(|_| Verdict::Maybe);
        [subject, actor, source].into_iter().flatten().min().unwrap_or(Verdict::Yes)
    }

    /// Counts one event against a rule's limits, and returns how many times the rule applies to it.
    fn pass_limits(&mut self, listener: &Listener<'p>, amount: f64) -> f64 {
        let (context, mut times) = (listener.context, 1.0_f64);
        for limit in &listener.rule.limits {
            let (size, per) = match limit {
                Limit::AtMost { times: size, per } | Limit::Every { nth: size, per } => {
                    (size, *per)
                }
                Limit::EveryPoints(size) => (size, Period::Fight),
            };
            let (size, counter) = (self.amount(size, context), self.counter(limit, per, context));
            let nth = size.least.max(1.0);
            if matches!(limit, Limit::Every { .. }) && self.state.used(counter) == 0.0 {
                // Where the count stands decides which unit a firing is about, so several are tried.
                let short_by = self.decide(nth.min(STARTS) as usize);
                self.state.spend(counter, Amount::exactly(nth * STARTS - short_by as f64));
            }
            let used = self.state.used(counter);
            // A count that began before the play may be one short of its next firing.
            let firings = |more: f64| ((used + more) / nth).ceil() - (used / nth).ceil();
            let (counted, passed) = match limit {
                Limit::AtMost { .. } => [times.min(size.most - used).max(0.0); 2].into(),
                Limit::Every { .. } => (times, firings(times)),
                Limit::EveryPoints(_) => (amount * times, firings(amount * times)),
            };
            self.state.spend(counter, Amount::exactly(counted));
            times = passed;
        }
        times
    }
}

/// The order in which the sorts of adjustment apply.
fn rank(adjustment: &Adjustment) -> u8 {
    match adjustment {
        Adjustment::Set(_) => 0,
        Adjustment::Add { .. } => 1,
        Adjustment::Percent { .. } => 2,
        Adjustment::AtMost(_) | Adjustment::AtLeast(_) => 3,
    }
}

/// Whether the card that is played passes a filter.
fn card_passes(filter: &Filter, card: &Entry) -> Verdict {
    match filter {
        Filter::Tag(tag) => {
            let mut has_it = card.kind == tag.as_str();
            for field in card.fields.values() {
                field.value.visit(&mut |value| {
                    has_it |= value.text().is_some_and(|it| it.to_lowercase() == tag.as_str());
                });
            }
            Verdict::of(has_it)
        }
        Filter::Is(Selector::You | Selector::Target) => Verdict::No,
        Filter::Not(inner) => card_passes(inner, card).negated(),
        Filter::All(each) => {
            each.iter().map(|it| card_passes(it, card)).min().unwrap_or(Verdict::Yes)
        }
        Filter::Any(each) => {
            each.iter().map(|it| card_passes(it, card)).max().unwrap_or(Verdict::No)
        }
        Filter::Is(_)
        | Filter::Entry(_)
        | Filter::Flag(_)
        | Filter::Upgraded
        | Filter::In(_)
        | Filter::Team(_)
        | Filter::IntendsDamage
        | Filter::Test(_) => Verdict::Maybe,
    }
}
