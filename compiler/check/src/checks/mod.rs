//! The design checks, one a file. A new one is a file with a `declare_check!`, listed in `ALL`.

mod budget;
mod dead_condition;
mod declaration;
mod description_test;
mod duplicate_name;
mod endless_loop;
mod free_text;
mod group;
mod knob_range;
pub mod manual;
mod near_miss;
mod neighbours;
mod notes;
mod numbers_only;
mod recheck;
mod rule;
mod status_cap;
mod strictly_better;
mod too_many_cards;
mod uncapped_scaling;
mod upgrades;
mod vanilla;
mod weights;

use std::sync::{Arc, LazyLock};

pub use budget::{OVER_BUDGET, UNDER_BUDGET, band_words, sum_words};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Level, Sources};
pub use description_test::DESCRIPTION_TEST;
pub use free_text::FREE_TEXT;
pub use near_miss::NEAR_MISS;
pub use notes::Notes;
pub use numbers_only::NUMBERS_ONLY;
use rayon::prelude::*;
pub use recheck::run_again;

use self::declaration::{DesignCheck, Logic};
use crate::analysis::Prices;
use crate::analysis::description::Described;
use crate::analysis::flow::Flow;
use crate::analysis::order::Background;
use crate::analysis::programs::Programs;
use crate::analysis::standing::Partner;

/// What a check looks at.
#[derive(Clone, Copy)]
struct Subject<'a> {
    game: &'a Game,
    sources: &'a Sources,
    prices: &'a Prices,
    background: &'a Background<'a>,
    /// Those to look at, in the game's order.
    entries: &'a [&'a Entry],
}

/// What a check says of one of the game's own entries.
type Judge<'a> = Box<dyn Fn(&Programs<'_>) -> Vec<Diagnostic> + Sync + 'a>;

/// Every design check, in the order of the manual and of findings: what matters most comes first.
const ALL: &[DesignCheck] = &[
    status_cap::STATUS_CAP,
    endless_loop::ENDLESS_LOOP,
    near_miss::NEAR_MISS,
    dead_condition::DEAD_CONDITION,
    too_many_cards::TOO_MANY_CARDS,
    description_test::DESCRIPTION_TEST,
    strictly_better::STRICTLY_BETTER,
    budget::OVER_BUDGET,
    budget::UNDER_BUDGET,
    uncapped_scaling::UNCAPPED_SCALING,
    numbers_only::NUMBERS_ONLY,
    vanilla::VANILLA,
    duplicate_name::DUPLICATE_NAME,
    weights::WEIGHTS,
    knob_range::KNOB_RANGE,
    free_text::FREE_TEXT,
];

/// The checks whose findings about an upgrade add nothing to the same about its base.
const SAME_FOR_UPGRADES: [&DesignCheck; 7] = [
    &endless_loop::ENDLESS_LOOP,
    &too_many_cards::TOO_MANY_CARDS,
    &description_test::DESCRIPTION_TEST,
    &strictly_better::STRICTLY_BETTER,
    &uncapped_scaling::UNCAPPED_SCALING,
    &numbers_only::NUMBERS_ONLY,
    &vanilla::VANILLA,
];

/// Every built-in code, in the manual's order.
pub fn codes() -> &'static [Code] {
    static CODES: LazyLock<Vec<Code>> =
        LazyLock::new(|| Code::built_in(ALL.iter().map(DesignCheck::code)));
    &CODES
}

/// Sorts codes as the manual lists them, with a game's own rules last.
pub fn sort_key(code: &Code) -> (usize, Code) {
    (codes().iter().position(|known| known == code).unwrap_or(usize::MAX), code.clone())
}

/// Prices the game, and runs each check that the game does not allow outright.
pub fn run(game: &Arc<Game>, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Prices {
    let mut prices = Prices::new(game, diagnostics);
    // Without all its phrases, a game's trees are not the ones that its designer wrote.
    if !game.has_whole_vocabulary {
        return prices;
    }
    let (background, entries) = (&Background::of(game), &Vec::from_iter(&game.entries));
    let subject = Subject { game, sources, prices: &prices, background, entries };
    let (found, (described, partners)) = subject.visit_each();
    let described: Vec<_> = described.into_iter().flatten().collect();
    let partners: Vec<_> = partners.into_iter().flatten().collect();
    let flows: Vec<_> = described.iter().filter_map(|it| Some((it.entry, it.flow?))).collect();
    let (compared, paired) =
        rayon::join(|| subject.compare(&described), || subject.pair(&partners));
    diagnostics.extend(
        found.into_iter().flatten().chain(paired).chain(compared).chain(subject.follow(&flows)),
    );
    drop_repeats(game, diagnostics);
    for (entry, reason) in rule::check(game, &prices, &|_| false, diagnostics) {
        prices.mark_unpriced(entry, reason);
    }
    prices
}

fn drop_repeats(game: &Game, diagnostics: &mut Vec<Diagnostic>) {
    upgrades::drop_repeats(game, &SAME_FOR_UPGRADES.map(DesignCheck::code), diagnostics);
}

/// For each entry of a subject, its findings, its description and itself as a partner.
type Visited<'a> = (Vec<Vec<Diagnostic>>, (Vec<Option<Described<'a>>>, Vec<Option<Partner<'a>>>));

impl<'a> Subject<'a> {
    fn wanted(self) -> impl Iterator<Item = &'static Logic> {
        let is_wanted =
            move |check: &&DesignCheck| self.game.levels.of(&check.code()) != Level::Allow;
        ALL.iter().filter(is_wanted).map(|check| &check.logic)
    }

    /// Judges and describes each of the game's own entries. It is one pass, because fetching an
    /// entry of a large game from memory takes longer than most checks of it do, and so that its
    /// programs are made once and need not be kept.
    fn visit_each(self) -> Visited<'a> {
        let judges = self.wanted().filter_map(|logic| match logic {
            Logic::OfEach(prepare) | Logic::AloneAndPaired(prepare, _) => Some(prepare(self)),
            Logic::OfAll(_) | Logic::OfFlows(_) => None,
        });
        let judges: Vec<_> = judges.collect();
        let visit = |entry: &'a Entry| {
            let programs = Programs::of(self.game, Some(entry).filter(|it| !it.shipped)?)?;
            let found = judges.iter().flat_map(|judge| judge(&programs));
            // A status that a game has changed may still hold shipped rules.
            let found = found.filter(|found| !self.sources.is_shipped(found.at.span));
            let found: Vec<_> = found.map(|found| found.about(entry.key())).collect();
            Some((found, (Described::new(&programs, self.background), Partner::new(&programs))))
        };
        self.entries.par_iter().map(|entry| visit(entry).unwrap_or_default()).unzip()
    }

    fn compare(self, described: &[Described<'_>]) -> Vec<Diagnostic> {
        let compare = |logic: &Logic| match logic {
            Logic::OfAll(compare) => compare(self, described),
            _ => Vec::new(),
        };
        Vec::from_iter(self.wanted()).into_par_iter().flat_map_iter(compare).collect()
    }

    fn pair(self, partners: &[Partner<'_>]) -> Vec<Diagnostic> {
        let pair = |logic: &Logic| match logic {
            Logic::AloneAndPaired(_, pair) => pair(self, partners),
            _ => Vec::new(),
        };
        self.wanted().flat_map(pair).collect()
    }

    fn follow(self, flows: &[(&Entry, Flow)]) -> Vec<Diagnostic> {
        let follow = |logic: &Logic| match logic {
            Logic::OfFlows(follow) => follow(self, flows),
            _ => Vec::new(),
        };
        self.wanted().flat_map(follow).collect()
    }

    /// What designers call a status.
    fn status_name(&self, id: &str) -> String {
        self.game.entry("status", id).map_or_else(|| id.to_owned(), Entry::name)
    }
}
