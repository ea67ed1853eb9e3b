//! `render --tts`: a saved object for the whole game and one for each deck, with their images.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use cardc_model::Entry;
use cardc_render::raster::tabletop::{self, DeckImage, Urls};
use cardc_render::raster::{Canvas, Format, is_image_like};
use sha2::{Digest, Sha256};

use super::{Render, sheets};
use crate::Error;
use crate::exporters::selection::deck_stem;
use crate::output::json_has;

const FOLDER: &str = "tts";

struct TabletopExport<'a> {
    render: &'a Render<'a>,
    /// What comes before an image's name in its address.
    base: String,
    /// The images staged so far. Sheets and decks share backs.
    images: Mutex<BTreeSet<String>>,
}

pub fn stage(render: &Render) -> Result<String, Error> {
    let game = render.renderer.game;
    let table = TabletopExport { render, base: base_url(render)?, images: Mutex::default() };
    let everything: Vec<_> = render.entries.iter().map(|&entry| (entry, entry.copies())).collect();
    let stem = if render.is_whole { "all" } else { "selection" };
    let mut objects = usize::from(table.object(stem, &game.settings.name(), None, &everything)?);
    if render.is_whole {
        for deck in game.all("deck") {
            let cards = game.faced_members(deck);
            objects +=
                usize::from(table.object(&deck_stem(deck), &deck.name(), Some(deck), &cards)?);
        }
        render.output.sweep(&format!("{FOLDER}/"));
    }
    Ok(render.drew(&vec![true; objects], "Tabletop Simulator deck", FOLDER))
}

/// An object that Tabletop Simulator saved has a date.
fn is_saved_object(bytes: &[u8]) -> bool {
    json_has(bytes, &["/SaveName", "/ObjectStates"]) && !json_has(bytes, &["/Date"])
}

fn base_url(render: &Render) -> Result<String, Error> {
    if let Some(url) = &render.options.tts_url {
        return Ok(format!("{}/", url.trim_end_matches('/')));
    }
    let folder = render.output.path(FOLDER);
    let folder =
        std::path::absolute(&folder).map_err(|cause| Error::io("find", &folder, &cause))?;
    let folder = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(format!("file:///{}/", folder.trim_start_matches('/')))
}

impl TabletopExport<'_> {
    /// Stages one saved object, and says whether it had any cards to be made of.
    fn object(
        &self,
        stem: &str,
        name: &str,
        deck: Option<&Entry>,
        cards: &[(&Entry, usize)],
    ) -> Result<bool, Error> {
        let renderer = &self.render.renderer;
        let planned = DeckImage::plan(renderer, deck, cards)?;
        if planned.is_empty() {
            return Ok(false);
        }
        let urls = sheets::each(self.render, &planned, |at, sheet| {
            let faces = self.image(&format!("{stem}-{}", at + 1), &sheet.faces(renderer)?)?;
            Ok(Urls { faces, back: self.image("back", &sheet.back(renderer)?)? })
        })?;
        let object =
            tabletop::saved_object(name, &planned.into_iter().zip(urls).collect::<Vec<_>>());
        self.render.output.put(
            &format!("{FOLDER}/{stem}.json"),
            format!("{object:#}\n").as_bytes(),
            &is_saved_object,
        )?;
        Ok(true)
    }

    /// Stages an image, and returns its address. Tabletop Simulator never fetches an address
    /// twice, so the name has a hash of the content.
    fn image(&self, name: &str, canvas: &Canvas) -> Result<String, Error> {
        // Not every version of it reads WebP.
        let format =
            if self.render.options.format == Format::Jpeg { Format::Jpeg } else { Format::Png };
        let bytes = format.encode(canvas, 300.0).map_err(Error::request)?;
        let hash: String =
            Sha256::digest(&bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        let file = format!("{name}-{hash}.{}", format.extension());
        if self.images.lock().unwrap_or_else(PoisonError::into_inner).insert(file.clone()) {
            self.render
                .output
                .put(&format!("{FOLDER}/{file}"), &bytes, &|old| is_image_like(old, &bytes))?;
        }
        Ok(format!("{}{file}", self.base))
    }
}
