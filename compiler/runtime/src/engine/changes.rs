//! Changes numbers: how stacks and resources are gained, capped and lost.

use cardc_program::{Duration, Operation, Polarity, Value};

use super::Engine;
use crate::content::Stacking;
use crate::context::{Context, Occurrence};
use crate::event::{Detail, Event};
use crate::hooks::{Hook, Kind};
use crate::ids::{ObjectId, Side, Source};
use crate::layout::column;
use crate::limits::NUMBER;
use crate::number::{add, whole};
use crate::query::Met;
use crate::run::Flow;
use crate::state::Loan;

/// A `change` whose amount has been worked out.
#[derive(Clone, Copy)]
pub struct Order<'g> {
    pub column: usize,
    pub operation: Operation,
    pub amount: f64,
    pub ceiling: Option<&'g Value>,
}

impl<'g> Engine<'_, '_, 'g> {
    /// Returns by how much the number rose or fell.
    #[inline]
    pub(super) fn change_for(
        &mut self,
        id: ObjectId,
        order: Order<'g>,
        lasts: &'g Duration,
        context: &mut Context,
    ) -> Flow<i32> {
        let change = self.change(id, order, context)?;
        match lasts {
            Duration::ThisTurn | Duration::Round | Duration::Turns(_)
                if change != 0 && self.can_be_lent(order.column) =>
            {
                let now = self.state.progress.tick.max(1);
                let ends = match lasts {
                    Duration::Turns(turns) => now + self.ticks(turns, context)?,
                    Duration::Round => self.state.progress.round_start() + 2,
                    _ => now + 1,
                };
                self.state.loans.push(Loan {
                    object: id,
                    column: order.column,
                    amount: change,
                    ends,
                });
                self.check_sizes()?;
            }
            Duration::Run => {
                if let Some(origin) = self.state.objects[id.index()].origin {
                    let number = add(self.state.number(origin, order.column), change);
                    self.state.set_number(
                        origin,
                        order.column,
                        number.max(self.floor(order.column)),
                    );
                }
            }
            _ => {}
        }
        Ok(change.saturating_abs())
    }

    /// Whether a change is taken back when its time is up. Some run out in their own way.
    fn can_be_lent(&self, column: usize) -> bool {
        let (game, content) = (self.game, &self.game.content);
        if let Some(status) = game.columns.status_at(column) {
            content.statuses[status].stacking != Stacking::Duration
                && !game.statuses[status].absorbs()
        } else if let Some(resource) = game.columns.resource_at(column) {
            content.resources[resource].keep
        } else {
            column != column::HP
        }
    }

    pub(super) fn take_back_loans(&mut self) -> Flow {
        let tick = self.state.progress.tick;
        while let Some(at) = self.state.loans.iter().position(|loan| loan.ends <= tick) {
            self.run.step()?;
            let Loan { object, column, amount, .. } = self.state.loans.remove(at);
            if self.state.has_fallen(object) || amount == 0 {
                continue;
            }
            let before = self.state.number(object, column);
            let after = add(before, -amount).max(self.floor(column));
            let context = Context::of_combat(self.state.objects[object.index()].owner);
            if after < before {
                self.lower(object, column, after, &context)?;
            } else {
                self.write(object, column, after, 0, Source::Combat);
            }
        }
        Ok(())
    }

    /// Returns the change, with its sign.
    fn change(&mut self, id: ObjectId, order: Order<'g>, context: &mut Context) -> Flow<i32> {
        let (column, amount) = (order.column, whole(order.amount));
        let is_unit = self.state.objects[id.index()].is_unit;
        if is_unit && column == column::HP {
            return self.change_hp(id, order, context);
        }
        if is_unit && !self.state.is_alive(id) {
            return Ok(0);
        }
        let before = self.state.number(id, column);
        let wanted = match order.operation {
            Operation::Add if amount > 0 => self.after_gain(id, column, amount, context)?,
            Operation::Add => add(before, amount),
            Operation::Remove if amount > 0 && self.game.columns.resource_at(column).is_some() => {
                add(before, -self.adjusted(about(Kind::Lose, id, column, amount, context))?)
            }
            Operation::Remove => add(before, -amount.max(0)),
            Operation::Spend if before < amount => before,
            Operation::Spend => add(before, -amount.max(0)),
            Operation::Set => amount,
            Operation::Multiply => whole(f64::from(before) * order.amount),
        };
        if wanted > before {
            let ceiling = order.ceiling.map(|it| self.query().amount(it, context)).transpose()?;
            self.raise(id, column, wanted.min(ceiling.unwrap_or(NUMBER)), context)
        } else {
            let floor =
                if self.is_between_turns(id, column) { -NUMBER } else { self.floor(column) };
            self.lower(id, column, wanted.max(floor), context)
        }
    }

    fn change_hp(&mut self, unit: ObjectId, order: Order<'g>, context: &mut Context) -> Flow<i32> {
        let (hp, amount) = (self.state.number(unit, column::HP), whole(order.amount));
        let ceiling = order.ceiling.map(|it| self.query().amount(it, context)).transpose()?;
        let most = ceiling.unwrap_or(NUMBER).max(hp);
        match order.operation {
            Operation::Add if amount >= 0 => self.heal(unit, amount.min(most - hp), context),
            Operation::Add => Ok(-self.lose_hp(unit, -amount, context)?),
            Operation::Spend if hp < amount => Ok(0),
            Operation::Remove | Operation::Spend => Ok(-self.lose_hp(unit, amount, context)?),
            Operation::Set => self.set_hp(unit, amount.min(most), context),
            Operation::Multiply => {
                self.set_hp(unit, whole(f64::from(hp) * order.amount).min(most), context)
            }
        }
    }

    pub(super) fn floor(&self, column: usize) -> i32 {
        if self.game.is_signed(column) { -NUMBER } else { i32::from(column == column::MAX_HP) }
    }

    /// What a hero loses between its turns comes out of what the next turn gives it.
    fn is_between_turns(&self, id: ObjectId, column: usize) -> bool {
        let resource = self.game.columns.resource_at(column);
        resource.is_some_and(|it| self.game.content.resources[it].per_turn > 0)
            && self.state.is_hero(id)
            && self.state.progress.acting != Some(id)
    }

    /// What a gain takes a number to, after scaling and modifiers.
    fn after_gain(
        &mut self,
        id: ObjectId,
        column: usize,
        stated: i32,
        context: &Context,
    ) -> Flow<i32> {
        let status = self.game.columns.status_at(column);
        let scaling = self.state.scaling.as_ref().zip(status).filter(|_| self.is_scaled(context));
        let amount = add(stated, scaling.map_or(0, |(scaling, status)| scaling.stacks[status]));
        let amount = self.adjusted(about(Kind::Gain, id, column, amount.max(0), context))?;
        let before = self.state.number(id, column);
        let refreshes =
            status.is_some_and(|it| self.game.content.statuses[it].stacking == Stacking::None);
        Ok(if refreshes { before.max(amount) } else { add(before, amount) })
    }

    /// Whether an act's or a difficulty's bonuses apply to what a program does.
    pub(super) fn is_scaled(&self, context: &Context) -> bool {
        self.state.side_of(context.you) == Side::Enemy
            && !self.state.is_hero(context.you)
            && matches!(context.source, Source::Entry(_))
    }

    /// Takes a number up towards `wanted`, and fires what a gain sets off. Returns the gain.
    fn raise(&mut self, id: ObjectId, column: usize, wanted: i32, context: &Context) -> Flow<i32> {
        let before = self.state.number(id, column);
        if wanted <= before
            || self.is_replaced(about(Kind::Gain, id, column, add(wanted, -before), context))?
        {
            return Ok(0);
        }
        let gained = self.raise_quietly(id, column, wanted, context.source)?;
        if gained > 0 {
            self.fire(about(Kind::Gain, id, column, gained, context))?;
        }
        Ok(gained)
    }

    /// Takes a number up to `wanted`, or to its cap, and fires nothing. Returns the gain.
    pub(super) fn raise_quietly(
        &mut self,
        id: ObjectId,
        column: usize,
        wanted: i32,
        source: Source,
    ) -> Flow<i32> {
        let before = self.state.number(id, column);
        let after = wanted.min(self.cap(id, column)?).max(before);
        self.write(id, column, after, add(wanted, -after).max(0), source);
        Ok(add(after, -before))
    }

    fn cap(&mut self, id: ObjectId, column: usize) -> Flow<i32> {
        let (columns, content) = (self.game.columns, &self.game.content);
        if let Some(status) = columns.status_at(column) {
            let Some(cap) = content.statuses[status].cap else { return Ok(NUMBER) };
            return self.query().modified(
                id,
                Hook::CAP,
                columns.width() + status,
                cap,
                &mut Met::new(),
            );
        }
        Ok(columns.resource_at(column).and_then(|it| content.resources[it].max).unwrap_or(NUMBER))
    }

    /// Takes a number down to `wanted`, and fires what a loss sets off. Returns the change.
    pub(super) fn lower(
        &mut self,
        id: ObjectId,
        column: usize,
        wanted: i32,
        context: &Context,
    ) -> Flow<i32> {
        let before = self.state.number(id, column);
        let lost = add(before, -wanted);
        if lost <= 0 || self.is_replaced(about(Kind::Lose, id, column, lost, context))? {
            return Ok(0);
        }
        self.write(id, column, wanted, 0, context.source);
        self.fire(about(Kind::Lose, id, column, lost, context))?;
        if before > 0 && wanted <= 0 {
            self.fire(about(Kind::Deplete, id, column, lost, context))?;
        }
        Ok(-lost)
    }

    pub(super) fn write(
        &mut self,
        object: ObjectId,
        column: usize,
        to: i32,
        wasted: i32,
        source: Source,
    ) {
        let from = self.state.number(object, column);
        self.state.set_number(object, column, to);
        if column == column::MAX_HP {
            self.max_hp_changed(object, add(to, -from));
        }
        let is_stacks_gained = to >= from && self.game.columns.status_at(column).is_some();
        self.report_at(if is_stacks_gained { Detail::Totals } else { Detail::Full }, |game| {
            Event::Changed { object, stat: game.stats[column].clone(), from, to, wasted, source }
        });
    }

    /// Returns how many statuses it removed. Stacks below 0 harm as a debuff does.
    pub(super) fn cleanse(
        &mut self,
        unit: ObjectId,
        which: Polarity,
        most: i32,
        context: &Context,
    ) -> Flow<i32> {
        let first = context.gained.map(usize::from);
        let mut had = Vec::new();
        for (status, column) in self.game.columns.statuses().enumerate() {
            let stacks = self.state.number(unit, column);
            if self.query().has_such(which, status, stacks) {
                had.push((Some(column) == first, stacks.abs(), column));
            }
        }
        had.sort_unstable();
        let mut removed = 0;
        for &(.., column) in had.iter().rev().take(most.max(0) as usize) {
            if self.state.number(unit, column) < 0 {
                self.write(unit, column, 0, 0, context.source);
            }
            self.lower(unit, column, 0, context)?;
            removed += 1;
        }
        Ok(removed)
    }
}

/// An event about a number of an object.
#[inline]
pub fn about(
    kind: Kind,
    id: ObjectId,
    column: usize,
    amount: i32,
    context: &Context,
) -> Occurrence {
    Occurrence { detail: column as u32, ..context.causes(kind, id, amount) }
}
