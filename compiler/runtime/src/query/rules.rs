//! Finds the rules that apply at a moment: those of statuses, and then the rest, oldest first.

use cardc_program::{Filter, Flag, Limit, Modifier, Pattern, Rule, RuleKind, Scope, Selector};

use super::{Query, counter};
use crate::context::{Context, Objects, Occurrence};
use crate::hooks::{Hook, Kind};
use crate::ids::{ObjectId, Source};
use crate::layout::{ZoneIndex, column};
use crate::run::{Flow, Frame};
use crate::state::{ActiveRule, State, address};

/// A place in a search for rules. It borrows nothing, so effects can run on the way.
pub struct Search {
    hook: Hook,
    about: About,
    pub audience: Audience,
    /// Rules given after this serial came too late.
    pub serial: u32,
    /// The units that had a status with such a rule as it began. Effects on the way may move them about.
    units: Objects,
    status_rule: usize,
    unit: usize,
    active: usize,
}

enum About {
    Event(Occurrence),
    /// A number, by its column, or a flag. `foe` is the `target` of the rules' own conditions.
    Object {
        id: ObjectId,
        column: usize,
        foe: Option<ObjectId>,
    },
}

/// Whose rules are meant, by the object that has them or by their `you`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Only(ObjectId),
    AllBut(ObjectId),
}

/// A rule that applies.
pub struct Found<'g> {
    pub rule: &'g Rule,
    pub context: Context,
    /// Its place among the state's rules, unless it is a status's.
    pub active: Option<u32>,
}

impl Search {
    /// Call it only if the state has the hook.
    #[inline]
    pub fn for_event(state: &State<'_>, hook: Hook, event: Occurrence) -> Self {
        let mut search = Self::new(state, hook, About::Event(event));
        if event.kind == Kind::Death && state.has_fallen(event.subject) {
            search.units.insert(0, event.subject);
        }
        search
    }

    #[inline]
    pub(super) fn for_object(
        state: &State<'_>,
        hook: Hook,
        id: ObjectId,
        column: usize,
        foe: Option<ObjectId>,
    ) -> Self {
        Self::new(state, hook, About::Object { id, column, foe })
    }

    #[inline]
    fn new(state: &State<'_>, hook: Hook, about: About) -> Self {
        let mut units = Objects::new();
        let of_statuses = &state.game.status_rules[hook.index()];
        if !of_statuses.is_empty() {
            for &unit in state.board() {
                let stacks = &state.row(unit)[column::STATUSES..];
                if of_statuses.iter().any(|&(status, _)| stacks[usize::from(status)] != 0)
                    || state.progress.hooks.has(Hook::STACKS)
                {
                    units.push(unit);
                }
            }
        }
        let (audience, serial) = (Audience::Everyone, state.progress.serial);
        Self { hook, about, audience, serial, units, status_rule: 0, unit: 0, active: 0 }
    }

    #[inline]
    fn event(&self) -> Option<&Occurrence> {
        if let About::Event(event) = &self.about { Some(event) } else { None }
    }

    /// Whether it is about an object's own death, which its rules still hear of.
    #[inline]
    fn is_death_of(&self, id: ObjectId) -> bool {
        self.event().is_some_and(|event| event.kind == Kind::Death && event.subject == id)
    }
}

impl Audience {
    #[inline]
    fn includes(self, holder: ObjectId, you: ObjectId) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(unit) => unit == you || unit == holder,
            Self::AllBut(unit) => unit != you && unit != holder,
        }
    }
}

impl Found<'_> {
    #[inline]
    pub fn frame(&self) -> Frame {
        Frame { holder: self.context.holder, rule: address(self.rule), source: self.context.source }
    }
}

/// The events that a rule is about.
#[inline]
fn patterns(rule: &Rule) -> &[Pattern] {
    match &rule.kind {
        RuleKind::Trigger { on, .. } => on,
        RuleKind::Modifier(modifier) => match modifier {
            Modifier::Amount { of: event, .. }
            | Modifier::Replace { event, .. }
            | Modifier::Redirect { event, .. } => std::slice::from_ref(event),
            Modifier::Stat { .. } | Modifier::Flag { .. } | Modifier::Absorb { .. } => &[],
        },
    }
}

/// The objects whose number or flag a rule changes.
#[inline]
fn affected(rule: &Rule) -> Option<&Filter> {
    match &rule.kind {
        RuleKind::Modifier(Modifier::Stat { of, .. } | Modifier::Flag { of, .. }) => Some(of),
        _ => None,
    }
}

impl<'g> Query<'_, '_, 'g> {
    #[inline]
    pub fn next_rule(&mut self, search: &mut Search) -> Flow<Option<Found<'g>>> {
        let (game, state) = (self.game, self.state);
        let of_statuses = &game.status_rules[search.hook.index()];
        let of_statuses = if search.units.is_empty() { &[] } else { &of_statuses[..] };
        while let Some(&(status, at)) = of_statuses.get(search.status_rule) {
            while let Some(&unit) = search.units.get(search.unit) {
                search.unit += 1;
                if !self.has_status(unit, status.into(), search)? {
                    continue;
                }
                let rule = &game.statuses[usize::from(status)].rules[at];
                if self.may_apply(rule, unit, unit, search) {
                    let context = Context::new(unit, unit, Source::Status(status));
                    let mut found = Found { rule, context, active: None };
                    if self.applies(&mut found, search)? {
                        return Ok(Some(found));
                    }
                }
            }
            (search.status_rule, search.unit) = (search.status_rule + 1, 0);
        }
        while let Some(active) = state.rules.get(search.active) {
            search.active += 1;
            if !active.hooks.has(search.hook) {
                continue;
            }
            let you = state.objects[active.holder.index()].owner;
            if self.may_apply(active.rule, active.holder, you, search)
                && self.is_in_force(active, search)?
            {
                let (rule, at) = (active.rule, search.active as u32 - 1);
                let mut found = Found { rule, context: self.context_of(active), active: Some(at) };
                if self.applies(&mut found, search)? {
                    return Ok(Some(found));
                }
            }
        }
        self.run.read(state.rules.len() + of_statuses.len() * search.units.len())?;
        Ok(None)
    }

    #[inline]
    fn has_status(&mut self, unit: ObjectId, status: usize, search: &Search) -> Flow<bool> {
        let (state, column) = (self.state, column::STATUSES + status);
        // Working out stacks asks these two hooks, so they go by real stacks, or there would be no end.
        let is_basic = search.hook == Hook::STACKS || search.hook == Hook::flag(Flag::Muted);
        let stacks = if state.progress.hooks.has(Hook::STACKS) && !is_basic {
            self.stat(unit, &self.game.stats[column])?
        } else {
            state.number(unit, column)
        };
        // Block that a unit starts with is not lost before anyone could attack it.
        let is_spared = || {
            state.progress.tick == 1
                && search.hook == Hook::trigger(Kind::TurnStart)
                && self.game.statuses[status].absorbs()
        };
        Ok(stacks != 0
            && (state.is_in(unit, ZoneIndex::BOARD) || search.is_death_of(unit))
            && !is_spared())
    }

    /// The tests that need no context.
    #[inline]
    fn may_apply(&self, rule: &Rule, holder: ObjectId, you: ObjectId, search: &Search) -> bool {
        let fits = match search.about {
            About::Event(ref event) => {
                patterns(rule).iter().any(|pattern| self.may_match(pattern, event, you))
            }
            About::Object { id, column, .. } => {
                let is_other_stat = matches!(&rule.kind, RuleKind::Modifier(Modifier::Stat { stat, .. })
                    if self.game.columns.of(stat) != column);
                let is_only_you = matches!(affected(rule), Some(Filter::Is(Selector::You)));
                !is_other_stat && (id == you || !is_only_you)
            }
        };
        // A rule does not set itself off, however many others stand between.
        fits && search.audience.includes(holder, you)
            && !self.run.is_under_way(holder, address(rule))
    }

    fn is_in_force(&mut self, active: &ActiveRule<'g>, search: &Search) -> Flow<bool> {
        let (state, holder) = (self.state, active.holder);
        let object = &state.objects[holder.index()];
        let event = search.event().filter(|event| event.subject == holder);
        let is_arriving = event.is_some_and(|event| {
            matches!(event.kind, Kind::Announce | Kind::Play | Kind::Create)
                && object.zone == ZoneIndex::BOARD
        });
        let is_in_scope = |zone: ZoneIndex| match &active.rule.scope {
            Some(Scope::In(scope)) => zone == ZoneIndex::of(scope),
            Some(Scope::Anywhere) => !matches!(zone, ZoneIndex::DECK | ZoneIndex::GONE),
            None if active.grant.is_some() => zone != ZoneIndex::GONE,
            None if zone == ZoneIndex::HAND => {
                self.game.prepared(object.entry).has(Flag::Unplayable)
            }
            None => self.game.is_active(zone) && !is_arriving,
        };
        let is_in_force = (active.starts..active.ends).contains(&state.progress.tick)
            && active.serial <= search.serial
            && (is_in_scope(object.zone) || event.and_then(|it| it.from).is_some_and(is_in_scope))
            && (!state.has_fallen(object.owner) || search.is_death_of(object.owner));
        let can_be_muted = active.grant.is_none() && search.hook != Hook::flag(Flag::Muted);
        Ok(is_in_force && !(can_be_muted && self.has_flag(holder, Flag::Muted, None)?))
    }

    /// The context of a rule, before it is told of any event.
    #[inline]
    pub fn context_of(&self, active: &ActiveRule<'g>) -> Context {
        let you = self.state.objects[active.holder.index()].owner;
        let mut context = Context::new(you, active.holder, active.source);
        if let Some(grant) = &active.grant {
            (context.this, context.serial) = (grant.this, active.serial);
            (context.paid, context.that_much) = (grant.paid, grant.that_much);
            context.target = grant.target.filter(|&foe| self.is_foe(foe, you));
            if let Some(bindings) = &grant.bindings {
                context.it.clone_from(&bindings.it);
                context.each = bindings.each;
                context.bindings = Some(bindings.clone());
            }
        }
        context
    }

    #[inline]
    fn is_foe(&self, id: ObjectId, of: ObjectId) -> bool {
        self.state.object(id).is_some_and(|it| it.is_unit && it.side != self.state.side_of(of))
    }

    fn applies(&mut self, found: &mut Found<'g>, search: &Search) -> Flow<bool> {
        self.run.enter(found.frame())?;
        let (rule, context) = (found.rule, &mut found.context);
        context.since = self.state.history.len() as u32;
        let mut applies = match search.about {
            About::Event(ref event) => self.hears(rule, event, context)?,
            About::Object { id, foe, .. } => {
                context.target =
                    foe.filter(|&foe| self.is_foe(foe, context.you)).or(context.target);
                context.candidate = Some(id);
                affected(rule).map_or(Ok(false), |of| self.passes(of, id, context))?
            }
        };
        if let Some(test) = rule.only_if.as_ref().filter(|_| applies) {
            applies = self.holds(test, context)?;
        }
        // A trigger's limits count events, so they are the engine's to apply.
        if applies && matches!(rule.kind, RuleKind::Modifier(_)) {
            applies = self.has_uses_left(rule, context)?;
        }
        self.run.leave();
        Ok(applies)
    }

    /// Whether an event is one of a rule's. If so, the context is told of it.
    #[inline]
    fn hears(&mut self, rule: &'g Rule, event: &Occurrence, context: &mut Context) -> Flow<bool> {
        context.parties = [Some(event.subject), event.actor, event.source];
        context.gained = (event.kind == Kind::Gain).then_some(event.detail as u16);
        let (patterns, mut is_heard) = (patterns(rule), false);
        for pattern in patterns {
            is_heard = is_heard
                || ((patterns.len() == 1 || self.may_match(pattern, event, context.you))
                    && self.parties_match(pattern, event, context)?);
        }
        if !is_heard {
            return Ok(false);
        }
        // Only now, so that a pattern's own `target` and `it` are those of the program that gave it.
        let parties = [event.target, Some(event.subject), event.actor].into_iter().flatten();
        let is_about_foe = !event.kind.is_moment() && event.kind != Kind::Death;
        let foe = parties.filter(|_| is_about_foe).find(|&it| self.is_foe(it, context.you));
        context.target = foe.or(context.target.filter(|&foe| self.state.is_alive(foe)));
        if !event.kind.is_moment() || context.it.is_empty() {
            context.it.clear();
            context.it.push(event.subject);
        }
        if event.kind.has_amount() {
            context.that_much = event.amount;
        }
        context.outlives_you = event.kind == Kind::Death && event.subject == context.you;
        Ok(true)
    }

    #[inline]
    fn has_uses_left(&mut self, rule: &'g Rule, context: &mut Context) -> Flow<bool> {
        for limit in &rule.limits {
            if let Limit::AtMost { times, per } = limit
                && self.state.tallies.get(counter(limit, *per, context))
                    >= self.amount(times, context)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
