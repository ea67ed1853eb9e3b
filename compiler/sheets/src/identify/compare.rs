//! Rows and entries in one form, so that they can be compared.

use std::collections::HashMap;

use cardc_content::declare::{Kind, Shape};

use crate::base::{self, Bases};
use crate::columns::Places;
use crate::read::Table;
use crate::record::{IdHash, ValueHash, id_hash, value_hash};
use crate::value;
use crate::written::{Entries, Place, former_ids, value_text};

/// How many words of its text stand for a row that has no name.
const OPENING_WORDS: usize = 5;

pub struct RowsAndEntries<'a> {
    pub table: &'a Table,
    pub places: &'a Places,
    pub kind: &'a Kind,
    pub entries: &'a Entries<'a>,
    pub bases: &'a Bases<'a>,
}

impl<'a> RowsAndEntries<'a> {
    /// The places that have columns.
    pub fn placed(&self) -> impl Iterator<Item = &'a Place> + Clone {
        self.places.0.iter().flatten()
    }

    /// A cell as its entry would give it back, so that `1,5` is `1.5` and "yes" is `true`.
    pub fn cell(&self, row: usize, place: &Place) -> String {
        let column = self.places.pairs(self.table).find(|(_, other)| *other == place);
        let Some(cell) = column.map(|(column, _)| &column.cells[row]) else { return String::new() };
        let field = self.kind.fields.get(&place.key).filter(|_| !cell.is_empty());
        let read = field.and_then(|field| match field.shape {
            Shape::Rules(_) => Some(value::marked_up(&cell.text)),
            ref shape => value::of_cell(cell, shape).ok().as_ref().map(value::to_cell),
        });
        read.unwrap_or_else(|| cell.text.clone())
    }

    pub fn written(&self, id: &str, place: &Place) -> String {
        value_text(self.entries.get(id).and_then(|entry| entry.value(place, self.kind)).as_ref())
    }

    pub fn row_title(&self, row: usize) -> String {
        self.title(|place| self.cell(row, place))
    }

    pub fn entry_title(&self, id: &str) -> String {
        self.title(|place| self.written(id, place))
    }

    /// The name, or with none, how the rules or else the first two values start.
    fn title(&self, text_at: impl Fn(&Place) -> String) -> String {
        let name = text_at(&Place::of("name"));
        if !name.is_empty() {
            return name;
        }
        let mut text = text_at(&Place::of("rules"));
        if text.is_empty() {
            let values = self.placed().map(text_at).filter(|value| !value.is_empty());
            text = values.take(2).collect::<Vec<_>>().join(" ");
        }
        text.split_whitespace().take(OPENING_WORDS).collect::<Vec<_>>().join(" ")
    }

    /// One for each place that has a column.
    pub fn row_hashes(&self, row: usize) -> Vec<ValueHash> {
        self.placed().map(|place| value_hash(&self.cell(row, place))).collect()
    }

    /// What the entry's row would hold if nobody had edited the sheet.
    pub fn entry_hashes(&self, id: &str) -> Vec<ValueHash> {
        let base = Some(self.bases.of(id)).filter(|base| base.is_known());
        let hash = |place: &Place| {
            let was = base.and_then(|base| base.value(base::key(place)));
            was.unwrap_or_else(|| value_hash(&self.written(id, place)))
        };
        self.placed().map(hash).collect()
    }

    /// Each entry's id, by its hash and by those of its former ids.
    pub fn ids_by_hash(&self) -> HashMap<IdHash, &'a str> {
        let ids =
            former_ids(self.entries).into_iter().chain(self.entries.keys().map(|&id| (id, id)));
        ids.map(|(known_as, id)| (id_hash(known_as), id)).collect()
    }
}
