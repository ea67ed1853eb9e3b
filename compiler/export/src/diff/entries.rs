//! Pairs each old entry with the one that its id now leads to.

use std::collections::BTreeMap;

use cardc_pack::{Entry, Kind, Pack};
use cardc_syntax::diagnostic::wording;

use super::values::Comparison;
use super::{Change, Detail, Fate, paired, quoted};

pub fn changes(old: &Pack, new: &Pack) -> Vec<Change> {
    let kinds = paired(&old.types().kinds, &new.types().kinds);
    kinds.flat_map(|(kind, was, is)| of_kind(old, new, kind, was, is)).collect()
}

/// One note for all the faces that changed while their entries did not: a new template would
/// otherwise list every card.
pub fn redrawn(old: &Pack, new: &Pack) -> Option<Detail> {
    let is_redrawn = |is: &&Entry| {
        old.entry(is.kind(), &is.id).is_some_and(|was| {
            let is_same = (&was.id, &was.name, &was.fields) == (&is.id, &is.name, &is.fields);
            is_same && was.meta.stamp != is.meta.stamp
        })
    };
    let redrawn: Vec<&Entry> = new.entries().filter(is_redrawn).collect();
    let keys: Vec<String> = redrawn.iter().map(|entry| entry.key()).collect();
    let names = wording::list(redrawn.iter().map(|entry| &entry.name), "and");
    (!keys.is_empty()).then(|| Detail::new("faces", (), keys, format!("a new look for {names}")))
}

fn of_kind(
    old: &Pack,
    new: &Pack,
    kind: &str,
    was: Option<&Kind>,
    is: Option<&Kind>,
) -> Vec<Change> {
    let mut forebears: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    let mut gone = Vec::new();
    for entry in old.all(kind) {
        match new.entry(kind, &entry.id) {
            Some(heir) => forebears.entry(&heir.id).or_default().push(entry),
            None => gone.push((entry, Fate::Removed, vec![removal(entry)])),
        }
    }
    let present = new.all(kind).map(|entry| {
        let forebears = forebears.get(entry.id.as_str()).map_or(&[][..], Vec::as_slice);
        let same = forebears.iter().find(|forebear| forebear.id == entry.id).or(forebears.first());
        let (Some(same), Some(was), Some(is)) = (same, was, is) else {
            return (entry, Fate::Added, vec![addition(entry)]);
        };
        let mut details: Vec<_> = forebears.iter().flat_map(|old| ids(old, entry, new)).collect();
        details.extend(Comparison { old, new }.entry(same, entry, was, is));
        (entry, Fate::Changed, details)
    });
    let fates: Vec<_> = present.chain(gone).collect();

    let mut bearers: BTreeMap<&str, usize> = BTreeMap::new();
    fates.iter().for_each(|(entry, ..)| *bearers.entry(&entry.name).or_default() += 1);
    let group = wording::plural(is.or(was).map_or(kind, |kind| &kind.label));
    let change = |(entry, fate, details): (&Entry, Fate, Vec<Detail>)| {
        let is_shared = bearers.get(entry.name.as_str()) > Some(&1);
        let name =
            if is_shared { format!("{} ({})", entry.name, entry.id) } else { entry.name.clone() };
        Change { subject: entry.key(), name, group: group.clone(), fate, details }
    };
    fates.into_iter().map(change).collect()
}

fn addition(entry: &Entry) -> Detail {
    let rules = entry.rules().map(|rules| format!(", {}", quoted(&rules.text)));
    Detail::new("id", (), &entry.id, format!("added{}", rules.unwrap_or_default()))
}

fn removal(entry: &Entry) -> Detail {
    let ids: Vec<_> = [&entry.id].into_iter().chain(&entry.formerly).collect();
    let noun = entry.kind().replace('_', " ");
    Detail::new("id", &entry.id, (), "removed").breaking(format!(
        "a save may hold its id: keep it, or give the {noun} that replaces it `formerly = {ids:?}`"
    ))
}

/// What became of the ids that led to `was`, which is now `is`.
fn ids(was: &Entry, is: &Entry, new: &Pack) -> Vec<Detail> {
    let renamed = (was.id != is.id)
        .then(|| Detail::new("id", &was.id, &is.id, format!("formerly `{}`", was.id)));
    let lost = was.formerly.iter().filter_map(|former| {
        let message = match new.entry(is.kind(), former) {
            Some(heir) if heir.id == is.id => return None,
            Some(other) => format!("its former id `{former}` now leads to {}", other.name),
            None => format!("its former id `{former}` leads nowhere"),
        };
        let cure = format!("an old save may hold that id: keep \"{former}\" in its `formerly`");
        Some(Detail::new("formerly", former, (), message).breaking(cure))
    });
    renamed.into_iter().chain(lost).collect()
}
