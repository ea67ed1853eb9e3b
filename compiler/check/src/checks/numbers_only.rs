//! The check `numbers-only`.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use cardc_syntax::diagnostic::Diagnostic;

use super::declaration::declare_check;
use super::{Subject, group};
use crate::analysis::description::{Described, waiver};

declare_check! {
    /// Entries of one kind and category whose mechanics differ only in numbers, free text too.
    ///
    /// Only entries that are near each other count: their costs differ by at most 1, and the dearer's price
    /// is at most 2.5 times the other's. A starter is near only other starters, and a token or a curse is
    /// near nothing. It compares and is waived as `description-test` is.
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

/// How far apart the costs of two near entries can be, and by what factor their prices.
const COSTS: f64 = 1.0;
const PRICES: f64 = 2.5;
/// How many others, to either side in order of price, each entry is set against.
const NEIGHBOURS: usize = 200;

fn check(subject: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
    let sets = group::sets(all, |&described| (&described.category, &described.shape));
    sets.filter_map(|set| finding(subject, &set)).collect()
}

fn finding(subject: Subject<'_>, set: &[&Described<'_>]) -> Option<Diagnostic> {
    // Without a price, its numbers stand for its power.
    let power = |it: &Described<'_>| {
        subject.prices.value(it.entry).unwrap_or_else(|| it.numbers.iter().sum()).abs()
    };
    let mut by_power: Vec<_> = set.iter().map(|&it| (power(it), it)).collect();
    by_power.sort_by(|a, b| {
        a.0.total_cmp(&b.0).then(a.1.numbers.partial_cmp(&b.1.numbers).unwrap_or(Ordering::Equal))
    });
    // Exact twins are the Description Test's, and only crowd out the neighbours here.
    let runs: Vec<_> = by_power.chunk_by(|a, b| a.1.numbers == b.1.numbers).collect();
    let mut near = BTreeSet::new();
    for (at, run) in runs.iter().enumerate() {
        let below = runs[..at].iter().rev().copied().flatten().take(NEIGHBOURS);
        let others = below.chain(runs[at + 1..].iter().copied().flatten().take(NEIGHBOURS));
        let members =
            run.iter().filter(|member| others.clone().any(|other| are_near(member, other)));
        near.extend(members.map(|(_, described)| &described.entry.id));
    }
    let members = set.iter().filter(|described| near.contains(&described.entry.id));
    group::finding(
        NUMBERS_ONLY.code(),
        &members.map(|described| (described.entry, described.span())).collect::<Vec<_>>(),
        "differ only in their numbers",
        "give each a condition, keyword or effect of its own",
    )
}

fn are_near(
    &(power, mine): &(f64, &Described<'_>),
    &(other, theirs): &(f64, &Described<'_>),
) -> bool {
    let cost = |it: &Described<'_>| it.entry.number(it.kind.roles.cost.as_ref()?);
    let is_close = power.max(other) <= PRICES * power.min(other)
        && cost(mine).zip(cost(theirs)).is_none_or(|(a, b)| (a - b).abs() <= COSTS)
        && mine.tier.is_peer_of(theirs.tier);
    let names = |a: &Described<'_>, b: &Described<'_>| {
        waiver(a.entry, "numbers-only").is_some_and(|it| it.with.contains(&b.entry.key()))
    };
    (is_close || names(mine, theirs) || names(theirs, mine)) && !mine.is_variant_of(theirs)
}
