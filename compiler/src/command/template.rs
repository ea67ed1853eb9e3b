//! `cardc template`: copies a shipped template into a game, for its artists to change.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cardc_layout::{DEFAULT_TEMPLATE, SHIPPED, shipped_files};
use clap::builder::PossibleValuesParser;

use super::{Failure, disk, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shipped template to copy
    #[arg(value_parser = PossibleValuesParser::new(SHIPPED))]
    name: String,
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// What to call the copy [default: its own name, so that it replaces the shipped one]
    #[arg(long = "as", value_name = "NAME", value_parser = folder_name)]
    rename: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let name = args.rename.as_ref().unwrap_or(&args.name);
    let templates = disk::game_folder(args.game.as_deref())?.join("templates");
    let folder = templates.join(name);
    fs::create_dir_all(&templates).map_err(|cause| Failure::io("create", &templates, &cause))?;
    fs::create_dir(&folder).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Failure::Trouble(format!(
            "{} already exists, and is left as it is; `--as NAME` makes another copy",
            folder.display()
        )),
        _ => Failure::io("create", &folder, &cause),
    })?;
    if let Err(cause) = copy(&args.name, &folder) {
        // Half a template would take the shipped one's place. The folder is new, so all ours.
        let _ = fs::remove_dir_all(&folder);
        return Err(Failure::io("write to", &folder, &cause));
    }
    let next = match name.as_str() {
        DEFAULT_TEMPLATE => "the game uses it from now on, unless a look names another".to_owned(),
        _ => format!("to use it, add to game.toml:\n\n[game.look]\ntemplate = \"{name}\""),
    };
    terminal::print(&format!(
        "copied `{}` to {}; start at front.svg\n{next}",
        args.name,
        folder.display()
    ))
}

fn copy(template: &str, folder: &Path) -> io::Result<()> {
    shipped_files(template).try_for_each(|(file, text)| {
        fs::File::create_new(folder.join(file))?.write_all(text.as_bytes())
    })
}

fn folder_name(name: &str) -> Result<String, &'static str> {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    is_plain.then(|| name.to_owned()).ok_or("a template's name is letters, digits, `_` and `-`")
}
