//! Which units a selector can mean, and how large a value can be.

use cardc_program::{Filter, Period, Selector, Stat, Team, Value, Zone};

use super::{Context, Tracker};
use crate::analysis::bound::Gauge;
use crate::analysis::bound::amount::Amount;
use crate::analysis::bound::units::{Unit, Units, Verdict};
use crate::analysis::programs::stand_in_words;

impl<'p> Tracker<'p> {
    pub(super) fn select(&mut self, selector: &'p Selector, context: Context<'p>) -> Units {
        let you = context.you;
        match selector {
            Selector::You => Units::one(you),
            // On a card or a relic it is no unit, and stacks on the unit are the higher guess.
            Selector::This => Units::one(you).some(),
            Selector::Target => context.target,
            Selector::Ally => Units::team(Team::Own, you).filter(|it| Verdict::of(it != you)),
            Selector::It => self.state.memory.it,
            Selector::Each => context.each,
            Selector::Bound(slot) => self.state.memory.slot(*slot).0,
            Selector::Subject => context.subject,
            Selector::Actor => context.actor,
            Selector::Candidate | Selector::Source => Units::anyone(),
            Selector::Units(team) => Units::team(*team, you),
            Selector::Heroes(team) | Selector::Fallen(team) => Units::team(*team, you).some(),
            Selector::In { zone: Zone::Board, .. }
            | Selector::Past { .. }
            | Selector::OwnerOf(_)
            | Selector::Beside(_) => Units::team(Team::Both, you).some(),
            Selector::In { .. } | Selector::Entry(_) | Selector::Blank => Units::default(),
            Selector::Pool(tag) => match stand_in_words(tag.as_str()) {
                Some(words) => Units::one(self.unknown_unit(words)),
                None => Units::default(),
            },
            Selector::Where { from, filter } => {
                self.select(from, context).filter(|unit| self.passes(filter, unit, context))
            }
            Selector::Some { from, count, .. } => {
                let (units, count) = (self.select(from, context), self.amount(count, context));
                if count.most < 2.0 && !count.is_scaled { units.any_one() } else { units.some() }
            }
            Selector::Union(each) => each
                .iter()
                .map(|it| self.select(it, context))
                .reduce(Units::and)
                .unwrap_or_default(),
        }
    }

    fn unknown_unit(&mut self, words: &'p str) -> Unit {
        if !self.unknown.contains(&words) {
            self.unknown.push(words);
        }
        Unit::unknown(self.unknown.iter().take_while(|known| **known != words).count())
    }

    pub(super) fn passes(
        &mut self,
        filter: &'p Filter,
        unit: Unit,
        context: Context<'p>,
    ) -> Verdict {
        match filter {
            Filter::Is(selector) => self.select(selector, context).has(unit),
            Filter::Team(team) => Verdict::of(unit.is_in(*team, context.you)),
            Filter::Not(inner) => self.passes(inner, unit, context).negated(),
            Filter::All(each) => {
                each.iter().map(|it| self.passes(it, unit, context)).min().unwrap_or(Verdict::Yes)
            }
            Filter::Any(each) => {
                each.iter().map(|it| self.passes(it, unit, context)).max().unwrap_or(Verdict::No)
            }
            Filter::Entry(_)
            | Filter::Tag(_)
            | Filter::Flag(_)
            | Filter::Upgraded
            | Filter::In(_)
            | Filter::IntendsDamage
            | Filter::Test(_) => Verdict::Maybe,
        }
    }

    /// How many cards a selector means.
    pub(super) fn count(&mut self, selector: &'p Selector, context: Context<'p>) -> Amount {
        match selector {
            Selector::Some { count, .. } => Amount { least: 0.0, ..self.amount(count, context) },
            Selector::This | Selector::Each | Selector::Subject | Selector::Source => {
                Amount::exactly(1.0)
            }
            _ => Amount::scaled(1.0),
        }
    }

    pub(super) fn amount(&mut self, value: &'p Value, context: Context<'p>) -> Amount {
        let mut fold = |each: &'p [Value], combine: fn(Amount, Amount) -> Amount| {
            each.iter().map(|it| self.amount(it, context)).reduce(combine)
        };
        match value {
            Value::Number(number) => Amount::exactly(*number),
            Value::Sum(each) => fold(each, Amount::plus).unwrap_or_default(),
            Value::Product(each) => fold(each, Amount::times).unwrap_or(Amount::exactly(1.0)),
            Value::Min(each) => fold(each, Amount::min).unwrap_or_default(),
            Value::Max(each) => fold(each, Amount::max).unwrap_or_default(),
            Value::Roll { min, max } => self.amount(min, context).or(self.amount(max, context)),
            Value::Dice { count, sides, .. } => {
                let most = self.amount(count, context).times(self.amount(sides, context));
                most.or(Amount::exactly(0.0))
            }
            Value::Quotient { of, by } => {
                self.amount(of, context).divided(self.amount(by, context))
            }
            Value::Rationed { value, total, per } => self.ration(value, total, *per, context),
            Value::ThatMuch => Amount::scaled(self.state.memory.that_much.most),
            Value::Variable(slot) => self.state.memory.slot(*slot).1,
            Value::Stat { of, stat: Stat::Status(status) } => {
                let (units, gauge) = (self.select(of, context), Gauge::Status(status.clone()));
                let levels = units.iter().map(|unit| self.state.level(unit, &gauge));
                Amount::scaled(if units.is_single {
                    levels.fold(0.0, f64::max)
                } else {
                    levels.sum()
                })
            }
            Value::Paid
            | Value::Stat { .. }
            | Value::Count(_)
            | Value::Distinct(_)
            | Value::Statuses { .. }
            | Value::Past { .. }
            | Value::Turn => Amount::scaled(0.0),
        }
    }

    /// What happens a number of times that is not stated is taken to use up its total at once.
    fn ration(
        &mut self,
        value: &'p Value,
        total: &'p Value,
        per: Period,
        context: Context<'p>,
    ) -> Amount {
        let (wanted, most) = (self.amount(value, context), self.amount(total, context));
        if most.is_scaled {
            return Amount { least: 0.0, ..wanted };
        }
        let counter = self.counter(total, per, context);
        let left = (most.most - self.state.used(counter)).max(0.0);
        let is_endless = context.repeats_within(per);
        let given = Amount { is_scaled: wanted.is_scaled || is_endless, ..wanted };
        let given = given.min(Amount::exactly(left));
        self.state.spend(counter, Amount { least: given.least.max(0.0), ..given });
        Amount { least: 0.0, ..given }
    }
}
