//! The check `description-test`.

use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::Described;

declare_check! {
    /// Entries of one kind and category with the same mechanics, whatever their cost, wording or effect
    /// order.
    ///
    /// The mechanics are the effect trees of every `rules` field, field by field, and the fields marked
    /// `mechanic`. Order matters only around a phrase marked `ordered`. Upgrades are compared only with
    /// upgrades, and a kind's `variants` not with each other. Moves and choices are not compared, though two
    /// entries that differ in them are not the same.
    ///
    /// The finding is about the whole group. One member waives it by naming the others, so a newcomer
    /// reopens it.
    ///
    /// This fires:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 4 damage. Draw 1 card."
    ///
    /// [card.hook]
    /// cost = 2
    /// rules = "Draw a card, then hit for four."
    /// ```
    ///
    /// This does not:
    ///
    /// ```toml
    /// [card.jab]
    /// cost = 1
    /// rules = "Deal 4 damage. Draw 1 card."
    ///
    /// [card.hook]
    /// cost = 2
    /// rules = "Draw a card, then hit all enemies for four."
    /// ```
    DESCRIPTION_TEST = "description-test", Error, OfAll(check);
}

fn check(_: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
    let sets =
        group::sets(all, |&described| (&described.category, &described.shape, described.exact()));
    sets.filter_map(|set| finding(&set)).collect()
}

fn finding(set: &[&Described<'_>]) -> Option<Diagnostic> {
    let strangers =
        group::strangers(&set.iter().map(|described| &described.variant).collect::<Vec<_>>());
    let members = set.iter().zip(strangers).filter(|&(_, strangers)| strangers > 0);
    let members: Vec<_> =
        members.map(|(described, _)| (described.entry, described.span())).collect();
    group::finding(
        DESCRIPTION_TEST.code(),
        &members,
        "are mechanically the same",
        "give each something of its own to do",
    )
}
