//! Pairs the rows that have no id with the entries of their names.
//!
//! Two names that give one id, such as "Torch" and "Torch!", are two names.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, VecDeque};

use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;

use super::compare::RowsAndEntries;
use crate::record::{ValueHash, value_hash};
use crate::written::Place;

/// How many entries of its name a changed row is compared with.
const REACH: usize = 64;

/// The rows and entries that share a name.
#[derive(Default)]
struct Namesakes<'a> {
    rows: Vec<usize>,
    entries: Vec<&'a str>,
}

pub fn pair(both: &RowsAndEntries, titles: &[Option<String>], ids: &mut [Option<String>]) {
    let mut exact = open_rows(titles, ids, str::to_owned);
    let by_hash: HashMap<ValueHash, usize> =
        exact.keys().enumerate().map(|(at, title)| (value_hash(title), at)).collect();
    for id in open_entries(both, ids) {
        // The game may have renamed the entry since the sheet last agreed with it.
        let earlier = both.bases.of(id).title().and_then(|title| by_hash.get(&title).copied());
        let group = match (exact.get_index_of(&both.entry_title(id)), earlier) {
            (Some(now), Some(earlier)) if now != earlier => {
                let hashes = both.entry_hashes(id);
                [now, earlier].into_iter().max_by_key(|&group| {
                    let rows = exact[group].rows.iter().take(REACH);
                    rows.map(|&row| likeness(both, &both.row_hashes(row), &hashes)).max()
                })
            }
            (now, earlier) => now.or(earlier),
        };
        if let Some(group) = group {
            exact[group].entries.push(id);
        }
    }
    exact.values().for_each(|namesakes| namesakes.pair(both, ids));

    let mut any_case = open_rows(titles, ids, in_any_case);
    for id in open_entries(both, ids).into_iter().filter(|id| both.entries.contains_key(id)) {
        let is_nameless = both.written(id, &Place::of("name")).is_empty();
        let names = [Some(both.entry_title(id)), is_nameless.then(|| wording::title(id))];
        let group =
            names.iter().flatten().find_map(|name| any_case.get_index_of(&in_any_case(name)));
        if let Some(group) = group {
            any_case[group].entries.push(id);
        }
    }
    any_case.values().for_each(|namesakes| namesakes.pair(both, ids));
}

/// Spreadsheets curl an apostrophe as it is typed.
fn in_any_case(name: &str) -> String {
    name.to_lowercase().replace('’', "'")
}

fn open_rows<'a>(
    titles: &[Option<String>],
    ids: &[Option<String>],
    spelling: fn(&str) -> String,
) -> IndexMap<String, Namesakes<'a>> {
    let mut groups: IndexMap<String, Namesakes> = IndexMap::new();
    for (row, title) in titles.iter().enumerate().filter(|(row, _)| ids[*row].is_none()) {
        groups.entry(spelling(title.as_deref().unwrap_or_default())).or_default().rows.push(row);
    }
    groups
}

/// The entries that have no row yet, deleted ones too. None is needed if every row has an id.
fn open_entries<'a>(both: &RowsAndEntries<'a>, ids: &[Option<String>]) -> Vec<&'a str> {
    if !ids.contains(&None) {
        return Vec::new();
    }
    let claimed: BTreeSet<&str> = ids.iter().flatten().map(String::as_str).collect();
    let all = both.entries.keys().copied().chain(both.bases.deleted());
    all.filter(|id| !claimed.contains(id)).collect()
}

/// How many of the kind's variants two rows agree on, and how many values in all.
fn likeness(both: &RowsAndEntries, ours: &[ValueHash], theirs: &[ValueHash]) -> (usize, usize) {
    let cells = both.placed().zip(ours.iter().zip(theirs));
    let shared = cells.filter(|(_, (ours, theirs))| ours == theirs).map(|(place, _)| place);
    let variants = shared.clone().filter(|place| both.kind.variants.contains(&place.key));
    (variants.count(), shared.count())
}

impl Namesakes<'_> {
    /// Pairs those that are the same, then those most alike.
    fn pair(&self, both: &RowsAndEntries, ids: &mut [Option<String>]) {
        match (&self.rows[..], &self.entries[..]) {
            (_, []) => return,
            ([row], [id]) => return ids[*row] = Some((*id).to_owned()),
            _ => {}
        }
        let mut waiting: IndexMap<Vec<ValueHash>, VecDeque<&str>> = IndexMap::new();
        for &id in &self.entries {
            waiting.entry(both.entry_hashes(id)).or_default().push_back(id);
        }
        let mut changed = Vec::new();
        for &row in &self.rows {
            let hashes = both.row_hashes(row);
            ids[row] = waiting.get_mut(&hashes).and_then(VecDeque::pop_front).map(String::from);
            changed.extend(ids[row].is_none().then_some((row, hashes)));
        }
        let left = waiting.iter().flat_map(|(hashes, ids)| ids.iter().map(move |&id| (hashes, id)));
        let mut left: VecDeque<_> = left.collect();
        for batch in changed.chunks(REACH) {
            let mut near: Vec<_> = left.drain(..left.len().min(REACH)).map(Some).collect();
            let mut pairs = Vec::new();
            for (row, ours) in batch {
                let entries = near.iter().flatten().enumerate();
                pairs
                    .extend(entries.map(|(at, (theirs, _))| {
                        (Reverse(likeness(both, ours, theirs)), *row, at)
                    }));
            }
            pairs.sort_unstable();
            for (_, row, at) in pairs {
                if ids[row].is_none() {
                    ids[row] = near[at].take().map(|(_, id)| id.to_owned());
                }
            }
            near.into_iter().flatten().rev().for_each(|entry| left.push_front(entry));
        }
    }
}
