//! Works out values and conditions.

use cardc_program::{Comparison, Condition, Filter, Measure, Period, Selector, Stat, Value};
use smallvec::SmallVec;

use super::{Query, counter};
use crate::context::Context;
use crate::limits;
use crate::number::{bounded, whole};
use crate::run::Flow;

impl<'g> Query<'_, '_, 'g> {
    #[inline]
    pub fn value(&mut self, value: &'g Value, context: &mut Context) -> Flow<f64> {
        if let Value::Number(number) = value {
            return Ok(bounded(*number));
        }
        self.run.descend()?;
        let number = bounded(self.any_value(value, context)?);
        self.run.ascend();
        Ok(number)
    }

    /// A value, rounded down.
    #[inline]
    pub fn amount(&mut self, value: &'g Value, context: &mut Context) -> Flow<i32> {
        self.value(value, context).map(whole)
    }

    fn any_value(&mut self, value: &'g Value, context: &mut Context) -> Flow<f64> {
        Ok(match value {
            Value::Number(number) => *number,
            Value::Paid => context.paid.into(),
            Value::ThatMuch => context.that_much.into(),
            Value::Variable(slot) => {
                context.bindings.as_ref().map_or(0.0, |it| it.numbers[usize::from(slot.0)])
            }
            Value::Stat { of, stat } => self.total(of, stat, context)?,
            Value::Count(of) => self.select(of, context)?.len() as f64,
            Value::Distinct(of) => {
                let objects = self.select(of, context)?;
                let mut entries: Vec<_> =
                    objects.iter().map(|&it| self.state.entry_of(it)).collect();
                entries.sort_unstable();
                entries.dedup();
                entries.len() as f64
            }
            Value::Statuses { of, which } => {
                let (units, columns) = (self.select(of, context)?, self.game.columns.statuses());
                self.run.read(units.len() * columns.len())?;
                let had = columns.enumerate().filter(|&(status, column)| {
                    units
                        .iter()
                        .any(|&it| self.has_such(*which, status, self.state.number(it, column)))
                });
                had.count() as f64
            }
            Value::Past { event, period, measure } => {
                let mut total = 0.0;
                self.recall(event, *period, context, |past| {
                    total += match measure {
                        Measure::Times => 1.0,
                        Measure::Total => f64::from(past.amount),
                    };
                })?;
                total
            }
            Value::Turn => self.state.progress.tick.div_ceil(2).into(),
            Value::Roll { min, max } => {
                let (min, max) = (self.amount(min, context)?, self.amount(max, context)?);
                self.run.luck.between(min, max).into()
            }
            Value::Dice { count, sides, highest, lowest } => {
                let count = self.amount(count, context)?.max(0) as usize;
                let sides = self.amount(sides, context)?.max(0);
                self.run.check(count, limits::DICE, "dice in one roll")?;
                self.run.read(count)?;
                let mut dice: SmallVec<[_; 8]> =
                    (0..count).map(|_| self.run.luck.between(sides.min(1), sides)).collect();
                for (kept, sign) in [(highest, -1), (lowest, 1)] {
                    if let Some(kept) = kept {
                        dice.sort_unstable_by_key(|die| die * sign);
                        dice.truncate(self.amount(kept, context)?.max(0) as usize);
                    }
                }
                dice.into_iter().map(f64::from).sum()
            }
            Value::Sum(each) => self.fold(each, context, |a, b| a + b)?.unwrap_or(0.0),
            Value::Product(each) => self.fold(each, context, |a, b| a * b)?.unwrap_or(1.0),
            Value::Quotient { of, by } => {
                let (of, by) = (self.value(of, context)?, self.value(by, context)?);
                if by == 0.0 { 0.0 } else { whole(of / by).into() }
            }
            Value::Min(each) => self.fold(each, context, f64::min)?.unwrap_or(0.0),
            Value::Max(each) => self.fold(each, context, f64::max)?.unwrap_or(0.0),
            Value::Rationed { value, total, per } => self.ration(value, total, *per, context)?,
        })
    }

    fn total(&mut self, of: &'g Selector, stat: &Stat, context: &mut Context) -> Flow<f64> {
        if matches!(of, Selector::You) {
            return self.stat(context.you, stat).map(f64::from);
        }
        let mut total = 0.0;
        for object in self.select(of, context)? {
            total += f64::from(self.stat(object, stat)?);
        }
        Ok(total)
    }

    fn fold(
        &mut self,
        values: &'g [Value],
        context: &mut Context,
        combine: impl Fn(f64, f64) -> f64,
    ) -> Flow<Option<f64>> {
        self.run.read(values.len())?;
        let mut result = None;
        for value in values {
            let number = self.value(value, context)?;
            result = Some(result.map_or(number, |so_far| bounded(combine(so_far, number))));
        }
        Ok(result)
    }

    fn ration(
        &mut self,
        value: &'g Value,
        total: &'g Value,
        per: Period,
        context: &mut Context,
    ) -> Flow<f64> {
        let (wanted, most) = (self.value(value, context)?, self.value(total, context)?);
        let counter = counter(total, per, context);
        let granted = whole(wanted.min(most - f64::from(self.run.rations.get(counter)))).max(0);
        self.run.rations.add(counter, granted);
        Ok(granted.into())
    }

    pub fn holds(&mut self, condition: &'g Condition, context: &mut Context) -> Flow<bool> {
        self.run.descend()?;
        let holds = match condition {
            Condition::Compare { left, is, right } => {
                let (left, right) = (self.value(left, context)?, self.value(right, context)?);
                match is {
                    Comparison::Below => left < right,
                    Comparison::AtMost => left <= right,
                    Comparison::Equal => left == right,
                    Comparison::AtLeast => left >= right,
                    Comparison::Above => left > right,
                }
            }
            Condition::Exists(what) => !self.select(what, context)?.is_empty(),
            Condition::Is { what: Selector::Ally, filter } => self.find_ally(filter, context)?,
            Condition::Is { what, filter } => self.each_passes(what, filter, context)?,
            Condition::Did => context.did,
            Condition::Killed => context.has_killed,
            Condition::YourTurn => {
                let progress = &self.state.progress;
                progress.tick > 0 && progress.side == self.state.side_of(context.you)
            }
            Condition::Chance(percent) => {
                self.run.luck.fraction() * 100.0 < self.value(percent, context)?
            }
            Condition::Not(inner) => !self.holds(inner, context)?,
            Condition::All(each) => self.all_hold(each, context)?,
            Condition::Any(each) => self.any_is(true, each, context)?,
        };
        self.run.ascend();
        Ok(holds)
    }

    #[inline]
    pub fn all_hold(&mut self, conditions: &'g [Condition], context: &mut Context) -> Flow<bool> {
        Ok(!self.any_is(false, conditions, context)?)
    }

    #[inline]
    fn any_is(&mut self, result: bool, each: &'g [Condition], context: &mut Context) -> Flow<bool> {
        for condition in each {
            if self.holds(condition, context)? == result {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn each_passes(
        &mut self,
        what: &'g Selector,
        filter: &'g Filter,
        context: &mut Context,
    ) -> Flow<bool> {
        let objects = self.select(what, context)?;
        for &object in &objects {
            if !self.passes(filter, object, context)? {
                return Ok(false);
            }
        }
        Ok(!objects.is_empty())
    }

    fn find_ally(&mut self, filter: &'g Filter, context: &mut Context) -> Flow<bool> {
        for ally in self.allies(context) {
            if self.passes(filter, ally, context)? {
                context.ally = Some(ally);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
