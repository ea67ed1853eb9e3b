//! `cardc dump`.

use std::path::{Path, PathBuf};

use cardc_session::read_pack;
use serde_json::Value as Json;

use super::{Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .cpak file
    pack: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let payload: Json =
        cardc_pack::decode(&read_pack(&args.pack)?).map_err(|error| refusal(&args.pack, &error))?;
    print_json(&payload)
}

pub fn refusal(path: &Path, error: &cardc_pack::Error) -> Failure {
    let cure = match error {
        cardc_pack::Error::Foreign => "name a .cpak file, which `cardc pack` writes",
        cardc_pack::Error::Newer(_) => "use a newer cardc",
        _ => "copy it again, or make it again with `cardc pack`",
    };
    Failure::Trouble(format!("{}: {error}; {cure}", path.display()))
}

/// JSON leaves some control characters bare, which a terminal would obey.
pub fn print_json(value: &Json) -> Result<(), Failure> {
    let mut shown = String::new();
    for c in format!("{value:#}").chars() {
        match c {
            '\u{7f}'..='\u{9f}' => shown += &format!("\\u{:04x}", u32::from(c)),
            _ => shown.push(c),
        }
    }
    terminal::print(&shown)
}
