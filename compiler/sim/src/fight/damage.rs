//! The damage formula, and what follows a loss of HP.

use std::fmt::Write;

use super::effects::Context;
use super::rules::{Event, Found};
use super::{Fight, UnitId};
use crate::program::{Hook, MOST, Pierce, Side, Step, add, whole};

/// Damage on its way through the formula.
struct Sum {
    value: f64,
    is_attack: bool,
    absorbed: i32,
    /// The absorbing statuses that ran out, as bits by their place in the order.
    depleted: u64,
    /// The working, if there is a log.
    shown: Option<String>,
}

impl Sum {
    fn show(&mut self, step: impl FnOnce() -> String) {
        if let Some(shown) = &mut self.shown {
            // Writing to a string cannot fail.
            let _ = write!(shown, ", {} = {}", step(), number(self.value));
        }
    }

    fn round(&mut self, rounded: i32) {
        if (self.value - f64::from(rounded)).abs() > 1e-6 {
            self.value = rounded.into();
            self.show(|| "rounded".into());
        }
    }

    /// In brackets, if anything happened to the number.
    fn working(&self) -> String {
        let shown = self.shown.as_ref().filter(|shown| shown.contains(','));
        shown.map(|shown| format!(" ({shown})")).unwrap_or_default()
    }
}

fn number(n: f64) -> f64 {
    (n * 1_000.0).round() / 1_000.0 + 0.0
}

impl Fight<'_> {
    fn sum(&self, base: i32, is_attack: bool) -> Sum {
        let shown = self.log.is_some().then(|| base.to_string());
        Sum { value: base.into(), is_attack, absorbed: 0, depleted: 0, shown }
    }

    /// Returns the HP that it took.
    pub(super) fn hit(
        &mut self,
        aimed_at: UnitId,
        base: i32,
        pierce: Option<&Pierce>,
        context: &mut Context,
    ) -> i32 {
        let (program, dealer) = (self.program, context.owner);
        let is_hostile = self.board.units[aimed_at].side != self.board.units[dealer].side;
        let mut sum = self.sum(base, context.is_attack && is_hostile);
        let victim = if sum.is_attack { self.guarded(aimed_at) } else { aimed_at };
        if self.board.units[victim].hp == 0 {
            return 0;
        }
        let sheet = &program.sheets[self.board.units[dealer].sheet];
        let status = program.sources[context.source].status;
        let bonuses = [
            (sum.is_attack, sheet.might, "stats"),
            (is_hostile && status.is_none(), sheet.scaling.damage, "scaling"),
        ];
        for (_, bonus, why) in
            bonuses.into_iter().filter(|&(applies, bonus, _)| applies && bonus != 0)
        {
            sum.value = (sum.value + f64::from(bonus)).max(0.0);
            sum.show(|| format!("{bonus:+} {why}"));
        }
        let dealing = Event { other: Some(victim), ..Event::default() };
        let taking = Event { other: Some(dealer), subject: status, ..Event::default() };
        for &step in &program.settings.formula {
            match step {
                Step::DealtAmount | Step::DealtPercent if victim == dealer => {}
                Step::DealtAmount | Step::DealtPercent => {
                    self.modify(&mut sum, step, dealer, dealing)
                }
                Step::TakenAmount | Step::TakenPercent => {
                    self.modify(&mut sum, step, victim, taking)
                }
                Step::Absorb => self.absorb(&mut sum, victim, pierce, context),
                Step::RoundDown => sum.round(whole(sum.value)),
                Step::RoundUp => sum.round(-whole(-sum.value)),
                Step::Round => sum.round(whole(sum.value + 0.5)),
            }
        }
        let lost = self.take_hp(victim, &mut sum, "takes", "damage", context);
        let struck = Event { other: Some(dealer), amount: lost, ..Event::default() };
        for (at, &status) in program.absorbers.iter().enumerate().take(64) {
            if sum.depleted & 1 << at != 0 {
                self.fire(Hook::Depleted, victim, Event { subject: Some(status), ..struck });
            }
        }
        if sum.is_attack {
            self.fire(Hook::Attacked, victim, struck);
        }
        self.suffer(victim, lost, context);
        context.has_killed |= self.board.units[victim].fell.is_some();
        if sum.is_attack {
            self.fire(Hook::Attack, dealer, Event { amount: lost, ..dealing });
        }
        lost
    }

    pub(super) fn lose_hp(&mut self, victim: UnitId, base: i32, context: &Context) -> i32 {
        if base <= 0 || self.board.units[victim].hp == 0 {
            return 0;
        }
        let status = self.program.sources[context.source].status;
        let taking = Event { other: Some(context.owner), subject: status, ..Event::default() };
        let mut sum = self.sum(base, false);
        for &step in &self.program.settings.formula {
            if matches!(step, Step::TakenAmount | Step::TakenPercent) {
                self.modify(&mut sum, step, victim, taking);
            }
        }
        // What statuses take as a turn starts is rounded once, on the total.
        if let Some(spared) = self.spared.filter(|_| status.is_some() && victim == context.owner) {
            if spared > 1e-6 {
                sum.value += spared;
                sum.show(|| format!("+{} left over", number(spared)));
            }
            self.spared = Some((sum.value - f64::from(whole(sum.value))).max(0.0));
        }
        let lost = self.take_hp(victim, &mut sum, "loses", "HP", context);
        self.suffer(victim, lost, context);
        lost
    }

    /// The unit that an attack on `unit` lands on.
    fn guarded(&mut self, unit: UnitId) -> UnitId {
        let guardian = self.board.units[unit].guardian.take().map(usize::from);
        let Some(guardian) = guardian.filter(|&it| self.board.allies(unit).has(it)) else {
            return unit;
        };
        say!(self, "{} steps in for {}", self.name(guardian), self.name(unit));
        guardian
    }

    fn modify(&mut self, sum: &mut Sum, step: Step, unit: UnitId, event: Event) {
        let is_dealt = matches!(step, Step::DealtAmount | Step::DealtPercent);
        let is_percent = matches!(step, Step::DealtPercent | Step::TakenPercent);
        let hook = match step {
            Step::DealtAmount => Hook::DealtAmount,
            Step::DealtPercent => Hook::DealtPercent,
            Step::TakenAmount => Hook::TakenAmount,
            _ => Hook::TakenPercent,
        };
        let Some(mut search) = self.search(hook, unit, event) else { return };
        while let Some(Found { rule, mut context, copies, .. }) = self.next(&mut search) {
            let change = &rule.change;
            let Some(size) = (if is_percent { &change.percent } else { &change.amount }) else {
                continue;
            };
            // What does not get through is not taken, so there is nothing to take more of.
            if (change.attacks_only && !sum.is_attack) || (!is_dealt && sum.value <= 0.0) {
                continue;
            }
            let size = self.amount(size, &mut context) * copies as f64;
            let floor = change
                .min
                .as_ref()
                .map_or(0.0, |min| self.amount(min, &mut context).min(sum.value));
            let factor = 1.0 + size / 100.0;
            let changed = if is_percent { sum.value * factor } else { sum.value + size };
            sum.value = changed.max(floor).clamp(0.0, MOST.into());
            let name = &self.program.sources[rule.source].name;
            sum.show(|| {
                if is_percent {
                    format!("×{} {name}", number(factor))
                } else {
                    format!("{:+} {name}", number(size))
                }
            });
        }
    }

    fn absorb(
        &mut self,
        sum: &mut Sum,
        victim: UnitId,
        pierce: Option<&Pierce>,
        context: &mut Context,
    ) {
        let mut passes =
            pierce.map_or(0, |pierce| whole(self.amount(&pierce.stacks, context)).max(0));
        for (at, &status) in self.program.absorbers.iter().enumerate() {
            let stacks = self.board.stacks(victim, status);
            if stacks == 0 {
                continue;
            }
            sum.round(whole(sum.value));
            let is_pierced =
                pierce.is_some_and(|it| it.statuses.is_empty() || it.statuses.contains(&status));
            let passed = if is_pierced { passes.min(stacks) } else { 0 };
            let stopped = (stacks - passed).min(whole(sum.value));
            if stopped == 0 && passed == 0 {
                continue;
            }
            passes -= passed;
            self.board.set_stacks(victim, status, stacks - stopped);
            (sum.value, sum.absorbed) =
                (sum.value - f64::from(stopped), add(sum.absorbed, stopped));
            sum.depleted |= u64::from(stopped == stacks).checked_shl(at as u32).unwrap_or_default();
            let name = &self.program.statuses[status].name;
            sum.show(|| match passed {
                0 => format!("-{stopped} {name}"),
                _ => format!("-{stopped} {name} with {passed} ignored"),
            });
        }
    }

    fn take_hp(
        &mut self,
        id: UnitId,
        sum: &mut Sum,
        verb: &str,
        noun: &str,
        context: &Context,
    ) -> i32 {
        sum.round(whole(sum.value));
        // Whoever has won the fight survives the rest of the card.
        let least = i32::from(
            self.board.winner == Some(Side::Player) && self.board.units[id].side == Side::Player,
        );
        let (damage, unit) = (whole(sum.value), &mut self.board.units[id]);
        let lost = damage.min(unit.hp - least).max(0);
        unit.hp -= lost;
        if let Some(tally) = &mut self.tally {
            tally.damage(unit.side.other(), context.source, lost, sum.absorbed);
        }
        say!(
            self,
            "{} {verb} {damage} {noun}{}: {}",
            self.name(id),
            sum.working(),
            self.health(id)
        );
        lost
    }

    /// Fires what a loss of HP sets off, and lets the unit die.
    fn suffer(&mut self, victim: UnitId, lost: i32, context: &Context) {
        if lost == 0 {
            return;
        }
        let event = Event { other: Some(context.owner), amount: lost, ..Event::default() };
        if let Some(status) = self.program.sources[context.source].status {
            let event = Event { other: Some(victim), subject: Some(status), ..event };
            self.board.foes(victim).iter().for_each(|foe| self.fire(Hook::FoeSuffers, foe, event));
        }
        if self.board.units[victim].hp > 0 {
            self.fire(Hook::Damaged, victim, event);
        } else {
            self.die(victim, event);
        }
    }
}
