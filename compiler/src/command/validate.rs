//! `cardc validate`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use cardc_syntax::source::Files;

use super::compile::Run;
use super::disk::{self, Disk};
use super::format::{Format, Style};
use super::git::Snapshot;
use super::verdict::Scope;
use super::{Failure, staged, terminal};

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

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.watch { super::watch::repeat(&folders(args)?, || once(args)) } else { once(args) }
}

fn once(args: &Args) -> Result<(), Failure> {
    let scope = Scope { no_waivers: args.no_waivers, skip_layout: args.skip_layout };
    let check = |folder: PathBuf| {
        let files: Arc<dyn Files> = if args.staged {
            Arc::new(Snapshot::staged(&folder)?)
        } else {
            Arc::new(Disk::new(&folder))
        };
        Run::new(files, folder, scope)
    };
    let runs: Vec<Run> = folders(args)?.into_iter().map(check).collect::<Result<_, _>>()?;
    terminal::print(
        &args.format.render(&runs, Style { color: terminal::has_color(), unfolded: args.all }),
    )?;
    let fails =
        runs.iter().flat_map(Run::findings).any(|finding| finding.is_error || args.deny_warnings);
    // Freeing a large game takes a tenth of the run, and need not hold up the exit.
    rayon::spawn(move || drop(runs));
    if fails { Err(Failure::Reported) } else { Ok(()) }
}

/// Each game once, however many of its files were named.
fn folders(args: &Args) -> Result<Vec<PathBuf>, Failure> {
    let mut folders = match args.games.as_slice() {
        games if args.staged => staged::game_folders(games)?,
        [] => vec![disk::game_folder(None)?],
        games => {
            games.iter().map(|game| disk::game_folder(Some(game))).collect::<Result<_, _>>()?
        }
    };
    let mut seen = BTreeSet::new();
    folders.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));
    Ok(folders)
}
