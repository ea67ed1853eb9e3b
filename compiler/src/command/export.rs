//! `cardc export`.

use std::path::PathBuf;

use cardc_syntax::diagnostic::wording;

use super::disk::{self, Disk};
use super::import::failure;
use super::init::argument;
use super::save::Batch;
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
    let (folder, to) = (disk::game_folder(args.game.as_deref())?, &args.to);
    let failed = |fault| failure(fault, &folder.display().to_string(), &folder);
    let export = cardc_sheets::export(&Disk::new(&folder), &args.kind).map_err(failed)?;
    let bytes = match &*to.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "csv" => export.delimited(b','),
        "tsv" => export.delimited(b'\t'),
        "xlsx" => export.workbook().map_err(failed)?,
        _ => {
            return Err(Failure::Trouble(format!(
                "{} must end in .csv, .tsv or .xlsx",
                to.display()
            )));
        }
    };
    let mut batch = Batch::default();
    match args.force && to.exists() {
        true => batch.replace(to, &bytes)?,
        false => batch.create(to, &bytes, "--force replaces it")?,
    }
    batch.commit()?;

    let entries = wording::count(export.rows.len(), &args.kind.replace('_', " "));
    let mut lines = vec![format!("wrote {entries} to {}", to.display())];
    if !export.left_out.is_empty() {
        let keys = wording::list(export.left_out.iter().map(|key| format!("`{key}`")), "and");
        lines.push(format!("note: there is no column for {keys}, which an import leaves alone"));
    }
    lines.push(format!(
        "`cardc import {} --into {}` brings changes back.",
        argument(to),
        argument(&folder)
    ));
    terminal::print(&terminal::harmless(&lines.join("\n")))
}
