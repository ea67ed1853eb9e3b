//! The primitives that fill an effect's slots: targets, amounts and conditions.

use cardc_program::{
    Comparison, Condition, EventKind, Filter, Measure, Pattern, Period, Pick, Selector, Stat, Team,
    Value, Zone,
};

use super::call::Call;
use super::context::Context;
use super::{Lowering, Outcome};
use crate::primitive::Primitive;
use crate::trees::{TermForm, Trees};

impl<'a, T: Trees<'a>> Lowering<T> {
    pub(super) fn target(&mut self, call: &Call<'a, T>, default: Selector) -> Outcome<Selector> {
        let each = call.items("target").iter().map(|term| match self.unknown_target(term) {
            Some(target) => Ok(target),
            None => self.call(term, |_, call| units(call)),
        });
        let mut targets = each.collect::<Outcome<Vec<_>>>()?;
        Ok(if targets.len() > 1 {
            Selector::Union(targets)
        } else {
            targets.pop().unwrap_or(default)
        })
    }

    /// A parameter that the primitive requires.
    pub(super) fn number(
        &mut self,
        call: &Call<'a, T>,
        param: &str,
        context: &Context,
    ) -> Outcome<Value> {
        self.optional(call, param, context)?.ok_or_else(|| call.missing(param))
    }

    pub(super) fn optional(
        &mut self,
        call: &Call<'a, T>,
        param: &str,
        context: &Context,
    ) -> Outcome<Option<Value>> {
        match call.items(param) {
            [] => Ok(None),
            [term] => self.amount(term, context).map(Some),
            _ => Err(call.problem(&format!("has a list for its `{param}`"), "give it one number")),
        }
    }

    pub(super) fn amount(&mut self, term: &'a T::Term, context: &Context) -> Outcome<Value> {
        if let TermForm::Number(number) = self.trees.form(term) {
            return Ok(Value::Number(number));
        }
        if let Some(amount) = self.unknown_amount(term) {
            return Ok(amount);
        }
        self.call(term, |this, call| {
            let mut number = |param| this.number(call, param, context);
            Ok(match call.means {
                Primitive::Between => {
                    Value::Roll { min: Box::new(number("min")?), max: Box::new(number("max")?) }
                }
                Primitive::Product => product(number("amount")?, number("factor")?),
                Primitive::Share => Value::Quotient {
                    of: Box::new(product(number("amount")?, number("percent")?)),
                    by: Box::new(Value::Number(100.0)),
                },
                Primitive::Sum => Value::Sum(vec![number("first")?, number("second")?]),
                Primitive::Negative => negated(number("amount")?),
                Primitive::Stacks => {
                    let who = this.target(call, Selector::You)?;
                    let each = call.statuses("status")?.into_iter();
                    let each = each.map(|it| Value::stat(who.clone(), Stat::Status(it)));
                    this.counted(joined(each.collect(), Value::Sum))?
                }
                Primitive::Hp => Value::stat(this.target(call, Selector::You)?, Stat::Hp),
                Primitive::MaxHp => Value::stat(this.target(call, Selector::You)?, Stat::MaxHp),
                Primitive::MissingHp => {
                    let who = this.target(call, Selector::You)?;
                    let hp = Value::stat(who.clone(), Stat::Hp);
                    Value::Sum(vec![Value::stat(who, Stat::MaxHp), negated(hp)])
                }
                Primitive::HandSize => Value::count(Selector::your(Zone::Hand)),
                Primitive::DiscardSize => Value::count(Selector::your(Zone::Discard)),
                Primitive::CardsPlayed => Value::Past {
                    event: Box::new(Pattern::by_you(EventKind::Play)),
                    period: Period::Turn,
                    measure: Measure::Times,
                },
                Primitive::FoeCount => Value::count(Selector::Units(Team::Other)),
                Primitive::AllyCount => {
                    Value::count(Selector::Units(Team::Own).except(Selector::You))
                }
                Primitive::TurnNumber => Value::Turn,
                Primitive::Paid => context.keyword_number.map_or(Value::Paid, Value::Number),
                Primitive::ThatMuch => Value::ThatMuch,
                _ => return Err(call.misplaced("an amount")),
            })
        })
    }

    /// The condition, or list of them, that fills a parameter.
    pub(super) fn conditions(
        &mut self,
        call: &Call<'a, T>,
        param: &str,
        context: &Context,
    ) -> Outcome<Condition> {
        let each = call.required(param)?.iter().map(|term| self.condition(term, context));
        let join = if call.is_joined_by_or(param) { Condition::Any } else { Condition::All };
        Ok(joined(each.collect::<Outcome<_>>()?, join))
    }

    pub(super) fn condition(&mut self, term: &'a T::Term, context: &Context) -> Outcome<Condition> {
        if let Some(test) = self.unknown_condition(term) {
            return Ok(test);
        }
        self.call(term, |this, call| {
            let mut compare = |is| {
                Ok(this
                    .number(call, "left", context)?
                    .compare(is, this.number(call, "right", context)?))
            };
            match call.means {
                Primitive::AtLeast => compare(Comparison::AtLeast),
                Primitive::AtMost => compare(Comparison::AtMost),
                Primitive::Has => this.has_stacks(call, Comparison::AtLeast, context),
                Primitive::HasMore => this.has_stacks(call, Comparison::Above, context),
                Primitive::HasFewer | Primitive::Lacks => {
                    this.has_stacks(call, Comparison::Below, context)
                }
                Primitive::HpBelow => this.has_hp(call, Comparison::Below, context),
                Primitive::HpAbove => this.has_hp(call, Comparison::Above, context),
                Primitive::Kills => Ok(Condition::Killed),
                Primitive::Not => Ok(this.conditions(call, "condition", context)?.negated()),
                Primitive::Both => this.pair(call, context).map(Condition::All),
                Primitive::Either => this.pair(call, context).map(Condition::Any),
                _ => Err(call.misplaced("a condition")),
            }
        })
    }

    fn pair(&mut self, call: &Call<'a, T>, context: &Context) -> Outcome<Vec<Condition>> {
        ["first", "second"].into_iter().map(|param| self.conditions(call, param, context)).collect()
    }

    fn has_stacks(
        &mut self,
        call: &Call<'a, T>,
        is: Comparison,
        context: &Context,
    ) -> Outcome<Condition> {
        let lacks = call.means == Primitive::Lacks;
        let amount = if lacks { None } else { self.optional(call, "amount", context)? };
        let amount = amount.unwrap_or(Value::Number(1.0));
        let join =
            if !lacks && call.is_joined_by_or("status") { Condition::Any } else { Condition::All };
        let statuses = call.statuses("status")?;
        let test = of_each(self.target(call, Selector::You)?, |unit| {
            let compare =
                |it| Value::stat(unit.clone(), Stat::Status(it)).compare(is, amount.clone());
            joined(statuses.into_iter().map(compare).collect(), join)
        });
        self.counted(test)
    }

    fn has_hp(
        &mut self,
        call: &Call<'a, T>,
        is: Comparison,
        context: &Context,
    ) -> Outcome<Condition> {
        let who = self.target(call, Selector::You)?;
        if let Some(percent) = self.optional(call, "percent", context)? {
            return Ok(of_each(who, |unit| hp_against_share(unit, is, percent)));
        }
        let line = self.number(call, "amount", context)?;
        Ok(of_each(who, |unit| Value::stat(unit, Stat::Hp).compare(is, line)))
    }
}

fn units<'a, T: Trees<'a>>(call: &Call<'a, T>) -> Outcome<Selector> {
    let foes = Selector::Units(Team::Other);
    Ok(match call.means {
        Primitive::Owner => Selector::You,
        Primitive::Foe => Selector::Target,
        Primitive::RandomFoe => foes.pick(Pick::Random, 1),
        Primitive::WeakestFoe => {
            foes.pick(Pick::Least(Box::new(Value::stat(Selector::Candidate, Stat::Hp))), 1)
        }
        Primitive::OtherFoes => foes.except(Selector::Target),
        Primitive::AllFoes => foes,
        Primitive::Attacker => Selector::Actor.only(Filter::Team(Team::Other)),
        Primitive::Ally => Selector::Ally,
        Primitive::AllAllies => Selector::Units(Team::Own),
        Primitive::Everyone => Selector::Units(Team::Both),
        _ => return Err(call.misplaced("a target")),
    })
}

/// A test of one unit, asked of each unit of a target.
fn of_each(target: Selector, test: impl FnOnce(Selector) -> Condition) -> Condition {
    match target {
        Selector::You | Selector::Target => test(target),
        what => Condition::Is { what, filter: Filter::Test(Box::new(test(Selector::Candidate))) },
    }
}

/// Compares a unit's HP with a percentage of its maximum, without rounding.
pub fn hp_against_share(unit: Selector, is: Comparison, percent: Value) -> Condition {
    let hp = product(Value::stat(unit.clone(), Stat::Hp), Value::Number(100.0));
    hp.compare(is, product(Value::stat(unit, Stat::MaxHp), percent))
}

/// The cards of any of some categories.
pub fn any_tag(categories: &[&str]) -> Option<Filter> {
    let tags = categories.iter().map(|word| Filter::Tag(word.to_lowercase().into()));
    (!categories.is_empty()).then(|| joined(tags.collect(), Filter::Any))
}

pub fn product(first: Value, second: Value) -> Value {
    Value::Product(vec![first, second])
}

pub fn negated(value: Value) -> Value {
    match value {
        // Adding 0 turns -0 into 0.
        Value::Number(number) => Value::Number(-number + 0.0),
        other => product(other, Value::Number(-1.0)),
    }
}

/// One node stands for itself.
fn joined<N>(mut nodes: Vec<N>, join: fn(Vec<N>) -> N) -> N {
    if nodes.len() == 1 { nodes.remove(0) } else { join(nodes) }
}
