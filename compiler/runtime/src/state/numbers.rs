//! The numbers of objects. One that has none of its own shares its entry's.

use super::State;
use crate::hooks::{Hook, Hooks, Kind};
use crate::ids::ObjectId;
use crate::layout::column;
use crate::number::add;

impl State<'_> {
    #[inline]
    pub fn row(&self, id: ObjectId) -> &[i32] {
        let width = self.game.columns.width();
        match self.object(id).and_then(|object| object.row) {
            Some(row) => &self.numbers[usize::from(row) * width..][..width],
            None => &self.game.prepared(self.entry_of(id)).numbers,
        }
    }

    /// Whether its numbers may differ from its entry's.
    #[inline]
    pub fn has_row(&self, id: ObjectId) -> bool {
        self.object(id).is_some_and(|object| object.row.is_some())
    }

    #[inline]
    pub fn row_mut(&mut self, id: ObjectId) -> &mut [i32] {
        let (width, object) = (self.game.columns.width(), &mut self.objects[id.index()]);
        let row = *object.row.get_or_insert_with(|| {
            self.numbers.extend_from_slice(&self.game.prepared(object.entry).numbers);
            (self.numbers.len() / width - 1) as u16
        });
        &mut self.numbers[usize::from(row) * width..][..width]
    }

    /// A number before modifiers.
    #[inline]
    pub fn number(&self, id: ObjectId, column: usize) -> i32 {
        match self.object(id).and_then(|object| object.row) {
            Some(row) => self.numbers[usize::from(row) * self.game.columns.width() + column],
            None => self.game.prepared(self.entry_of(id)).numbers[column],
        }
    }

    #[inline]
    pub fn set_number(&mut self, id: ObjectId, column: usize, number: i32) {
        self.row_mut(id)[column] = number;
        if let Some(status) = self.game.columns.status_at(column) {
            self.progress.hooks.add_all(self.game.statuses[status].hooks);
        }
    }

    #[inline]
    pub fn max_hp(&self, id: ObjectId) -> i32 {
        add(self.number(id, column::MAX_HP), self.number(id, column::MAX_HP_BONUS))
    }

    /// Has the rules of the statuses that an object's row holds looked for from now on.
    pub fn note_statuses(&mut self, id: ObjectId) {
        self.progress.hooks.add_all(self.status_hooks(id));
    }

    #[inline]
    fn status_hooks(&self, id: ObjectId) -> Hooks {
        let mut hooks = Hooks::default();
        for (status, &stacks) in self.game.statuses.iter().zip(&self.row(id)[column::STATUSES..]) {
            if stacks != 0 {
                hooks.add_all(status.hooks);
            }
        }
        hooks
    }

    /// Stops looking for the rules of statuses that nobody has, and for rules that have ended.
    pub fn renew_hooks(&mut self) {
        let (mut hooks, mut has_waiting_rules) = (self.game.needs.hooks, false);
        self.board().iter().for_each(|&unit| hooks.add_all(self.status_hooks(unit)));
        for rule in &self.rules {
            hooks.add_all(rule.hooks);
            if let Some(until) = rule.grant.as_ref().and_then(|grant| grant.until) {
                hooks.add(Hook::trigger(Kind::of(&until.kind)));
                has_waiting_rules = true;
            }
        }
        (self.progress.hooks, self.progress.has_waiting_rules) = (hooks, has_waiting_rules);
    }
}
