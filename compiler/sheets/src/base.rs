//! The base of the three-way merge: what each row held when it last agreed with the game. That is
//! its export record, overlaid with whatever has been imported from the sheet since.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Notes;
use super::cell::quoted;
use super::history::{ImportHistory, RowHashes, SheetKey};
use super::read::{Column, RowNumber, Table};
use super::record::{self, ExportRecord, Hashes, IdHash, ShortHash, ValueHash, value_hash};
use super::written::{Entries, Place, former_ids};
use super::{guard, heading};

/// The base of one row.
#[derive(Debug, Clone, Copy, Default)]
pub struct Base<'a> {
    pub exported: Option<&'a Hashes>,
    pub imported: Option<&'a Hashes>,
    /// The row is in an export, so a value that is not recorded was empty.
    pub is_in_export: bool,
}

/// The key that a place's hash is stored under.
pub fn key(place: &Place) -> ShortHash {
    record::short_hash(&place.to_string())
}

/// The key for the name, or opening words, by which a row without an id was known.
fn title_key() -> ShortHash {
    record::short_hash("")
}

impl Base<'_> {
    /// Whether the game has had this row's entry.
    pub fn is_known(&self) -> bool {
        self.exported.is_some() || self.imported.is_some()
    }

    /// `None` if nothing says what the value was.
    pub fn value(&self, key: ShortHash) -> Option<ValueHash> {
        self.imported_value(key).or_else(|| self.exported_value(key))
    }

    pub fn imported_value(&self, key: ShortHash) -> Option<ValueHash> {
        self.imported?.get(key)
    }

    pub fn exported_value(&self, key: ShortHash) -> Option<ValueHash> {
        let recorded = self.exported.and_then(|values| values.get(key));
        self.is_in_export.then(|| recorded.unwrap_or_else(|| value_hash("")))
    }

    pub fn title(&self) -> Option<ValueHash> {
        self.imported_value(title_key()).or_else(|| self.value(key(&Place::of("name"))))
    }

    /// What the history should hold once the row, which now says `seen`, is imported.
    pub fn updated(&self, seen: &Hashes, title: Option<ValueHash>) -> Hashes {
        let mut hashes = self.imported.cloned().unwrap_or_default();
        for (key, value) in seen.iter() {
            hashes.set(key, Some(value).filter(|_| self.exported_value(key) != Some(value)));
        }
        if title.is_some() && self.exported.is_none() {
            hashes.set(title_key(), title);
        }
        hashes
    }
}

/// The records that an export's rows carry.
#[derive(Default)]
pub struct SheetRecords {
    /// Which export most rows are from. `None` if the sheet is no export of this kind and game.
    export: Option<ShortHash>,
    by_id: HashMap<IdHash, ExportRecord>,
    /// By the row's number. A record counts for its entry on any row, since a sort may leave the
    /// hidden column behind.
    on_row: HashMap<String, IdHash>,
    /// The sheet was exported from another game, or another kind.
    pub is_foreign: bool,
}

pub fn record_column(table: &Table) -> Option<usize> {
    table.columns.iter().position(|column| {
        column.heading == heading::EXPORT_RECORD
            || column.filled().any(|c| record::is_record(&c.text))
    })
}

impl SheetRecords {
    /// Takes the column of records out of a table, with the rows that hold nothing else. So too
    /// the exported columns that nobody has edited, if `is_gone` says the game has dropped them.
    pub fn take(
        table: &mut Table,
        origin: ShortHash,
        is_gone: impl Fn(&str) -> bool,
        notes: &mut Notes,
    ) -> Self {
        let Some(at) = record_column(table) else { return Self::default() };
        let column = table.columns.remove(at);
        let parsed: Vec<_> =
            column.cells.iter().map(|cell| ExportRecord::parse(&cell.text)).collect();
        let is_foreign = |record: &ExportRecord| record.origin != origin;
        let mut records = Self::default();
        if parsed.iter().any(Option::is_some) && parsed.iter().flatten().all(is_foreign) {
            records.is_foreign = true;
        } else if column.filled().next().is_some() {
            note_damage(table, &column, &parsed, notes);
            drop_unedited(table, &parsed, is_gone, notes);
            let mut counts: BTreeMap<ShortHash, usize> = BTreeMap::new();
            for (row, record) in table.rows.iter().zip(parsed) {
                let Some(record) = record.filter(|record| !is_foreign(record)) else { continue };
                *counts.entry(record.export).or_default() += 1;
                records.on_row.insert(row.to_string(), record.id);
                records.by_id.entry(record.id).or_insert(record);
            }
            let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
            records.export = Some(commonest.map_or(0, |(export, _)| export));
        }
        let is_filled = |row: usize| table.columns.iter().any(|c| !c.cells[row].is_empty());
        let filled: Vec<bool> = (0..table.rows.len()).map(is_filled).collect();
        if filled.contains(&true) {
            table.retain(&filled);
        }
        records
    }

    pub fn is_export(&self) -> bool {
        self.export.is_some()
    }

    pub fn on_row(&self, row: &RowNumber) -> Option<&ExportRecord> {
        self.by_id.get(self.on_row.get(&row.to_string())?)
    }
}

fn note_damage(table: &Table, column: &Column, parsed: &[Option<ExportRecord>], notes: &mut Notes) {
    let cells = table.rows.iter().zip(&column.cells).zip(parsed);
    let damaged = cells.filter(|((_, cell), record)| !cell.is_empty() && record.is_none());
    let damaged: Vec<&RowNumber> = damaged.map(|((row, _), _)| row).collect();
    if !damaged.is_empty() {
        notes.push(format!(
            "{}: {} has been edited, so any value that differs from the game's is a conflict",
            super::rows(&damaged),
            quoted(&column.heading)
        ));
    }
}

fn drop_unedited(
    table: &mut Table,
    records: &[Option<ExportRecord>],
    is_gone: impl Fn(&str) -> bool,
    notes: &mut Notes,
) {
    let is_stale = |column: &mut Column| {
        let key = record::short_hash(&column.heading);
        let is_unedited = column.cells.iter().zip(records).all(|(cell, record)| {
            let was = record.as_ref().and_then(|record| record.values.get(key));
            let spellings = [Some(cell.text.as_str()), guard::strip(&cell.text)];
            let lower_case = cell.text.to_lowercase();
            let mut spellings = spellings.into_iter().flatten().chain([lower_case.as_str()]);
            cell.is_empty() || spellings.any(|text| Some(value_hash(text)) == was)
        });
        is_unedited && column.filled().next().is_some()
    };
    for column in table.columns.extract_if(.., |c| is_gone(&c.heading) && is_stale(c)) {
        notes.push(format!(
            "{}: left out, since the game no longer has it",
            quoted(&column.heading)
        ));
    }
}

/// The ids and names that entries have, or had in the sheet. A row with one of them is an entry,
/// however little it holds.
pub struct KnownRows {
    ids: HashSet<IdHash>,
    names: HashSet<ValueHash>,
}

impl KnownRows {
    /// The name counts only if there is no id.
    pub fn contains(&self, id: &str, name: &str) -> bool {
        match id {
            "" => !name.is_empty() && self.names.contains(&value_hash(name)),
            _ => self.ids.contains(&record::id_hash(id)),
        }
    }
}

/// The bases of all of a sheet's rows.
pub struct Bases<'a> {
    pub records: &'a SheetRecords,
    pub key: SheetKey,
    /// What was imported came from this file, and not from a copy in another format.
    pub is_same_file: bool,
    /// With the id that the sheet had, by the id that the entry has now.
    imported: BTreeMap<&'a str, (&'a String, &'a Hashes)>,
    entries: &'a Entries<'a>,
}

impl<'a> Bases<'a> {
    pub fn new(
        records: &'a SheetRecords,
        history: &'a ImportHistory,
        (kind, file): (&str, &str),
        entries: &'a Entries<'a>,
    ) -> Self {
        let export = records.export.map(|export| (file.to_owned(), export));
        let key = SheetKey { kind: kind.to_owned(), export };
        let own = history.get(&key);
        let renamed = former_ids(entries);
        let imported = own.or_else(|| history.other_format(&key)).into_iter().flatten();
        let current = |id: &'a str| renamed.get(id).copied().unwrap_or(id);
        let imported = imported.map(|row| (current(row.0), row)).collect();
        Self { records, is_same_file: own.is_some(), key, imported, entries }
    }

    pub fn of(&self, id: &str) -> Base<'a> {
        let former = self.entries.get(id).into_iter().flat_map(|entry| entry.former_ids());
        let mut ids = std::iter::once(id).chain(former);
        let record = ids.find_map(|id| self.records.by_id.get(&record::id_hash(id)));
        // A row that was pasted in from a later export has a base of its own.
        let is_of_sheet = record.is_none_or(|record| Some(record.export) == self.records.export);
        Base {
            exported: record.map(|record| &record.values),
            imported: self.imported.get(id).map(|&(_, hashes)| hashes).filter(|_| is_of_sheet),
            is_in_export: self.records.is_export(),
        }
    }

    /// The ids of imported entries that the game no longer has.
    pub fn deleted(&self) -> impl Iterator<Item = &'a str> {
        self.imported.keys().copied().filter(|id| !self.entries.contains_key(id))
    }

    pub fn known_rows(&self) -> KnownRows {
        let ids = self.entries.keys().chain(self.imported.keys()).copied();
        let typed = self.imported.values().map(|(id, _)| id.as_str());
        let all = ids.clone().chain(typed).chain(former_ids(self.entries).into_keys());
        let names = self.entries.values().filter_map(|entry| entry.node.get("name")?.text());
        let names = names.map(value_hash).chain(ids.filter_map(|id| self.of(id).title()));
        KnownRows {
            ids: all.map(record::id_hash).chain(self.records.by_id.keys().copied()).collect(),
            names: names.collect(),
        }
    }

    /// What the history keeps of the entries that have no row now. Deleted ones are forgotten.
    pub fn of_absent(&self, absent: &[String]) -> RowHashes {
        let rows = absent.iter().filter_map(|id| self.imported.get(id.as_str()));
        rows.map(|&(id, hashes)| (id.clone(), hashes.clone())).collect()
    }
}
