//! `cardc dump`.

use std::path::{Path, PathBuf};

use cardc_export::pack::json;
use cardc_session::read_pack;
use serde_json::Value as Json;

use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .cpak file
    pack: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let text = json::of_pack(&read_pack(&args.pack)?);
    terminal::write(&text.map_err(|error| refusal(&args.pack, &error))?)
}

pub fn refusal(path: &Path, error: &cardc_pack::Error) -> Failure {
    let cure = match error {
        cardc_pack::Error::Foreign => "name a .cpak file, which `cardc pack` writes",
        cardc_pack::Error::Newer(_) => "use a newer cardc",
        _ => "copy it again, or make it again with `cardc pack`",
    };
    Failure::Trouble(format!("{}: {error}; {cure}", path.display()))
}

pub fn print_json(value: &Json) -> Result<(), Failure> {
    terminal::print(&json::for_terminals(&format!("{value:#}")))
}
