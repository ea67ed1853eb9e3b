//! Draws a face layer by layer, from caches that every thread shares.
//!
//! A bitmap depends on its key alone, so neither the order of the faces nor what the caches
//! have dropped can change a pixel.

use std::sync::Arc;

use cardc_layout::{Art, Face, GlyphRun, Key, Layer, Vector};
use cardc_syntax::source::Files;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use rayon::prelude::*;

use super::bitmap::SparseBitmap;
use super::glyph::{self, GlyphKey};
use super::view::{Edges, FAR, Viewport};
use super::{Canvas, DrawError, View, picture, svg};

const LAYER_BYTES: u64 = 96 << 20;
const GLYPH_BYTES: u64 = 24 << 20;

/// So many layers of a face may be rasterised at once, if there are idle cores.
const AT_ONCE: usize = 8;

/// The most pixels, in em squares, of a layer of text that is rasterised ahead of its drawing.
const SMALL_TEXT: f32 = 1e6;

/// A bitmap, and where on the canvas it goes.
type PlacedBitmap = (Arc<SparseBitmap>, i32, i32);

pub struct Rasterizer<'a> {
    files: &'a dyn Files,
    layers: Cache<LayerKey, Arc<SparseBitmap>, BitmapWeighter>,
    glyphs: Cache<GlyphKey, Arc<SparseBitmap>, BitmapWeighter>,
}

/// Everything that decides a layer's pixels. The edges are measured from the window's corner.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum LayerKey {
    Vector { key: Key, area: Edges, window: Edges },
    Art { key: Key, crop: [u32; 4], radius: u32, area: Edges, window: Edges },
}

#[derive(Clone)]
struct BitmapWeighter;

impl<K> Weighter<K, Arc<SparseBitmap>> for BitmapWeighter {
    fn weight(&self, _: &K, bitmap: &Arc<SparseBitmap>) -> u64 {
        size_of::<K>() as u64 + bitmap.weight()
    }
}

impl<'a> Rasterizer<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        // A cache told to expect few items keeps them in one shard, so a large one always fits.
        let layers = Cache::with_weighter(60, LAYER_BYTES, BitmapWeighter);
        Self { files, layers, glyphs: Cache::with_weighter(16_000, GLYPH_BYTES, BitmapWeighter) }
    }

    pub fn paint(&self, face: &Face, view: View) -> Result<Canvas, DrawError> {
        let (width, height) = view.pixels((face.width, face.height));
        if u64::from(width) * u64::from(height) > super::error::MOST_PIXELS {
            return Err(DrawError::TooLarge(width, height));
        }
        let mut canvas = Canvas::new(width, height);
        self.paint_on(&mut canvas, face, view).map(|()| canvas)
    }

    pub fn paint_on(&self, canvas: &mut Canvas, face: &Face, view: View) -> Result<(), DrawError> {
        let viewport = view.viewport((face.width, face.height));
        for layers in face.layers.chunks(AT_ONCE) {
            let each = layers.par_iter().with_max_len(1);
            let prepared: Vec<_> = each.map(|layer| self.prepare(layer, &viewport)).collect();
            for (layer, prepared) in layers.iter().zip(prepared) {
                prepared?.iter().for_each(|(bitmap, x, y)| bitmap.draw(canvas, *x, *y));
                if let Layer::Text(runs) = layer
                    && !is_small(runs, &viewport)
                {
                    self.glyphs(runs, &viewport).try_for_each(|glyph| {
                        glyph.map(|(bitmap, x, y)| bitmap.draw(canvas, x, y))
                    })?;
                }
            }
        }
        Ok(())
    }

    /// A layer's bitmaps, unless they are too many to hold at once.
    fn prepare(&self, layer: &Layer, viewport: &Viewport) -> Result<Vec<PlacedBitmap>, DrawError> {
        match layer {
            Layer::Vector(vector) => self.vector(vector, viewport).map(Vec::from_iter),
            Layer::Art(art) => self.art(art, viewport).map(Vec::from_iter),
            Layer::Text(runs) if is_small(runs, viewport) => self.glyphs(runs, viewport).collect(),
            Layer::Text(_) => Ok(Vec::new()),
        }
    }

    fn vector(
        &self,
        vector: &Vector,
        viewport: &Viewport,
    ) -> Result<Option<PlacedBitmap>, DrawError> {
        let area = viewport.edges(vector.area, svg::STEPS);
        let Some(window) = area.touched(svg::STEPS).within(viewport.bounds()) else {
            return Ok(None);
        };
        let (x, y) = (window.left, window.top);
        let (area, window) = (area.from(x * svg::STEPS, y * svg::STEPS), window.from(x, y));
        let layer_key = LayerKey::Vector { key: vector.key, area, window };
        let rasterise = || svg::rasterise(self.files, vector, area, window).map(Arc::new);
        Ok(Some((self.layers.get_or_insert_with(&layer_key, rasterise)?, x, y)))
    }

    fn art(&self, art: &Art, viewport: &Viewport) -> Result<Option<PlacedBitmap>, DrawError> {
        let area = viewport.edges(art.area, 1);
        let Some(window) = area.within(viewport.bounds()) else {
            return Ok(None);
        };
        let (x, y) = (window.left, window.top);
        let (area, window, radius) =
            (area.from(x, y), window.from(x, y), art.radius * viewport.scale);
        let crop = [art.crop.x, art.crop.y, art.crop.width, art.crop.height].map(f32::to_bits);
        let layer_key =
            LayerKey::Art { key: art.key, crop, radius: radius.to_bits(), area, window };
        let rasterise = || picture::rasterise(self.files, art, radius, area, window).map(Arc::new);
        Ok(Some((self.layers.get_or_insert_with(&layer_key, rasterise)?, x, y)))
    }

    fn glyphs(
        &self,
        runs: &[GlyphRun],
        viewport: &Viewport,
    ) -> impl Iterator<Item = Result<PlacedBitmap, DrawError>> {
        let split = |pixels: f32| {
            let steps = ((pixels * glyph::STEPS as f32).round() as i32).clamp(-FAR, FAR);
            (steps.div_euclid(glyph::STEPS), steps.rem_euclid(glyph::STEPS))
        };
        let all = runs.iter().flat_map(|run| run.glyphs.iter().map(move |glyph| (run, glyph)));
        all.map(move |(run, glyph)| {
            let (font, size, color) =
                (run.font.key, (run.size * viewport.scale).to_bits(), run.color);
            let origin = viewport.point(glyph.x, glyph.y);
            let ((x, across), (y, down)) = (split(origin.0), split(origin.1));
            let glyph_key = GlyphKey { font, id: glyph.id, size, color, phase: (across, down) };
            let rasterise = || {
                let bitmap = glyph_key.rasterise(&run.font).map(Arc::new);
                bitmap.ok_or_else(|| DrawError::Font { text: run.text.clone() })
            };
            Ok((self.glyphs.get_or_insert_with(&glyph_key, rasterise)?, x, y))
        })
    }
}

fn is_small(runs: &[GlyphRun], viewport: &Viewport) -> bool {
    let pixels = |run: &GlyphRun| run.glyphs.len() as f32 * (run.size * viewport.scale).powi(2);
    runs.iter().map(pixels).sum::<f32>() <= SMALL_TEXT
}

#[cfg(test)]
mod tests;
