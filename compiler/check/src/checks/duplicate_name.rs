#![doc = include_str!("manual/duplicate-name.md")]

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Subject, group};
use crate::analysis::description::{Described, folded_name, variant};

pub fn check(subject: Subject<'_>, _: &[Described<'_>]) -> Vec<Diagnostic> {
    let own = subject.game.entries.iter().filter(|entry| !entry.shipped && !entry.broken);
    group::sets(own, |&entry| (&entry.kind, folded_name(entry)))
        .filter_map(|set| finding(subject.game, &set))
        .collect()
}

fn finding(game: &Game, set: &[&Entry]) -> Option<Diagnostic> {
    let kind = game.kinds.get(&set.first()?.kind)?;
    // Upgrades that are named after their cards would only repeat the cards' finding.
    let follows_base = |entry: &&Entry| {
        let base = entry.upgrade_of.as_ref().and_then(|id| game.entry(&entry.kind, id));
        base.is_some_and(|base| format!("{}+", base.name()) == entry.name())
    };
    if set.iter().all(follows_base) {
        return None;
    }
    let variants: Vec<_> = set.iter().map(|entry| variant(kind, entry)).collect();
    let members = set
        .iter()
        .zip(group::strangers(&variants.iter().collect::<Vec<_>>()))
        .filter(|&(_, strangers)| strangers > 0);
    let members: Vec<_> = members.map(|(&entry, _)| (entry, entry.span_of("name"))).collect();
    group::finding(Code::DuplicateName, &members, "have the same name", "rename all but one")
}
