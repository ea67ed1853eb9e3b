//! Fronts that were laid out to be checked, kept for the drawing that follows.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::layer::{Face, Glyph, GlyphRun, Layer, Theme};

/// Room for some thousands of ordinary faces.
const MAX_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct KeptFronts(Mutex<Fronts>);

#[derive(Default)]
struct Fronts {
    /// By their entry's position in the game.
    faces: HashMap<(usize, Theme), Face>,
    bytes: usize,
}

impl KeptFronts {
    pub fn has_room(&self) -> bool {
        self.fronts().bytes < MAX_BYTES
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

    fn fronts(&self) -> MutexGuard<'_, Fronts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
