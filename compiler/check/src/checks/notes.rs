//! What one run of the checks leaves for the next, and how much of it still holds.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry::Occupied;
use std::sync::Arc;

use cardc_model::{Entry, Game, is_vocabulary, named_by};
use cardc_syntax::diagnostic::{Diagnostic, Label, Sources};
use cardc_syntax::memo::hash;
use foldhash::{HashMap, HashSet};

use super::neighbours::Likeness;
use crate::analysis::Appraisal;
use crate::analysis::flow::Flow;

#[derive(Default)]
pub struct Notes {
    pub(super) sources: Sources,
    pub(super) game: Arc<Game>,
    /// In the order of its entries.
    pub(super) entries: Vec<Note>,
    /// The entries and kinds that prices have looked up, and those that the game's rules have.
    pub(super) of_prices: BTreeSet<String>,
    pub(super) of_rules: BTreeSet<String>,
}

pub(super) struct Note {
    pub appraisal: Appraisal,
    pub likeness: Likeness,
    pub flow: Option<Flow>,
    pub is_partner: bool,
    /// Hashes of the ids that it names.
    pub named: Vec<u64>,
    /// The findings that it is the first entry of.
    pub alone: Vec<Diagnostic>,
    pub compared: Vec<Diagnostic>,
    pub paired: Vec<Diagnostic>,
    pub passes_rules: bool,
}

/// Ids alone, since a table's key does not say its kind.
pub(super) fn named(entry: &Entry) -> Vec<u64> {
    named_by([entry]).iter().map(|(_, id)| hash(id)).collect()
}

impl Note {
    pub fn findings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.alone.iter().chain(&self.paired).chain(&self.compared)
    }
}

impl Notes {
    /// For each of a game's entries, its note if that still holds; and the notes that do not.
    /// Those of an entry that names a changed one do not, nor those that point into a changed file.
    pub(super) fn carry_to(
        &mut self,
        game: &Game,
        sources: &Sources,
    ) -> (Vec<Option<Note>>, Vec<Note>) {
        let is_in_place = |it: &Label| self.sources.file_key(it.span) == sources.file_key(it.span);
        let holds = |note: &Note| {
            note.findings().flat_map(|it| it.also.iter().chain([&it.at])).all(is_in_place)
        };
        let notes = self.game.entries.iter().zip(std::mem::take(&mut self.entries));
        let mut old: HashMap<_, _> =
            notes.map(|(entry, note)| (entry.version, (entry, note))).collect();
        let mut take = |entry: &Entry| match old.entry(entry.version) {
            Occupied(known) if holds(&known.get().1) => Some(known.remove().1),
            _ => None,
        };
        let mut kept: Vec<_> = game.entries.iter().map(&mut take).collect();
        let (mut changed, mut gone): (Vec<&Entry>, Vec<_>) = old.into_values().unzip();
        changed.extend(game.entries.iter().zip(&kept).filter(|it| it.1.is_none()).map(|it| it.0));
        let mut followed = 0;
        while followed < changed.len() {
            let ids: HashSet<_> = changed[followed..].iter().map(|it| hash(&it.id)).collect();
            followed = changed.len();
            for (entry, note) in game.entries.iter().zip(&mut kept) {
                if let Some(note) = note.take_if(|it| it.named.iter().any(|id| ids.contains(id))) {
                    changed.push(entry);
                    gone.push(note);
                }
            }
        }
        let is_in = |consulted: &BTreeSet<String>| {
            !consulted.is_empty()
                && changed
                    .iter()
                    .any(|it| consulted.contains(&it.kind) || consulted.contains(&it.key()))
        };
        if is_in(&self.of_prices) || changed.iter().any(|it| is_vocabulary(&it.kind)) {
            *self = Self::default();
            return (game.entries.iter().map(|_| None).collect(), Vec::new());
        }
        if is_in(&self.of_rules) {
            kept.iter_mut().flatten().for_each(|note| note.passes_rules = false);
        }
        (kept, gone)
    }
}
