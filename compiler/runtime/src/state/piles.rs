//! Which objects there are, and where.

use std::ops::Range;

use super::{ActiveRule, Object, State};
use crate::hooks::Hooks;
use crate::ids::{EntryIndex, ObjectId, Side, Source};
use crate::layout::ZoneIndex;

impl State<'_> {
    #[inline]
    fn span(&self, side: Side, zone: ZoneIndex) -> Range<usize> {
        let pile = pile_index(side, zone);
        self.starts[pile].into()..self.starts[pile + 1].into()
    }

    #[inline]
    pub fn pile(&self, side: Side, zone: ZoneIndex) -> &[ObjectId] {
        &self.order[self.span(side, zone)]
    }

    /// For putting a pile in another order, with the objects to look at.
    pub fn pile_mut(&mut self, side: Side, zone: ZoneIndex) -> (&mut [ObjectId], &mut [Object]) {
        let span = self.span(side, zone);
        (&mut self.order[span], &mut self.objects)
    }

    /// Makes an object with its entry's rules, at the bottom of a pile.
    pub fn add_object(
        &mut self,
        entry: EntryIndex,
        owner: Option<ObjectId>,
        side: Side,
        zone: ZoneIndex,
    ) -> ObjectId {
        let id = ObjectId(self.objects.len() as u16);
        self.objects.push(Object {
            entry,
            owner: owner.unwrap_or(id),
            side,
            zone,
            row: None,
            origin: None,
            is_unit: zone == ZoneIndex::BOARD,
            is_waiting: false,
            is_being_saved: false,
            is_revealed: false,
            is_reset: false,
        });
        self.order.insert(self.span(side, zone).end, id);
        self.starts[pile_index(side, zone) + 1..].iter_mut().for_each(|start| *start += 1);
        self.add_own_rules(id);
        id
    }

    /// Makes what a unit's entry says that it carries.
    pub fn add_carried(&mut self, unit: ObjectId) {
        for carried in &self.game.entry(self.entry_of(unit)).carries {
            let entry = EntryIndex::of(carried);
            self.add_object(entry, Some(unit), self.side_of(unit), ZoneIndex::CARRIED);
        }
    }

    pub fn add_own_rules(&mut self, id: ObjectId) {
        let entry = self.entry_of(id);
        for rule in &self.game.prepared(entry).rules {
            let (hooks, source) = (Hooks::of(rule), Source::Entry(entry));
            self.progress.hooks.add_all(hooks);
            self.progress.serial += 1;
            let (serial, ends) = (self.progress.serial, ActiveRule::NEVER);
            let holder = id;
            self.rules.push(ActiveRule {
                rule,
                hooks,
                holder,
                source,
                serial,
                starts: 0,
                ends,
                grant: None,
            });
        }
    }

    /// Puts an object in a pile, under `depth` others or else at the bottom.
    pub fn place(&mut self, id: ObjectId, side: Side, zone: ZoneIndex, depth: usize) {
        let object = &mut self.objects[id.index()];
        let (old, new) = (pile_index(object.side, object.zone), pile_index(side, zone));
        (object.side, object.zone, object.is_revealed) = (side, zone, false);
        let start = usize::from(self.starts[old]);
        let from = start + self.order[start..].iter().position(|&it| it == id).unwrap_or(0);
        if old < new {
            self.starts[old + 1..=new].iter_mut().for_each(|start| *start -= 1);
        } else {
            self.starts[new + 1..old + 1].iter_mut().for_each(|start| *start += 1);
        }
        let span = self.span(side, zone);
        let to = span.start.saturating_add(depth).min(span.end - 1);
        // Piles are short, and a loop beats a call to `memmove` on them.
        (from..to).for_each(|at| self.order[at] = self.order[at + 1]);
        (to..from).rev().for_each(|at| self.order[at + 1] = self.order[at]);
        self.order[to] = id;
    }

    /// Moves a whole pile to the bottom of one that comes before it in `order`.
    pub fn pour(&mut self, side: Side, from: ZoneIndex, to: ZoneIndex) {
        let (source, end) = (self.span(side, from), self.span(side, to).end);
        self.order[source.clone()].iter().for_each(|id| self.objects[id.index()].zone = to);
        self.order[end..source.end].rotate_right(source.len());
        let between = &mut self.starts[pile_index(side, to) + 1..=pile_index(side, from)];
        between.iter_mut().for_each(|start| *start += source.len() as u16);
    }

    /// How many objects are above one in its pile.
    pub fn depth_of(&self, id: ObjectId) -> usize {
        let object = &self.objects[id.index()];
        self.pile(object.side, object.zone).iter().position(|&it| it == id).unwrap_or(0)
    }
}

#[inline]
fn pile_index(side: Side, zone: ZoneIndex) -> usize {
    usize::from(zone.0) * 2 + side.index()
}
