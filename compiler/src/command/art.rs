//! `cardc art`: lists the art that a game still lacks.

use std::path::PathBuf;

use cardc_layout::WantedArt;
use cardc_model::Entry;
use cardc_syntax::diagnostic::wording;
use rayon::prelude::*;

use super::compile::Run;
use super::verdict::Scope;
use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::of_path(args.game.as_deref(), Scope { skip_layout: true, ..Scope::default() })?;
    // An artist needs the list whatever the design checks say, so long as the game can be read.
    let is_readable = !run.findings().any(|finding| finding.diagnostic.code.is_fixed());
    let Some(built) = run.built.as_ref().filter(|_| is_readable) else {
        run.print()?;
        return Err(Failure::Reported);
    };
    // An upgrade shows its base's art, unless it names its own.
    let entries: Vec<&Entry> = built.game.faced().map(|(_, entry)| entry).collect();
    let is_own = |entry: &Entry| {
        let base = entry.upgrade_of.as_ref().and_then(|id| built.game.entry(&entry.kind, id));
        base.is_none_or(|base| base.text("art") != entry.text("art"))
    };
    let rows: Vec<[String; 4]> = entries
        .par_iter()
        .filter(|entry| is_own(entry))
        .filter_map(|entry| Some(row(entry, built.faces.wanted_art(entry)?)))
        .collect();
    let faces = wording::count(entries.len(), "face");
    let total = match rows.len() {
        0 => format!("no art is missing from {faces}"),
        missing => format!(
            "{} missing from {faces}; sizes are in pixels, at 300 dpi",
            wording::count(missing, "picture")
        ),
    };
    terminal::print(&terminal::harmless(&(table(&rows) + &total)))
}

fn row(entry: &Entry, WantedArt { path, width, height }: WantedArt) -> [String; 4] {
    [entry.key(), path, format!("{width:.0} x {height:.0}"), entry.name().replace('\n', " ")]
}

fn table(rows: &[[String; 4]]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count().min(60)).max();
    let [a, b, c] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    rows.iter()
        .map(|[key, path, size, name]| format!("{key:a$}  {path:b$}  {size:c$}  {name}\n"))
        .collect()
}
