//! Pairs the rows of an export whose id column was deleted with the entries they were exported as.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::compare::RowsAndEntries;
use crate::base;
use crate::cell::slug;
use crate::record::{IdHash, id_hash, value_hash};
use crate::written::Place;

/// A copied row carries the record of its original, so the row that is most like a record gets it.
pub fn pair(both: &RowsAndEntries, ids: &mut [Option<String>]) {
    let rows = both.table.rows.iter().enumerate();
    let records: Vec<_> =
        rows.filter_map(|(at, row)| Some((at, both.bases.records.on_row(row)?))).collect();
    let name = Place::of("name");
    let exported_names: BTreeSet<_> =
        records.iter().filter_map(|(_, record)| record.values.get(base::key(&name))).collect();
    let mut best: BTreeMap<IdHash, (bool, usize, Reverse<usize>)> = BTreeMap::new();
    for (row, record) in records {
        let was = |place: &Place| record.values.get(base::key(place));
        let cells = both.placed().map(was).zip(both.row_hashes(row));
        let same = cells.filter(|&(was, hash)| was == Some(hash)).count();
        let row_name = value_hash(&both.cell(row, &name));
        let has_its_name = was(&name) == Some(row_name);
        // A sort may have left the records behind, beside rows that are much alike.
        let is_renamed = !exported_names.contains(&row_name)
            && 2 * same >= both.placed().filter_map(was).count();
        if has_its_name || is_renamed {
            let merit = (has_its_name, same, Reverse(row));
            best.entry(record.id).and_modify(|best| *best = merit.max(*best)).or_insert(merit);
        }
    }
    let mut known = both.ids_by_hash();
    let mut claimed = BTreeSet::new();
    for (hash, (.., Reverse(row))) in best {
        // Of a deleted entry's id, only the hash is left. Most ids are made from names.
        let deleted = || Some(slug(&both.row_title(row))).filter(|id| id_hash(id) == hash);
        let id = known.remove(&hash).map(String::from).or_else(deleted);
        ids[row] = id.filter(|id| claimed.insert(id.clone()));
    }
}
