//! Statuses. One that no unit can get is only asked about, so its rules need not be playable.

use cardc_lower::Usage;
use cardc_pack::Entry;
use cardc_program::StatusId;
use cardc_runtime::{Stacking, Status};

use super::{Loader, Role};
use crate::fields::{integer, is_true, kind_of, standard};
use crate::notes::Topic;
use crate::unplayable::Place;

impl<'a> Loader<'a> {
    /// A status that a unit can get.
    pub fn status(&mut self, entry: &'a Entry) -> StatusId {
        let id = self.mentioned_status(entry);
        if let Some((_, is_given @ false)) = self.statuses.get_mut(&entry.id) {
            *is_given = true;
            self.pending.push_back((Role::Status, entry, entry.key().into(), self.side));
        }
        id
    }

    pub(crate) fn mentioned_status(&mut self, entry: &Entry) -> StatusId {
        let statuses = &mut self.content.statuses;
        let (at, _) = *self.statuses.entry(entry.id.clone()).or_insert_with(|| {
            statuses.push(Status {
                name: entry.name.clone(),
                stacking: match entry.get("stacking").as_str() {
                    Some("duration") => Stacking::Duration,
                    Some("none") => Stacking::None,
                    _ => Stacking::Intensity,
                },
                cap: integer(entry.get("cap")),
                is_debuff: is_true(entry.get("debuff")),
                is_signed: standard(kind_of(self.pack, entry), entry, "signed")
                    .is_some_and(is_true),
                ..Status::new(&entry.id)
            });
            (statuses.len() - 1, false)
        });
        statuses[at].id.clone()
    }

    pub(super) fn load_status_rules(&mut self, entry: &'a Entry) {
        let program = self.program(entry, &Place::of(entry), Usage::Status);
        if program.0.is_empty() {
            self.notes.add(Topic::NoRules, entry.key());
        }
        if let Some(&(at, _)) = self.statuses.get(&entry.id) {
            self.content.statuses[at].program = program;
        }
    }
}
