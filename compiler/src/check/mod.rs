//! The design checks, one a file. Each one's page of the manual is in `manual/`.

mod budget;
mod dead_condition;
mod description_test;
mod duplicate_name;
mod free_text;
mod group;
mod knob_range;
pub mod manual;
mod near_miss;
mod numbers_only;
mod rule;
mod status_cap;
mod strictly_better;
mod uncapped_scaling;
mod vanilla;
mod weights;

use std::sync::Arc;

use rayon::prelude::*;

pub use budget::{band_words, sum_words};

use crate::analysis::Prices;
use crate::analysis::description::{self, Described};
use crate::declare::Kind;
use crate::diagnostic::{Code, Diagnostic, Level, Sources};
use crate::model::{Entry, Game};

/// What a check looks at.
struct Subject<'a> {
    game: &'a Game,
    sources: &'a Sources,
    prices: &'a Prices,
    described: &'a [Described<'a>],
}

type Check = fn(&Subject<'_>) -> Vec<Diagnostic>;

const CHECKS: [(Code, Check); 14] = [
    (Code::FreeText, free_text::check),
    (Code::NearMiss, near_miss::check),
    (Code::DescriptionTest, description_test::check),
    (Code::NumbersOnly, numbers_only::check),
    (Code::StrictlyBetter, strictly_better::check),
    (Code::Vanilla, vanilla::check),
    (Code::DuplicateName, duplicate_name::check),
    (Code::StatusCap, status_cap::check),
    (Code::UncappedScaling, uncapped_scaling::check),
    (Code::DeadCondition, dead_condition::check),
    (Code::OverBudget, budget::check_over),
    (Code::UnderBudget, budget::check_under),
    (Code::Weights, weights::check),
    (Code::KnobRange, knob_range::check),
];

/// Prices the game, and runs each check that the game does not allow outright.
pub fn run(game: &Arc<Game>, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Prices {
    let mut prices = Prices::new(game, diagnostics);
    // Without all its phrases, a game's trees are not the ones that its designer wrote.
    if !game.has_whole_vocabulary {
        return prices;
    }
    let subject =
        Subject { game, sources, prices: &prices, described: &description::of_game(game) };
    let wanted = CHECKS.into_par_iter().filter(|(code, _)| game.levels.of(code) != Level::Allow);
    diagnostics.par_extend(wanted.flat_map_iter(|(_, check)| check(&subject)));
    for (entry, reason) in rule::check(game, &prices, diagnostics) {
        prices.mark_unpriced(entry, reason);
    }
    prices
}

impl Subject<'_> {
    /// Runs a check on each of the game's own entries, and says which each finding is about.
    fn each<I>(&self, check: impl Fn(&Kind, &Entry) -> I + Sync) -> Vec<Diagnostic>
    where
        I: IntoIterator<Item = Diagnostic>,
    {
        let own = self.game.entries.par_iter().filter(|entry| !entry.shipped);
        own.flat_map_iter(|entry| {
            let found =
                self.game.kinds.get(&entry.kind).into_iter().flat_map(|kind| check(kind, entry));
            // A status that a game has changed may still hold shipped rules.
            found
                .filter(|found| !self.sources.is_shipped(found.at.span))
                .map(|found| found.about(entry.key()))
        })
        .collect()
    }

    /// What designers call a status.
    fn status_name(&self, id: &str) -> String {
        self.game.entry("status", id).map_or_else(|| id.to_owned(), Entry::name)
    }
}
