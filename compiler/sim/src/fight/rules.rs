//! Finds the rules that a unit has at a moment, and fires its triggers.

use super::board::{Counter, Given};
use super::effects::Context;
use super::{Fight, UnitId};
use crate::program::{
    Gate, Holder, Hook, Lasts, MOST, Rule, RuleId, Site, SourceId, StatusId, add, whole,
};

/// How deeply triggers may set off triggers.
const DEEPEST: usize = 48;
/// The most rules that the units may have been given at one time.
const MOST_GIVEN: usize = 2_000;

/// What a trigger is told.
#[derive(Debug, Clone, Copy, Default)]
pub struct Event {
    /// The other unit that it is about.
    pub other: Option<UnitId>,
    /// The status or category that it is about.
    pub subject: Option<usize>,
    pub amount: i32,
    /// Rules given after this serial came too late for it.
    pub serial: Option<u32>,
}

/// A place in the search for a unit's rules. It borrows nothing, so effects can run on the way.
pub struct Search {
    hook: Hook,
    unit: UnitId,
    event: Event,
    at: usize,
}

/// A rule that applies.
pub struct Found<'p> {
    pub id: RuleId,
    pub rule: &'p Rule,
    pub context: Context,
    /// How many cards in the hand have it.
    pub copies: usize,
    /// Where it is among the given rules.
    given: Option<usize>,
}

impl<'p> Fight<'p> {
    #[inline]
    pub(super) fn search(&self, hook: Hook, unit: UnitId, event: Event) -> Option<Search> {
        let event = Event { serial: event.serial.or(Some(self.board.serial)), ..event };
        self.board.units[unit].hooks.has(hook).then_some(Search { hook, unit, event, at: 0 })
    }

    /// The next rule that the unit has and whose conditions hold.
    pub(super) fn next(&mut self, search: &mut Search) -> Option<Found<'p>> {
        loop {
            let mut found = self.next_had(search)?;
            let is_replaced =
                search.hook != Hook::Replace && self.is_replaced(search.unit, found.rule.source);
            if !is_replaced
                && found.rule.conditions.iter().all(|it| self.holds(it, &mut found.context))
            {
                return Some(found);
            }
        }
    }

    fn next_had(&self, search: &mut Search) -> Option<Found<'p>> {
        let (program, board) = (self.program, &self.board);
        let Search { hook, unit, event, .. } = *search;
        let fits = |rule: &Rule| rule.only.is_none() || rule.only == event.subject;
        let held = program.rulebook.on(hook);
        while let Some(&(holder, id)) = held.get(search.at) {
            search.at += 1;
            let copies = match holder {
                Holder::Status(status) => {
                    usize::from(board.stacks(unit, status) > 0 && !self.is_spared(hook, status))
                }
                Holder::UnitDefinition(sheet) => usize::from(board.units[unit].sheet == sheet),
                Holder::Card(card) => board.hand(unit).iter().filter(|&&held| held == card).count(),
            };
            let rule = &program.rules[id];
            if copies > 0 && fits(rule) {
                let context = self.context_of(rule, unit, event);
                return Some(Found { id, rule, context, copies, given: None });
            }
        }
        while let Some(given) = board.given.get(search.at - held.len()) {
            search.at += 1;
            let rule = &program.rules[given.rule];
            let applies = rule.hook == hook
                && usize::from(given.holder) == unit
                && (given.starts..given.ends).contains(&board.tick)
                && Some(given.serial) <= event.serial;
            if applies && fits(rule) {
                let mut context = self.context_of(rule, unit, event);
                let foe = given.foe.map(usize::from).filter(|&foe| board.foes(unit).has(foe));
                (context.foe, context.serial, context.paid) =
                    (context.foe.or(foe), given.serial, given.paid);
                if !hook.has_amount() {
                    context.that_much = given.that_much;
                }
                let at = search.at - held.len() - 1;
                return Some(Found { id: given.rule, rule, context, copies: 1, given: Some(at) });
            }
        }
        None
    }

    /// Block that a unit starts with is not lost before anyone could attack it.
    fn is_spared(&self, hook: Hook, status: StatusId) -> bool {
        self.board.tick == 1 && hook == Hook::TurnStart && self.program.statuses[status].absorbs
    }

    fn context_of(&self, rule: &Rule, unit: UnitId, event: Event) -> Context {
        let side = self.board.units[unit].side;
        let foe = event.other.filter(|&other| self.board.units[other].side != side);
        let is_hit = matches!(
            rule.hook,
            Hook::Attacked
                | Hook::Damaged
                | Hook::Depleted
                | Hook::Death
                | Hook::TakenAmount
                | Hook::TakenPercent
        );
        Context {
            foe,
            attacker: foe.filter(|_| is_hit),
            debuff: event.subject.filter(|_| rule.hook == Hook::Debuff),
            that_much: event.amount,
            ..Context::new(unit, rule.source)
        }
    }

    fn is_replaced(&mut self, unit: UnitId, source: SourceId) -> bool {
        self.has(Hook::Replace, unit, Some(source))
    }

    /// Whether a standing effect applies to a unit.
    #[inline]
    pub(super) fn has(&mut self, hook: Hook, unit: UnitId, subject: Option<usize>) -> bool {
        let search = self.search(hook, unit, Event { subject, ..Event::default() });
        search.is_some_and(|mut search| self.next(&mut search).is_some())
    }

    /// The same, and it spends one use of each that has only so many.
    pub(super) fn use_up(&mut self, hook: Hook, unit: UnitId, subject: Option<usize>) -> bool {
        let Some(mut search) = self.search(hook, unit, Event { subject, ..Event::default() })
        else {
            return false;
        };
        let mut applies = false;
        while let Some(found) = self.next(&mut search) {
            applies = true;
            let Some(given) = found.given.map(|at| &mut self.board.given[at]) else { continue };
            given.uses = given.uses.map(|uses| uses - 1);
            if given.uses == Some(0) {
                given.ends = 0;
            }
        }
        applies
    }

    /// A number, after the unit's standing effects: first what they make it, then amounts, then
    /// percentages.
    #[inline]
    pub(super) fn modified(&mut self, n: i32, hook: Hook, unit: UnitId, event: Event) -> i32 {
        let Some(mut search) = self.search(hook, unit, event) else { return n };
        let (mut set, mut more, mut factor) = (None::<f64>, 0.0, 1.0);
        while let Some(Found { rule, mut context, copies, .. }) = self.next(&mut search) {
            let mut size = |part: &Option<_>| part.as_ref().map(|it| self.amount(it, &mut context));
            if let Some(to) = size(&rule.change.to) {
                let better = if hook == Hook::Cost { f64::min } else { f64::max };
                set = Some(set.map_or(to, |set| better(set, to)));
            }
            more += size(&rule.change.amount).unwrap_or(0.0) * copies as f64;
            factor *=
                size(&rule.change.percent).map_or(1.0, |percent| (1.0 + percent / 100.0).max(0.0));
        }
        whole((set.unwrap_or(n.into()) + more) * factor).max(0)
    }

    #[inline]
    pub(super) fn fire(&mut self, hook: Hook, unit: UnitId, event: Event) {
        if let Some(search) = self.search(hook, unit, event) {
            self.fire_each(search);
        }
    }

    fn fire_each(&mut self, mut search: Search) {
        let (unit, event) = (search.unit, search.event);
        while let Some(Found { id, rule, mut context, copies, .. }) = self.next(&mut search) {
            // A trigger does not set itself off, however many others stand between.
            if self.board.units[unit].fell.is_some() || self.firing.contains(&(unit, id)) {
                continue;
            }
            let firings = rule
                .gates
                .iter()
                .fold(1, |times, gate| self.pass(gate, times, event, &mut context));
            if firings == 0 {
                continue;
            }
            let echoes = self.modified(
                1,
                Hook::Echo,
                unit,
                Event { subject: Some(rule.source), ..Event::default() },
            );
            self.firing.push((unit, id));
            for _ in 0..firings.saturating_mul(echoes).saturating_mul(copies as i32) {
                if !(self.stop_if(self.firing.len() > DEEPEST, rule.source)
                    && self.step(rule.source))
                {
                    break;
                }
                self.run(&rule.effects, &mut context.clone());
            }
            self.firing.pop();
        }
    }

    /// How many of an event's `times` get through a gate.
    fn pass(&mut self, gate: &Gate, times: i32, event: Event, context: &mut Context) -> i32 {
        let (site, size) = match gate {
            _ if times == 0 => return 0,
            Gate::HpBelow(percent) => {
                let unit = self.board.units[context.owner];
                let line = f64::from(unit.max_hp) * self.amount(percent, context);
                return if unit.hp > 0 && f64::from(unit.hp) * 100.0 < line { times } else { 0 };
            }
            Gate::PerTurn(site, size)
            | Gate::PerFight(site, size)
            | Gate::Nth(site, size)
            | Gate::Points(site, size) => (*site, size),
        };
        let size = whole(self.amount(size, context));
        let counter =
            Counter { is_per_turn: matches!(gate, Gate::PerTurn(..)), ..context.counter(site) };
        let count = self.board.count(counter);
        let (passed, count) = match gate {
            Gate::Nth(..) | Gate::Points(..) => {
                let count =
                    add(count, if matches!(gate, Gate::Nth(..)) { times } else { event.amount });
                (count / size.max(1), count % size.max(1))
            }
            _ => {
                let passed = times.min(size - count).max(0);
                (passed, count + passed)
            }
        };
        self.board.set_count(counter, count);
        passed
    }

    /// Gives a unit a rule. A duration ends as the giver's turn starts, so "this turn" covers the
    /// other side's answer too.
    pub(super) fn give(
        &mut self,
        rule: RuleId,
        holder: UnitId,
        lasts: &Lasts,
        uses: Option<i32>,
        context: &mut Context,
    ) {
        let (now, hook) = (self.board.tick, self.program.rules[rule].hook);
        let mut ticks = |turns| whole(self.amount(turns, context)).clamp(0, MOST / 2) as u32 * 2;
        let (starts, ends) = match lasts {
            Lasts::Fight => (0, Given::NEVER),
            Lasts::Play => (0, Given::WITH_PLAY),
            Lasts::Turns(turns) if hook == Hook::TurnStart => (0, now + ticks(turns) + 1),
            Lasts::Turns(turns) => (0, now.max(1) + ticks(turns)),
            Lasts::Later(turns) => {
                let due = now + ticks(turns).max(2);
                (due - 1, due + 1)
            }
        };
        if uses.is_some_and(|uses| uses < 1)
            || !self.stop_if(self.board.given.len() >= MOST_GIVEN, context.source)
        {
            return;
        }
        self.board.units[holder].hooks.add(hook);
        self.board.serial += 1;
        self.board.given.push(Given {
            rule,
            serial: self.board.serial,
            holder: holder as u8,
            giver: context.owner as u8,
            foe: context.foe.map(|foe| foe as u8),
            starts,
            ends,
            uses,
            paid: context.paid,
            that_much: context.that_much,
        });
    }
}

impl Context {
    pub(super) fn counter(&self, site: Site) -> Counter {
        Counter { unit: self.owner as u8, site, serial: self.serial, is_per_turn: false }
    }
}
