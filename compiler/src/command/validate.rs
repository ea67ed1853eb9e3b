//! `cardc validate`.

use std::path::PathBuf;

use super::compile::Run;
use super::format::{Format, Style};
use super::verdict::Scope;
use super::{Failure, terminal};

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
    /// Do not fit text or look at art
    #[arg(long)]
    skip_layout: bool,
    /// Show every finding, however often its check fires
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let scope = Scope { no_waivers: args.no_waivers, skip_layout: args.skip_layout };
    let runs = match args.games.as_slice() {
        [] => vec![Run::of_path(None, scope)?],
        games => {
            games.iter().map(|game| Run::of_path(Some(game), scope)).collect::<Result<_, _>>()?
        }
    };
    terminal::print(
        &args.format.render(&runs, Style { color: terminal::has_color(), unfolded: args.all }),
    )?;
    let fails =
        runs.iter().flat_map(Run::findings).any(|finding| finding.is_error || args.deny_warnings);
    if fails { Err(Failure::Reported) } else { Ok(()) }
}
