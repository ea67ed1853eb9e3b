//! The balance report.

use cardc_export::report::{self, Report, Simulated, Subject, Worth};
use cardc_render::raster::Renderer;
use cardc_sim::balance::{FIGHTS_ALLOWED, KINDS, Refusal};
use cardc_sim::{Impact, Matchup, Trials};
use cardc_syntax::diagnostic::Diagnostic;

use crate::export::{Context, Exporter, Needs};
use crate::findings::{self, CheckOptions};
use crate::progress::{Monitor, Silent};
use crate::validation::{CompiledGame, Validation};
use crate::{BalanceOptions, Error};

const FILE: &str = "report.html";
const HAND: u8 = 5;

/// How many fights each card gets in each matchup, by how many such pairs a game has at most.
/// They keep a report to seconds.
const FIGHTS: [(usize, u32); 4] = [(25, 1_000), (100, 250), (250, 100), (3_000, 50)];
/// The same for each entry's worth, by how many entries a game has at most.
const WORTH_FIGHTS: [(usize, u32); 2] = [(150, 108), (600, 36)];
/// That of `cardc simulate` and `cardc balance`, so that they agree.
const SEED: u64 = 1;

#[derive(Debug, clap::Args)]
pub struct BalanceReport {
    /// How many cards an opening hand holds, for the decks' odds
    #[arg(long, value_name = "CARDS", default_value_t = HAND, value_parser = clap::value_parser!(u8).range(1..))]
    hand: u8,
    /// How many fights measure each card's worth, and its impact in each matchup; 0 plays none [default: by the game's size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    fights: Option<u32>,
}

impl Exporter for BalanceReport {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Findings)
    }

    fn write(&self, context: &Context<'_>) -> Result<Vec<String>, Error> {
        let &Context { validation, compiled, output, monitor } = context;
        let page = page(&self.figures(validation, compiled, monitor), compiled)?;
        output.put(FILE, page.as_bytes(), &is_report)?;
        Ok(vec![format!("wrote the balance report: {}", output.path(FILE).display())])
    }
}

impl BalanceReport {
    /// The usual page, but for the fights, which take long.
    pub fn quick_page(validation: &Validation, compiled: &CompiledGame) -> Result<String, Error> {
        page(&Self { hand: HAND, fights: Some(0) }.figures(validation, compiled, &Silent), compiled)
    }

    /// `validation` must have been made for [`Needs::Findings`].
    pub fn figures(
        &self,
        validation: &Validation,
        compiled: &CompiledGame,
        monitor: &dyn Monitor,
    ) -> Report {
        let found: Vec<Diagnostic> =
            validation.findings.iter().map(|found| found.diagnostic.clone()).collect();
        let (open, _) = findings::of(
            Some(&compiled.game),
            found.clone(),
            &validation.sources,
            CheckOptions::WITHOUT_LAYOUT,
        );
        let open = open.into_iter().map(|finding| finding.diagnostic);
        Report::new(&Subject {
            game: &compiled.game,
            prices: &compiled.prices,
            sources: &validation.sources,
            found: &found,
            open: &open.collect::<Vec<_>>(),
            hand: self.hand.into(),
            simulated: &simulate(compiled, self.fights, monitor),
            worth: &worth(compiled, self.fights, monitor),
        })
    }
}

fn is_report(bytes: &[u8]) -> bool {
    let page = String::from_utf8_lossy(bytes);
    page.contains(": balance report</title>")
        && page.contains(r#"<p class="kicker">Balance report"#)
}

fn simulate(compiled: &CompiledGame, fights: Option<u32>, monitor: &dyn Monitor) -> Simulated {
    if compiled.game.all("matchup").is_empty() {
        return Simulated::NoMatchups;
    }
    let pack = match compiled.pack() {
        Ok(pack) => pack,
        Err(error) => return Simulated::Unplayable(vec![error.to_string()]),
    };
    let pairs = compiled.game.all("card").len() * Impact::matchups(&pack).len();
    let most = FIGHTS.into_iter().find_map(|(most, each)| (pairs <= most).then_some(each));
    // Strategies and sequences of fights take far longer.
    let is_quick = |entry| Matchup::new(&pack, entry).map_or(true, |matchup| matchup.is_plain());
    let most =
        most.filter(|_| fights.is_none() && Impact::matchups(&pack).into_iter().all(is_quick));
    let Some(fights) = fights.or(most).filter(|&fights| fights > 0) else {
        return Simulated::Skipped;
    };
    let progress = monitor.start("simulating", pairs);
    match Impact::of_game(&pack, Trials { fights, seed: SEED }, &|| progress.advance(1)) {
        Ok(impact) => Simulated::Measured(impact),
        Err(faults) => Simulated::Unplayable(faults.iter().map(ToString::to_string).collect()),
    }
}

fn worth(compiled: &CompiledGame, fights: Option<u32>, monitor: &dyn Monitor) -> Worth {
    if compiled.game.all("deck").is_empty() && compiled.game.all("matchup").is_empty() {
        return Worth::new(Err(Refusal::NoDeck));
    }
    let entries: usize = KINDS.iter().map(|kind| compiled.game.all(kind).len()).sum();
    let most = WORTH_FIGHTS.into_iter().find_map(|(most, each)| (entries <= most).then_some(each));
    let Some(fights) = fights.or(most).filter(|fights| FIGHTS_ALLOWED.contains(fights)) else {
        return Worth::skipped();
    };
    let options = BalanceOptions { deck: None, only: &[], trials: Trials { fights, seed: SEED } };
    compiled
        .balance(&options, monitor)
        .map_or_else(|error| Worth::unplayable(vec![error.to_string()]), Worth::new)
}

fn page(report: &Report, compiled: &CompiledGame) -> Result<String, Error> {
    let renderer = Renderer::new(&compiled.game, &compiled.faces, &*compiled.files);
    report::html(report, &renderer).map_err(Error::request)
}
