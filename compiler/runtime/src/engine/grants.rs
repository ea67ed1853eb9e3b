//! Gives rules, and forgets what has run out.

use std::sync::Arc;

use cardc_program::{Duration, Effect, Node, Period, Rule, Selector, Value, Walk};

use super::Engine;
use crate::context::{Bindings, Context};
use crate::event::Event;
use crate::hooks::{Hook, Hooks, Kind};
use crate::ids::ObjectId;
use crate::limits;
use crate::run::Flow;
use crate::state::{ActiveRule, Counter, Grant};

/// What a rule for `holder` keeps of the program that gives it. `words` is all that it may read.
fn grant_of<'g>(holder: ObjectId, words: &[&dyn Walk], context: &Context) -> Grant<'g> {
    // What the rule never reads is left out, so that more positions have the same key.
    let (mut needs_bindings, mut mentions_this) = (false, false);
    let (mut target, mut paid, mut that_much) = (None, 0, 0);
    for piece in words {
        piece.walk(&mut |node| match node {
            Node::Selector(Selector::It | Selector::Bound(_) | Selector::Each)
            | Node::Value(Value::Variable(_)) => needs_bindings = true,
            Node::Selector(Selector::This) => mentions_this = true,
            Node::Selector(Selector::Target) => target = context.target,
            Node::Value(Value::Paid) => paid = context.paid,
            Node::Value(Value::ThatMuch) => that_much = context.that_much,
            _ => {}
        });
    }
    let bindings = needs_bindings.then(|| {
        let bindings = context.bindings.as_deref().cloned().unwrap_or_default();
        Arc::new(Bindings { it: context.it.clone(), each: context.each, ..bindings })
    });
    Grant {
        this: if holder == context.you { context.this } else { holder },
        mentions_this,
        target,
        paid,
        that_much,
        bindings,
        until: None,
        delayed: None,
    }
}

impl<'g> Engine<'_, '_, 'g> {
    pub(super) fn give_to_you(&mut self, rule: &'g Rule, context: &mut Context) -> Flow {
        self.deeds = self.deeds.wrapping_add(1);
        self.grant(context.you, rule, &Duration::Fight, context)?;
        self.follow_max_hp()
    }

    /// How many ticks some turns are. Each side has one tick in a turn.
    pub(super) fn ticks(&mut self, turns: &'g Value, context: &mut Context) -> Flow<u32> {
        Ok(self.query().amount(turns, context)?.clamp(0, limits::NUMBER / 2) as u32 * 2)
    }

    pub(super) fn grant(
        &mut self,
        holder: ObjectId,
        rule: &'g Rule,
        lasts: &'g Duration,
        context: &mut Context,
    ) -> Flow<bool> {
        if self.state.has_fallen(holder) {
            return Ok(false);
        }
        let (now, hooks) = (self.state.progress.tick, Hooks::of(rule));
        let (mut ends, mut until) = (ActiveRule::NEVER, None);
        match lasts {
            Duration::Effect => ends = ActiveRule::WITH_EFFECT,
            Duration::ThisTurn => ends = now.max(1) + 1,
            Duration::Round => ends = self.state.progress.round_start() + 2,
            Duration::Turns(turns)
                if hooks.has(Hook::trigger(Kind::TurnStart))
                    || hooks.has(Hook::trigger(Kind::TurnReady)) =>
            {
                ends = now + self.ticks(turns, context)? + 1;
            }
            Duration::Turns(turns) => ends = now.max(1) + self.ticks(turns, context)?,
            Duration::Until(event) => {
                self.state.progress.hooks.add(Hook::trigger(Kind::of(&event.kind)));
                self.state.progress.has_waiting_rules = true;
                until = Some(&**event);
            }
            Duration::Fight | Duration::Run => {}
        }
        let grant = Grant { until, ..grant_of(holder, &[rule, lasts], context) };
        self.add_rule(holder, rule, 0..ends, grant, context).map(|()| true)
    }

    pub(super) fn delay(
        &mut self,
        turns: &'g Value,
        effects: &'g Vec<Effect>,
        context: &mut Context,
    ) -> Flow {
        self.deeds = self.deeds.wrapping_add(1);
        let due = self.state.progress.tick + self.ticks(turns, context)?.max(2);
        let grant = Grant { delayed: Some(effects), ..grant_of(context.you, &[effects], context) };
        self.add_rule(context.you, &self.game.next_turn, due - 1..due + 1, grant, context)
    }

    fn add_rule(
        &mut self,
        holder: ObjectId,
        rule: &'g Rule,
        ticks: std::ops::Range<u32>,
        grant: Grant<'g>,
        context: &Context,
    ) -> Flow {
        let (hooks, source, progress) = (Hooks::of(rule), context.source, &mut self.state.progress);
        progress.hooks.add_all(hooks);
        progress.serial += 1;
        let (serial, starts, ends, grant) = (progress.serial, ticks.start, ticks.end, Some(grant));
        self.state.rules.push(ActiveRule {
            rule,
            hooks,
            holder,
            source,
            serial,
            starts,
            ends,
            grant,
        });
        self.report(|_| Event::Granted { object: holder, source });
        self.check_sizes()
    }

    pub(super) fn check_sizes(&mut self) -> Flow {
        self.run.check(self.state.objects.len(), limits::OBJECTS, "units and cards in a fight")?;
        self.run.check(
            self.state.rules.len().max(self.state.loans.len()),
            limits::RULES,
            "rules in force",
        )
    }

    /// Ends the rules and loans of an object. No rule is removed until `sweep`, since a search may
    /// be going through them.
    pub(super) fn end_rules_of(&mut self, holder: ObjectId) {
        self.state
            .rules
            .iter_mut()
            .filter(|rule| rule.holder == holder)
            .for_each(|rule| rule.ends = 0);
        self.state
            .loans
            .iter_mut()
            .filter(|loan| loan.object == holder)
            .for_each(|loan| loan.amount = 0);
    }

    /// Forgets what has run out. No effect may be under way.
    #[inline]
    pub(super) fn sweep(&mut self, is_new_turn: bool) {
        let (state, needs) = (&mut *self.state, &self.game.needs);
        let tick = state.progress.tick;
        if state.rules.iter().any(|rule| rule.ends <= tick) {
            state.rules.retain(|rule| rule.ends > tick);
        }
        let is_live = |&(counter, _): &(Counter, i32)| match counter.period {
            Period::Effect => false,
            Period::Turn | Period::LastTurn if is_new_turn => false,
            Period::Round if is_new_turn && !tick.is_multiple_of(2) => false,
            _ => {
                counter.serial == 0 || state.rules.iter().any(|rule| rule.serial == counter.serial)
            }
        };
        for tallies in [&mut state.tallies.0, &mut self.run.rations.0] {
            if !tallies.is_empty() {
                tallies.retain(is_live);
            }
        }
        if is_new_turn {
            state.renew_hooks();
        }
        if is_new_turn || needs.history[Period::Effect as usize] != Hooks::default() {
            state.history.retain(|(then, event)| needs.remembers(event.kind, tick - then));
        }
    }
}
