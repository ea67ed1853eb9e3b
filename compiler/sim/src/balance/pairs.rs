//! Finds the pairs of cards that are worth most beyond their worth alone.
//!
//! There are too many pairs to play well, so greedy play screens them, with two copies of each card to
//! make the effect stand out. The best few are then played in other fights, as single cards are.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::arena::{Bout, Extra, Method, Trial};
use super::results::Pair;
use super::stats::{Estimate, mean};
use super::study::{Run, Study, Tried, gains};

/// How many of a deck's cards are paired, best first.
const CARDS: usize = 100;
/// How many pairs of a game are played well.
const FINALISTS: usize = 12;
/// The numbers of the fights that screen, which no measurement uses.
const FIRST_NUMBER: u32 = 1 << 30;

type Member<'t, 's> = (&'t Tried<'s>, &'t Run<'s>);

/// Greatest synergy first. Only those whose synergy is beyond its margin.
pub fn strongest(
    studies: &[Study<'_>],
    tried: &[Tried<'_>],
    step: &(dyn Fn() + Sync),
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for study in studies {
        let members = members(study, tried);
        let mut open: Vec<_> =
            (0..members.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        let (finalists, fights) = (FINALISTS.div_ceil(studies.len()), study.bouts.len());
        let rounds =
            [(fights / 40, open.len() / 8), (fights / 8, open.len() / 64), (fights / 2, 0)];
        for (round, (fights, kept)) in rounds.into_iter().enumerate() {
            let bout = |at: usize| Bout {
                number: FIRST_NUMBER + (at * rounds.len() + round) as u32,
                stage: 0,
                opponent: at % study.arena.opponents.len(),
            };
            let bouts: Vec<_> = (0..fights.max(3)).map(bout).collect();
            open = screen(study, &members, open, &bouts, kept.max(finalists << (2 * (2 - round))));
            step();
        }
        pairs
            .extend(open.into_iter().filter_map(|pair| confirm(study, pair.map(|at| members[at]))));
        step();
    }
    pairs.sort_by(|a, b| b.synergy.worth.total_cmp(&a.synergy.worth));
    let mut seen = std::collections::BTreeSet::new();
    pairs.retain(|pair| seen.insert(pair.cards.clone()));
    pairs
}

/// How often `strongest` calls `step` for each study.
pub const STEPS: usize = 4;

fn members<'t, 's>(study: &Study<'_>, tried: &'t [Tried<'s>]) -> Vec<Member<'t, 's>> {
    let is_own = |run: &&Run<'_>| {
        std::ptr::addr_eq(run.study, study)
            && matches!(&run.extra, Extra::Card(key) if study.arena.pool.contains(key))
    };
    let mut members: Vec<_> =
        tried.iter().filter_map(|it| Some((it, it.runs.iter().find(is_own)?))).collect();
    members.sort_by_cached_key(|(it, _)| (-100.0 * it.estimate().worth) as i64);
    members.truncate(CARDS);
    members.sort_by_key(|(it, _)| &it.entry.id);
    members
}

fn screen(
    study: &Study<'_>,
    members: &[Member<'_, '_>],
    pairs: Vec<[usize; 2]>,
    bouts: &[Bout],
    kept: usize,
) -> Vec<[usize; 2]> {
    if pairs.len() <= kept {
        return pairs;
    }
    let score = |cards: &[usize]| {
        let extras: Vec<_> =
            cards.iter().flat_map(|&at| [0, 1].map(|_| members[at].1.extra.clone())).collect();
        let played = Trial { method: Method::Greedy, ..study.arena.trial(&extras) }.play(bouts);
        mean(played.iter().flatten().map(|it| it.score))
    };
    let base = score(&[]);
    let alone: BTreeMap<_, _> = pairs.iter().flatten().map(|&at| (at, ())).collect();
    let alone: BTreeMap<_, _> =
        alone.into_par_iter().map(|(at, ())| (at, score(&[at]) - base)).collect();
    // A harmful card does less harm in a larger or stronger deck, which is no synergy.
    let promise = |pair: [usize; 2]| {
        (
            score(&pair) - base - pair.iter().map(|at| alone[at].max(study.dead_card)).sum::<f64>(),
            pair,
        )
    };
    let mut ranked: Vec<_> = pairs.into_par_iter().map(promise).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(kept).map(|(_, pair)| pair).collect()
}

fn confirm(study: &Study<'_>, members: [Member<'_, '_>; 2]) -> Option<Pair> {
    let [first, second] = members.map(|(_, run)| run);
    let bouts = &study.bouts[..first.outcomes.len().min(second.outcomes.len())];
    let both = study.arena.trial(&[first.extra.clone(), second.extra.clone()]).play(bouts);
    let beyond = |at: usize| {
        let [both, first, second, base] =
            [&both, &first.outcomes, &second.outcomes, &study.base].map(|it| it[at].as_ref().ok());
        Some(both?.score - first?.score - second?.score + base?.score)
    };
    let synergy = Estimate::of(&(0..bouts.len()).filter_map(beyond).collect::<Vec<_>>());
    let estimate = Estimate::of(&gains(&both, &study.base).collect::<Vec<_>>());
    (synergy.worth > synergy.margin && estimate.worth > 0.0).then(|| Pair {
        cards: members.map(|(it, _)| it.entry.id.clone()),
        names: members.map(|(it, _)| it.entry.name.clone()),
        deck: study.source.id.clone(),
        estimate,
        synergy,
    })
}
