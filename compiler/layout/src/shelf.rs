//! Work that is kept for the drawing that follows. Nothing here changes what is drawn.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quick_cache::sync::Cache;

use super::assets::AssetError;
use super::layer::{Face, Glyph, GlyphRun, Key, Layer, Theme};
use super::stamp::key;

/// Room for some thousands of ordinary faces.
const FRONT_BYTES: usize = 48 << 20;

/// A game has about as many frames as it has factions and rarities.
const DOCUMENTS: usize = 24;
const DOCUMENT_BYTES: usize = 8 << 20;

type Document = (Key, Arc<str>);

pub struct Shelf {
    fronts: Mutex<Fronts>,
    documents: Cache<Key, Document>,
}

/// Fronts that were laid out to be checked.
#[derive(Default)]
struct Fronts {
    /// By their entry's position in the game.
    faces: HashMap<(usize, Theme), Face>,
    bytes: usize,
}

impl Shelf {
    pub fn new() -> Self {
        Self { fronts: Mutex::default(), documents: Cache::new(DOCUMENTS) }
    }

    pub fn has_room(&self) -> bool {
        self.fronts().bytes < FRONT_BYTES
    }

    pub fn put(&self, position: usize, theme: Theme, face: Face) {
        let bytes: usize = face.layers.iter().map(weight).sum();
        let mut fronts = self.fronts();
        fronts.bytes += bytes;
        fronts.faces.insert((position, theme), face);
    }

    pub fn take(&self, position: usize, theme: Theme) -> Option<Face> {
        self.fronts().faces.remove(&(position, theme))
    }

    /// An SVG document that holds pictures, and so is slow to write and to hash. `outline` is
    /// the same document with only their keys.
    pub fn document(
        &self,
        outline: &str,
        write: impl FnOnce() -> Result<String, AssetError>,
    ) -> Result<Document, AssetError> {
        let name = key(outline.as_bytes());
        if let Some(known) = self.documents.get(&name) {
            return Ok(known);
        }
        let document: Document = (name, write()?.into());
        if document.1.len() <= DOCUMENT_BYTES {
            self.documents.insert(name, document.clone());
        }
        Ok(document)
    }

    fn fronts(&self) -> MutexGuard<'_, Fronts> {
        self.fronts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Roughly how many bytes a layer holds.
fn weight(layer: &Layer) -> usize {
    let of_run = |run: &GlyphRun| {
        size_of::<GlyphRun>() + run.text.len() + run.glyphs.capacity() * size_of::<Glyph>()
    };
    size_of::<Layer>()
        + match layer {
            Layer::Vector(vector) => vector.svg.len(),
            Layer::Art(art) => art.path.len(),
            Layer::Text(runs) => runs.iter().map(of_run).sum(),
        }
}
