//! Runs the effects that govern other effects.

use cardc_program::{Decider, Effect, Period, Selector, Value};

use super::Engine;
use crate::action::{Answer, Topic};
use crate::context::Context;
use crate::event::Outcome;
use crate::query::counter;
use crate::run::{Flow, Frame};
use crate::state::ActiveRule;

impl<'g> Engine<'_, '_, 'g> {
    /// Runs the effects of a card, a move or a trigger, and then ends what was to last only as long.
    pub(super) fn perform(
        &mut self,
        effects: &'g [Effect],
        frame: Frame,
        context: &mut Context,
    ) -> Flow {
        self.run.enter(frame)?;
        self.run.step()?;
        self.runs += 1;
        (context.run, context.since) = (self.runs, self.state.history.len() as u32);
        let older = self.state.rules.len();
        self.run_all(effects, context)?;
        for rule in &mut self.state.rules[older..] {
            if rule.ends == ActiveRule::WITH_EFFECT {
                rule.ends = 0;
            }
        }
        self.run.leave();
        Ok(())
    }

    fn run_all(&mut self, effects: &'g [Effect], context: &mut Context) -> Flow {
        self.run.descend()?;
        for effect in effects {
            if !self.goes_on(context) {
                break;
            }
            self.run.step()?;
            if self.game.content.combat.has_market {
                self.refill_for(effect, context)?;
            }
            self.effect(effect, context)?;
        }
        self.run.ascend();
        Ok(())
    }

    /// A card that wins the fight is played to its end, for what it heals.
    #[inline]
    fn goes_on(&self, context: &Context) -> bool {
        matches!(self.state.progress.outcome, None | Some(Outcome::Won))
            && (context.outlives_you || !self.state.has_fallen(context.you))
    }

    /// Whether a loop takes another round. None does once the fight is over.
    fn goes_round(&mut self, context: &Context) -> Flow<bool> {
        self.run.step()?;
        Ok(self.state.progress.outcome.is_none() && self.goes_on(context))
    }

    fn effect(&mut self, effect: &'g Effect, context: &mut Context) -> Flow {
        match effect {
            Effect::Do(action) => self.act(action, context)?,
            Effect::Rule(rule) => self.give_to_you(rule, context)?,
            Effect::If { test, then, otherwise } => {
                let holds = self.query().holds(test, context)?;
                self.run_all(if holds { then } else { otherwise }, context)?;
            }
            Effect::Repeat { times, effects } => {
                let mut left = self.query().amount(times, context)?;
                while left > 0 && self.goes_round(context)? {
                    self.run_all(effects, context)?;
                    left -= 1;
                }
            }
            Effect::While { test, effects } => {
                while self.goes_round(context)? && self.query().holds(test, context)? {
                    self.run_all(effects, context)?;
                }
            }
            Effect::ForEach { of, effects } => {
                let outer = context.each;
                for object in self.query().select(of, context)? {
                    self.run.step()?;
                    context.each = Some(object);
                    self.run_all(effects, context)?;
                }
                context.each = outer;
            }
            Effect::As { who, effects } => self.act_as(who, effects, context)?,
            Effect::Choose { options, count, by } => self.choose(options, count, *by, context)?,
            Effect::May { effects } => {
                let answers = vec![Answer::Yes, Answer::No];
                let answer = self.query().choose(Topic::May, answers, Decider::You, context)?;
                context.did = answer == Answer::Yes;
                if context.did {
                    self.run_all(effects, context)?;
                } else {
                    context.that_much = 0;
                    context.it.clear();
                }
            }
            Effect::Later { turns, effects } => self.delay(turns, effects, context)?,
            Effect::Limited { times, per, effects } => {
                self.limited(times, *per, effects, context)?
            }
            Effect::Bind { what, slot } => {
                context.it = self.query().select(what, context)?;
                context.did = !context.it.is_empty();
                if let Some(slot) = slot {
                    context.bindings_mut().objects[usize::from(slot.0)] = context.it.clone();
                }
            }
            Effect::Let { slot, value } => {
                let number = self.query().value(value, context)?;
                context.bindings_mut().numbers[usize::from(slot.0)] = number;
            }
            Effect::From { effects, .. } => self.run_all(effects, context)?,
            // `Game::new` takes requirements out of programs, and refuses what is opaque.
            Effect::Require(_) | Effect::Opaque { .. } => {}
        }
        Ok(())
    }

    fn act_as(&mut self, who: &'g Selector, effects: &'g [Effect], context: &mut Context) -> Flow {
        for unit in self.query().select(who, context)? {
            self.run.step()?;
            if !self.state.is_alive(unit) {
                continue;
            }
            let is_ally = self.state.side_of(unit) == self.state.side_of(context.you);
            let target = if is_ally { context.target } else { Some(context.you) };
            let mut inner = Context { you: unit, target, ally: None, ..context.clone() };
            self.run_all(effects, &mut inner)?;
            (context.that_much, context.did) = (inner.that_much, inner.did);
            (context.has_killed, context.it) = (inner.has_killed, inner.it);
        }
        Ok(())
    }

    fn choose(
        &mut self,
        options: &'g [Vec<Effect>],
        count: &'g Value,
        by: Decider,
        context: &mut Context,
    ) -> Flow {
        let count = self.query().amount(count, context)?.max(0) as usize;
        let mut open: Vec<_> = (0..options.len()).map(Answer::Option).collect();
        let mut picked = if count >= open.len() { std::mem::take(&mut open) } else { Vec::new() };
        while picked.len() < count && !open.is_empty() {
            let answer = self.query().choose(Topic::Option, open.clone(), by, context)?;
            open.retain(|it| *it != answer);
            picked.push(answer);
        }
        for answer in picked {
            if let Answer::Option(at) = answer {
                self.run_all(&options[at], context)?;
            }
        }
        Ok(())
    }

    /// A use counts only if an action was reached.
    fn limited(
        &mut self,
        times: &'g Value,
        per: Period,
        effects: &'g [Effect],
        context: &mut Context,
    ) -> Flow {
        let (counter, deeds) = (counter(times, per, context), self.deeds);
        if self.state.tallies.get(counter) >= self.query().amount(times, context)? {
            context.did = false;
            return Ok(());
        }
        // It is counted first, in case the effects lead back here.
        self.state.tallies.add(counter, 1);
        self.run_all(effects, context)?;
        if self.deeds == deeds {
            self.state.tallies.add(counter, -1);
        }
        Ok(())
    }
}
