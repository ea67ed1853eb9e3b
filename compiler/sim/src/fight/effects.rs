//! Runs effects.

use super::board::Units;
use super::{Fight, UnitId};
use crate::program::{
    Amount, Effect, Lasts, RuleId, Side, SourceId, StatusId, Target, Verb, add, whole,
};

/// What the words of an effect refer to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Context {
    pub owner: UnitId,
    pub source: SourceId,
    /// `None` until an effect needs one.
    pub foe: Option<UnitId>,
    pub attacker: Option<UnitId>,
    /// The ally that a condition found.
    pub ally: Option<UnitId>,
    /// The unit that a condition is being asked of.
    pub subject: UnitId,
    /// The debuff that fired the trigger.
    pub debuff: Option<StatusId>,
    pub serial: u32,
    pub paid: i32,
    pub that_much: i32,
    pub has_killed: bool,
    /// Its damage is that of a card or a move.
    pub is_attack: bool,
    /// A bit for each `choose` to come. With none, luck decides.
    pub arms: Option<u8>,
    pub exhausts: bool,
}

impl Context {
    pub fn new(owner: UnitId, source: SourceId) -> Self {
        Self { owner, source, ..Self::default() }
    }
}

impl<'p> Fight<'p> {
    pub(super) fn run(&mut self, effects: &'p [Effect], context: &mut Context) {
        for effect in effects {
            if !self.goes_on(context) {
                return;
            }
            self.effect(effect, context);
        }
    }

    /// A card that wins the fight is played to its end, for what it heals.
    fn goes_on(&mut self, context: &Context) -> bool {
        let is_cut_short = self.board.winner == Some(Side::Enemy)
            || self.board.units[context.owner].fell.is_some();
        !is_cut_short && self.step(context.source)
    }

    fn effect(&mut self, effect: &'p Effect, context: &mut Context) {
        match effect {
            Effect::Do { verb, amount, target } => self.act_on(verb, amount, target, context),
            Effect::Repeat { times, effects, rations } => {
                for _ in 0..whole(self.amount(times, context)) {
                    if self.board.winner.is_some() || !self.goes_on(context) {
                        break;
                    }
                    self.run(effects, context);
                }
                rations.iter().for_each(|&site| self.board.set_count(context.counter(site), 0));
            }
            Effect::Branch { condition, effects, otherwise } => {
                let holds = self.holds(condition, context);
                self.run(if holds { effects } else { otherwise }, context);
            }
            Effect::Choose { effects, otherwise } => {
                let arm =
                    context.arms.map_or_else(|| self.luck.below(2), |arms| usize::from(arms & 1));
                context.arms = context.arms.map(|arms| arms >> 1);
                self.run(if arm == 0 { effects } else { otherwise }, context);
            }
            Effect::Limited { site, times, effects } => {
                let (counter, changes) = (context.counter(*site), self.changes);
                let used = self.board.count(counter);
                if used < whole(self.amount(times, context)) {
                    self.run(effects, context);
                    self.board.set_count(counter, used + i32::from(self.changes != changes));
                }
            }
            Effect::Act { target, effects } => {
                for unit in self.aim(target, context).iter() {
                    let is_ally =
                        self.board.units[unit].side == self.board.units[context.owner].side;
                    let foe = if is_ally { context.foe } else { Some(context.owner) };
                    self.run(effects, &mut Context { owner: unit, foe, ally: None, ..*context });
                }
            }
            Effect::Keep { rule, target, lasts, uses } => {
                self.changes = self.changes.wrapping_add(1);
                let uses = uses.as_ref().map(|uses| whole(self.amount(uses, context)));
                for unit in self.aim(target, context).iter() {
                    self.give(*rule, unit, lasts, uses, context);
                }
            }
            Effect::EachTurn { rule, turns } => self.each_turn(*rule, turns.as_ref(), context),
            Effect::EnterPhase(phase) => {
                self.board.units[context.owner].phase = u16::try_from(*phase).ok();
                say!(self, "{} enters this phase", self.name(context.owner));
            }
            Effect::Exhaust => context.exhausts = true,
        }
    }

    fn each_turn(&mut self, rule: RuleId, turns: Option<&Amount>, context: &mut Context) {
        let mut turns = turns.map(|turns| self.amount(turns, context));
        // Before the first turn there is no "now" to count.
        if self.board.tick > 0 && turns.is_none_or(|turns| turns >= 1.0) {
            self.run(&self.program.rules[rule].effects, context);
            turns = turns.map(|turns| turns - 1.0);
        }
        let lasts = turns.map_or(Lasts::Fight, |turns| Lasts::Turns(Amount::Plain(turns)));
        self.give(rule, context.owner, &lasts, None, context);
    }

    /// The units that an effect lands on.
    fn aim(&mut self, target: &Target, context: &mut Context) -> Units {
        let units = self.units(target, context);
        if *target == Target::Ally && units.len() == 0 {
            say!(self, "{} has no ally", self.name(context.owner));
        }
        units
    }

    fn act_on(&mut self, verb: &'p Verb, amount: &Amount, target: &Target, context: &mut Context) {
        let amount = self.amount(amount, context);
        let units = match verb {
            Verb::Revive => self.fallen(target, context),
            _ => self.aim(target, context),
        };
        self.changes = self.changes.wrapping_add(1);
        if matches!(verb, Verb::Damage(_)) {
            context.has_killed = false;
        }
        let mut total = 0;
        for unit in units.iter() {
            total = add(total, self.verb(verb, amount, unit, context));
        }
        context.that_much = total;
    }

    /// Returns what it dealt, removed or gained.
    fn verb(&mut self, verb: &'p Verb, amount: f64, id: UnitId, context: &mut Context) -> i32 {
        let n = whole(amount);
        match verb {
            Verb::Damage(pierce) => return self.hit(id, n.max(0), pierce.as_ref(), context),
            Verb::LoseHp => return self.lose_hp(id, n, context),
            Verb::Heal => return self.heal(id, n),
            Verb::Apply { status, .. } if n < 0 => return self.remove(id, *status, -n),
            Verb::Apply { status, ceiling, take_back } => {
                let gained = self.apply(id, *status, n, ceiling.as_ref(), context);
                take_back.iter().for_each(|&rule| self.lend(rule, id, *status, gained, context));
                return gained;
            }
            Verb::Multiply { status, ceiling } => {
                return self.multiply(id, *status, amount, ceiling.as_ref(), context);
            }
            Verb::Remove(status) => return self.remove(id, *status, n),
            Verb::Cleanse => return self.cleanse(id, n, context.debuff),
            Verb::Draw => return self.draw(id, n),
            Verb::Discard => return self.shed(id, n, false),
            Verb::ExhaustCards => return self.shed(id, n, true),
            Verb::Recall => return self.recall(id, n),
            Verb::Create(card, pile) => self.create(*card, *pile, n, context),
            Verb::GainEnergy => self.change_energy(id, n),
            Verb::LoseEnergy => self.change_energy(id, -n),
            Verb::GainMana => self.change_mana(id, n),
            Verb::LoseMana => self.change_mana(id, -n),
            Verb::Revive => self.revive(id, n),
            Verb::GainMaxHp => self.change_max_hp(id, n),
            Verb::GainSpeed => {
                self.board.units[id].speed = add(self.board.units[id].speed, n);
                say!(self, "{} has {} speed ({n:+})", self.name(id), self.board.units[id].speed);
            }
            Verb::Summon(sheet) => self.summon(*sheet, n, context),
            Verb::MoveBack => self.move_to_end(id, true),
            Verb::MoveFront => self.move_to_end(id, false),
            Verb::Swap => self.swap(context.owner, id),
            Verb::Guard => {
                self.board.units[id].guardian = Some(context.owner as u8);
                say!(self, "{} guards {}", self.name(context.owner), self.name(id));
            }
        }
        n
    }
}
