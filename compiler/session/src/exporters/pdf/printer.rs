//! The offsets saved for this person's printer. They belong to no game.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, io};

use cardc_render::print::{Offset, Orientation};

use crate::Error;
use crate::save::Batch;

const HEADER: &str = "# How far `cardc print` moves the backs, in millimetres right and down.\n\n";

#[derive(Default)]
pub struct Printer {
    /// By the edge that it flips on, and then by the page's orientation.
    offsets: BTreeMap<String, BTreeMap<String, Offset>>,
}

impl Printer {
    pub fn load() -> Result<Self, Error> {
        let Some(path) = path() else { return Ok(Self::default()) };
        let text = match fs::read_to_string(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.map_err(|cause| Error::io("read", &path, &cause))?,
        };
        let offsets = toml::from_str(&text).map_err(|error| {
            let why = error.message();
            Error::Request(format!(
                "cannot read {}: {why}; mend the file, or delete it",
                path.display()
            ))
        })?;
        Ok(Self { offsets })
    }

    pub fn offset(&self, edge: &str, orientation: Orientation) -> Offset {
        let saved = self.offsets.get(&table(edge)).and_then(|table| table.get(orientation.name()));
        saved.copied().unwrap_or_default()
    }

    /// Returns the file that the offset is now in.
    pub fn save(
        mut self,
        edge: &str,
        orientation: Orientation,
        offset: Offset,
    ) -> Result<PathBuf, Error> {
        self.offsets.entry(table(edge)).or_default().insert(orientation.name().to_owned(), offset);
        let path = path().ok_or_else(|| {
            Error::request("there is no home folder to save the offset in; set CARDC_CONFIG_DIR")
        })?;
        let text = HEADER.to_owned() + &toml::to_string(&self.offsets).map_err(Error::request)?;
        let mut batch = Batch::default();
        batch.write(&path, text.as_bytes())?;
        batch.commit()?;
        Ok(path)
    }
}

fn table(edge: &str) -> String {
    format!("{edge}-edge")
}

fn path() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || {
        folder("XDG_CONFIG_HOME")
            .or_else(|| folder("APPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".config")))
    };
    let own = folder("CARDC_CONFIG_DIR").or_else(|| Some(shared()?.join("cardc")))?;
    Some(own.join("printer.toml"))
}
