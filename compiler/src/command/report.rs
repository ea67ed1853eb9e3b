//! `cardc report`.

use std::path::Path;

use cardc_export::report::{self, Report, Simulated, Subject};
use cardc_render::raster::Renderer;
use cardc_sim::{Impact, Trials};
use cardc_syntax::diagnostic::Diagnostic;

use super::compile::{Built, Run, Target};
use super::progress::Progress;
use super::verdict::{Finding, Scope, Verdict};
use super::{Failure, pack, terminal};

const FILE: &str = "report.html";
const HAND: u8 = 5;

/// How many fights each card gets in each matchup, by how many such pairs a game has at most.
/// They keep a report to seconds.
const FIGHTS: [(usize, u32); 4] = [(25, 1_000), (100, 250), (250, 100), (3_000, 50)];
/// That of `cardc simulate`, so that the two agree.
const SEED: u64 = 1;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many cards an opening hand holds, for the decks' odds
    #[arg(long, value_name = "CARDS", default_value_t = HAND, value_parser = clap::value_parser!(u8).range(1..))]
    hand: u8,
    /// How many fights measure each card's impact in each matchup; 0 plays none [default: 1000, or fewer in a large game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    fights: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Write report.html
    #[default]
    Html,
    /// Print the figures as one JSON object, and write nothing
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut run = compile(args.target.game.as_deref())?;
    let Some(built) = compiled(&run) else {
        // The rest are findings that the report would have shown, waived ones among them.
        run.verdict.findings.retain(|finding| finding.diagnostic.code.is_fixed());
        let printed = match args.format {
            Format::Html => run.print(),
            Format::Json => terminal::print(
                &super::format::Format::Json.render(&[run], super::format::Style::default()),
            ),
        };
        return printed.and(Err(Failure::Reported));
    };
    let report = figures(&run, built, args.hand, args.fights);
    match args.format {
        Format::Json => {
            terminal::print(&serde_json::to_string_pretty(&report).map_err(Failure::trouble)?)
        }
        Format::Html => args.target.write(built, |output| {
            output.put(FILE, page(&report, built)?.as_bytes())?;
            Ok(vec![format!("wrote the balance report: {}", output.path(FILE).display())])
        }),
    }
}

/// The page that `cardc report` would write for a game, but for the fights, which take long.
pub fn of_folder(folder: &Path) -> Result<String, Failure> {
    let run = compile(Some(folder))?;
    let built = compiled(&run).ok_or(Failure::Reported)?;
    page(&figures(&run, built, HAND, Some(0)), built)
}

/// The report shows what is waived too, and has nothing to say of layout.
fn compile(game: Option<&Path>) -> Result<Run, Failure> {
    Run::of_path(game, Scope { no_waivers: true, skip_layout: true })
}

/// Design errors do not stop a report: they are what it is about.
fn compiled(run: &Run) -> Option<&Built> {
    run.built.as_ref().filter(|_| !run.findings().any(|found| found.diagnostic.code.is_fixed()))
}

fn figures(run: &Run, built: &Built, hand: u8, fights: Option<u32>) -> Report {
    let found: Vec<Diagnostic> = run.findings().map(|found| found.diagnostic.clone()).collect();
    let scope = Scope { no_waivers: false, ..run.scope };
    let verdict = Verdict::new(Some(&built.game), found.clone(), &run.sources, scope);
    let open = verdict.findings.into_iter().map(|Finding { diagnostic, .. }| diagnostic);
    Report::new(&Subject {
        game: &built.game,
        prices: &built.prices,
        sources: &run.sources,
        found: &found,
        open: &open.collect::<Vec<_>>(),
        hand: hand.into(),
        simulated: &simulate(built, fights),
    })
}

fn simulate(built: &Built, fights: Option<u32>) -> Simulated {
    if built.game.all("matchup").is_empty() {
        return Simulated::NoMatchups;
    }
    let pack = match pack::opened(built) {
        Ok(pack) => pack,
        Err(failure) => {
            return Simulated::Unplayable(Vec::from_iter(failure.message().map(String::from)));
        }
    };
    let pairs = built.game.all("card").len() * Impact::matchups(&pack).len();
    let most = FIGHTS.into_iter().find_map(|(most, each)| (pairs <= most).then_some(each));
    let Some(fights) = fights.or(most).filter(|&fights| fights > 0) else {
        return Simulated::Skipped;
    };
    let progress = Progress::new("simulating", pairs);
    match Impact::of_game(&pack, Trials { fights, seed: SEED }, &|| progress.advance(1)) {
        Ok(impact) => Simulated::Measured(impact),
        Err(faults) => Simulated::Unplayable(faults.iter().map(ToString::to_string).collect()),
    }
}

fn page(report: &Report, built: &Built) -> Result<String, Failure> {
    let renderer = Renderer::new(&built.game, &built.faces, &*built.files);
    report::html(report, &renderer).map_err(Failure::trouble)
}
