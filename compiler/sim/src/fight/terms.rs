//! Works out targets, amounts and conditions.

use super::board::{Unit, Units};
use super::effects::Context;
use super::rules::Event;
use super::{Fight, UnitId};
use crate::program::{Amount, Condition, Hook, MOST, Target, add, whole};

impl Fight<'_> {
    pub(super) fn units(&mut self, target: &Target, context: &mut Context) -> Units {
        let (board, owner) = (&self.board, context.owner);
        let if_alive = |fight: &Self, unit: Option<UnitId>| {
            Units::of(unit.filter(|&unit| fight.board.units[unit].hp > 0))
        };
        match target {
            Target::Owner => Units::of(Some(owner)),
            Target::Subject => Units::of(Some(context.subject)),
            Target::Foe => {
                let foe = self.foe(context);
                if_alive(self, foe)
            }
            Target::Attacker => if_alive(self, context.attacker),
            Target::AllFoes => board.foes(owner),
            Target::OtherFoes => {
                let foes = board.foes(owner);
                self.foe(context).map_or(foes, |foe| foes.without(foe))
            }
            Target::RandomFoe => {
                let foes = board.foes(owner);
                Units::of(foes.iter().nth(self.luck.below(foes.len())))
            }
            Target::WeakestFoe => Units::of(self.weakest_foe(owner)),
            Target::Ally => {
                let allies = board.allies(owner);
                let share = |id: &UnitId| {
                    i64::from(board.units[*id].hp) * 1_000 / i64::from(board.units[*id].max_hp)
                };
                Units::of(
                    context
                        .ally
                        .filter(|&ally| allies.has(ally))
                        .or(allies.iter().min_by_key(share)),
                )
            }
            Target::AllAllies => board.living(board.units[owner].side),
            Target::Everyone => board.those(|unit| unit.hp > 0),
            Target::Several(targets) => targets
                .iter()
                .fold(Units::default(), |units, target| units.and(self.units(target, context))),
        }
    }

    /// The units that an amount or a condition looks at. A foe that the card has just slain still
    /// has its stacks.
    fn read(&mut self, target: &Target, context: &mut Context) -> Units {
        match target {
            Target::Foe => Units::of(self.foe(context)),
            _ => self.units(target, context),
        }
    }

    /// Those of a target's units that can be revived.
    pub(super) fn fallen(&self, target: &Target, context: &Context) -> Units {
        let side = self.board.units[context.owner].side;
        let own = self.board.those(|unit| unit.hp == 0 && unit.side == side);
        match target {
            Target::Owner => Units::of(own.has(context.owner).then_some(context.owner)),
            Target::Ally => Units::of(own.without(context.owner).iter().next()),
            Target::AllAllies => own,
            Target::Everyone => self.board.those(|unit| unit.hp == 0),
            Target::Several(targets) => targets
                .iter()
                .fold(Units::default(), |units, it| units.and(self.fallen(it, context))),
            _ => Units::of(context.foe.filter(|&foe| self.board.units[foe].hp == 0)),
        }
    }

    /// Where no foe is chosen, it is one that taunts; or a hero's last target; or the one in front.
    fn foe(&mut self, context: &mut Context) -> Option<UnitId> {
        if context.foe.is_none() {
            let foes = self.open_foes(context.owner);
            let focus =
                self.board.units[context.owner].focus.map(usize::from).filter(|&foe| foes.has(foe));
            context.foe =
                focus.or_else(|| foes.iter().min_by_key(|&foe| self.board.units[foe].rank));
        }
        context.foe
    }

    /// The foes that a unit may choose among.
    pub fn open_foes(&mut self, unit: UnitId) -> Units {
        let foes = self.board.foes(unit);
        if foes.len() < 2 {
            return foes;
        }
        // A taunt's own condition may speak of "the enemy", who is the unit that is choosing.
        let event = Event { other: Some(unit), ..Event::default() };
        let mut taunts = |foe: &UnitId| {
            self.search(Hook::Taunt, *foe, event)
                .is_some_and(|mut search| self.next(&mut search).is_some())
        };
        let taunting = foes
            .iter()
            .filter(&mut taunts)
            .fold(Units::default(), |all, foe| all.and(Units::of(Some(foe))));
        if taunting.len() > 0 { taunting } else { foes }
    }

    fn weakest_foe(&self, of: UnitId) -> Option<UnitId> {
        self.board.foes(of).iter().min_by_key(|&foe| self.board.units[foe].hp)
    }

    #[inline]
    pub(super) fn amount(&mut self, amount: &Amount, context: &mut Context) -> f64 {
        match amount {
            Amount::Plain(n) => *n,
            _ => self
                .worked_out(amount, context)
                .clamp(-f64::from(MOST) * 100.0, f64::from(MOST) * 100.0),
        }
    }

    fn worked_out(&mut self, amount: &Amount, context: &mut Context) -> f64 {
        let owner = context.owner;
        let unit = &self.board.units[owner];
        match amount {
            Amount::Plain(n) => *n,
            Amount::Stacks(status, target) => self
                .read(target, context)
                .iter()
                .map(|id| f64::from(self.board.stacks(id, *status)))
                .sum(),
            Amount::Hp(target) => self.total(target, context, |unit| unit.hp),
            Amount::MaxHp(target) => self.total(target, context, |unit| unit.max_hp),
            Amount::MissingHp(target) => self.total(target, context, |unit| unit.max_hp - unit.hp),
            Amount::HandSize => self.board.hand(owner).len() as f64,
            Amount::DiscardSize => unit.discards.into(),
            Amount::CardsPlayed => unit.cards_played.into(),
            Amount::FoeCount => self.board.foes(owner).len() as f64,
            Amount::AllyCount => self.board.allies(owner).len() as f64,
            Amount::TurnNumber => self.board.turn().into(),
            Amount::Paid => context.paid.into(),
            Amount::ThatMuch => context.that_much.into(),
            Amount::Between(pair) => {
                let (a, b) = self.both(pair, context);
                let is_imagined = self.piles.is_none();
                if is_imagined {
                    (a + b) / 2.0
                } else {
                    self.luck.between(whole(a), whole(b)).into()
                }
            }
            Amount::Product(pair) => self.combined(pair, context, |a, b| a * b),
            Amount::Share(pair) => self.combined(pair, context, |a, b| whole(a * b / 100.0).into()),
            Amount::Sum(pair) => self.combined(pair, context, |a, b| a + b),
            Amount::Least(pair) => self.combined(pair, context, f64::min),
            Amount::Rationed(pair, site) => {
                let (wanted, max) = self.both(pair, context);
                let spent = self.board.count(context.counter(*site));
                let granted = whole(wanted.min(max - f64::from(spent))).max(0);
                self.board.set_count(context.counter(*site), add(spent, granted));
                granted.into()
            }
        }
    }

    fn both(&mut self, [a, b]: &[Amount; 2], context: &mut Context) -> (f64, f64) {
        (self.amount(a, context), self.amount(b, context))
    }

    fn combined(
        &mut self,
        pair: &[Amount; 2],
        context: &mut Context,
        by: fn(f64, f64) -> f64,
    ) -> f64 {
        let (a, b) = self.both(pair, context);
        by(a, b)
    }

    fn total(&mut self, target: &Target, context: &mut Context, of: fn(&Unit) -> i32) -> f64 {
        self.read(target, context).iter().map(|id| f64::from(of(&self.board.units[id]))).sum()
    }

    pub(super) fn holds(&mut self, condition: &Condition, context: &mut Context) -> bool {
        match condition {
            Condition::AtLeast(left, right) => {
                self.amount(left, context) >= self.amount(right, context)
            }
            Condition::Of(Target::Ally, test) => {
                let found = self
                    .board
                    .allies(context.owner)
                    .iter()
                    .find(|&ally| self.holds_of(ally, test, context));
                context.ally = found.or(context.ally);
                found.is_some()
            }
            Condition::Of(target, test) => {
                let units = self.read(target, context);
                units.len() > 0 && units.iter().all(|unit| self.holds_of(unit, test, context))
            }
            Condition::Kills => context.has_killed,
            Condition::Luck(percent) => {
                self.luck.fraction() * 100.0 < self.amount(percent, context)
            }
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::All(each) => each.iter().all(|it| self.holds(it, context)),
            Condition::Any(each) => each.iter().any(|it| self.holds(it, context)),
        }
    }

    fn holds_of(&mut self, unit: UnitId, test: &Condition, context: &mut Context) -> bool {
        context.subject = unit;
        self.holds(test, context)
    }
}
