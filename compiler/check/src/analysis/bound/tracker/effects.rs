//! The effects that govern other effects.

use cardc_program::{Comparison, Condition, Duration, Effect, Node, Period, Stat, Value, Walk};

use super::{Context, Tracker};
use crate::analysis::bound::Gauge;
use crate::analysis::bound::amount::Amount;
use crate::analysis::bound::units::Units;

impl<'p> Tracker<'p> {
    pub(super) fn effects(&mut self, effects: &'p [Effect], context: Context<'p>) {
        effects.iter().for_each(|effect| self.effect(effect, context));
    }

    pub(super) fn effect(&mut self, effect: &'p Effect, context: Context<'p>) {
        self.steps += 1;
        match effect {
            Effect::Do(action) => self.action(action, context),
            Effect::Rule(rule) => self.give(rule, &Duration::Fight, context),
            Effect::If { test, then, otherwise } => {
                self.arms(&[then, otherwise], |this, at, effects| {
                    this.assume(test, at == 0, context);
                    this.effects(effects, context);
                });
            }
            Effect::Repeat { times, effects } => {
                let times = self.amount(times, context);
                self.repeat_effects(times, effects, context);
            }
            Effect::While { effects, .. } => {
                self.repeat_effects(Amount::scaled(0.0), effects, context)
            }
            Effect::ForEach { of, effects } => match self.select(of, context) {
                cards if cards.count() == 0 => {
                    let times = self.count(of, context);
                    self.repeat_effects(times, effects, Context { each: cards, ..context });
                }
                units => self.for_units(units, |this, unit| {
                    this.effects(effects, Context { each: Units::one(unit), ..context })
                }),
            },
            Effect::As { who, effects } => {
                let units = self.select(who, context);
                self.for_units(units, |this, unit| this.effects(effects, context.for_unit(unit)));
            }
            Effect::Choose { options, count, .. } => {
                let count = self.amount(count, context).most.min(options.len() as f64);
                let options: Vec<_> = options.iter().collect();
                self.repeat(count, context.sentence, |this| {
                    this.arms(&options, |this, _, effects| this.effects(effects, context))
                });
            }
            Effect::May { effects } => self.perhaps(false, |this| this.effects(effects, context)),
            Effect::Later { turns, effects } => self.put_off(turns, effects, context),
            Effect::Limited { times, per, effects } => self.limited(times, *per, effects, context),
            Effect::Bind { what, slot } => {
                self.state.memory.it = self.select(what, context);
                let memory = &mut self.state.memory;
                slot.iter().for_each(|&slot| memory.set_slot(slot, memory.it, memory.slot(slot).1));
            }
            Effect::Let { slot, value } => {
                let (amount, units) =
                    (self.amount(value, context), self.state.memory.slot(*slot).0);
                self.state.memory.set_slot(*slot, units, amount);
            }
            Effect::Require(test) => self.assume(test, true, context),
            Effect::From { origin, effects } => self.effects(effects, context.inside(origin)),
            Effect::Opaque { .. } => {}
        }
    }

    /// Does one of some lists. What lasts outlives the join, so each list that has any is taken in
    /// a run of its own.
    fn arms(
        &mut self,
        arms: &[&'p Vec<Effect>],
        mut take: impl FnMut(&mut Self, usize, &'p [Effect]),
    ) {
        let lasts = |arm: &&Vec<Effect>| {
            arm.contains_node(&mut |it| {
                matches!(it, Node::Rule(_) | Node::Effect(Effect::Later { .. }))
            })
        };
        if arms.iter().filter(|arm| !arm.is_empty()).count() > 1 && arms.iter().any(lasts) {
            let at = self.decide(arms.len());
            take(self, at, arms[at]);
        } else {
            self.one_of(arms.len(), |this, at| take(this, at, arms[at]));
        }
    }

    /// A count that is not stated is taken to be at least one.
    fn repeat_effects(&mut self, times: Amount, effects: &'p [Effect], context: Context<'p>) {
        let context = Context { is_scaled: context.is_scaled || times.is_scaled, ..context };
        let most = if times.is_scaled { times.most.max(1.0) } else { times.most };
        let certain = times.least.clamp(0.0, most.max(0.0)).floor();
        self.repeat(certain, context.sentence, |this| this.effects(effects, context));
        self.repeat(most - certain, context.sentence, |this| {
            this.perhaps(false, |this| this.effects(effects, context))
        });
    }

    /// In a trigger with no count of its own, the limit is the stated number.
    fn limited(
        &mut self,
        times: &'p Value,
        per: Period,
        effects: &'p [Effect],
        context: Context<'p>,
    ) {
        let (most, counter) = (self.amount(times, context).most, self.counter(times, per, context));
        let left = most - self.state.used(counter);
        let times = if context.is_open_ended { left } else { left.min(1.0) };
        self.repeat(times, context.sentence, |this| {
            // It may have been used up before this play.
            this.perhaps(false, |this| {
                this.state.spend(counter, Amount::exactly(1.0));
                this.effects(effects, Context { is_open_ended: false, ..context });
            });
        });
    }

    /// Lowers the levels to what they can be where a test `holds`, or does not.
    fn assume(&mut self, test: &'p Condition, holds: bool, context: Context<'p>) {
        match test {
            Condition::Compare {
                left: Value::Stat { of, stat: Stat::Status(status) },
                is,
                right: Value::Number(line),
            } => {
                let most = match (is, holds) {
                    (Comparison::Below, true) | (Comparison::AtLeast, false) => line.ceil() - 1.0,
                    (Comparison::AtMost | Comparison::Equal, true) | (Comparison::Above, false) => {
                        *line
                    }
                    _ => return,
                };
                let (units, gauge) = (self.select(of, context), Gauge::Status(status.clone()));
                for unit in units.iter().filter(|_| units.is_sure) {
                    if self.state.level(unit, &gauge) > most.max(0.0) {
                        self.state.set_level(unit, &gauge, most.max(0.0));
                    }
                }
            }
            Condition::Not(inner) => self.assume(inner, !holds, context),
            Condition::All(each) if holds => {
                each.iter().for_each(|it| self.assume(it, true, context))
            }
            Condition::Any(each) if !holds => {
                each.iter().for_each(|it| self.assume(it, false, context))
            }
            _ => {}
        }
    }
}
