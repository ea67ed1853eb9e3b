//! The damage formula, and what follows a loss of HP.

use cardc_program::{Pierce, Selector, Stage, Stat};
use smallvec::SmallVec;

use super::Engine;
use super::changes::about;
use crate::content::Step;
use crate::context::{Context, Objects, Occurrence};
use crate::event::{Change, Detail, Event, Outcome, Working};
use crate::hooks::Kind;
use crate::ids::{ObjectId, Side};
use crate::layout::column;
use crate::limits::NUMBER;
use crate::number::{add, whole};
use crate::query::{Adjusted, Adjustments, Audience, adjust};
use crate::run::Flow;

/// Damage on its way through the formula.
struct Sum {
    stated: i32,
    value: f64,
    absorbed: i32,
    /// The columns of the absorbing statuses that lost stacks, with how many, and whether all.
    spent: SmallVec<[(usize, i32, bool); 2]>,
    working: Option<Vec<Working>>,
}

/// The modifiers of one stage of the formula, once it has come to them.
#[derive(Default)]
struct StageModifiers {
    is_reached: bool,
    adjustments: Adjustments,
}

impl Sum {
    #[inline]
    fn set(&mut self, value: f64, change: Change) {
        self.value = value.clamp(0.0, NUMBER.into());
        if let Some(working) = &mut self.working {
            working.push(Working { change, result: self.value });
        }
    }

    #[inline]
    fn round(&mut self, rounded: i32) {
        if (self.value - f64::from(rounded)).abs() > 1e-6 {
            self.set(rounded.into(), Change::Round);
        }
    }

    /// Applies the adjustments of one rank.
    #[inline]
    fn adjust(&mut self, adjustments: &Adjustments, rank: u8, stage: Stage) {
        for &(adjusted, source) in adjustments.iter().filter(|it| it.0.rank() == rank) {
            // What does not get through is not taken, so there is nothing to take more of.
            if stage == Stage::Taken && self.value <= 0.0 {
                return;
            }
            let value = adjusted.apply(self.value);
            match adjusted {
                Adjusted::Add { amount, .. } => self.set(value, Change::Add(amount, source)),
                Adjusted::Multiply { factor, .. } => {
                    self.set(value, Change::Multiply(factor, source))
                }
                _ if value != self.value => self.set(value, Change::Set(source)),
                _ => {}
            }
        }
    }
}

impl<'g> Engine<'_, '_, 'g> {
    #[inline]
    fn sum(&self, stated: i32) -> Sum {
        let (value, working) = (stated.into(), (self.detail == Detail::Full).then(Vec::new));
        Sum { stated, value, absorbed: 0, spent: SmallVec::new(), working }
    }

    /// Returns the HP that it took.
    pub(super) fn hit(
        &mut self,
        aimed_at: ObjectId,
        stated: i32,
        pierce: Option<&'g Pierce>,
        context: &mut Context,
    ) -> Flow<i32> {
        if !self.state.is_alive(aimed_at) {
            return Ok(0);
        }
        let is_hostile = self.state.side_of(aimed_at) != self.state.side_of(context.you);
        let is_attack = context.is_attack && is_hostile;
        let mut event = Occurrence { is_attack, ..context.causes(Kind::Damage, aimed_at, stated) };
        event.subject = self.redirected(event)?;
        if self.is_replaced(event)? {
            return Ok(0);
        }
        let victim = event.subject;
        let mut sum = self.sum(stated);
        let mut dealt = StageModifiers::default();
        let mut taken = StageModifiers::default();
        if !context.is_scattering {
            self.add_bonuses(&mut sum, is_attack, is_hostile, context)?;
        }
        let is_plain = context.is_scattering
            || (victim == context.you && !self.game.content.combat.has_attacks);
        for &step in &self.game.content.combat.formula {
            match step {
                Step::DealtAmount | Step::DealtPercent if is_plain => {}
                Step::DealtAmount | Step::DealtPercent => {
                    self.modify(&mut sum, &mut dealt, step, &event)?
                }
                Step::TakenAmount | Step::TakenPercent => {
                    self.modify(&mut sum, &mut taken, step, &event)?
                }
                Step::Absorb => self.absorb(&mut sum, victim, pierce, context)?,
                Step::RoundDown => sum.round(whole(sum.value)),
                Step::RoundUp => sum.round(-whole(-sum.value)),
                Step::Round => sum.round(whole(sum.value + 0.5)),
            }
        }
        event.amount = self.take_hp(&mut sum, event, true, context)?;
        for &(column, stopped, is_depleted) in &sum.spent {
            self.fire(Occurrence {
                is_attack,
                ..about(Kind::Lose, victim, column, stopped, context)
            })?;
            if is_depleted {
                self.fire(Occurrence {
                    is_attack,
                    ..about(Kind::Deplete, victim, column, event.amount, context)
                })?;
            }
        }
        // The victim answers before it can die, and the dealer's triggers know whether it did.
        let serial = self.state.progress.serial;
        self.remember(&event)?;
        self.tell(event, Audience::Only(victim), serial)?;
        self.suffer(event, context)?;
        self.tell(event, Audience::AllBut(victim), serial)?;
        Ok(event.amount)
    }

    /// Deals damage 1 at a time, each to a random unit that still has HP.
    pub(super) fn scatter(
        &mut self,
        among: &'g Selector,
        stated: i32,
        context: &mut Context,
    ) -> Flow {
        let units = self.query().select(among, context)?;
        let mut adjustments = Adjustments::new();
        if let Some(&first) = units.first().filter(|_| self.may_adjust(Kind::Damage, Stage::Dealt))
        {
            let event = context.causes(Kind::Damage, first, stated);
            let event = Occurrence { is_attack: context.is_attack, ..event };
            self.adjustments(event, Stage::Dealt, &mut adjustments)?;
        }
        let (mut victims, mut total) = (Objects::new(), 0);
        context.is_scattering = true;
        for _ in 0..adjust(stated, &adjustments, f64::max) {
            self.run.step()?;
            let living: Objects =
                units.iter().copied().filter(|&it| self.state.is_alive(it)).collect();
            if living.is_empty() {
                break;
            }
            let victim = living[self.run.luck.below(living.len())];
            total = add(total, self.hit(victim, 1, None, context)?);
            victims.extend((!victims.contains(&victim)).then_some(victim));
        }
        context.is_scattering = false;
        (context.it, context.that_much, context.did) = (victims, total, total != 0);
        Ok(())
    }

    pub(super) fn lose_hp(
        &mut self,
        victim: ObjectId,
        stated: i32,
        context: &mut Context,
    ) -> Flow<i32> {
        if stated <= 0 || !self.state.is_alive(victim) {
            return Ok(0);
        }
        let mut event = context.causes(Kind::Damage, victim, stated);
        let mut sum = self.sum(stated);
        let mut taken = StageModifiers::default();
        for &step in &self.game.content.combat.formula {
            if matches!(step, Step::TakenAmount | Step::TakenPercent) {
                self.modify(&mut sum, &mut taken, step, &event)?;
            }
        }
        // What statuses take as a turn starts is rounded once, on the total.
        if let Some(spared) =
            self.spared.filter(|_| event.status.is_some() && victim == context.you)
        {
            if spared > 1e-6 {
                sum.set(sum.value + spared, Change::LeftOver(spared));
            }
            self.spared = Some((sum.value - f64::from(whole(sum.value))).max(0.0));
        }
        event.amount = self.take_hp(&mut sum, event, false, context)?;
        self.suffer(event, context)?;
        Ok(event.amount)
    }

    #[inline]
    fn add_bonuses(
        &mut self,
        sum: &mut Sum,
        is_attack: bool,
        is_hostile: bool,
        context: &Context,
    ) -> Flow {
        if is_attack {
            let mut power = self.use_stat(context.you, &Stat::Power)?;
            if context.this != context.you {
                power = add(power, self.use_stat(context.this, &Stat::Power)?);
            }
            if power != 0 {
                sum.set(sum.value + f64::from(power), Change::Power(power));
            }
        }
        let scaled = self.state.scaling.as_ref().map_or(0, |scaling| scaling.damage);
        if scaled != 0 && is_hostile && self.is_scaled(context) {
            sum.set(sum.value + f64::from(scaled), Change::Scaling(scaled));
        }
        Ok(())
    }

    /// One of a stage's two steps. What sets the number comes before the first, and what bounds it
    /// after the second.
    #[inline]
    fn modify(
        &mut self,
        sum: &mut Sum,
        modifiers: &mut StageModifiers,
        step: Step,
        event: &Occurrence,
    ) -> Flow {
        let is_dealt = matches!(step, Step::DealtAmount | Step::DealtPercent);
        let stage = if is_dealt { Stage::Dealt } else { Stage::Taken };
        let rank = 1 + u8::from(matches!(step, Step::DealtPercent | Step::TakenPercent));
        let is_second = std::mem::replace(&mut modifiers.is_reached, true);
        if !is_second && self.may_adjust(Kind::Damage, stage) && (is_dealt || sum.value > 0.0) {
            let event = Occurrence { amount: whole(sum.value), ..*event };
            self.adjustments(event, stage, &mut modifiers.adjustments)?;
        }
        if !modifiers.adjustments.is_empty() {
            for rank in if is_second { [rank, 3] } else { [0, rank] } {
                sum.adjust(&modifiers.adjustments, rank, stage);
            }
        }
        Ok(())
    }

    fn absorb(
        &mut self,
        sum: &mut Sum,
        victim: ObjectId,
        pierce: Option<&'g Pierce>,
        context: &mut Context,
    ) -> Flow {
        let mut passes = match pierce {
            Some(Pierce { stacks: Some(stacks), .. }) => {
                self.query().amount(stacks, context)?.max(0)
            }
            Some(_) => i32::MAX,
            None => 0,
        };
        for &status in self.game.absorbers() {
            let column = column::STATUSES + usize::from(status);
            let stacks = self.state.number(victim, column);
            if stacks <= 0 {
                continue;
            }
            sum.round(whole(sum.value));
            let is_pierced = pierce.is_some_and(|it| {
                it.statuses.is_empty()
                    || it.statuses.iter().any(|it| it.index() == usize::from(status))
            });
            let pierced = if is_pierced { passes.min(stacks) } else { 0 };
            let stopped = (stacks - pierced).min(whole(sum.value));
            if stopped == 0 && pierced == 0 {
                continue;
            }
            passes -= pierced;
            sum.set(sum.value - f64::from(stopped), Change::Absorb { status, stopped, pierced });
            if stopped > 0 {
                self.state.set_number(victim, column, stacks - stopped);
                sum.absorbed = add(sum.absorbed, stopped);
                sum.spent.push((column, stopped, stopped == stacks));
            }
        }
        Ok(())
    }

    /// Returns the HP that it took.
    fn take_hp(
        &mut self,
        sum: &mut Sum,
        hit: Occurrence,
        is_hit: bool,
        context: &Context,
    ) -> Flow<i32> {
        let unit = hit.subject;
        sum.round(whole(sum.value));
        let loss = |sum: &Sum| Occurrence { kind: Kind::HpLoss, amount: whole(sum.value), ..hit };
        for stage in [Stage::Dealt, Stage::Taken] {
            if sum.value > 0.0 && self.may_adjust(Kind::HpLoss, stage) {
                let mut adjustments = Adjustments::new();
                self.adjustments(loss(sum), stage, &mut adjustments)?;
                (0..4).for_each(|rank| sum.adjust(&adjustments, rank, stage));
                sum.round(whole(sum.value));
            }
        }
        let is_replaced = loss(sum).amount > 0 && self.is_replaced(loss(sum))?;
        let amount = if is_replaced { 0 } else { whole(sum.value) };
        // Whoever has won the fight survives the rest of the card.
        let has_won = self.state.progress.outcome == Some(Outcome::Won);
        let least = i32::from(has_won && self.state.side_of(unit) == Side::Player);
        let before = self.state.number(unit, column::HP);
        let lost = amount.min(before - least).max(0);
        self.state.set_number(unit, column::HP, before - lost);
        self.report_at(Detail::Totals, |_| Event::Damaged {
            unit,
            actor: context.you,
            source: context.source,
            is_hit,
            stated: sum.stated,
            working: sum.working.take().unwrap_or_default(),
            amount,
            absorbed: sum.absorbed,
            lost,
            hp: before - lost,
        });
        Ok(lost)
    }

    /// Fires what a loss of HP sets off, and lets the unit die.
    #[inline]
    fn suffer(&mut self, hit: Occurrence, context: &mut Context) -> Flow {
        let (victim, loss) = (hit.subject, Occurrence { kind: Kind::HpLoss, ..hit });
        if hit.amount == 0 {
            return Ok(());
        }
        self.remember(&loss)?;
        let survives = self.state.is_alive(victim);
        let audience = if survives { Audience::Everyone } else { Audience::AllBut(victim) };
        self.tell(loss, audience, self.state.progress.serial)?;
        if self.state.is_alive(victim) {
            self.enter_phases(victim, false)?;
        } else {
            self.die(hit)?;
        }
        context.has_killed |= self.is_slain(victim);
        Ok(())
    }

    /// Returns the HP regained.
    pub(super) fn heal(&mut self, unit: ObjectId, stated: i32, context: &Context) -> Flow<i32> {
        if stated <= 0 || !self.state.is_alive(unit) {
            return Ok(0);
        }
        let offered = self.adjusted(context.causes(Kind::Heal, unit, stated))?;
        if offered == 0 || self.is_replaced(context.causes(Kind::Heal, unit, offered))? {
            return Ok(0);
        }
        let before = self.state.number(unit, column::HP);
        let amount = offered.min(self.state.max_hp(unit) - before).max(0);
        if amount > 0 {
            self.state.set_number(unit, column::HP, before + amount);
            self.report(|_| Event::Healed { unit, amount, hp: before + amount });
            self.fire(context.causes(Kind::Heal, unit, amount))?;
        }
        Ok(amount)
    }
}
