//! The balance report. Each section's module works out its figures, and `html` draws them.
//!
//! The figures are what `--format json` prints, so their keys are public: add to them, and
//! change none.

mod budget;
mod chart;
mod curve;
mod deck;
pub mod facet;
mod html;
mod impact;
mod ledger;
mod status;
mod twins;
mod worth;

use cardc_check::analysis::Prices;
use cardc_content::declare::Kind;
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Diagnostic, Sources};
pub use html::html;
pub use impact::Simulated;
use serde::Serialize;
pub use worth::Worth;

/// What a report is made from.
pub struct Subject<'a> {
    pub game: &'a Game,
    pub prices: &'a Prices,
    pub sources: &'a Sources,
    /// What the checks find, and as much of that as no waiver covers.
    pub found: &'a [Diagnostic],
    pub open: &'a [Diagnostic],
    /// How many cards an opening hand holds.
    pub hand: usize,
    pub simulated: &'a Simulated,
    pub worth: &'a Worth,
}

#[derive(Serialize)]
pub struct Report {
    game: Title,
    budgets: Vec<budget::Budget>,
    worth: Worth,
    impact: impact::Impact,
    curves: Vec<curve::Curves>,
    statuses: Vec<status::Status>,
    twins: Vec<twins::Group>,
    decks: Vec<deck::Deck>,
    findings: Vec<ledger::Finding>,
    waivers: Vec<ledger::Waiver>,
    unpriced: Vec<ledger::Unpriced>,
    /// The checks that the game turns off, and that the report would have drawn on.
    checks_off: Vec<String>,
}

#[derive(Serialize)]
struct Title {
    id: String,
    name: String,
    version: Option<String>,
    entries: usize,
}

/// An entry, as every section names it.
#[derive(Clone, Serialize)]
struct Named {
    entry: String,
    name: String,
}

impl Report {
    pub fn new(subject: &Subject<'_>) -> Self {
        let settings = &subject.game.settings;
        Self {
            game: Title {
                id: settings.id.clone(),
                name: settings.name(),
                version: settings.version.clone(),
                entries: subject.entries().count(),
            },
            budgets: subject.kinds().filter_map(|kind| budget::of(subject, kind)).collect(),
            worth: subject.worth.clone(),
            impact: impact::of(subject),
            curves: subject.kinds().filter_map(|kind| curve::of(subject.game, kind)).collect(),
            statuses: status::all(subject),
            twins: twins::all(subject),
            decks: subject.game.all("deck").iter().map(|deck| deck::of(subject, deck)).collect(),
            findings: ledger::findings(subject),
            waivers: ledger::waivers(subject),
            unpriced: ledger::unpriced(subject),
            checks_off: twins::checks_off(subject.game),
        }
    }
}

impl<'a> Subject<'a> {
    fn kinds(&self) -> impl Iterator<Item = &'a Kind> {
        self.game.kinds.values()
    }

    /// The game's own entries.
    fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.game.entries.iter().filter(|entry| !entry.shipped)
    }
}

impl Named {
    fn of(entry: &Entry) -> Self {
        Self { entry: entry.key(), name: entry.name() }
    }
}

/// A figure without the noise that sums of floats leave in their last digits.
fn tidy(n: f64) -> f64 {
    if n.abs() < 1e9 { (n * 1e6).round() / 1e6 + 0.0 } else { n }
}
