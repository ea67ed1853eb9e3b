//! The check `description-test`.

use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::Described;

declare_check! {
    /// Entries of one kind and category with the same mechanics, whatever their cost or wording.
    ///
    /// The mechanics are the programs of every `rules` field, field by field, and the fields marked
    /// `mechanic`. A sentence with no meaning is compared by its phrases, or by its words. Upgrades are
    /// compared only with upgrades, and a kind's `variants` not with each other. Moves and choices are not
    /// compared, though two entries that differ in them are not the same.
    ///
    /// The order of two effects matters if one can change what the other does, through the rules of a
    /// status, of `[combat]` or of the text itself: "Apply 2 Vulnerable. Deal 6 damage." is not the other
    /// order. Relics, other cards, and which effect ends the fight are left out. Order also matters around
    /// a phrase marked `ordered`.
    ///
    /// Entries that say the same in different phrases get only a warning, since an engine may tell the
    /// phrases apart.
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
    sets.flat_map(|set| findings(&set)).collect()
}

/// One for each part of the set that is written in the same phrases, and a warning if that is not all.
fn findings(set: &[&Described<'_>]) -> Vec<Diagnostic> {
    let alike: Vec<_> = group::sets(set.iter().copied(), |described| described.wording()).collect();
    let across = alike.first().is_none_or(|first| first.len() < set.len()).then(|| finding(set));
    let across = across.flatten().map(|finding| Diagnostic { is_advisory: true, ..finding });
    alike.iter().filter_map(|set| finding(set)).chain(across).collect()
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
