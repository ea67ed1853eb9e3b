//! Draws a face layer by layer, from caches that every thread shares.
//!
//! A sprite depends on its key alone, so neither the order of the faces nor what the caches
//! have dropped can change a pixel.

use std::sync::Arc;

use cardc_layout::{Art, Face, GlyphRun, Key, Layer, Vector};
use cardc_syntax::source::Files;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use rayon::prelude::*;

use super::glyph::{self, Impression};
use super::sprite::Sprite;
use super::view::{Edges, FAR, Frame};
use super::{Canvas, DrawError, View, picture, svg};

const LAYER_BYTES: u64 = 96 << 20;
const GLYPH_BYTES: u64 = 24 << 20;

/// So many layers of a face may be rasterised at once, if there are idle cores.
const AT_ONCE: usize = 8;

/// The most pixels, in em squares, of a layer of text that is rasterised ahead of its drawing.
const SMALL_TEXT: f32 = 1e6;

/// A sprite, and where on the canvas it goes.
type Put = (Arc<Sprite>, i32, i32);

pub struct Painter<'a> {
    files: &'a dyn Files,
    layers: Cache<Placed, Arc<Sprite>, Bytes>,
    glyphs: Cache<Impression, Arc<Sprite>, Bytes>,
}

/// Everything that decides a layer's pixels. The edges are measured from the window's corner.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Placed {
    Vector { key: Key, area: Edges, window: Edges },
    Art { key: Key, crop: [u32; 4], radius: u32, area: Edges, window: Edges },
}

#[derive(Clone)]
struct Bytes;

impl<K> Weighter<K, Arc<Sprite>> for Bytes {
    fn weight(&self, _: &K, sprite: &Arc<Sprite>) -> u64 {
        size_of::<K>() as u64 + sprite.weight()
    }
}

impl<'a> Painter<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        // A cache told to expect few items keeps them in one shard, so a large one always fits.
        let layers = Cache::with_weighter(60, LAYER_BYTES, Bytes);
        Self { files, layers, glyphs: Cache::with_weighter(16_000, GLYPH_BYTES, Bytes) }
    }

    pub fn paint(&self, face: &Face, view: View) -> Result<Canvas, DrawError> {
        let (width, height) = view.pixels((face.width, face.height));
        let mut canvas = Canvas::new(width, height);
        self.paint_on(&mut canvas, face, view).map(|()| canvas)
    }

    pub fn paint_on(&self, canvas: &mut Canvas, face: &Face, view: View) -> Result<(), DrawError> {
        let frame = view.frame((face.width, face.height));
        for layers in face.layers.chunks(AT_ONCE) {
            let each = layers.par_iter().with_max_len(1);
            let prepared: Vec<_> = each.map(|layer| self.prepare(layer, &frame)).collect();
            for (layer, prepared) in layers.iter().zip(prepared) {
                prepared?.iter().for_each(|(sprite, x, y)| sprite.draw(canvas, *x, *y));
                if let Layer::Text(runs) = layer
                    && !is_small(runs, &frame)
                {
                    self.glyphs(runs, &frame).try_for_each(|glyph| {
                        glyph.map(|(sprite, x, y)| sprite.draw(canvas, x, y))
                    })?;
                }
            }
        }
        Ok(())
    }

    /// A layer's sprites, unless they are too many to hold at once.
    fn prepare(&self, layer: &Layer, frame: &Frame) -> Result<Vec<Put>, DrawError> {
        match layer {
            Layer::Vector(vector) => self.vector(vector, frame).map(Vec::from_iter),
            Layer::Art(art) => self.art(art, frame).map(Vec::from_iter),
            Layer::Text(runs) if is_small(runs, frame) => self.glyphs(runs, frame).collect(),
            Layer::Text(_) => Ok(Vec::new()),
        }
    }

    fn vector(&self, vector: &Vector, frame: &Frame) -> Result<Option<Put>, DrawError> {
        let area = frame.edges(vector.area, svg::STEPS);
        let Some(window) = area.touched(svg::STEPS).within(frame.bounds()) else {
            return Ok(None);
        };
        let (x, y) = (window.left, window.top);
        let (area, window) = (area.from(x * svg::STEPS, y * svg::STEPS), window.from(x, y));
        let placed = Placed::Vector { key: vector.key, area, window };
        let rasterise = || svg::rasterise(vector, area, window).map(Arc::new);
        Ok(Some((self.layers.get_or_insert_with(&placed, rasterise)?, x, y)))
    }

    fn art(&self, art: &Art, frame: &Frame) -> Result<Option<Put>, DrawError> {
        let area = frame.edges(art.area, 1);
        let Some(window) = area.within(frame.bounds()) else {
            return Ok(None);
        };
        let (x, y) = (window.left, window.top);
        let (area, window, radius) = (area.from(x, y), window.from(x, y), art.radius * frame.scale);
        let crop = [art.crop.x, art.crop.y, art.crop.width, art.crop.height].map(f32::to_bits);
        let placed = Placed::Art { key: art.key, crop, radius: radius.to_bits(), area, window };
        let rasterise = || picture::rasterise(self.files, art, radius, area, window).map(Arc::new);
        Ok(Some((self.layers.get_or_insert_with(&placed, rasterise)?, x, y)))
    }

    fn glyphs(
        &self,
        runs: &[GlyphRun],
        frame: &Frame,
    ) -> impl Iterator<Item = Result<Put, DrawError>> {
        let split = |pixels: f32| {
            let steps = ((pixels * glyph::STEPS as f32).round() as i32).clamp(-FAR, FAR);
            (steps.div_euclid(glyph::STEPS), steps.rem_euclid(glyph::STEPS))
        };
        let all = runs.iter().flat_map(|run| run.glyphs.iter().map(move |glyph| (run, glyph)));
        all.map(move |(run, glyph)| {
            let (font, size, color) = (run.font.key, (run.size * frame.scale).to_bits(), run.color);
            let origin = frame.point(glyph.x, glyph.y);
            let ((x, across), (y, down)) = (split(origin.0), split(origin.1));
            let impression = Impression { font, id: glyph.id, size, color, phase: (across, down) };
            let rasterise = || {
                let sprite = impression.rasterise(&run.font).map(Arc::new);
                sprite.ok_or_else(|| DrawError::Font { text: run.text.clone() })
            };
            Ok((self.glyphs.get_or_insert_with(&impression, rasterise)?, x, y))
        })
    }
}

fn is_small(runs: &[GlyphRun], frame: &Frame) -> bool {
    let pixels = |run: &GlyphRun| run.glyphs.len() as f32 * (run.size * frame.scale).powi(2);
    runs.iter().map(pixels).sum::<f32>() <= SMALL_TEXT
}

#[cfg(test)]
mod tests;
