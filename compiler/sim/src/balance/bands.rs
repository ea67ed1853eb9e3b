//! The worth to expect of each card, from the other cards of its cost, rarity and deck that do the
//! same sorts of thing.

use std::collections::BTreeSet;

use cardc_pack::Pack;
use cardc_program::{Action, Node, Program, Walk};

use super::results::{Band, Verdict};
use super::stats::{Estimate, Row, discount_outliers, median, ridge, rounded};
use super::study::Tried;
use super::tuning::is_playable;

/// Fewer cards than this say nothing of each other.
const FEWEST: usize = 6;
/// How far a band reaches to either side, as a share of what such a card adds to a dead one.
const REACH: f64 = 0.3;
/// It reaches at least this many times as far as the median card is from the middle of its own.
const SPREAD: f64 = 1.25;
/// How many cards' worth of doubt there is that a class of cards differs from the rest.
const DOUBT: f64 = 1.0;

/// By place in `tried`. A card has no part in its own band.
pub fn of(pack: &Pack, tried: &[Tried<'_>]) -> Vec<Option<Band>> {
    let judged: Vec<_> =
        (0..tried.len()).filter(|&at| tried[at].card().is_some_and(is_playable)).collect();
    let mut bands = vec![None; tried.len()];
    if judged.len() < FEWEST {
        return bands;
    }
    let classes: Vec<_> = judged.iter().map(|&at| classes(pack, &tried[at])).collect();
    // A class of one card says nothing of any other.
    let mut seen = BTreeSet::new();
    let all: BTreeSet<_> = classes.iter().flatten().filter(|class| !seen.insert(*class)).collect();
    let row = |(&at, own): (&usize, &Vec<String>)| {
        let is_in = all.iter().map(|class| f64::from(own.contains(class)));
        let output = tried[at].estimate().worth - tried[at].dead_card();
        Row { inputs: [1.0].into_iter().chain(is_in).collect(), output, weight: 1.0 }
    };
    let mut rows: Vec<_> = judged.iter().zip(&classes).map(row).collect();
    let penalties: Vec<_> = [0.0].into_iter().chain(all.iter().map(|_| DOUBT)).collect();
    discount_outliers(&mut rows, &penalties);
    let fit = ridge(rows.iter(), &penalties);
    let misses = rows.iter().map(|row| (row.output - row.predict(&fit)).abs());
    let least_reach = SPREAD * median(misses.collect()).unwrap_or_default();
    for (place, &at) in judged.iter().enumerate() {
        let others = rows[..place].iter().chain(&rows[place + 1..]);
        let above_dead = rows[place].predict(&ridge(others, &penalties));
        let expect = tried[at].dead_card() + above_dead;
        let reach = (REACH * above_dead.abs()).max(least_reach);
        let [expect, min, max] = [expect, expect - reach, expect + reach].map(rounded);
        bands[at] = Some(Band { expect, min, max });
    }
    bands
}

fn classes(pack: &Pack, tried: &Tried<'_>) -> Vec<String> {
    let entry = tried.entry;
    let rarity = pack.types().kinds.get(entry.kind()).and_then(|kind| kind.roles.rarity.as_ref());
    let rarity = rarity.and_then(|field| entry.get(field).as_str());
    let decks: Vec<_> = tried.runs.iter().map(|run| &run.study.source.id).collect();
    let mut classes = vec![
        format!("cost {:?}", tried.cost().map(|cost| cost.min(12))),
        format!("rarity {rarity:?}"),
        format!("decks {decks:?}"),
        format!("upgrade {}", entry.meta.upgrade_of.is_some()),
    ];
    // A deck that is short of damage prizes every card that deals it, which is no one card's fault.
    for verb in tried.card().map(|card| verbs(&card.program)).unwrap_or_default() {
        classes.extend([format!("{verb} in {decks:?}"), verb]);
    }
    classes
}

/// Its sorts of action. A change of each stat is a sort of its own.
fn verbs(program: &Program) -> BTreeSet<String> {
    let mut verbs = BTreeSet::new();
    program.walk(&mut |node| match node {
        Node::Action(Action::Change { stat, .. }) => _ = verbs.insert(format!("{stat:?}")),
        Node::Action(action) => _ = verbs.insert(format!("{:?}", std::mem::discriminant(action))),
        _ => {}
    });
    verbs
}

impl Band {
    /// A distance from the middle that chance could account for is no finding.
    pub(super) fn judge(self, Estimate { worth, margin }: Estimate) -> Verdict {
        if worth > self.max.max(self.expect + margin) {
            Verdict::Strong
        } else if worth < self.min.min(self.expect - margin) {
            Verdict::Weak
        } else {
            Verdict::Within
        }
    }
}
