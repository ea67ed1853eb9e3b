//! `cardc init`: a small game to start from.

use std::path::{Path, PathBuf};

use cardc_session::setup;

use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the game, which is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<(), Failure> {
    let files = setup::new_game(folder)?;
    terminal::print(&terminal::harmless(&format!(
        "made a game in {}: {}\n\nNext, `cardc build {}` checks it, and writes its pack, images and PDFs.",
        folder.display(),
        files.join(", "),
        argument(folder),
    )))
}

/// A path as it is typed in a command.
pub fn argument(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains([' ', '\'', '&', '(']) { format!("\"{path}\"") } else { path }
}
