//! `cardc simulate`. The simulator gets the game's pack, as an engine would, and nothing else.

mod text;

use std::path::{Path, PathBuf};

use cardc_pack::{Entry, Pack};
use cardc_session::{CheckOptions, Session, Task, Validation};
use cardc_sim::{Impact, Log, Matchup, Summary, Trials, Unplayable};
use cardc_syntax::diagnostic::wording;
use serde::Serialize;

use super::format::Report;
use super::progress::Progress;
use super::{Failure, faults, terminal};

const FIGHTS: u32 = 2_000;
/// Impact plays this many for every card.
const IMPACT_FIGHTS: u32 = 500;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, any file in it, or a .cpak [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// Play only this matchup; may be given more than once
    #[arg(long, value_name = "ID")]
    matchup: Vec<String>,
    /// How many fights to play of each [default: 2000, or with --impact, 500]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    fights: Option<u32>,
    /// The same seed gives the same fights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Show this one of the seed's fights, turn by turn, with every sum
    #[arg(long, value_name = "FIGHT", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["fights", "impact", "check"])]
    log: Option<u32>,
    /// Measure what adding each card to the deck does to the win rate and the HP left
    #[arg(long)]
    impact: bool,
    /// Exit with 1 if a matchup misses one of its bands
    #[arg(long)]
    check: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

/// What `--format json` prints. Its keys are public: add to them, and change none.
#[derive(Default, Serialize)]
struct Results {
    game: String,
    seed: u64,
    /// How many bands were missed.
    missed: usize,
    matchups: Vec<Summary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    logs: Vec<MatchupLog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    impact: Option<Impact>,
}

#[derive(Serialize)]
struct MatchupLog {
    id: String,
    name: String,
    #[serde(flatten)]
    log: Log,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (pack, validation) = open(args)?;
    let results = match simulate(&pack, &chosen(&pack, args)?, args) {
        Ok(results) => results,
        Err(found) => return Err(faults::report(&found, validation, args.format)),
    };
    terminal::print(&match args.format {
        Report::Human => terminal::harmless(&text::render(&results, &pack)),
        Report::Json => serde_json::to_string_pretty(&results).map_err(Failure::trouble)?,
    })?;
    if args.check && results.missed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// The pack, and if it was compiled just now, the run that knows where everything was written.
fn open(args: &Args) -> Result<(Pack, Option<Validation>), Failure> {
    let is_pack = |path: &&Path| path.extension().is_some_and(|it| it == "cpak") && !path.is_dir();
    if let Some(path) = args.game.as_deref().filter(is_pack) {
        let bytes = std::fs::read(path).map_err(|cause| Failure::io("read", path, &cause))?;
        let unreadable =
            |cause| Failure::Trouble(format!("cannot read {}: {cause}", path.display()));
        return Ok((Pack::from_bytes(&bytes).map_err(unreadable)?, None));
    }
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    match validation.if_passes() {
        Some(compiled) => Ok((compiled.pack()?, Some(validation))),
        None => Err(args.format.refuse(validation)),
    }
}

fn chosen<'a>(pack: &'a Pack, args: &Args) -> Result<Vec<&'a Entry>, Failure> {
    let all: Vec<_> = pack.all("matchup").collect();
    if all.is_empty() {
        return Err(Failure::Trouble(no_matchup(pack)));
    }
    if args.matchup.is_empty() {
        return Ok(if args.impact { Impact::matchups(pack) } else { all });
    }
    let mut named: Vec<&Entry> = Vec::new();
    for id in &args.matchup {
        let id = id.strip_prefix("matchup.").unwrap_or(id);
        let entry = pack.entry("matchup", id).ok_or_else(|| {
            let help = wording::suggest(id, all.iter().map(|entry| entry.id.as_str()), "use");
            Failure::Trouble(format!("there is no matchup `{id}`: {help}"))
        })?;
        if named.iter().all(|known| known.id != entry.id) {
            named.push(entry);
        }
    }
    Ok(named)
}

/// Shows how to write one, with the game's own ids.
fn no_matchup(pack: &Pack) -> String {
    let first = |kind: &str| pack.all(kind).next().map(|entry| entry.id.as_str());
    let cards = match first("deck") {
        Some(deck) => format!("deck = \"{deck}\""),
        None => format!("cards = {{ {} = 10 }}", first("card").unwrap_or("CARD")),
    };
    format!(
        "{} has no matchup to play. Add one to any of its files:\n\n[matchup.first]\nhp = 30\n{cards}\nenemies = {{ {} = 1 }}",
        pack.game().name,
        first("enemy").unwrap_or("ENEMY")
    )
}

fn simulate(pack: &Pack, entries: &[&Entry], args: &Args) -> Result<Results, Vec<Unplayable>> {
    let matchups = compile(pack, entries)?;
    let fights = args.fights.unwrap_or(if args.impact { IMPACT_FIGHTS } else { FIGHTS });
    let trials = Trials { fights, seed: args.seed };
    let mut results =
        Results { game: pack.game().id.clone(), seed: args.seed, ..Results::default() };
    let trials_of = |matchup: &Matchup<'_>| Trials {
        fights: args.fights.or(matchup.own_fights()).unwrap_or(fights),
        ..trials
    };
    let all = matchups.iter().map(|it| trials_of(it).fights as usize).sum();
    let progress = Progress::new("simulating", all);
    for (entry, matchup) in entries.iter().zip(&matchups) {
        match args.log {
            Some(fight) => {
                let log = matchup.log(args.seed, fight).map_err(|fault| vec![fault])?;
                results.logs.push(MatchupLog {
                    id: entry.id.clone(),
                    name: entry.name.clone(),
                    log,
                });
            }
            None => {
                let summary = matchup.run_watched(trials_of(matchup), &|| progress.advance(1));
                results.matchups.push(summary.map_err(|fault| vec![fault])?);
            }
        }
    }
    drop(progress);
    if args.impact {
        let progress = Progress::new("trying cards", matchups.len() * pack.all("card").count());
        let impact = Impact::measure(&matchups, trials, &|| progress.advance(1));
        results.impact = Some(impact.map_err(|fault| vec![fault])?);
    }
    results.missed =
        results.matchups.iter().flat_map(|it| &it.bands).filter(|band| !band.met).count();
    Ok(results)
}

/// Every matchup, or else every fault of any, so that one run shows them all.
fn compile<'a>(pack: &'a Pack, entries: &[&'a Entry]) -> Result<Vec<Matchup<'a>>, Vec<Unplayable>> {
    let (mut matchups, mut faults) = (Vec::new(), Vec::new());
    for entry in entries {
        match Matchup::new(pack, entry) {
            Ok(matchup) => matchups.push(matchup),
            Err(found) => faults.extend(found),
        }
    }
    faults.sort();
    faults.dedup();
    if faults.is_empty() { Ok(matchups) } else { Err(faults) }
}
