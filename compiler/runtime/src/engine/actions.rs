//! Does the verbs: selects their objects, works out their amounts, and keeps what they came to.

use cardc_program::{Action, Ending, Selector, Value};

use super::Engine;
use super::changes::Order;
use super::zones::Destination;
use crate::context::{Context, Objects, Occurrence};
use crate::event::{Event, Outcome};
use crate::hooks::Kind;
use crate::ids::{ObjectId, Side};
use crate::layout::ZoneIndex;
use crate::number::add;
use crate::run::Flow;

impl<'g> Engine<'_, '_, 'g> {
    pub(super) fn act(&mut self, action: &'g Action, context: &mut Context) -> Flow {
        self.deeds = self.deeds.wrapping_add(1);
        match action {
            Action::Damage { to, amount, pierce } => {
                let amount = self.query().amount(amount, context)?.max(0);
                context.has_killed = false;
                self.dying_together(|this| {
                    this.for_amount(to, context, |this, unit, context| {
                        this.hit(unit, amount, pierce.as_ref(), context)
                    })
                })?;
            }
            Action::Scatter { among, amount } => {
                let amount = self.query().amount(amount, context)?;
                context.has_killed = false;
                self.dying_together(|this| this.scatter(among, amount, context))?;
            }
            Action::LoseHp { who, amount } => {
                let amount = self.query().amount(amount, context)?;
                context.has_killed = false;
                self.for_amount(who, context, |this, unit, context| {
                    this.lose_hp(unit, amount, context)
                })?;
            }
            Action::Heal { who, amount } => {
                let amount = self.query().amount(amount, context)?;
                self.for_amount(who, context, |this, unit, context| {
                    this.heal(unit, amount, context)
                })?;
            }
            Action::Destroy { what } => {
                context.has_killed = false;
                self.dying_together(|this| this.for_count(what, context, Self::destroy))?;
            }
            Action::Revive { who, hp } => {
                let hp = self.query().amount(hp, context)?;
                self.for_amount(who, context, |this, unit, _| Ok(this.revive(unit, hp)))?;
            }
            Action::Change { of, stat, operation, amount, ceiling, lasts } => {
                let amount = self.query().value(amount, context)?;
                let (column, ceiling) = (self.game.columns.of(stat), ceiling.as_ref());
                let order = Order { column, operation: *operation, amount, ceiling };
                self.for_amount(of, context, |this, object, context| {
                    this.change_for(object, order, lasts, context)
                })?;
            }
            Action::Cleanse { who, which, count } => {
                let count =
                    count.as_ref().map(|it| self.query().amount(it, context)).transpose()?;
                self.for_amount(who, context, |this, unit, context| {
                    this.cleanse(unit, *which, count.unwrap_or(i32::MAX), context)
                })?;
            }
            Action::Draw { who, count } => self.draw_for(who, count, context)?,
            Action::Move { what, to, at, owner } => {
                let to = Destination { zone: ZoneIndex::of(to), at: *at, owner: None };
                self.move_all(what, to, owner.as_ref(), context)?;
            }
            Action::Swap { first, second } => {
                let second = self.query().select(second, context)?.first().copied();
                self.for_count(first, context, |this, first, _| {
                    Ok(second.is_some_and(|second| this.swap(first, second)))
                })?;
            }
            Action::Shuffle { zone, of } => {
                for unit in self.one_a_side(of, context)? {
                    self.shuffle(unit, ZoneIndex::of(zone), context)?;
                }
                context.did = true;
            }
            Action::Create { what, count, to, at, owner, stats } => {
                let to = Destination { zone: ZoneIndex::of(to), at: *at, owner: None };
                self.create_all(what, count, to, owner.as_ref(), stats, context)?;
            }
            Action::Transform { what, into } => {
                self.for_count(what, context, |this, id, context| {
                    let model = this.query().select(into, context)?.first().copied();
                    model.map_or(Ok(false), |model| this.transform(id, model, context))
                })?
            }
            Action::Upgrade { what } => self.for_count(what, context, Self::upgrade)?,
            Action::Reveal { what } => self.for_count(what, context, Self::reveal)?,
            Action::Play { what, at, pays } => {
                self.for_count(what, context, |this, card, context| {
                    this.play_by_effect(card, at.as_ref(), *pays, context)
                })?
            }
            Action::Grant { to, rule, lasts } => {
                let that_much = context.that_much;
                self.for_count(to, context, |this, holder, context| {
                    this.grant(holder, rule, lasts, context)
                })?;
                context.that_much = that_much;
            }
            Action::Reset { what } => {
                self.for_count(what, context, |this, id, _| Ok(this.reset(id)))?
            }
            Action::Signal { name, about, amount } => {
                let amount = self.query().amount(amount, context)?;
                let (it, that_much, did) = (context.it.clone(), context.that_much, context.did);
                self.for_count(about, context, |this, object, context| {
                    let event = context.causes(Kind::Signal, object, amount);
                    let event = Occurrence { detail: name.index() as u32, ..event };
                    if !this.is_replaced(event)? {
                        this.report(|_| Event::Signalled { name: name.clone(), object, amount });
                        this.fire(event)?;
                    }
                    Ok(true)
                })?;
                // It ends the definition of a game's own verb, whose result is what it did before.
                (context.it, context.that_much, context.did) = (it, that_much, did);
            }
            Action::EndTurn => {
                self.state.progress.is_turn_over = true;
                context.did = true;
            }
            Action::EndFight(ending) => self.end_fight(*ending, context),
        }
        self.follow_max_hp()
    }

    /// Does a verb that deals, gains or loses an amount to each selected object.
    #[inline]
    fn for_amount(
        &mut self,
        selector: &'g Selector,
        context: &mut Context,
        mut verb: impl FnMut(&mut Self, ObjectId, &mut Context) -> Flow<i32>,
    ) -> Flow {
        let objects = self.query().select(selector, context)?;
        let mut total = 0;
        for &object in &objects {
            if self.state.object(object).is_some() {
                self.run.step()?;
                total = add(total, verb(self, object, context)?);
            }
        }
        (context.it, context.that_much, context.did) = (objects, total, total != 0);
        Ok(())
    }

    /// Does a verb that happens or does not to each selected object.
    fn for_count(
        &mut self,
        selector: &'g Selector,
        context: &mut Context,
        verb: impl FnMut(&mut Self, ObjectId, &mut Context) -> Flow<bool>,
    ) -> Flow {
        let objects = self.query().select(selector, context)?;
        self.for_objects(objects, context, verb)
    }

    pub(super) fn for_objects(
        &mut self,
        objects: Objects,
        context: &mut Context,
        mut verb: impl FnMut(&mut Self, ObjectId, &mut Context) -> Flow<bool>,
    ) -> Flow {
        let mut done = Objects::new();
        for object in objects {
            self.run.step()?;
            if self.state.object(object).is_some() && verb(self, object, context)? {
                done.push(object);
            }
        }
        context.keep_result(done);
        Ok(())
    }

    /// A side's piles are shared, so its first unit stands for all of it.
    fn one_a_side(&mut self, units: &'g Selector, context: &mut Context) -> Flow<Objects> {
        let units = self.query().select(units, context)?;
        let first_of = |side: Side| {
            let is_on_side =
                |unit: &&ObjectId| self.state.object(**unit).is_some_and(|it| it.side == side);
            units.iter().find(is_on_side).map(|&unit| self.state.hero(side).unwrap_or(unit))
        };
        Ok(self.sides_from(context).into_iter().filter_map(first_of).collect())
    }

    fn sides_from(&self, context: &Context) -> [Side; 2] {
        let own = self.state.side_of(context.you);
        [own, own.other()]
    }

    fn draw_for(&mut self, who: &'g Selector, count: &'g Value, context: &mut Context) -> Flow {
        let count = self.query().amount(count, context)?;
        let mut drawn = Objects::new();
        for unit in self.one_a_side(who, context)? {
            drawn.extend(self.draw(unit, count, context)?);
        }
        context.keep_result(drawn);
        Ok(())
    }

    fn end_fight(&mut self, ending: Ending, context: &mut Context) {
        let is_player = self.state.side_of(context.you) == Side::Player;
        let outcome = match ending {
            Ending::Win | Ending::Lose if (ending == Ending::Win) == is_player => Outcome::Won,
            Ending::Win | Ending::Lose => Outcome::Lost,
            Ending::Leave => Outcome::Left,
        };
        context.did = self.state.progress.outcome.is_none();
        self.decide(outcome);
    }
}
