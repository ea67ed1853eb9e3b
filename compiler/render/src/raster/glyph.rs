//! Rasterises one glyph, unhinted, so that it has the shape that a PDF gives it.

use cardc_layout::{Font, Key};
use resvg::tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::bitmap::SparseBitmap;
use super::view::Edges;

/// A glyph is placed to this part of a pixel.
pub const STEPS: i32 = 4;

/// How far from its origin a glyph is drawn, in pixels: further than a card is long.
const REACH: i32 = 4096;

/// Everything that decides a glyph's pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub font: Key,
    pub id: u32,
    /// The bits of the size in pixels.
    pub size: u32,
    pub color: [u8; 4],
    /// How far the origin lies into its pixel, in [`STEPS`].
    pub phase: (i32, i32),
}

impl GlyphKey {
    /// `None` if the font draws the glyph with something other than an outline.
    pub fn rasterise(&self, font: &Font) -> Option<SparseBitmap> {
        let font = FontRef::from_index((*font.data).as_ref(), font.index).ok()?;
        let id = GlyphId::new(self.id);
        let size = Size::new(f32::from_bits(self.size));
        let mut sink = PathSink(PathBuilder::new());
        let settings = DrawSettings::unhinted(size, LocationRef::default());
        font.outline_glyphs().get(id)?.draw(settings, &mut sink).ok()?;
        match sink.0.finish() {
            Some(outline) => Some(self.fill(outline).unwrap_or_default()),
            None => font.color_glyphs().get(id).is_none().then(SparseBitmap::default),
        }
    }

    fn fill(&self, outline: Path) -> Option<SparseBitmap> {
        let part = |steps: i32| steps as f32 / STEPS as f32;
        let upright =
            Transform::from_row(1.0, 0.0, 0.0, -1.0, part(self.phase.0), part(self.phase.1));
        let outline = outline.transform(upright)?;
        let bounds = outline.bounds().round_out()?;
        let (left, top, right, bottom) =
            (bounds.left(), bounds.top(), bounds.right(), bounds.bottom());
        let reach = Edges { left: -REACH, top: -REACH, right: REACH, bottom: REACH };
        let covered = Edges { left, top, right, bottom }.within(reach)?;

        let mut pixmap = Pixmap::new(covered.width(), covered.height())?;
        let mut paint = Paint::default();
        let [r, g, b, a] = self.color;
        paint.set_color_rgba8(r, g, b, a);
        let shift = Transform::from_translate(-covered.left as f32, -covered.top as f32);
        pixmap.fill_path(&outline, &paint, FillRule::Winding, shift, None);
        Some(SparseBitmap::new(&pixmap, covered.left, covered.top))
    }
}

struct PathSink(PathBuilder);

impl OutlinePen for PathSink {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
