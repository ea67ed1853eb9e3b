//! What each verb does to the levels, and the events that it brings about.

use cardc_program::{
    Action, EventKind, Operation, Selector, Stat, Stats, StatusId, Team, Value, Zone,
};

use super::{Context, Event, Tracker, stacks};
use crate::analysis::bound::amount::Amount;
use crate::analysis::bound::units::{Unit, Units};
use crate::analysis::bound::{Gauge, Unlimited};

/// A `change` to a status, with its values worked out.
#[derive(Clone, Copy)]
struct Change<'p> {
    status: &'p StatusId,
    operation: Operation,
    amount: Amount,
    ceiling: Option<f64>,
}

impl<'p> Tracker<'p> {
    pub(super) fn action(&mut self, action: &'p Action, context: Context<'p>) {
        if let Some(times) = portions(action, context) {
            let context = Context { is_scaled: false, is_open_ended: false, ..context };
            return self.repeat(times, context.sentence, |this| this.action(action, context));
        }
        match action {
            Action::Damage { to, amount, .. } => self.harm(to, amount, true, context),
            Action::Scatter { among, amount } => {
                let times = self.amount(amount, context).most;
                self.repeat(times, context.sentence, |this| {
                    this.harm(among, &Value::Number(1.0), true, context)
                });
            }
            Action::LoseHp { who, amount } => self.harm(who, amount, false, context),
            Action::Heal { who, amount } => self.happen_to(who, EventKind::Heal, amount, context),
            Action::Change {
                of, stat: Stat::Status(status), operation, amount, ceiling, ..
            } => {
                let ceiling = ceiling.as_ref().map(|it| self.amount(it, context));
                let ceiling = ceiling.filter(|it| !it.is_scaled).map(|it| it.most);
                let amount_now = self.amount(amount, context);
                let change = Change { status, operation: *operation, amount: amount_now, ceiling };
                if ceiling.is_none() {
                    self.note_if_unlimited(change, amount, context);
                }
                let units = self.select(of, context);
                self.act_on(units, |this, unit| this.change(unit, change, context));
            }
            Action::Change { of, stat, operation, amount, .. } => {
                let stats = Stats::One(stat.clone());
                let kind = match operation {
                    Operation::Add | Operation::Set | Operation::Multiply => EventKind::Gain(stats),
                    Operation::Remove | Operation::Spend => EventKind::Lose(stats),
                };
                self.happen_to(of, kind, amount, context);
            }
            Action::Draw { who, count } => {
                let (units, count) = (self.select(who, context), self.amount(count, context));
                self.act_on(units, |this, unit| {
                    this.happen_to_cards(EventKind::Draw, count, Context { you: unit, ..context })
                });
            }
            Action::Move { what, to, .. } => {
                let (from, owners) = self.place_of(what, context);
                let count = self.count(what, context);
                let kind = EventKind::Move { from, to: Some(to.clone()) };
                self.act_on(owners, |this, unit| {
                    this.happen_to_cards(kind.clone(), count, Context { you: unit, ..context })
                });
                self.state.memory.it = self.select(what, context);
            }
            Action::Create { count, to, .. } => {
                let (count, kind) =
                    (self.amount(count, context), EventKind::Create { to: Some(to.clone()) });
                self.act_on(Units::one(context.you), |this, _| {
                    this.happen_to_cards(kind.clone(), count, context)
                });
                // A new unit starts with no stacks, so any stand-in of its side has at least as many.
                let is_summons = *to == Zone::Board;
                self.state.memory.it = if is_summons {
                    self.select(&Selector::Ally, context).some()
                } else {
                    Units::default()
                };
            }
            Action::Transform { what, .. } => {
                self.happen_to_each(what, EventKind::Transform, context)
            }
            Action::Upgrade { what } => self.happen_to_each(what, EventKind::Upgrade, context),
            Action::Reveal { what } => self.happen_to_each(what, EventKind::Reveal, context),
            Action::Shuffle { of, .. } => {
                self.happen_to(of, EventKind::Shuffle, &Value::Number(1.0), context)
            }
            Action::Signal { name, about, amount } => {
                let memory = self.state.memory.clone();
                self.happen_to(about, EventKind::Signal(name.clone()), amount, context);
                self.state.memory = memory;
            }
            Action::Grant { to, rule, lasts } => {
                let units = self.select(to, context);
                for unit in units.iter() {
                    self.give(rule, lasts, context.for_unit(unit));
                }
                self.state.memory.it = units;
            }
            // The cards that it plays are plays of their own.
            Action::Play { what, .. }
            | Action::Destroy { what }
            | Action::Revive { who: what, .. }
            | Action::Cleanse { who: what, .. }
            | Action::Swap { first: what, .. }
            | Action::Reset { what } => {
                self.state.memory.it = self.select(what, context);
                self.state.memory.that_much = Amount::scaled(0.0);
            }
            Action::EndTurn | Action::EndFight(_) => {}
        }
    }

    /// Does an action to each unit, and leaves its total as `that_much`.
    fn act_on(&mut self, units: Units, mut act: impl FnMut(&mut Self, Unit) -> f64) {
        let mut total = 0.0_f64;
        self.for_units(units, |this, unit| {
            let part = act(this, unit);
            total = if units.is_single { total.max(part) } else { total + part };
        });
        (self.state.memory.it, self.state.memory.that_much) = (units, Amount::scaled(total));
    }

    /// Damage counts as stated: modifiers and what absorbs it are left out.
    fn harm(&mut self, who: &'p Selector, amount: &'p Value, is_hit: bool, context: Context<'p>) {
        let (units, amount) =
            (self.select(who, context), self.amount(amount, context).most.max(0.0));
        self.act_on(units, |this, unit| {
            let level = this.state.level(unit, &Gauge::Damage) + amount;
            this.raise(unit, &Gauge::Damage, level, context.sentence, 1.0);
            let is_attack = is_hit && context.is_attack && unit.is_in(Team::Other, context.you);
            let loss =
                Event { is_attack, ..Event::new(EventKind::HpLoss, Some(unit), amount, context) };
            this.fire(&loss, context);
            if is_hit {
                this.fire(&Event { kind: EventKind::Damage, is_sure: true, ..loss }, context);
            }
            amount
        });
    }

    fn happen_to(
        &mut self,
        who: &'p Selector,
        kind: EventKind,
        amount: &'p Value,
        context: Context<'p>,
    ) {
        let (units, amount) = (self.select(who, context), self.amount(amount, context).most);
        self.act_on(units, |this, unit| {
            this.fire(&Event::new(kind.clone(), Some(unit), amount, context), context);
            amount
        });
    }

    fn happen_to_each(&mut self, what: &'p Selector, kind: EventKind, context: Context<'p>) {
        let count = self.count(what, context);
        self.state.memory.that_much = Amount::scaled(self.happen_to_cards(kind, count, context));
        self.state.memory.it = self.select(what, context);
    }

    fn happen_to_cards(&mut self, kind: EventKind, count: Amount, context: Context<'p>) -> f64 {
        let event = Event::new(kind, None, 1.0, context);
        let times = if count.is_scaled { count.most.max(1.0) } else { count.most };
        self.repeat(times, context.sentence, |this| this.fire(&event, context));
        count.most
    }

    /// The zone that some objects are in, if the selector says, and whose they are.
    fn place_of(&mut self, what: &'p Selector, context: Context<'p>) -> (Option<Zone>, Units) {
        match what {
            Selector::In { zone, of } => (Some(zone.clone()), self.select(of, context)),
            Selector::Where { from, .. } | Selector::Some { from, .. } => {
                self.place_of(from, context)
            }
            _ => (None, Units::one(context.you)),
        }
    }

    /// Returns the most that the stacks can have changed by.
    fn change(&mut self, unit: Unit, change: Change<'p>, context: Context<'p>) -> f64 {
        let Change { status, operation, amount, ceiling } = change;
        let gauge = Gauge::Status(status.clone());
        let before = self.state.level(unit, &gauge);
        let adds_up = self.adds_up(status);
        let (wanted, gain) = match operation {
            Operation::Add if amount.most <= 0.0 && !amount.is_scaled => return 0.0,
            Operation::Add => {
                let gain = self.gain(unit, status, amount.most.max(0.0), context);
                (if adds_up { before + gain } else { gain }, gain)
            }
            Operation::Multiply => (before * amount.most, before * (amount.most - 1.0).max(0.0)),
            Operation::Set if amount.most > 0.0 || amount.is_scaled => (amount.most, amount.most),
            Operation::Set => return self.remove(unit, status, Amount::exactly(before), context),
            Operation::Remove => return self.remove(unit, status, amount, context),
            Operation::Spend => {
                return self.remove(unit, status, Amount { least: 0.0, ..amount }, context);
            }
        };
        // What grows without a stated end is taken to reach its ceiling.
        let grows = operation != Operation::Add || adds_up;
        let is_endless = amount.is_scaled
            || (operation == Operation::Multiply && amount.most > 1.0)
            || (grows && (context.is_scaled || context.is_open_ended));
        let (after, gain) = match ceiling {
            Some(ceiling) if is_endless => (ceiling, ceiling),
            Some(ceiling) => (wanted.min(ceiling), gain.min(ceiling)),
            None => (wanted, gain),
        };
        self.raise(unit, &gauge, after, context.sentence, 1.0);
        if gain > 0.0 {
            let is_sure =
                operation == Operation::Add && amount.least >= 1.0 && adds_up && ceiling.is_none();
            let event = Event::new(EventKind::Gain(stacks(status)), Some(unit), gain, context);
            self.fire(&Event { is_sure, ..event }, context);
        }
        gain
    }

    fn remove(
        &mut self,
        unit: Unit,
        status: &StatusId,
        amount: Amount,
        context: Context<'p>,
    ) -> f64 {
        let gauge = Gauge::Status(status.clone());
        let before = self.state.level(unit, &gauge);
        let lost = if amount.is_scaled { before } else { amount.most.clamp(0.0, before) };
        if lost > 0.0 {
            self.state.set_level(unit, &gauge, (before - amount.least.max(0.0).floor()).max(0.0));
            self.state.restore_uncertain_uses();
            for kind in [EventKind::Lose, EventKind::Deplete] {
                self.fire(&Event::new(kind(stacks(status)), Some(unit), lost, context), context);
            }
        }
        lost
    }

    fn adds_up(&self, status: &StatusId) -> bool {
        self.setting.statuses.get(status.as_str()).is_none_or(|status| status.adds_up)
    }

    fn note_if_unlimited(&mut self, change: Change<'p>, value: &Value, context: Context<'p>) {
        let Change { status, operation, amount, .. } = change;
        let is_unlimited = match operation {
            Operation::Add => {
                amount.is_scaled
                    || (context.is_scaled
                        && !matches!(value, Value::Rationed { .. })
                        && self.adds_up(status))
            }
            Operation::Set => amount.is_scaled,
            Operation::Multiply => amount.is_scaled || amount.most > 1.0,
            Operation::Remove | Operation::Spend => false,
        };
        if let Some((rules, origin)) = context.words.filter(|_| is_unlimited) {
            let term = origin.and_then(|origin| rules.term_at(origin));
            self.bound.note_unlimited(Unlimited {
                span: term.map_or(context.sentence, |term| term.span),
                status: status.clone(),
                multiplies: operation == Operation::Multiply,
            });
        }
    }
}

/// For a plain amount that is given again and again up to a total: how many times that is. Each
/// time is a gain of its own, which modifiers add to.
fn portions(action: &Action, context: Context<'_>) -> Option<f64> {
    let Action::Change { amount: Value::Rationed { value, total, per }, .. } = action else {
        return None;
    };
    let (Value::Number(each), Value::Number(total)) = (&**value, &**total) else { return None };
    (context.repeats_within(*per) && *each > 0.0).then(|| (total / each).ceil())
}
