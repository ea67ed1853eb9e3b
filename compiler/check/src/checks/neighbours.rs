//! Which entries a comparison could set against each other.

use cardc_model::Entry;
use cardc_syntax::memo::hash;
use foldhash::HashSet;

use super::Subject;
use crate::analysis::description::{Described, folded_name};
use crate::analysis::ranking::Reach;

/// With more than this, it is quicker to compare everything than to pick out the neighbours.
const MOST_REACHES: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Likeness {
    /// Hashes of its name, and of its mechanics without their numbers.
    groups: [Option<u64>; 2],
    reach: Option<Reach>,
}

impl Likeness {
    pub fn of(subject: Subject<'_>, entry: &Entry, described: Option<&Described<'_>>) -> Self {
        let name = hash((&entry.kind, folded_name(entry)));
        Self {
            groups: [Some(name), described.map(|it| hash((&it.category, &it.shape)))],
            reach: described.and_then(|it| Reach::of(it, subject.prices, subject.background)),
        }
    }
}

/// What some entries are like.
pub struct Neighbours {
    groups: HashSet<u64>,
    reaches: Vec<Reach>,
}

impl Neighbours {
    pub fn of<'a>(entries: impl Iterator<Item = &'a Likeness> + Clone) -> Self {
        let reaches: HashSet<_> = entries.clone().filter_map(|it| it.reach).collect();
        Self {
            groups: entries.flat_map(|it| it.groups).flatten().collect(),
            reaches: Vec::from_iter(reaches),
        }
    }

    /// Whether one of them can bear on the other's findings.
    pub fn bear_on(&self, other: &Likeness) -> bool {
        self.meet(other, |mine, theirs| mine.may_beat(theirs))
    }

    /// Whether the other can bear on the findings of one of them.
    pub fn depend_on(&self, other: &Likeness) -> bool {
        self.meet(other, |mine, theirs| theirs.may_beat(mine))
    }

    fn meet(&self, other: &Likeness, are_rivals: impl Fn(&Reach, &Reach) -> bool) -> bool {
        self.reaches.len() > MOST_REACHES
            || other.groups.iter().flatten().any(|group| self.groups.contains(group))
            || other
                .reach
                .is_some_and(|theirs| self.reaches.iter().any(|mine| are_rivals(mine, &theirs)))
    }
}
