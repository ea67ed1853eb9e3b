//! Makes objects, and makes them over.

use cardc_program::{Selector, StatValue, Value};

use super::Engine;
use super::zones::Destination;
use crate::content::Form;
use crate::context::{Context, Objects, Occurrence};
use crate::event::Event;
use crate::hooks::Kind;
use crate::ids::{EntryIndex, ObjectId, Source};
use crate::layout::{ZoneIndex, column};
use crate::lineup::Exact;
use crate::number::add;
use crate::run::Flow;
use crate::state::{ActiveRule, Loan};

impl<'g> Engine<'_, '_, 'g> {
    pub(super) fn create_all(
        &mut self,
        what: &'g Selector,
        count: &'g Value,
        to: Destination,
        owner: Option<&'g Selector>,
        stats: &'g [StatValue],
        context: &mut Context,
    ) -> Flow {
        let count = self.query().amount(count, context)?;
        let mut exact = Exact::default();
        for StatValue { stat, value } in stats {
            exact.numbers.push((self.game.columns.of(stat), self.query().amount(value, context)?));
        }
        let owners = match owner {
            Some(owner) => self.owners(owner, context)?,
            None => [context.you].into_iter().collect(),
        };
        let mut made = Objects::new();
        for owner in owners {
            let to = Destination { owner: Some(self.recipient(owner, to.zone)), ..to };
            for _ in 0..count {
                context.destination = Some(to.zone);
                let models = self.query().select(what, context)?;
                context.destination = None;
                let before = made.len();
                for model in models {
                    made.extend(self.create(model, to, &exact, context)?);
                }
                if made.len() == before {
                    break;
                }
            }
        }
        context.keep_result(made);
        Ok(())
    }

    /// A side with no hero gives new cards to the hero that it fights.
    fn recipient(&self, unit: ObjectId, zone: ZoneIndex) -> ObjectId {
        let side = self.state.side_of(unit);
        let is_card_zone =
            !matches!(zone, ZoneIndex::BOARD | ZoneIndex::CARRIED) && zone.declared().is_none();
        let hero = self.state.hero(side).or(self.state.hero(side.other()));
        hero.filter(|_| is_card_zone).unwrap_or(unit)
    }

    fn create(
        &mut self,
        model: ObjectId,
        to: Destination,
        exact: &Exact,
        context: &Context,
    ) -> Flow<Option<ObjectId>> {
        self.run.step()?;
        let (entry, owner) = (self.state.entry_of(model), to.owner.unwrap_or(context.you));
        let side = self.state.side_of(owner);
        let event = Occurrence { to: Some(to.zone), ..context.causes(Kind::Create, model, 0) };
        if !self.fits(entry, side, to.zone)? || self.is_replaced(event)? {
            return Ok(None);
        }
        let id = self.state.add_object(entry, Some(owner), side, to.zone);
        self.settle(id, side, to);
        // The changes of a unit belong to its time on the board, and end with its death.
        let is_unit = self.state.object(model).is_some_and(|it| it.is_unit);
        if !is_unit || (to.zone == ZoneIndex::BOARD && self.state.is_alive(model)) {
            self.copy_changes(model, id);
        }
        self.check_sizes()?;
        self.report(|game| Event::Created { object: id, entry, zone: game.zone(to.zone) });
        if to.zone == ZoneIndex::BOARD {
            self.enter_board(id, true)?;
        } else if to.zone == ZoneIndex::CARRIED {
            self.take_up(id, owner);
        }
        if !exact.numbers.is_empty() {
            self.set_exactly(id, exact);
        }
        if to.zone == ZoneIndex::BOARD {
            self.finish_summons(id)?;
        }
        self.make_room(side, to.zone)?;
        self.fire(Occurrence { subject: id, ..event })?;
        Ok(Some(id))
    }

    fn finish_summons(&mut self, unit: ObjectId) -> Flow {
        let row = self.state.row_mut(unit);
        (row[column::HP], row[column::MAX_HP]) =
            (row[column::HP].max(1), row[column::MAX_HP].max(1));
        self.judge();
        self.follow_max_hp()?;
        self.arrive(unit)?;
        self.make_up_mind(unit)
    }

    /// A relic that is gained adds its numbers to its carrier's at once.
    fn take_up(&mut self, relic: ObjectId, unit: ObjectId) {
        self.add_numbers_of(relic, unit);
        let more = self.state.number(relic, column::MAX_HP);
        if more != 0 && self.state.form_of(relic) == Form::Passive {
            let max = add(self.state.number(unit, column::MAX_HP), more).max(1);
            self.write(unit, column::MAX_HP, max, 0, Source::Entry(self.state.entry_of(relic)));
        }
    }

    /// Gives `copy` the numbers, granted rules and loans of `model`.
    fn copy_changes(&mut self, model: ObjectId, copy: ObjectId) {
        if self.state.has_row(model) {
            let row = self.state.row(model).to_vec();
            self.state.row_mut(copy).copy_from_slice(&row);
        }
        let is_granted =
            |rule: &&ActiveRule<'g>| rule.holder == model && rule.grant.is_some() && rule.ends > 0;
        let granted: Vec<_> = self.state.rules.iter().filter(is_granted).cloned().collect();
        for mut rule in granted {
            self.state.progress.serial += 1;
            (rule.holder, rule.serial) = (copy, self.state.progress.serial);
            rule.grant.iter_mut().filter(|it| it.this == model).for_each(|it| it.this = copy);
            self.state.rules.push(rule);
        }
        let loans: Vec<_> =
            self.state.loans.iter().filter(|loan| loan.object == model).copied().collect();
        self.state.loans.extend(loans.into_iter().map(|loan| Loan { object: copy, ..loan }));
    }

    /// Makes an object over as a copy of another, or afresh from an entry.
    pub(super) fn remake(&mut self, id: ObjectId, model: ObjectId) -> Flow {
        let entry = self.state.entry_of(model);
        self.end_rules_of(id);
        for carried in self.carried_by(id) {
            self.state.place(carried, self.state.side_of(id), ZoneIndex::GONE, usize::MAX);
        }
        self.state.minds.retain(|mind| mind.unit != id);
        let object = &mut self.state.objects[id.index()];
        (object.entry, object.is_reset) = (entry, false);
        if self.state.has_row(id) {
            self.state.row_mut(id).copy_from_slice(&self.game.prepared(entry).numbers);
        }
        self.state.add_own_rules(id);
        self.copy_changes(model, id);
        self.check_sizes()
    }

    pub(super) fn transform(
        &mut self,
        id: ObjectId,
        model: ObjectId,
        context: &Context,
    ) -> Flow<bool> {
        let (before, event) =
            (self.state.objects[id.index()], context.causes(Kind::Transform, id, 0));
        let is_fixed =
            id == model || self.state.is_hero(id) || (before.is_unit && !self.state.is_alive(id));
        if is_fixed || self.is_replaced(event)? {
            return Ok(false);
        }
        self.remake(id, model)?;
        if self.state.is_in(id, ZoneIndex::BOARD) {
            let (side, depth) = (self.state.side_of(id), self.state.depth_of(id));
            self.settle(id, side, ZoneIndex::BOARD.into());
            self.state.place(id, side, ZoneIndex::BOARD, depth);
            self.enter_board(id, self.state.has_row(model))?;
            self.state.objects[id.index()].is_waiting = before.is_waiting;
            self.enter_phases(id, true)?;
            self.make_up_mind(id)?;
        }
        let to = self.state.entry_of(id);
        self.report(|_| Event::Became { object: id, from: before.entry, to });
        self.fire(event).map(|()| true)
    }

    pub(super) fn upgrade(&mut self, id: ObjectId, context: &mut Context) -> Flow<bool> {
        let (game, from) = (self.game, self.state.entry_of(id));
        let event = context.causes(Kind::Upgrade, id, 0);
        let Some(upgrade) = &game.entry(from).upgrade else { return Ok(false) };
        if self.is_replaced(event)? {
            return Ok(false);
        }
        let (to, is_alive) = (EntryIndex::of(upgrade), self.state.is_alive(id));
        if self.state.has_row(id) {
            let steps = game.prepared(to).numbers.iter().zip(&game.prepared(from).numbers);
            for (column, (new, old)) in steps.enumerate().filter(|(_, (new, old))| new != old) {
                let is_hp = matches!(column, column::HP | column::MAX_HP);
                let least = if is_hp && is_alive { 1 } else { self.floor(column).min(0) };
                if column != column::HP || !self.state.has_fallen(id) {
                    let number = add(self.state.number(id, column), add(*new, -old));
                    self.state.set_number(id, column, number.max(least));
                }
            }
        }
        let is_own = |rule: &&mut ActiveRule<'g>| rule.holder == id && rule.grant.is_none();
        self.state.rules.iter_mut().filter(is_own).for_each(|rule| rule.ends = 0);
        self.state.minds.retain(|mind| mind.unit != id);
        self.state.objects[id.index()].entry = to;
        self.state.add_own_rules(id);
        self.check_sizes()?;
        self.report(|_| Event::Became { object: id, from, to });
        self.fire(event).map(|()| true)
    }

    pub(super) fn reveal(&mut self, id: ObjectId, context: &mut Context) -> Flow<bool> {
        self.state.objects[id.index()].is_revealed = true;
        self.report(|_| Event::Revealed { object: id });
        self.fire(context.causes(Kind::Reveal, id, 0)).map(|()| true)
    }

    pub(super) fn reset(&mut self, id: ObjectId) -> bool {
        if self.state.has_fallen(id) {
            return false;
        }
        self.end_rules_of(id);
        self.state.objects[id.index()].is_reset = true;
        let (columns, entry) = (self.game.columns, self.state.entry_of(id));
        let (own, row) = (&self.game.prepared(entry).numbers, self.state.row_mut(id));
        row[columns.statuses()].fill(0);
        for column in columns.fields().chain([column::COST, column::POWER]) {
            row[column] = own[column];
        }
        // A token's or a hero's HP is not its entry's, so only a card's own goes back to what it says.
        if self.state.form_of(id) == Form::Card && own[column::MAX_HP] > 0 {
            let change = add(own[column::MAX_HP], -self.state.number(id, column::MAX_HP));
            self.state.set_number(id, column::MAX_HP, own[column::MAX_HP]);
            self.max_hp_changed(id, change);
        }
        self.report(|_| Event::Reset { object: id });
        true
    }
}
