//! `cardc schema`: the game's JSON Schema, and the setting that points editors at it.

use std::path::PathBuf;

use cardc_session::{CheckOptions, Session, setup};

use super::{Failure, format, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
}

/// Errors in entries do not stop it: an editor is where they get mended.
pub fn run(args: &Args) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?;
    let validation = session.check(CheckOptions::WITHOUT_LAYOUT)?;
    let Some(compiled) = validation
        .compiled
        .as_ref()
        .filter(|compiled| compiled.game.kinds.values().all(|kind| !kind.broken))
    else {
        return Err(format::refuse(&validation));
    };
    let [schema, settings] = setup::write_schema(&validation.folder, &compiled.game)?
        .map(|path| path.display().to_string());
    terminal::print(&terminal::harmless(&format!(
        "wrote {schema}; {settings} points editors at it"
    )))
}
