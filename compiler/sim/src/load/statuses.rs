//! Compiles statuses, and settles the order in which they act.

use cardc_pack::Entry;

use super::effects::Frame;
use super::reading::Reading;
use super::{Loader, Pending, rules_of};
use crate::error::Fallible;
use crate::program::{Holder, Hook, Hooks, Side, Stacking, Status, StatusId, whole};

impl<'a> Loader<'a> {
    pub(super) fn status(&mut self, entry: &Entry) -> StatusId {
        if let Some(&known) = self.statuses.get(&entry.id) {
            return known;
        }
        self.program.statuses.push(Status {
            id: entry.id.clone(),
            name: entry.name.clone(),
            stacking: match entry.get("stacking").as_str() {
                Some("duration") => Stacking::Duration,
                Some("none") => Stacking::None,
                _ => Stacking::Intensity,
            },
            cap: entry.get("cap").as_f64().map(whole),
            is_debuff: entry.get("debuff").as_bool().unwrap_or_default(),
            absorbs: false,
            hooks: Hooks::default(),
        });
        let id = self.program.statuses.len() - 1;
        self.statuses.insert(entry.id.clone(), id);
        id
    }

    /// A status that a unit can get, so that its rules must be playable.
    pub(super) fn given_status(&mut self, entry: &'a Entry) -> StatusId {
        let id = self.status(entry);
        if self.given.insert(id) {
            self.pending.push_back(Pending::Status(id, entry));
        }
        id
    }

    pub(super) fn statuses_in(
        &mut self,
        reading: &Reading<'a>,
        param: &str,
    ) -> Fallible<Vec<StatusId>> {
        Ok(self.entries(reading, param)?.into_iter().map(|entry| self.status(entry)).collect())
    }

    pub(super) fn status_rules(&mut self, id: StatusId, entry: &'a Entry) {
        let source = self.entry_source(entry);
        self.program.sources[source].status = Some(id);
        self.begin(source, Side::Player);
        self.held_rules(entry, Holder::Status(id));
        if rules_of(entry).is_empty() {
            self.remarks.inert.insert(entry.key());
        }
    }

    pub(super) fn absorb(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<()> {
        let (Some(Holder::Status(status)), []) = (frame.holder, &frame.conditions[..]) else {
            return Err(reading.refuse(
                "makes a status's stacks absorb damage",
                "make it a sentence of its own, in a status's rules",
            ));
        };
        self.program.statuses[status].absorbs = true;
        let later = self.statuses_in(reading, "before")?;
        self.precedence.extend(later.into_iter().map(|later| (status, later)));
        Ok(())
    }

    /// Statuses act before a unit's own rules, and by id. Those that absorb come first, so that
    /// what another status gives as a turn starts is not lost at once.
    pub(super) fn order_statuses(&mut self) {
        let statuses = &self.program.statuses;
        for held in &mut self.program.rulebook.0 {
            held.sort_by_key(|&(holder, _)| match holder {
                Holder::Status(id) => (u8::from(!statuses[id].absorbs), statuses[id].id.as_str()),
                Holder::UnitDefinition(_) => (2, ""),
                Holder::Card(_) => (3, ""),
            });
        }
        // Unless the rules say, what would soon be lost anyway is spent first.
        let is_kept = |id: StatusId| {
            let timed = [Hook::TurnStart, Hook::TurnEnd, Hook::FoeTurnStart];
            !timed.into_iter().any(|hook| statuses[id].hooks.has(hook))
        };
        let mut waiting: Vec<_> = (0..statuses.len()).filter(|&id| statuses[id].absorbs).collect();
        waiting.sort_by_cached_key(|&id| (is_kept(id), &statuses[id].id));
        while !waiting.is_empty() {
            let is_ready = |id: &StatusId| {
                !self.precedence.iter().any(|(first, then)| then == id && waiting.contains(first))
            };
            let next = waiting.iter().position(is_ready).unwrap_or_default();
            self.program.absorbers.push(waiting.remove(next));
        }
    }
}
