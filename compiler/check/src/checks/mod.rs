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

pub use budget::{band_words, sum_words};
use cardc_content::declare::Kind;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Level, Sources};
use rayon::prelude::*;

use crate::analysis::Prices;
use crate::analysis::description::Described;

/// What a check looks at.
#[derive(Clone, Copy)]
struct Subject<'a> {
    game: &'a Game,
    sources: &'a Sources,
    prices: &'a Prices,
}

/// What a check says of one of the game's own entries.
type Judge<'a> = Box<dyn Fn(&Kind, &Entry) -> Vec<Diagnostic> + Sync + 'a>;

type OfEach = fn(Subject<'_>) -> Judge<'_>;
type OfAll = fn(Subject<'_>, &[Described<'_>]) -> Vec<Diagnostic>;

const OF_EACH: [(Code, OfEach); 10] = [
    (Code::FreeText, free_text::check),
    (Code::NearMiss, near_miss::check),
    (Code::Vanilla, vanilla::check),
    (Code::StatusCap, status_cap::check),
    (Code::UncappedScaling, uncapped_scaling::check),
    (Code::DeadCondition, dead_condition::check),
    (Code::OverBudget, budget::check_over),
    (Code::UnderBudget, budget::check_under),
    (Code::Weights, weights::check),
    (Code::KnobRange, knob_range::check),
];

/// The slowest first, so that the others run beside it.
const OF_ALL: [(Code, OfAll); 4] = [
    (Code::StrictlyBetter, strictly_better::check),
    (Code::DescriptionTest, description_test::check),
    (Code::NumbersOnly, numbers_only::check),
    (Code::DuplicateName, duplicate_name::check),
];

/// Prices the game, and runs each check that the game does not allow outright.
pub fn run(game: &Arc<Game>, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Prices {
    let mut prices = Prices::new(game, diagnostics);
    // Without all its phrases, a game's trees are not the ones that its designer wrote.
    if !game.has_whole_vocabulary {
        return prices;
    }
    let subject = Subject { game, sources, prices: &prices };
    let described = subject.visit_each(diagnostics);
    let wanted = OF_ALL.into_par_iter().filter(|(code, _)| subject.wants(code));
    diagnostics.par_extend(wanted.flat_map_iter(|(_, check)| check(subject, &described)));
    for (entry, reason) in rule::check(game, &prices, diagnostics) {
        prices.mark_unpriced(entry, reason);
    }
    prices
}

impl<'a> Subject<'a> {
    fn wants(&self, code: &Code) -> bool {
        self.game.levels.of(code) != Level::Allow
    }

    /// Judges and describes each of the game's own entries. It is one pass, because fetching an
    /// entry of a large game from memory takes longer than most checks of it do.
    fn visit_each(self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Described<'a>> {
        let wanted = OF_EACH.iter().filter(|(code, _)| self.wants(code));
        let judges: Vec<_> = wanted.map(|(_, check)| check(self)).collect();
        let visit = |entry: &'a Entry| {
            let kind = self.game.kinds.get(&entry.kind).filter(|_| !entry.shipped)?;
            let found = judges.iter().flat_map(|judge| judge(kind, entry));
            // A status that a game has changed may still hold shipped rules.
            let found = found.filter(|found| !self.sources.is_shipped(found.at.span));
            let found: Vec<_> = found.map(|found| found.about(entry.key())).collect();
            Some((found, Described::new(kind, entry)))
        };
        let (found, described): (Vec<_>, Vec<_>) =
            self.game.entries.par_iter().filter_map(visit).unzip();
        diagnostics.extend(found.into_iter().flatten());
        described.into_iter().flatten().collect()
    }

    /// What designers call a status.
    fn status_name(&self, id: &str) -> String {
        self.game.entry("status", id).map_or_else(|| id.to_owned(), Entry::name)
    }
}
