//! `render --backs`: one image for each different back.

use cardc_layout::digest;
use cardc_model::Entry;
use cardc_render::raster::Preset;
use rayon::prelude::*;

use super::Render;
use crate::Error;
use crate::output::file_stem;

/// A file's name, and an entry that has that back, in that deck.
type Back<'a> = (String, &'a Entry, Option<&'a Entry>);

pub fn stage(render: &Render, preset: Preset) -> Result<String, Error> {
    let folder = format!("backs/{}", preset.name());
    let (backs, view) = (distinct(render), render.options.view(preset));
    let staged = backs.par_iter().map(|(name, entry, deck)| {
        let key = digest(&render.renderer.back_key(entry, *deck));
        let draw = || render.renderer.back(entry, *deck, view);
        render.image(&format!("{folder}/{name}"), key, view, draw)
    });
    let drawn = Error::gather(staged.collect())?;
    render.sweep(&folder);
    Ok(render.drew(&drawn, "back", &folder))
}

/// Each kind's back, then those of the entries and decks that have their own.
fn distinct<'a>(render: &Render<'a>) -> Vec<Back<'a>> {
    let (renderer, game) = (&render.renderer, render.renderer.game);
    let has_own = |entry: &Entry| entry.look.is_some() || renderer.faces.reverse(entry).is_some();
    let mut backs = Vec::new();
    for entries in render.entries.chunk_by(|a, b| a.kind == b.kind) {
        let kind = &entries[0].kind;
        let usual = game.all(kind).iter().find(|entry| !has_own(entry));
        let usual_key = usual.map(|entry| renderer.back_key(entry, None));
        backs.extend(usual.map(|entry| (file_stem(kind), entry, None)));
        let own = entries
            .iter()
            .filter(|entry| has_own(entry) && Some(renderer.back_key(entry, None)) != usual_key);
        backs.extend(own.map(|&entry| (format!("{kind}-{}", entry.id), entry, None)));
    }
    for deck in game.all("deck").iter().filter(|deck| render.is_whole && deck.look.is_some()) {
        let mut seen = Vec::new();
        for (entry, _) in game.faced_members(deck) {
            let key = renderer.back_key(entry, Some(deck));
            if key != renderer.back_key(entry, None) && !seen.contains(&key) {
                let whose = if seen.is_empty() {
                    String::new()
                } else {
                    format!("-{}-{}", entry.kind, entry.id)
                };
                backs.push((format!("deck-{}{whose}", deck.id), entry, Some(deck)));
                seen.push(key);
            }
        }
    }
    backs
}
