//! A face, laid out: ordered layers that raster and print draw without deciding anything.
//!
//! Card coordinates are pixels at 300 dpi, from the top left corner of the trimmed card, so a
//! poker card is 750 x 1050. Layers may reach past the trim, into the bleed.

use std::sync::Arc;

use kurbo::Affine;

pub use crate::hash::Key;

/// Card coordinates to the millimetre.
pub const UNITS_PER_MM: f32 = 300.0 / 25.4;

/// How far past the trim a template paints its background, in card coordinates.
pub const BLEED: f32 = 37.5;

/// How far inside the trim text stays, in card coordinates: 3 mm, as print shops ask.
pub const SAFE: f32 = 36.0;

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

impl Face {
    /// A part of it, as a face of its own.
    pub fn window(mut self, window: Rect) -> Self {
        let shift = |x: &mut f32, y: &mut f32| (*x, *y) = (*x - window.x, *y - window.y);
        for layer in &mut self.layers {
            match layer {
                Layer::Vector(Vector { area, .. }) | Layer::Art(Art { area, .. }) => {
                    shift(&mut area.x, &mut area.y)
                }
                Layer::Text(runs) => runs
                    .iter_mut()
                    .flat_map(|run| &mut run.glyphs)
                    .for_each(|it| shift(&mut it.x, &mut it.y)),
            }
        }
        Self { width: window.width, height: window.height, ..self }
    }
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

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        let [x, y, width, height] =
            [rect.x0, rect.y0, rect.width(), rect.height()].map(|it| it as f32);
        Self { x, y, width, height }
    }
}

impl Rect {
    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    /// The smallest upright rectangle that holds this one once it is transformed.
    pub(crate) fn under(self, transform: Affine) -> Self {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(f64::from);
        transform.transform_rect_bbox(kurbo::Rect::new(x, y, x + width, y + height)).into()
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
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
    /// The art that it shows, each by the `href` that stands for it. An `area` gives only its size.
    pub pictures: Vec<(String, Art)>,
    /// It holds nothing but text, which a press prints with one ink if it is black.
    pub is_lettering: bool,
}

impl Vector {
    /// One that cardc draws itself.
    pub fn new(svg: String, area: Rect) -> Self {
        let key = crate::hash::key(svg.as_bytes());
        Self { key, svg: svg.into(), path: None, area, pictures: Vec::new(), is_lettering: false }
    }
}

impl Layer {
    /// The files of pixels that it is drawn from.
    pub fn art(&self) -> Vec<&Art> {
        match self {
            Self::Vector(vector) => vector.pictures.iter().map(|(_, art)| art).collect(),
            Self::Art(art) => vec![art],
            Self::Text(_) => Vec::new(),
        }
    }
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
