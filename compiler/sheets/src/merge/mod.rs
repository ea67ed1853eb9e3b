//! The three-way merge of a table and a game, value by value.
//!
//! A value that only one side has changed since their base takes that side's. One that both have
//! changed, to different values, is a conflict. Where there is no base, the sheet's value is taken.

mod column;

use cardc_content::declare::Kind;
use column::{CellValue, ColumnReader};
use serde_json::Value as Json;

use super::base::{self, Base};
use super::cell::Cell;
use super::change::{Edit, Presence, RowChange, order, shown};
use super::columns::Places;
use super::identify::RowEntry;
use super::read::Table;
use super::record::{Hashes, ShortHash, ValueHash, value_hash};
use super::written::{Entries, ID, Place, WrittenGame, value_text};
use super::{Notes, SheetError, guard};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MergeSide {
    Sheet,
    Game,
}

/// What the designer has said about values that differ.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "When the game has changed too")]
pub struct MergePolicy {
    /// Settle each conflict for this side [default: show them, and write nothing]
    #[arg(long, value_enum, value_name = "SIDE")]
    pub prefer: Option<MergeSide>,
    /// Take every value and row of the sheet, even where only the game has changed
    #[arg(long, conflicts_with = "prefer")]
    pub overwrite: bool,
}

pub struct Merger<'a> {
    pub table: &'a Table,
    pub places: &'a Places,
    pub rows: &'a [RowEntry<'a>],
    pub game: &'a WrittenGame,
    pub kind: &'a Kind,
    pub entries: &'a Entries<'a>,
    pub policy: MergePolicy,
    /// The earlier imports in the rows' bases were of this very file.
    pub is_same_file: bool,
}

#[derive(Default)]
pub struct Merged {
    /// One for each row.
    pub changes: Vec<RowChange>,
    /// What each row says now.
    pub seen: Vec<Hashes>,
    /// By row, each with both values.
    pub conflicts: Vec<(usize, String)>,
    /// Edits that take back an earlier import's, by row.
    reversals: Vec<(usize, Edit)>,
    has_earlier_edit: bool,
    has_new_edit: bool,
}

/// A cell, beside its entry's value.
struct Compared {
    /// Of what the cell says.
    hash: ValueHash,
    outcome: Difference,
}

enum Difference {
    Same,
    /// The values differ, and the cell is as it was.
    Unedited,
    Edited(Edit),
}

impl Merger<'_> {
    pub fn merge(&self, notes: &mut Notes) -> Result<Merged, SheetError> {
        let mut merged = Merged::default();
        (0..self.rows.len()).for_each(|row| self.start_row(row, &mut merged));
        let mut faults = Vec::new();
        for mut reader in self.readers() {
            let key = base::key(reader.place);
            for row in 0..self.rows.len() {
                let was = match merged.changes[row].presence {
                    Presence::Deleted => continue,
                    Presence::Existing if !self.policy.overwrite => self.rows[row].base.value(key),
                    Presence::Existing | Presence::New => None,
                };
                match self.compare(&mut reader, row, was) {
                    Ok(None) => {}
                    Ok(Some(cell)) => self.settle(cell, (row, reader.place, key), was, &mut merged),
                    Err(fault) => faults.push((row, fault)),
                }
            }
            reader.finish(notes);
        }
        self.settle_reversals(&mut merged);
        merged.changes.iter_mut().for_each(|change| change.edits.shrink_to_fit());
        merged.conflicts.sort_by_key(|(row, _)| *row);
        faults.sort_by_key(|(row, _)| *row);
        let placed =
            |(row, fault): (usize, String)| format!("row {}: {fault}", self.table.rows[row]);
        SheetError::unless_empty(faults.into_iter().map(placed).collect())?;
        Ok(merged)
    }

    fn readers(&self) -> Vec<ColumnReader<'_>> {
        let columns = self.places.pairs(self.table).filter(|(_, place)| !place.is(ID));
        let mut readers: Vec<_> =
            columns.map(|(column, place)| ColumnReader::new(column, place, self.kind)).collect();
        readers.sort_by_key(|reader| order(reader.place, self.kind));
        readers
    }

    fn start_row(&self, row: usize, merged: &mut Merged) {
        let RowEntry { id, base, .. } = &self.rows[row];
        let mut seen = Hashes::default();
        // A kind with no entries at all is being filled from the sheet.
        let is_deleted = base.is_known() && !self.policy.overwrite && !self.entries.is_empty();
        let presence = if self.entries.contains_key(id.as_str()) {
            Presence::Existing
        } else if is_deleted {
            self.deleted_row(row, base, &mut seen, &mut merged.conflicts)
        } else {
            Presence::New
        };
        merged.seen.push(seen);
        merged.changes.push(RowChange { id: id.clone(), presence, edits: vec![], kept: vec![] });
    }

    /// An entry that the game has deleted stays deleted, unless its row has been edited.
    fn deleted_row(
        &self,
        row: usize,
        base: &Base,
        seen: &mut Hashes,
        conflicts: &mut Vec<(usize, String)>,
    ) -> Presence {
        let mut edited = Vec::new();
        for mut reader in self.readers() {
            let (key, cell) = (base::key(reader.place), &reader.column.cells[row]);
            let hash = match self.compare(&mut reader, row, base.value(key)) {
                Ok(None) => continue,
                Ok(Some(compared)) => compared.hash,
                Err(_) => value_hash(&cell.text),
            };
            seen.set(key, Some(hash));
            if base.value(key).is_some_and(|was| was != hash) {
                edited.push(format!("`{}` to {:?}", reader.place, cell.text));
            }
        }
        match self.policy.prefer {
            _ if edited.is_empty() => {}
            Some(MergeSide::Sheet) => return Presence::New,
            Some(MergeSide::Game) => {}
            None => {
                let (entry, edited) = (self.entry_name(row), edited.join(" and "));
                conflicts.push((
                    row,
                    format!("the game deleted {entry}, and the sheet changed its {edited}"),
                ));
            }
        }
        Presence::Deleted
    }

    /// `None` if the cell says nothing. A cell that is as it `was` is not read, since the game's
    /// declarations may have changed.
    fn compare(
        &self,
        reader: &mut ColumnReader,
        row: usize,
        was: Option<ValueHash>,
    ) -> Result<Option<Compared>, String> {
        let (place, typed) = (reader.place, &reader.column.cells[row]);
        if typed.is_error {
            return Ok(None);
        }
        let RowEntry { id, base, .. } = &self.rows[row];
        let old = self.entries.get(id.as_str()).and_then(|entry| entry.value(place, self.kind));
        let written = value_text(old.as_ref());
        // An exported CSV file keeps its guards when it is saved as a workbook.
        let unguarded = guard::strip(&typed.text).filter(|_| base.is_in_export).map(Cell::new);
        let mut cell = typed;
        for spelling in std::iter::once(typed).chain(&unguarded) {
            let hash = value_hash(&spelling.text);
            if spelling.text == written {
                return Ok(Some(Compared { hash, outcome: Difference::Same }));
            } else if was == Some(hash) && !self.is_default(place, old.as_ref(), hash) {
                return Ok(Some(Compared { hash, outcome: Difference::Unedited }));
            }
            cell = spelling;
        }
        let read = reader.read(cell, &self.table.rows[row], old.as_ref());
        let new = match read.map_err(|fault| format!("{} {fault}", reader.name(cell)))? {
            CellValue::Ignored => return Ok(None),
            CellValue::Empty => None,
            CellValue::Value(new) => Some(new),
        };
        let text = value_text(new.as_ref());
        let hash = value_hash(&text);
        let outcome = if new == old || text == written || self.is_default(place, old.as_ref(), hash)
        {
            Difference::Same
        } else if was == Some(hash) {
            Difference::Unedited
        } else {
            Difference::Edited(Edit { place: place.clone(), old, new })
        };
        Ok(Some(Compared { hash, outcome }))
    }

    /// Whether `hash` is that of an empty cell, and `value` the default that such a cell gives.
    fn is_default(&self, place: &Place, value: Option<&Json>, hash: ValueHash) -> bool {
        let default = || Some(self.kind.fields.get(&place.key)?.default.as_ref()?.to_json());
        hash == value_hash("") && !place.in_upgrade && default().as_ref() == value
    }

    fn settle(
        &self,
        Compared { hash, outcome }: Compared,
        (row, place, key): (usize, &Place, ShortHash),
        was: Option<ValueHash>,
        merged: &mut Merged,
    ) {
        let base = &self.rows[row].base;
        let is_as_exported = base.exported_value(key) == Some(hash);
        merged.seen[row].set(key, Some(hash));
        merged.has_earlier_edit |= base.imported_value(key) == Some(hash);
        merged.has_new_edit |= !is_as_exported && base.value(key) != Some(hash);
        let edit = match outcome {
            Difference::Same => return,
            Difference::Unedited => return merged.changes[row].kept.push(place.clone()),
            Difference::Edited(edit) => edit,
        };
        let Some(was) = was else { return merged.changes[row].edits.push(edit) };
        let old = edit.old.as_ref();
        if is_as_exported && !self.is_same_file {
            merged.changes[row].kept.push(edit.place);
        } else if value_hash(&value_text(old)) != was && !self.is_default(place, old, was) {
            self.conflict(row, edit, "", merged);
        } else if is_as_exported {
            merged.reversals.push((row, edit));
        } else {
            merged.changes[row].edits.push(edit);
        }
    }

    /// A sheet that has new edits and none of the imported ones may be somebody else's copy of
    /// the export. It would silently undo the first copy's work.
    fn settle_reversals(&self, merged: &mut Merged) {
        for (row, edit) in std::mem::take(&mut merged.reversals) {
            if merged.has_earlier_edit || !merged.has_new_edit {
                merged.changes[row].edits.push(edit);
            } else {
                self.conflict(row, edit, ", from an earlier import of this file", merged);
            }
        }
    }

    fn conflict(&self, row: usize, edit: Edit, cause: &str, merged: &mut Merged) {
        match self.policy.prefer {
            Some(MergeSide::Sheet) => merged.changes[row].edits.push(edit),
            Some(MergeSide::Game) => merged.changes[row].kept.push(edit.place),
            None => {
                let entry = self.entries.get(self.rows[row].id.as_str());
                let line = entry.map(|entry| self.game.line(entry, &edit.place));
                let message = format!(
                    "`{}` of {} is {} in the sheet, and {} in the game ({}{cause})",
                    edit.place,
                    self.entry_name(row),
                    shown(edit.new.as_ref()),
                    shown(edit.old.as_ref()),
                    line.unwrap_or_default(),
                );
                merged.conflicts.push((row, message));
            }
        }
    }

    fn entry_name(&self, row: usize) -> String {
        format!("{}.{}", self.kind.name, self.rows[row].id)
    }
}
