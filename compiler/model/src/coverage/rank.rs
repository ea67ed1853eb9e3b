//! Orders suggestions by the entries that each would make understood.

use std::cmp::Reverse;

use super::gaps::Gaps;
use super::passage::Suggestion;
use crate::Game;

/// The best `most`, each the best once those before it are taken. `trial` is the game with them all.
pub fn best(game: &Game, trial: &Game, mut all: Vec<Suggestion>, most: usize) -> Vec<Suggestion> {
    // For each entry, how many of the suggestions it still waits for.
    let mut waiting = vec![0_usize; game.entries.len()];
    all.iter().flat_map(|it| &it.tally.entries).for_each(|&at| waiting[at] += 1);
    let is_offered = |key: &String| all.iter().any(|it| it.key == *key);
    for (entry, waiting) in game.entries.iter().zip(&mut waiting).filter(|(_, it)| **it > 0) {
        let gaps = trial.entry(&entry.kind, &entry.id).map(|entry| Gaps::of(trial, entry));
        if gaps.is_none_or(|gaps| gaps.has_other || !gaps.undefined.iter().all(is_offered)) {
            *waiting = usize::MAX;
        }
    }
    let mut ranked = Vec::new();
    while ranked.len() < most {
        for suggestion in &mut all {
            let entries = suggestion.tally.entries.iter();
            suggestion.unlocks = entries.filter(|&&at| waiting[at] == 1).count();
        }
        let merit = |&at: &usize| Reverse((all[at].unlocks, all[at].tally.entries.len()));
        let Some(next) = (0..all.len()).min_by_key(merit) else { break };
        let next = all.remove(next);
        next.tally.entries.iter().for_each(|&at| waiting[at] -= 1);
        ranked.push(next);
    }
    ranked
}
