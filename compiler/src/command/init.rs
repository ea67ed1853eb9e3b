//! `cardc init`: a small game to start from.

use std::path::{Path, PathBuf};

use cardc_sheets::Title;
use cardc_syntax::diagnostic::Sources;
use cardc_syntax::source::{MANIFEST, shipped};

use super::disk::Disk;
use super::save::Batch;
use super::{Failure, schema, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the game, which is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<(), Failure> {
    let mut batch = Batch::default();
    let mut files = Vec::new();
    for name in shipped::names("starter", ".toml") {
        let file = format!("{name}.toml");
        let text =
            shipped::text(&format!("starter/{file}")).unwrap_or_default().replace("\r\n", "\n");
        let text = if file == MANIFEST { title(folder).replacing(&text) } else { text };
        batch.create(&folder.join(&file), text.as_bytes(), "choose another folder")?;
        files.push(file);
    }
    batch.commit()?;
    set_up_editors(folder)?;
    terminal::print(&terminal::harmless(&format!(
        "made a game in {}: {}\n\nNext, `cardc build {}` checks it, and writes its pack, images and PDFs.",
        folder.display(),
        files.join(", "),
        argument(folder),
    )))
}

/// Writes the game's schema, and the setting that points editors at it.
fn set_up_editors(folder: &Path) -> Result<(), Failure> {
    let compiled =
        cardc_model::compile(&Disk::new(folder), &mut Sources::default(), &mut Vec::new());
    let game =
        compiled.map_err(|error| Failure::io("read", &folder.join(&error.path), &error.cause))?;
    game.map_or(Ok(()), |game| schema::write(folder, &game).map(drop))
}

/// What a new game in this folder is called.
pub fn title(folder: &Path) -> Title {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_path_buf());
    Title::of_folder(&whole.file_name().unwrap_or_default().to_string_lossy())
}

/// A path as it is typed in a command.
pub fn argument(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains([' ', '\'', '&', '(']) { format!("\"{path}\"") } else { path }
}
