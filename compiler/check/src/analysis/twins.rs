//! The entries whose mechanics are most like one entry's.

use std::collections::BTreeSet;

use cardc_language::{Form, Rules, Word};
use cardc_model::Entry;

use super::canon::Canon;
use super::description::Described;

/// Less than this much in common is no likeness.
const LEAST_OVERLAP: f64 = 0.2;

pub struct Twin<'a> {
    pub entry: &'a Entry,
    pub likeness: Likeness,
    /// The checks compare the two.
    pub is_same_category: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likeness {
    Same,
    /// The same but for numbers, which differ by this much in all.
    Numbers(f64),
    /// This share, from 0 to 1, of their effects, ops and names is in both.
    Overlap(f64),
}

/// The other entries of its kind that are at all like `of`, nearest first.
pub fn nearest<'a>(of: &Described<'a>, all: &[Described<'a>]) -> Vec<Twin<'a>> {
    let traits = features(of.entry);
    let is_peer = |other: &&Described<'a>| {
        let (mine, theirs) = (of.entry, other.entry);
        theirs.kind == mine.kind
            && theirs.id != mine.id
            && theirs.upgrade_of.is_some() == mine.upgrade_of.is_some()
    };
    let twin = |other: &Described<'a>| {
        let likeness = if other.shape != of.shape {
            let theirs = features(other.entry);
            let overlap = traits.intersection(&theirs).count() as f64
                / traits.union(&theirs).count().max(1) as f64;
            (overlap >= LEAST_OVERLAP).then_some(Likeness::Overlap(overlap))?
        } else if other.numbers == of.numbers {
            Likeness::Same
        } else {
            Likeness::Numbers(
                of.numbers
                    .iter()
                    .zip(&other.numbers)
                    .map(|(mine, theirs)| (mine - theirs).abs())
                    .sum(),
            )
        };
        Some(Twin { entry: other.entry, likeness, is_same_category: other.category == of.category })
    };
    let mut twins: Vec<Twin<'a>> = all.iter().filter(is_peer).filter_map(twin).collect();
    twins.sort_by(|a, b| {
        a.distance().total_cmp(&b.distance()).then(b.is_same_category.cmp(&a.is_same_category))
    });
    twins
}

impl Twin<'_> {
    /// 0 for the same, below 1 for other numbers, and from 1 up for other shapes.
    fn distance(&self) -> f64 {
        match self.likeness {
            Likeness::Same => 0.0,
            Likeness::Numbers(apart) => apart / (apart + 1.0),
            Likeness::Overlap(share) => 2.0 - share,
        }
    }
}

/// The shape of every part of an entry's trees, and the words of its free text.
fn features(entry: &Entry) -> BTreeSet<String> {
    let mut features = BTreeSet::new();
    for term in entry.all_rules().flat_map(Rules::terms) {
        match &term.form {
            Form::Op(op) if op.slots.is_empty() => {}
            Form::Op(op) => {
                features.extend([op.phrase.id.clone(), Canon::of_effect("", 0, term).shape])
            }
            Form::Free(free) => features.extend(free.words.iter().filter_map(|word| {
                if let Word::Other(word) = word { Some(word.clone()) } else { None }
            })),
            Form::Keyword { id, .. } | Form::Entry { id, .. } | Form::Choice(id) => {
                features.extend([id.clone()])
            }
            Form::Number(_) | Form::List(_) => {}
        }
    }
    features
}
