//! Finds the number that brings a card into its band, by playing the card with other numbers.

use std::collections::BTreeMap;

use cardc_runtime::Game;

use super::arena::{Extra, Outcomes, Trial};
use super::numbers::{self, Number};
use super::results::{Band, Change, Verdict};
use super::stats::{Estimate, mean};
use super::study::{Run, Tried, gains};
use super::tuning::content_of;
use crate::player::with_newest;

/// How many of a card's numbers are tried, before its cost.
const NUMBERS: usize = 2;
/// How many values of each are tried, in one fight in this many.
const PROBES: usize = 4;
const SHARE: usize = 3;
/// No number grows by more than this factor.
const GROWTH: i32 = 4;
const CHANGED: &str = "sparring.changed card";

#[derive(Clone, Copy)]
enum Knob {
    Rules(Number),
    Cost(i32),
}

struct Search<'t> {
    tried: &'t Tried<'t>,
    worth: f64,
    band: Band,
}

/// The change that brings the card nearest to the middle of its band. `None` if none brings it in.
pub fn find(tried: &Tried<'_>, band: Band) -> Option<Change> {
    let (text, card) = (&tried.entry.rules()?.text, tried.card()?);
    let search = Search { tried, worth: tried.estimate().worth, band };
    let numbers = numbers::of(text, &card.program).into_iter().take(NUMBERS).map(Knob::Rules);
    numbers.chain(tried.cost().map(Knob::Cost)).find_map(|knob| {
        let (field, from, to) = match knob {
            Knob::Rules(Number { value, .. }) => {
                ("rules", value, search.best(knob, value, 1..=value * GROWTH)?)
            }
            Knob::Cost(cost) => ("cost", cost, search.best_cost(cost)?),
        };
        let (to, estimate) = search.confirmed(knob, from, to)?;
        let rules =
            if let Knob::Rules(number) = knob { number.rewrite(text, to) } else { text.clone() };
        Some(Change { field, from, to, rules, estimate })
    })
}

impl Search<'_> {
    /// Plays every fight with a number that the probes chose. They are few, so if it falls outside
    /// the band, the number that this fuller measure points to is played too.
    fn confirmed(&self, knob: Knob, from: i32, to: i32) -> Option<(i32, Estimate)> {
        let measure = |to| {
            let runs = self.tried.runs.iter().map(|run| {
                Some(gains(&play(run, knob, to, 1)?, &run.study.base).collect::<Vec<_>>())
            });
            Some((to, Estimate::of(&runs.collect::<Option<Vec<_>>>()?.concat())))
        };
        let is_within =
            |(_, estimate): &(i32, Estimate)| self.band.judge(*estimate) == Verdict::Within;
        let first = measure(to)?;
        let share = (self.band.expect - self.worth) / (first.1.worth - self.worth);
        let next = (f64::from(from) + f64::from(to - from) * share).round() as i32;
        let is_new = matches!(knob, Knob::Rules(_))
            && share > 0.0
            && next != to
            && next != from
            && (1..=from * GROWTH).contains(&next);
        Some(first).filter(is_within).or_else(|| is_new.then(|| measure(next))?.filter(is_within))
    }

    /// The card's worth with another number, from how its own fights change.
    fn probe(&self, knob: Knob, to: i32, share: usize) -> Option<f64> {
        let mut all = Vec::new();
        for run in &self.tried.runs {
            all.extend(gains(&play(run, knob, to, share)?, &run.outcomes));
        }
        Some(self.worth + mean(all.into_iter()))
    }

    /// Follows the line through the two values that have come nearest.
    fn best(&self, knob: Knob, from: i32, range: std::ops::RangeInclusive<i32>) -> Option<i32> {
        let mut misses = BTreeMap::from([(from, self.worth - self.band.expect)]);
        let mut next = if self.worth < self.band.expect || from == 1 { from * 2 } else { from / 2 };
        for _ in 0..PROBES {
            misses.insert(next, self.probe(knob, next, SHARE)? - self.band.expect);
            let nearest = |is_over: Option<bool>, but: Option<i32>| {
                let open = misses.iter().filter(|(at, miss)| {
                    Some(**at) != but && is_over.is_none_or(|it| it == (**miss > 0.0))
                });
                open.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|(at, miss)| (*at, *miss))
            };
            let first = nearest(None, None)?;
            let second =
                nearest(Some(first.1 <= 0.0), None).or_else(|| nearest(None, Some(first.0)))?;
            let guess =
                f64::from(first.0) + f64::from(second.0 - first.0) * first.1 / (first.1 - second.1);
            next = (guess.round() as i32).clamp(*range.start(), *range.end());
            if !guess.is_finite() || misses.contains_key(&next) {
                break;
            }
        }
        nearest(misses).filter(|to| *to != from)
    }

    fn best_cost(&self, from: i32) -> Option<i32> {
        let step = if self.worth < self.band.expect { -1 } else { 1 };
        let costs = [from + step, from + 2 * step].into_iter().filter(|cost| *cost >= 0);
        let miss =
            |cost| Some((cost, self.probe(Knob::Cost(from), cost, SHARE)? - self.band.expect));
        nearest(costs.filter_map(miss).collect())
    }
}

fn nearest(misses: BTreeMap<i32, f64>) -> Option<i32> {
    misses.into_iter().min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|(to, _)| to)
}

/// Plays one in so many of a card's fights, with a changed card in its place. The deck's own copies
/// stay as they are, so that the result can be set against the same band.
fn play(run: &Run<'_>, knob: Knob, to: i32, share: usize) -> Option<Outcomes> {
    let (arena, Extra::Card(key)) = (&run.study.arena, &run.extra) else { return None };
    let mut card = arena.game.entry(arena.game.find(key.as_str())?).clone();
    (card.key, card.is_pooled) = (CHANGED.into(), false);
    match knob {
        Knob::Rules(number) => drop(number.set(&mut card.program, to)),
        Knob::Cost(_) => card.cost.as_mut()?.amount = Some(to),
    }
    let mut content = content_of(&arena.game);
    content.entries.push(card);
    let game = Game::new(content).ok()?;
    let values = arena
        .values
        .iter()
        .enumerate()
        .map(|(at, known)| with_newest(&game, &arena.lesson(at), known).ok());
    let (values, extras) = (values.collect::<Option<Vec<_>>>()?, [Extra::Card(CHANGED.into())]);
    let bouts = &run.study.bouts[..run.outcomes.len().div_ceil(share)];
    let outcomes = Trial { game: &game, values: &values, ..arena.trial(&extras) }.play(bouts);
    (outcomes.iter().flatten().count() * 2 > bouts.len()).then_some(outcomes)
}
