//! `cardc validate`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cardc_session::{CheckOptions, Session, game_folder, staged_games};

use super::format::{Format, Style};
use super::progress::ProgressBars;
use super::{Failure, terminal, watch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Each game's folder, or any file in it [default: the game that holds this folder]
    #[arg(value_name = "GAME")]
    games: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Report what entries waive, too
    #[arg(long)]
    no_waivers: bool,
    /// Check what git's index holds, not the work tree; outside a game, every game below this folder
    #[arg(long)]
    staged: bool,
    /// Do not fit text or look at art
    #[arg(long)]
    skip_layout: bool,
    /// Show every finding, however often its check fires
    #[arg(long)]
    all: bool,
    /// Check again after each change to the content, art, templates or fonts
    #[arg(long, conflicts_with = "staged")]
    watch: bool,
}

pub fn run(args: &Args, language: Option<&String>) -> Result<(), Failure> {
    let folders = folders(args)?;
    let open = |folder: &PathBuf| {
        let session = match args.staged {
            true => Session::staged(folder.clone())?,
            false => Session::in_folder(folder.clone()),
        };
        session.set_language(language.cloned());
        Ok(session.monitored_by(ProgressBars).incremental(args.watch))
    };
    let sessions: Vec<Session> = folders.iter().map(open).collect::<Result<_, Failure>>()?;
    let check = || once(args, &sessions);
    if args.watch { watch::repeat(&folders, check) } else { check() }
}

fn once(args: &Args, sessions: &[Session]) -> Result<(), Failure> {
    let options = CheckOptions { no_waivers: args.no_waivers, skip_layout: args.skip_layout };
    let validations = sessions.iter().map(|session| session.check(options));
    let validations = validations.collect::<Result<Vec<_>, _>>()?;
    terminal::print(
        &args
            .format
            .render(&validations, Style { color: terminal::has_color(), unfolded: args.all }),
    )?;
    let mut findings = validations.iter().flat_map(|validation| &validation.findings);
    let fails = findings.any(|finding| finding.is_error || args.deny_warnings);
    if fails { Err(Failure::Reported) } else { Ok(()) }
}

/// Each game once, however many of its files were named.
fn folders(args: &Args) -> Result<Vec<PathBuf>, Failure> {
    let mut folders = match args.games.as_slice() {
        games if args.staged => staged_games(games)?,
        [] => vec![game_folder(None)?],
        games => games.iter().map(|game| game_folder(Some(game))).collect::<Result<_, _>>()?,
    };
    let mut seen = BTreeSet::new();
    folders.retain(|folder| {
        seen.insert(dunce::canonicalize(folder).unwrap_or_else(|_| folder.clone()))
    });
    Ok(folders)
}
