//! A face, laid out: ordered layers that raster and print draw without deciding anything.
//!
//! Card coordinates are pixels at 300 dpi, from the top left corner of the trimmed card, so a
//! poker card is 750 x 1050. Layers may reach past the trim, into the bleed.

use std::sync::Arc;

/// Card coordinates to the millimetre.
pub const UNITS_PER_MM: f32 = 300.0 / 25.4;

/// How far past the trim a template paints its background, in card coordinates.
pub const BLEED: f32 = 37.5;

/// How far inside the trim text stays, in card coordinates: 3 mm, as print shops ask.
pub const SAFE: f32 = 36.0;

/// Identifies a layer's content, so that equal layers are rasterised and embedded once.
pub type Key = [u8; 16];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Theme {
    /// The template's own colours.
    Full,
    /// Light, to save ink.
    Light,
}

#[derive(Debug, Clone)]
pub struct Face {
    /// The trimmed size, in card coordinates.
    pub width: f32,
    pub height: f32,
    /// Bottom first.
    pub layers: Vec<Layer>,
}

#[derive(Debug, Clone)]
pub enum Layer {
    Vector(Vector),
    Art(Art),
    Text(Vec<GlyphRun>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        Self {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2.0 * by,
            height: self.height + 2.0 * by,
        }
    }
}

/// A whole SVG document that refers to no file, stretched over `area` and clipped to it:
/// a piece of the template, an icon, a generated figure or SVG art.
#[derive(Debug, Clone)]
pub struct Vector {
    /// Of `svg` alone, so that one icon has one key wherever it stands.
    pub key: Key,
    pub svg: Arc<str>,
    /// The template or picture that it comes from, unless cardc made it.
    pub path: Option<String>,
    pub area: Rect,
}

/// A PNG, JPEG or WebP picture, of which `crop` is stretched over `area`.
#[derive(Debug, Clone)]
pub struct Art {
    /// Of the file's bytes.
    pub key: Key,
    /// The file, for [`Files::read`](cardc_syntax::source::Files::read). It is read when it is drawn,
    /// so that thousands of faces hold no pictures.
    pub path: String,
    /// In shares, from 0 to 1, of the picture once it is upright.
    pub crop: Rect,
    pub area: Rect,
    /// The radius of the area's corners.
    pub radius: f32,
}

/// Glyphs of one font, size and colour on one baseline, from left to right.
#[derive(Debug, Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    /// sRGB, with straight alpha.
    pub color: [u8; 4],
    /// The text that the glyphs show, in reading order, so that a PDF's text can be selected.
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

#[derive(Debug, Clone)]
pub struct Glyph {
    pub id: u32,
    /// The glyph's origin on the baseline.
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The bytes of the run's text that the glyph's cluster shows.
    pub cluster: std::ops::Range<usize>,
}

/// One face of a font file.
pub struct Font {
    pub key: Key,
    pub data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Which face of a collection.
    pub index: u32,
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Font").field("index", &self.index).finish_non_exhaustive()
    }
}
