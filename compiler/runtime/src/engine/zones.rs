//! Moves objects between zones and sides.

use cardc_program::{Position, Selector};

use super::Engine;
use crate::content::Form;
use crate::context::{Context, Objects, Occurrence};
use crate::event::Event;
use crate::hooks::Kind;
use crate::ids::{EntryIndex, ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::limits;
use crate::lineup::Exact;
use crate::run::Flow;

/// Where objects go.
#[derive(Debug, Clone, Copy)]
pub struct Destination {
    pub zone: ZoneIndex,
    pub at: Position,
    /// The unit that gets them. Without one, they stay their owner's.
    pub owner: Option<ObjectId>,
}

impl From<ZoneIndex> for Destination {
    fn from(zone: ZoneIndex) -> Self {
        Self { zone, at: Position::Usual, owner: None }
    }
}

impl<'g> Engine<'_, '_, 'g> {
    pub(super) fn move_all(
        &mut self,
        what: &'g Selector,
        mut to: Destination,
        owner: Option<&'g Selector>,
        context: &mut Context,
    ) -> Flow {
        context.destination = Some(to.zone);
        let mut objects = self.query().select(what, context)?;
        context.destination = None;
        if let Some(owner) = owner {
            to.owner = self.owners(owner, context)?.first().copied();
            if to.owner.is_none() {
                objects.clear();
            }
        }
        self.for_objects(objects, context, |this, id, context| this.move_object(id, to, context))
    }

    pub(super) fn owners(
        &mut self,
        selector: &'g Selector,
        context: &mut Context,
    ) -> Flow<Objects> {
        let mut units = self.query().select(selector, context)?;
        units.retain(|unit| self.state.is_alive(*unit));
        Ok(units)
    }

    /// Whether it moved. Within a pile an object only changes place, which is no event.
    pub(super) fn move_object(
        &mut self,
        id: ObjectId,
        to: Destination,
        context: &Context,
    ) -> Flow<bool> {
        let object = self.state.objects[id.index()];
        let side = to.owner.map_or(object.side, |owner| self.state.side_of(owner));
        let is_same_pile = (object.side, object.zone) == (side, to.zone);
        let is_stuck = self.state.has_fallen(id) || (self.state.is_hero(id) && !is_same_pile);
        // A card that is played twice cannot be given up twice.
        let is_lost = is_same_pile
            && self.game.content.combat.has_market
            && matches!(to.zone, ZoneIndex::EXHAUST | ZoneIndex::GONE);
        if is_stuck || is_lost || !(is_same_pile || self.fits(object.entry, side, to.zone)?) {
            return Ok(false);
        }
        let event = Occurrence {
            actor: Some(object.owner),
            from: Some(object.zone),
            to: Some(to.zone),
            ..context.causes(Kind::Move, id, 0)
        };
        if !is_same_pile && self.is_replaced(event)? {
            return Ok(false);
        }
        self.put(id, side, to)?;
        if !is_same_pile {
            self.fire(event)?;
        }
        Ok(true)
    }

    /// Whether a zone can take one more.
    pub(super) fn fits(&mut self, entry: EntryIndex, side: Side, zone: ZoneIndex) -> Flow<bool> {
        if zone != ZoneIndex::GONE {
            self.run.check(
                self.state.pile(side, zone).len() + 1,
                limits::CARDS,
                "cards in one zone",
            )?;
        }
        let has_room = self.query().has_room(side, zone);
        if !has_room {
            self.report(|game| Event::NoRoom { entry, zone: game.zone(zone) });
        }
        Ok(has_room)
    }

    /// Moves an object, with no rule hearing of it.
    pub(super) fn put(&mut self, id: ObjectId, side: Side, to: Destination) -> Flow {
        let before = self.state.objects[id.index()];
        self.settle(id, side, to);
        self.report(|game| Event::Moved {
            object: id,
            from: game.zone(before.zone),
            to: game.zone(to.zone),
        });
        self.make_room(side, to.zone)?;
        match (before.is_unit, to.zone == ZoneIndex::BOARD) {
            (false, true) => self.enter_board(id, true)?,
            (true, false) => {
                self.state.objects[id.index()].is_unit = false;
                self.remake(id, ObjectId::of_entry(before.entry))?;
            }
            (true, true) if before.side != side => self.change_sides(id, side),
            _ => return Ok(()),
        }
        self.judge();
        Ok(())
    }

    /// Destroys the oldest object of a zone that is over its limit, if the zone replaces.
    #[inline]
    pub(super) fn make_room(&mut self, side: Side, zone: ZoneIndex) -> Flow {
        let Some(at) = zone.declared() else { return Ok(()) };
        let (declared, pile) = (&self.game.content.zones[at], self.state.pile(side, zone));
        if declared.replaces && declared.limit.is_some_and(|limit| pile.len() > limit) {
            let oldest = pile[0];
            let owner = self.state.objects[oldest.index()].owner;
            self.destroy(oldest, &mut Context::of_combat(owner))?;
        }
        Ok(())
    }

    /// Puts an object in its place, and gives it the owner that it has there.
    #[inline]
    pub(super) fn settle(&mut self, id: ObjectId, side: Side, to: Destination) {
        let depth = match (to.at, to.zone) {
            (Position::Top, _) | (Position::Usual, ZoneIndex::DISCARD) => 0,
            (Position::Random, _) | (Position::Usual, ZoneIndex::DRAW) => {
                self.run.luck.below(self.state.pile(side, to.zone).len() + 1)
            }
            (Position::Bottom | Position::Usual, _) => usize::MAX,
        };
        self.state.place(id, side, to.zone, depth);
        let (hero, given) =
            (self.state.hero(side), to.owner.unwrap_or(self.state.objects[id.index()].owner));
        self.state.objects[id.index()].owner = match to.zone {
            ZoneIndex::BOARD => hero.filter(|_| self.state.form_of(id) == Form::Card).unwrap_or(id),
            ZoneIndex::CARRIED => given,
            _ => hero.unwrap_or(given),
        };
    }

    fn change_sides(&mut self, unit: ObjectId, side: Side) {
        self.state.objects[unit.index()].is_waiting = false;
        self.note_arrival(unit);
        let carried = self.state.pile(side.other(), ZoneIndex::CARRIED).iter().copied();
        let carried: Objects =
            carried.filter(|it| self.state.objects[it.index()].owner == unit).collect();
        carried
            .into_iter()
            .for_each(|it| self.state.place(it, side, ZoneIndex::CARRIED, usize::MAX));
    }

    /// Makes a unit of an object that has come to the board. One with numbers of its own keeps them.
    pub(super) fn enter_board(&mut self, unit: ObjectId, may_keep_numbers: bool) -> Flow {
        let object = &mut self.state.objects[unit.index()];
        (object.is_unit, object.is_waiting) = (true, false);
        self.note_arrival(unit);
        let has_numbers = may_keep_numbers && self.state.has_row(unit);
        self.state.add_carried(unit);
        self.check_sizes()?;
        if !has_numbers {
            return self.outfit(unit, &Exact::default());
        }
        let row = self.state.row_mut(unit);
        row[column::MAX_HP] = row[column::MAX_HP].max(1);
        if row[column::HP] <= 0 {
            row[column::HP] = row[column::MAX_HP];
        }
        self.state.note_statuses(unit);
        Ok(())
    }

    pub(super) fn swap(&mut self, first: ObjectId, second: ObjectId) -> bool {
        let (Some(&a), Some(&b)) = (self.state.object(first), self.state.object(second)) else {
            return false;
        };
        let is_same_pile = (a.side, a.zone) == (b.side, b.zone);
        // Cards may change piles, but not a unit or a card that is being played.
        let is_fixed = [a, b].iter().any(|it| it.is_unit || it.zone == ZoneIndex::PLAYING);
        if first == second || a.side != b.side || (is_fixed && !is_same_pile) {
            return false;
        }
        let mut moves = [
            (first, b.zone, self.state.depth_of(second)),
            (second, a.zone, self.state.depth_of(first)),
        ];
        moves.sort_by_key(|&(.., depth)| depth);
        moves.into_iter().for_each(|(id, zone, depth)| self.state.place(id, a.side, zone, depth));
        self.report(|_| Event::Swapped { first, second });
        true
    }
}
