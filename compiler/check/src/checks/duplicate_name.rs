//! The check `duplicate-name`.

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::{Described, folded_name, variant};

declare_check! {
    /// Two entries of a kind with one name, whatever its case.
    ///
    /// Entries that differ in their kind's `variants` field may share a name.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "Jab"
    ///
    /// [card.left_jab]
    /// name = "Jab"
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// name = "Jab"
    ///
    /// [relic.jab]
    /// name = "Jab"
    /// ```
    DUPLICATE_NAME = "duplicate-name", Warn, OfAll(check);
}

fn check(subject: Subject<'_>, _: &[Described<'_>]) -> Vec<Diagnostic> {
    let own = subject.entries.iter().copied().filter(|entry| !entry.shipped && !entry.broken);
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
    group::finding(DUPLICATE_NAME.code(), &members, "have the same name", "rename all but one")
}
