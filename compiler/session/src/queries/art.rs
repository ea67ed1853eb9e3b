//! The art that a game still lacks.

use cardc_layout::WantedArt;
use cardc_model::Entry;
use rayon::prelude::*;

use crate::validation::CompiledGame;

pub struct MissingArt<'a> {
    pub entry: &'a Entry,
    pub art: WantedArt,
}

pub fn missing_art(CompiledGame { game, faces, .. }: &CompiledGame) -> Vec<MissingArt<'_>> {
    // An upgrade shows its base's art, unless it names its own.
    let has_own_art = |entry: &&Entry| {
        let base = entry.upgrade_of.as_ref().and_then(|id| game.entry(&entry.kind, id));
        base.is_none_or(|base| base.text("art") != entry.text("art"))
    };
    let entries: Vec<&Entry> = game.faced().map(|(_, entry)| entry).filter(has_own_art).collect();
    let missing = |entry| Some(MissingArt { entry, art: faces.wanted_art(entry)? });
    entries.into_par_iter().filter_map(missing).collect()
}
