//! The pictures that a spreadsheet names, which lie in the game or beside the spreadsheet.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use cardc_sheets::RowChange;

use crate::Error;

const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

pub struct Pictures<'a> {
    beside: &'a Path,
    game: &'a Path,
}

impl<'a> Pictures<'a> {
    pub fn new(spreadsheet: &'a Path, game: &'a Path) -> Self {
        let beside = spreadsheet.parent().filter(|_| !spreadsheet.is_dir());
        Self { beside: beside.unwrap_or(spreadsheet), game }
    }

    pub fn has(&self, path: &str) -> bool {
        find(self.game, path).or_else(|| find(self.beside, path)).is_some()
    }

    /// The pictures that the changes name and the game lacks, by their paths in the game.
    pub fn to_copy(&self, changes: &[RowChange]) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let edits = changes.iter().flat_map(|change| &change.edits);
        let art = edits.filter(|edit| edit.place.key == "art");
        let mut copies = BTreeMap::new();
        for path in art.filter_map(|edit| edit.new.as_ref()?.as_str()) {
            let is_wanted = !copies.contains_key(path) && !self.game.join(path).exists();
            if let Some(original) = find(self.beside, path).filter(|_| is_wanted) {
                let bytes =
                    fs::read(&original).map_err(|cause| Error::io("read", &original, &cause))?;
                copies.insert(path.to_owned(), bytes);
            }
        }
        Ok(copies)
    }
}

/// A cell is data, so it reaches only pictures, and only below the folder.
fn find(folder: &Path, path: &str) -> Option<PathBuf> {
    let path = Path::new(path);
    let is_below = path.components().all(|part| matches!(part, Component::Normal(_)));
    let ending = path.extension()?.to_str()?.to_lowercase();
    Some(folder.join(path)).filter(|file| is_below && ENDINGS.contains(&&*ending) && file.is_file())
}
