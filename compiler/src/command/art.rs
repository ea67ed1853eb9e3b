//! `cardc art`: lists the art that a game still lacks.

use std::path::PathBuf;

use cardc_session::queries::{MissingArt, missing_art};
use cardc_session::{CheckOptions, Session};
use cardc_syntax::diagnostic::wording;

use super::{Failure, format, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    // An artist needs the list whatever the design checks say, so long as the game can be read.
    let compiled = validation.if_compiles().ok_or_else(|| format::refuse(&validation))?;
    let rows: Vec<[String; 4]> = missing_art(compiled).into_iter().map(row).collect();
    let faces = wording::count(compiled.game.faced().count(), "face");
    let total = match rows.len() {
        0 => format!("no art is missing from {faces}"),
        missing => format!(
            "{} missing from {faces}; sizes are in pixels, at 300 dpi",
            wording::count(missing, "picture")
        ),
    };
    terminal::print(&terminal::harmless(&(table(&rows) + &total)))
}

fn row(MissingArt { entry, art }: MissingArt) -> [String; 4] {
    let size = format!("{:.0} x {:.0}", art.width, art.height);
    [entry.key(), art.path, size, entry.name().replace('\n', " ")]
}

fn table(rows: &[[String; 4]]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count().min(60)).max();
    let [a, b, c] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    rows.iter()
        .map(|[key, path, size, name]| format!("{key:a$}  {path:b$}  {size:c$}  {name}\n"))
        .collect()
}
