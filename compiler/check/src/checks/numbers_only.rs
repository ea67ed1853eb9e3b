//! The check `numbers-only`.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::Described;

declare_check! {
    /// Entries of one kind and category whose mechanics differ only in numbers, free text too.
    ///
    /// It compares and is waived as `description-test` is.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage."
    ///
    /// [card.smash]
    /// cost = 2
    /// rules = "Deal 13 damage."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 6 damage."
    ///
    /// [card.smash]
    /// cost = 2
    /// rules = "Deal 15 damage. Exhaust."
    /// ```
    NUMBERS_ONLY = "numbers-only", Warn, OfAll(check);
}

fn check(_: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
    let sets = group::sets(all, |&described| (&described.category, &described.shape));
    sets.filter_map(|set| finding(&set)).collect()
}

fn finding(set: &[&Described<'_>]) -> Option<Diagnostic> {
    // An entry belongs if it has a stranger of its shape that is not also its exact twin.
    let twins = group::sets(set.iter().copied(), |described| described.exact());
    let twins: BTreeMap<&str, usize> = twins
        .flat_map(|twins| strangers(&twins))
        .map(|(twin, count)| (twin.entry.id.as_str(), count))
        .collect();
    let members = strangers(set).into_iter().filter(|(described, count)| {
        *count > twins.get(described.entry.id.as_str()).copied().unwrap_or(0)
    });
    let members: Vec<_> =
        members.map(|(described, _)| (described.entry, described.span())).collect();
    group::finding(
        NUMBERS_ONLY.code(),
        &members,
        "differ only in their numbers",
        "give each a condition, keyword or effect of its own",
    )
}

fn strangers<'a, 'b>(set: &[&'a Described<'b>]) -> Vec<(&'a Described<'b>, usize)> {
    set.iter()
        .copied()
        .zip(group::strangers(&set.iter().map(|described| &described.variant).collect::<Vec<_>>()))
        .collect()
}
