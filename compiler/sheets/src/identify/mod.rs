//! Says which entry each row is: by its id, its export record or its name, or else a new one.

mod by_name;
mod by_record;
mod compare;
mod new_id;

use std::collections::{BTreeMap, BTreeSet};

pub use compare::RowsAndEntries;

use super::base::Base;
use super::cell::{Cell, is_id, quoted, slug};
use super::record::{self, ValueHash};
use super::written::{ID, former_ids};
use super::{Notes, SheetError};

/// The entry that a row stands for. The game need not have it.
pub struct RowEntry<'a> {
    pub id: String,
    /// The id that the row has, if that is a former one.
    pub former_id: Option<String>,
    pub base: Base<'a>,
    /// The hash of what the row is called, if it has no id.
    pub title: Option<ValueHash>,
}

/// One for each row, no two with the same id.
pub fn rows<'a>(
    both: &RowsAndEntries<'a>,
    notes: &mut Notes,
) -> Result<Vec<RowEntry<'a>>, SheetError> {
    let mut ids = given(both)?;
    let title = |(row, id): (usize, &Option<String>)| id.is_none().then(|| both.row_title(row));
    let titles: Vec<Option<String>> = ids.iter().enumerate().map(title).collect();
    if both.places.column(ID, both.table).is_some() {
        note_changed_ids(both, &ids, notes);
    } else {
        by_record::pair(both, &mut ids);
    }
    by_name::pair(both, &titles, &mut ids);
    new_id::assign(both, &titles, &mut ids, notes);
    let column = both.places.column(ID, both.table);
    let entry = |(row, (id, title)): (usize, (String, Option<String>))| RowEntry {
        former_id: column.and_then(|ids| typed_id(&ids.cells[row])).filter(|typed| *typed != id),
        base: both.bases.of(&id),
        title: title.as_deref().map(record::value_hash),
        id,
    };
    Ok(ids.into_iter().flatten().zip(titles).enumerate().map(entry).collect())
}

fn typed_id(cell: &Cell) -> Option<String> {
    Some(if is_id(&cell.text) { cell.text.clone() } else { slug(&cell.text) })
        .filter(|id| !id.is_empty())
}

/// The ids in the id column. A former id stands for the entry that had it.
fn given(both: &RowsAndEntries) -> Result<Vec<Option<String>>, SheetError> {
    let Some(column) = both.places.column(ID, both.table) else {
        return Ok(vec![None; both.table.rows.len()]);
    };
    let renamed = former_ids(both.entries);
    let (mut ids, mut first_rows, mut faults) = (Vec::new(), BTreeMap::new(), Vec::new());
    for (cell, row) in column.cells.iter().zip(&both.table.rows) {
        let id = typed_id(cell).unwrap_or_default();
        let id = renamed.get(id.as_str()).map_or(id, |&current| current.to_owned());
        if let Some(first) = first_rows.insert(id.clone(), row).filter(|_| !id.is_empty()) {
            let id = quoted(&id);
            faults.push(format!("row {row}: row {first} has the id {id} too; change or clear one"));
        }
        ids.push(Some(id).filter(|id| !id.is_empty()));
    }
    SheetError::unless_empty(faults).map(|()| ids)
}

/// A row with another id may be a copy, so it never renames the entry that it was exported as.
fn note_changed_ids(both: &RowsAndEntries, ids: &[Option<String>], notes: &mut Notes) {
    if !both.bases.records.is_export() {
        return;
    }
    let (present, by_hash) = (BTreeSet::from_iter(ids.iter().flatten()), both.ids_by_hash());
    for (row, id) in both.table.rows.iter().zip(ids) {
        let Some(id) = id.as_ref().filter(|id| !both.entries.contains_key(id.as_str())) else {
            continue;
        };
        let exported = both.bases.records.on_row(row).and_then(|record| by_hash.get(&record.id));
        if let Some(old) = exported.filter(|old| !present.contains(&(**old).to_owned())) {
            notes.push(format!(
                "row {row}: `{id}` is a new entry, and `{old}` stays; to rename one, change its id \
                 in the game, and add `formerly = [\"{old}\"]`"
            ));
        }
    }
}
