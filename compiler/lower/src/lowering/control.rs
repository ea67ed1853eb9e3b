//! The primitives that govern other effects.

use cardc_program::{
    Action, Comparison, Condition, Decider, Duration, Effect, EventKind, Pattern, Period, Pierce,
    Rule, Selector, Slot, Value,
};

use super::call::Call;
use super::context::{AmountLimit, Context};
use super::{Lowering, Outcome, is_standing};
use crate::primitive::Primitive;
use crate::trees::Trees;

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn structure(
        &mut self,
        call: &Call<'a, T>,
        context: &Context,
    ) -> Outcome<Vec<Effect>> {
        let inner = call.items("effect");
        Ok(match call.means {
            Primitive::Repeat => self.repeat(call, context)?,
            Primitive::Branch => {
                let test = self.conditions(call, "condition", context)?;
                self.branch(call, test, context)
            }
            Primitive::Chance => {
                let test = Condition::Chance(self.number(call, "percent", context)?);
                self.branch(call, test, context)
            }
            Primitive::Choose => {
                let options = self.options(call, &context.reached());
                vec![Effect::Choose { options, count: Value::Number(1.0), by: Decider::You }]
            }
            Primitive::Trigger => self.trigger(call, context)?,
            Primitive::Duration => self.duration(call, context)?,
            Primitive::Delay => {
                let turns = self.number(call, "turns", context)?;
                // "Next turn, your attacks deal more" lasts for that turn.
                let lasts = Duration::Turns(Value::Number(1.0));
                let later = Context { lasts, is_before_turns: false, ..context.reached() };
                vec![Effect::Later { turns, effects: self.effects(inner, &later) }]
            }
            Primitive::LimitAmount | Primitive::LimitTotal => {
                let max = self.number(call, "max", context)?;
                let is_on_total = call.means == Primitive::LimitTotal;
                let limit = Some(AmountLimit { max, is_on_total, is_shared: false });
                self.effects(inner, &Context { limit, ..context.clone() })
            }
            Primitive::LimitUses => self.limit_uses(call, context)?,
            Primitive::Pierce => {
                let pierce = Some(self.pierce(call, context)?);
                self.effects(inner, &Context { pierce, ..context.clone() })
            }
            Primitive::Act => {
                let who = self.target(call, Selector::Ally)?;
                vec![Effect::As { who, effects: self.effects(inner, &context.reached()) }]
            }
            _ => return Err(call.misplaced("an effect")),
        })
    }

    fn repeat(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Effect>> {
        let (times, inner) = (self.number(call, "times", context)?, call.items("effect"));
        if self.all_cores(call.term, &is_standing) {
            let mut scaled = context.clone();
            scaled.factors.push(times);
            return Ok(self.effects(inner, &scaled));
        }
        let limit = context.limit.clone().map(|limit| AmountLimit { is_shared: true, ..limit });
        let effects = self.effects(inner, &Context { limit, ..context.reached() });
        Ok(vec![Effect::Repeat { times, effects }])
    }

    /// A condition on nothing but lasting effects is a "while": it is asked whenever they matter.
    fn branch(&mut self, call: &Call<'a, T>, test: Condition, context: &Context) -> Vec<Effect> {
        let (then, otherwise) = (call.items("effect"), call.items("otherwise"));
        let is_of_the_moment =
            context.is_in_trigger || matches!(test, Condition::Killed | Condition::Chance(_));
        if !self.is_lasting(call.term) || (is_of_the_moment && !context.is_held) {
            let reached = context.reached();
            let (then, otherwise) =
                (self.effects(then, &reached), self.effects(otherwise, &reached));
            return vec![Effect::If { test, then, otherwise }];
        }
        let arm = |(arm, test)| {
            let mut inner = context.clone();
            inner.conditions.push(test);
            self.effects(arm, &inner)
        };
        [(then, test.clone()), (otherwise, test.negated())].into_iter().flat_map(arm).collect()
    }

    /// An arm that is itself a choice adds its options: "either A, or either B or C" has three.
    fn options(&mut self, call: &Call<'a, T>, context: &Context) -> Vec<Vec<Effect>> {
        let mut options = Vec::new();
        for arm in ["effect", "otherwise"] {
            let mut effects = self.effects(call.items(arm), context);
            match sole(&mut effects) {
                Some(Effect::Choose { options: nested, .. }) => options.append(nested),
                _ => options.push(effects),
            }
        }
        options
    }

    fn duration(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Effect>> {
        let turns = self.optional(call, "turns", context)?;
        let is_brief = turns == Some(Value::Number(1.0));
        let inner = match turns.clone() {
            Some(turns) => Context { lasts: Duration::Turns(turns), is_brief, ..context.reached() },
            None => Context { lasts: Duration::Fight, ..context.clone() },
        };
        let (mut rest, mut effects) = (call.items("effect"), Vec::new());
        while let Some(first) = rest.first() {
            let is_lasting = self.is_lasting(first);
            let alike = rest.iter().take_while(|term| self.is_lasting(term) == is_lasting).count();
            let stretch;
            (stretch, rest) = rest.split_at(alike);
            effects.extend(if is_brief || is_lasting {
                self.effects(stretch, &inner)
            } else {
                self.each_turn(stretch, turns.clone(), &inner)?
            });
        }
        Ok(effects)
    }

    /// Actions that happen now and as each later turn starts, for some turns or for the fight.
    fn each_turn(
        &mut self,
        terms: &'a [T::Term],
        turns: Option<Value>,
        context: &Context,
    ) -> Outcome<Vec<Effect>> {
        let variables = (context.variables + 1).min(Slot::COUNT as u8 - 1);
        let inner =
            Context { is_in_trigger: true, is_before_turns: false, variables, ..context.reached() };
        let now = self.effects(terms, &inner);
        let rule = Rule::trigger(Pattern::to_you(EventKind::TurnStart), self.counted(now.clone())?);
        let later = |turns: Option<Value>| {
            Action::grant(Selector::You, rule, turns.map_or(Duration::Fight, Duration::Turns))
                .into()
        };
        Ok(match turns {
            turns if context.is_before_turns => vec![later(turns)],
            None => [now, vec![later(None)]].concat(),
            Some(Value::Number(turns)) if turns < 1.0 => Vec::new(),
            Some(Value::Number(turns)) => {
                [now, vec![later(Some(Value::Number(turns - 1.0)))]].concat()
            }
            Some(value) => {
                let slot = Slot(variables);
                let rest = Value::Sum(vec![Value::Variable(slot), Value::Number(-1.0)]);
                let test = Value::Variable(slot).compare(Comparison::AtLeast, 1);
                let then = [now, vec![later(Some(rest))]].concat();
                vec![Effect::Let { slot, value }, Effect::If { test, then, otherwise: Vec::new() }]
            }
        })
    }

    /// One `pierce` inside another adds its statuses: "ignoring Armor and Block".
    fn pierce(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Pierce> {
        let (stacks, mut statuses) =
            (self.optional(call, "amount", context)?, call.statuses("status")?);
        match &context.pierce {
            None => {}
            Some(outer) if outer.stacks.is_some() || stacks.is_some() => {
                return Err(call.problem(
                    "ignores some stacks of an effect that already ignores others",
                    "ignore all of each status, or one number of stacks",
                ));
            }
            // No statuses stand for all that absorb.
            Some(outer) if outer.statuses.is_empty() || statuses.is_empty() => statuses.clear(),
            Some(outer) => statuses.extend(outer.statuses.iter().cloned()),
        }
        Ok(Pierce { stacks, statuses })
    }

    fn limit_uses(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Effect>> {
        let (times, inner) = (self.number(call, "times", context)?, call.items("effect"));
        if self.all_cores(call.term, &|core| core == Some(Primitive::Trigger)) {
            return Ok(self.effects(inner, &Context { uses: Some(times), ..context.clone() }));
        }
        if context.is_held && self.is_lasting(call.term) {
            return Err(call.problem(
                "counts the uses of an effect that always holds",
                "put the effect in a trigger, or give it a duration",
            ));
        }
        let effects = self.effects(inner, &context.reached());
        Ok(vec![Effect::Limited { times, per: Period::Fight, effects }])
    }
}

/// The one effect of a list, inside any origins.
fn sole(effects: &mut [Effect]) -> Option<&mut Effect> {
    match effects {
        [Effect::From { effects, .. }] => sole(effects),
        [effect] => Some(effect),
        _ => None,
    }
}
