//! `cardc export`.

use std::path::PathBuf;

use cardc_session::Session;
use cardc_syntax::diagnostic::wording;

use super::import::failure;
use super::init::argument;
use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// The file to write: .csv, .tsv or .xlsx
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// The kind of entry to write, one a row
    #[arg(long, default_value = "card")]
    kind: String,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?;
    let (folder, to) = (session.folder(), &args.to);
    let failed = |error| failure(error, &folder.display().to_string(), &session);
    let export = session.export_sheet(&args.kind, to, args.force).map_err(failed)?;

    let entries = wording::count(export.entries, &args.kind.replace('_', " "));
    let mut lines = vec![format!("wrote {entries} to {}", to.display())];
    if !export.left_out.is_empty() {
        let keys = wording::list(export.left_out.iter().map(|key| format!("`{key}`")), "and");
        lines.push(format!("note: there is no column for {keys}, which an import leaves alone"));
    }
    lines.push(format!(
        "`cardc import {} --into {}` brings changes back.",
        argument(to),
        argument(folder)
    ));
    terminal::print(&terminal::harmless(&lines.join("\n")))
}
