//! Makes ids for new rows, from their names.

use std::collections::{BTreeMap, BTreeSet};

use super::compare::RowsAndEntries;
use crate::Notes;
use crate::cell::{fold, quoted, slug};
use crate::written::{UPGRADE, former_ids};

/// Rows that share a name add their variant, or else a number.
pub fn assign(
    both: &RowsAndEntries,
    titles: &[Option<String>],
    ids: &mut [Option<String>],
    notes: &mut Notes,
) {
    let present: BTreeSet<String> = ids.iter().flatten().cloned().collect();
    let upgraded = both.entries.iter().filter(|(_, entry)| entry.node.get(UPGRADE).is_some());
    let mut taken: BTreeSet<String> = upgraded.map(|(id, _)| format!("{id}_plus")).collect();
    taken.extend(both.entries.keys().chain(former_ids(both.entries).keys()).map(|&id| id.into()));
    taken.extend(present.iter().cloned());
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    titles.iter().flatten().for_each(|title| *namesakes.entry(fold(title)).or_default() += 1);
    let variant = both.kind.variants.first().and_then(|key| both.places.column(key, both.table));

    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (row, (id, title)) in ids.iter_mut().zip(titles).enumerate() {
        let (None, Some(title)) = (&id, title) else { continue };
        let mut stem = Some(slug(title))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| both.kind.name.clone());
        let variant =
            variant.filter(|_| namesakes[&fold(title)] > 1).map(|c| slug(&c.cells[row].text));
        stem.extend(variant.filter(|word| !word.is_empty()).map(|word| format!("_{word}")));
        let count = counts.entry(stem.clone()).or_default();
        let free = loop {
            *count += 1;
            let id = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            // The id of a deleted entry would give the row that entry's base.
            if !both.bases.of(&id).is_known() && taken.insert(id.clone()) {
                break id;
            }
        };
        if both.entries.contains_key(stem.as_str()) && !present.contains(&stem) {
            notes.push(format!(
                "row {}: {} is added as `{free}`, since `{stem}` has another name; if they are \
                 one, give them one name, or add an id column",
                both.table.rows[row],
                quoted(title)
            ));
        }
        *id = Some(free);
    }
}
