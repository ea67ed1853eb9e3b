//! Compiles what fills an effect's slots: targets, amounts and conditions.

use cardc_pack::Term;

use super::Loader;
use super::effects::Frame;
use super::reading::Reading;
use crate::error::Fallible;
use crate::program::{Amount, Condition, MOST, Side, StatusId, Target};

impl<'a> Loader<'a> {
    pub(super) fn target(&mut self, reading: &Reading<'a>, default: Target) -> Fallible<Target> {
        let targets = reading.items("target").iter().map(|term| self.one_target(term));
        let mut targets = targets.collect::<Fallible<Vec<_>>>()?;
        if targets.is_empty() {
            targets.push(default);
        }
        self.current.traits.is_aimed |=
            targets.iter().any(|target| matches!(target, Target::Foe | Target::OtherFoes));
        if targets.contains(&Target::Ally) && self.current.side == Side::Player {
            self.remarks.needing_allies.insert(self.place().to_string());
        }
        Ok(if targets.len() == 1 { targets.remove(0) } else { Target::Several(targets) })
    }

    fn one_target(&mut self, term: &'a Term) -> Fallible<Target> {
        self.read(term, |_, reading| {
            Ok(match reading.means {
                "self" => Target::Owner,
                "foe" => Target::Foe,
                "random_foe" => Target::RandomFoe,
                "weakest_foe" => Target::WeakestFoe,
                "other_foes" => Target::OtherFoes,
                "all_foes" => Target::AllFoes,
                "attacker" => Target::Attacker,
                "ally" => Target::Ally,
                "all_allies" => Target::AllAllies,
                "everyone" => Target::Everyone,
                _ => return Err(reading.misplaced("a target")),
            })
        })
    }

    /// A parameter that the primitive requires.
    pub(super) fn number(
        &mut self,
        reading: &Reading<'a>,
        param: &str,
        frame: &Frame,
    ) -> Fallible<Amount> {
        self.amount(reading.need(param)?, frame)
    }

    pub(super) fn optional(
        &mut self,
        reading: &Reading<'a>,
        param: &str,
        frame: &Frame,
    ) -> Fallible<Option<Amount>> {
        reading.get(param).map(|term| self.amount(term, frame)).transpose()
    }

    /// An `amount` that means "all" when it is left out.
    pub(super) fn some_or_all(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Amount> {
        Ok(self.optional(reading, "amount", frame)?.unwrap_or(Amount::Plain(MOST.into())))
    }

    pub(super) fn amount(&mut self, term: &'a Term, frame: &Frame) -> Fallible<Amount> {
        if let Some(n) = term.as_f64() {
            return Ok(Amount::Plain(n));
        }
        self.read(term, |this, reading| {
            let mut pair = |first, second| -> Fallible<_> {
                Ok(Box::new([
                    this.number(reading, first, frame)?,
                    this.number(reading, second, frame)?,
                ]))
            };
            Ok(match reading.means {
                "between" => Amount::Between(pair("min", "max")?),
                "product" => Amount::Product(pair("amount", "factor")?),
                "share" => Amount::Share(pair("amount", "percent")?),
                "sum" => Amount::Sum(pair("first", "second")?),
                "negative" => this.number(reading, "amount", frame)?.negated(),
                "stacks" => {
                    let target = this.target(reading, Target::Owner)?;
                    let each = this.statuses_in(reading, "status")?.into_iter();
                    let each = each.map(|status| Amount::Stacks(status, target.clone()));
                    each.reduce(|a, b| Amount::Sum(Box::new([a, b]))).unwrap_or(Amount::Plain(0.0))
                }
                "hp" => Amount::Hp(this.target(reading, Target::Owner)?),
                "max_hp" => Amount::MaxHp(this.target(reading, Target::Owner)?),
                "missing_hp" => Amount::MissingHp(this.target(reading, Target::Owner)?),
                "hand_size" => Amount::HandSize,
                "discard_size" => Amount::DiscardSize,
                "cards_played" => Amount::CardsPlayed,
                "foe_count" => Amount::FoeCount,
                "ally_count" => Amount::AllyCount,
                "turn_number" => Amount::TurnNumber,
                "paid" => frame.keyword_number.map_or(Amount::Paid, Amount::Plain),
                "that_much" => Amount::ThatMuch,
                _ => return Err(reading.misplaced("an amount")),
            })
        })
    }

    /// The condition, or list of them, that fills a parameter.
    pub(super) fn conditions(
        &mut self,
        reading: &Reading<'a>,
        param: &str,
        frame: &Frame,
    ) -> Fallible<Condition> {
        let each = reading.need(param)?.items().iter().map(|term| self.condition(term, frame));
        Ok(joined(each.collect::<Fallible<_>>()?, reading.is_joined_by_or(param)))
    }

    pub(super) fn condition(&mut self, term: &'a Term, frame: &Frame) -> Fallible<Condition> {
        self.read(term, |this, reading| {
            Ok(match reading.means {
                "has" | "has_more" | "has_fewer" | "lacks" => this.has(reading, frame)?,
                "hp_below" | "hp_above" => this.has_hp(reading, frame)?,
                "at_least" | "at_most" => {
                    let left = this.number(reading, "left", frame)?;
                    let right = this.number(reading, "right", frame)?;
                    match reading.means {
                        "at_least" => Condition::AtLeast(left, right),
                        _ => Condition::AtLeast(right, left),
                    }
                }
                "kills" => Condition::Kills,
                "not" => this.conditions(reading, "condition", frame)?.negated(),
                "both" | "either" => {
                    let first = this.conditions(reading, "first", frame)?;
                    let second = this.conditions(reading, "second", frame)?;
                    joined(vec![first, second], reading.means == "either")
                }
                _ => return Err(reading.misplaced("a condition")),
            })
        })
    }

    fn has(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Condition> {
        let lacks = reading.means == "lacks";
        let amount = if lacks { None } else { self.optional(reading, "amount", frame)? };
        let amount = amount.unwrap_or(Amount::Plain(1.0));
        let test = |status: StatusId| {
            let stacks = Amount::Stacks(status, Target::Subject);
            match reading.means {
                "has" => Condition::AtLeast(stacks, amount.clone()),
                "has_more" => less(amount.clone(), stacks),
                _ => less(stacks, amount.clone()),
            }
        };
        let tests = self.statuses_in(reading, "status")?.into_iter().map(test).collect();
        let test = joined(tests, !lacks && reading.is_joined_by_or("status"));
        Ok(Condition::Of(self.target(reading, Target::Owner)?, Box::new(test)))
    }

    fn has_hp(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Condition> {
        let hp = Amount::Hp(Target::Subject);
        let (hp, line) = match self.optional(reading, "percent", frame)? {
            Some(percent) => {
                (hp.times(Amount::Plain(100.0)), Amount::MaxHp(Target::Subject).times(percent))
            }
            None => (hp, self.number(reading, "amount", frame)?),
        };
        let test = if reading.means == "hp_below" { less(hp, line) } else { less(line, hp) };
        Ok(Condition::Of(self.target(reading, Target::Owner)?, Box::new(test)))
    }
}

fn less(left: Amount, right: Amount) -> Condition {
    Condition::AtLeast(left, right).negated()
}

fn joined(mut conditions: Vec<Condition>, is_any: bool) -> Condition {
    match conditions.len() {
        1 => conditions.remove(0),
        _ if is_any => Condition::Any(conditions),
        _ => Condition::All(conditions),
    }
}
