#![doc = include_str!("manual/description-test.md")]

use cardc_syntax::diagnostic::{Code, Diagnostic};

use super::{Subject, group};
use crate::analysis::description::Described;

pub fn check(_: Subject<'_>, all: &[Described<'_>]) -> Vec<Diagnostic> {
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
        Code::DescriptionTest,
        &members,
        "are mechanically the same",
        "give each something of its own to do",
    )
}
