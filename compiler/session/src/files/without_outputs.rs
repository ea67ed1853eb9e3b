//! Keeps cardc's own images out of the list of a game's files. `--out` may name a folder among the
//! art, where a card's finished face would be taken for its picture.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use cardc_render::raster::{Preset, is_encoded_here};
use cardc_syntax::source::{Files, below};
use clap::ValueEnum;

use crate::output::{LEDGER, ledger_lines};

/// Larger than any ledger or card image.
const MOST_BYTES: u64 = 256 << 20;

/// An entry can still name such an image by its path.
pub struct WithoutOutputs<F>(pub F);

impl<F: Files> Files for WithoutOutputs<F> {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let mut paths = self.0.list(folder, enter)?;
        let mut ledgers = BTreeMap::<String, BTreeSet<String>>::new();
        let read = |path: &str| self.0.read(path, MOST_BYTES).unwrap_or_default();
        paths.retain(|path| {
            // A game that lists a folder of finished images among its assets means to use them.
            let Some(file) = below(path, folder).and_then(as_output) else { return true };
            let out = &path[..path.len() - file.len()];
            let ledger = ledgers.entry(out.to_owned()).or_insert_with(|| {
                ledger_lines(&String::from_utf8_lossy(&read(&format!("{out}{LEDGER}"))))
            });
            // Outputs may be committed without their ledger.
            !ledger.contains(file) && !is_encoded_here(&read(path))
        });
        Ok(paths)
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.0.read(path, limit)
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        self.0.is_inside(path, folder)
    }
}

/// The end of `path` that is the name of an image in an output folder, if it could be one.
fn as_output(path: &str) -> Option<&str> {
    let is_preset = |name: &str| Preset::value_variants().iter().any(|it| it.name() == name);
    let names: Vec<&str> = path.rsplit('/').take(4).collect();
    let depth = match names[..] {
        [_, _, preset, "images" | "proofs"] if is_preset(preset) => 4,
        [_, preset, "backs", ..] if is_preset(preset) => 3,
        [_, "sheets" | "tts", ..] => 2,
        _ => return None,
    };
    let length = names[..depth].iter().map(|name| name.len() + 1).sum::<usize>() - 1;
    let is_image = [".png", ".jpg", ".webp"].iter().any(|ending| path.ends_with(ending));
    is_image.then(|| &path[path.len() - length..])
}
