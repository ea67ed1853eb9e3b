//! `cardc template`: copies a shipped template into a game, for its artists to change.

use std::path::PathBuf;

use cardc_layout::{DEFAULT_TEMPLATE, SHIPPED};
use cardc_session::{game_folder, setup};
use clap::builder::PossibleValuesParser;

use super::{Failure, terminal};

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
    let folder = game_folder(args.game.as_deref())?.join("templates").join(name);
    setup::copy_template(&args.name, &folder)?;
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

fn folder_name(name: &str) -> Result<String, &'static str> {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    is_plain.then(|| name.to_owned()).ok_or("a template's name is letters, digits, `_` and `-`")
}
