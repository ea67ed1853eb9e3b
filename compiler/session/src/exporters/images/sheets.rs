//! `render --sheets`: contact sheets for people, and atlases for engines.

use cardc_render::raster::atlas::{Atlas, AtlasIndex};
use cardc_render::raster::{Preset, contact};
use rayon::prelude::*;

use super::Render;
use crate::Error;
use crate::output::json_has;

/// How many sheets are in memory at once. Each is drawn on all cores, but encoded on one.
const AT_ONCE: usize = 2;

pub fn contacts(render: &Render) -> Result<String, Error> {
    let stem = stem(render, "contact");
    let mut sheets = Vec::new();
    for entries in render.entries.chunk_by(|a, b| a.kind == b.kind) {
        let kind = &entries[0].kind;
        let label = render.renderer.game.kinds.get(kind).map_or(kind, |kind| &kind.label);
        let total = entries.len().div_ceil(contact::PER_SHEET);
        sheets.extend(entries.chunks(contact::PER_SHEET).zip(1..).map(|(entries, number)| {
            let title =
                if total == 1 { label.clone() } else { format!("{label}, {number} of {total}") };
            (format!("sheets/{stem}-{kind}-{number}"), title, entries)
        }));
    }
    let drawn = each(render, &sheets, |_, (name, title, entries)| {
        let draw = || contact::draw(&render.renderer, entries, title);
        render.image(name, render.sheet_key(entries, title), Preset::Web.view(), draw)
    })?;
    render.output.sweep(&format!("sheets/{stem}-"));
    Ok(render.drew(&drawn, "contact sheet", "sheets"))
}

pub fn atlases(render: &Render, preset: Preset) -> Result<String, Error> {
    let (stem, view) =
        (format!("{}-{}", stem(render, "atlas"), preset.name()), render.options.view(preset));
    let name = |at: usize| format!("{stem}-{}", at + 1);
    let atlases = Atlas::plan(&render.renderer, &render.entries, view);
    let drawn = each(render, &atlases, |at, atlas| {
        let (name, key) = (format!("sheets/{}", name(at)), render.sheet_key(&atlas.entries, ""));
        render.image(&name, key, view, || atlas.draw(&render.renderer, view))
    })?;
    let index = AtlasIndex::new(&atlases, |at| render.file(&name(at)));
    let index = serde_json::to_string_pretty(&index).map_err(Error::request)? + "\n";
    let file = format!("sheets/{stem}.json");
    render
        .output
        .put(&file, index.as_bytes(), &|old| json_has(old, &["/padding", "/sheets", "/faces"]))?;
    render.output.sweep(&format!("sheets/{stem}-"));
    Ok(render.drew(&drawn, "atlas", &file))
}

/// Sheets of some entries do not replace those of all.
fn stem(render: &Render, name: &str) -> String {
    if render.is_whole { name.to_owned() } else { format!("selection-{name}") }
}

/// Stages each sheet, given its index, a few at a time.
pub fn each<S: Sync, T: Send>(
    render: &Render,
    sheets: &[S],
    stage: impl Fn(usize, &S) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let progress = render.monitor.start("drawing sheets", sheets.len());
    let staged = sheets.chunks(AT_ONCE).enumerate().flat_map(|(chunk, sheets)| {
        let staged =
            sheets.par_iter().enumerate().map(|(at, sheet)| stage(chunk * AT_ONCE + at, sheet));
        staged.inspect(|_| progress.advance(1)).collect::<Vec<_>>()
    });
    Error::gather(staged.collect())
}
