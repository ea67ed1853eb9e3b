//! `cardc dump`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::{Failure, terminal};

/// The header, and the longest payload that it can state.
const LONGEST_PACK: u64 = 44 + u32::MAX as u64;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .cpak file
    pack: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let payload: Json =
        cardc_pack::decode(&read(&args.pack)?).map_err(|error| refusal(&args.pack, &error))?;
    print_json(&payload)
}

/// A pack's bytes. Of a file that does not start as one, only enough to say so.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(8).read_to_end(&mut bytes)?;
        if cardc_pack::verify(&bytes) == Err(cardc_pack::Error::Truncated) {
            file.take(LONGEST_PACK).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|cause| Failure::io("read", path, &cause))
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
