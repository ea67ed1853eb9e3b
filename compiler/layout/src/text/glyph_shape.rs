//! Glyphs as shapes, for text that its font cannot draw as it is: a variable font away from its
//! default, bold or italic in a family without them, and text that is outlined, bent or turned.

use std::fmt::Write;
use std::sync::Arc;

use kurbo::{Affine, BezPath};
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::instance::{Adjustment, FontInstance, SLANT};
use crate::color::Color;
use crate::layer::{GlyphRun, Rect};

/// The stroke that stands in for bold, in ems.
const EMBOLDEN: f32 = 0.035;

/// In card coordinates.
pub struct GlyphShape {
    pub path: BezPath,
    /// Half-way along its advance.
    pub(super) middle: f32,
    pub(super) color: Color,
    pub(super) stroke: f32,
}

/// What a text box puts on the card, in card coordinates.
#[derive(Default)]
pub struct PlacedText {
    pub runs: Vec<GlyphRun>,
    pub icons: Vec<(Arc<str>, Rect, Color)>,
    /// For the runs that their font cannot draw as it is.
    pub shapes: Vec<GlyphShape>,
    /// Where a character stands that no font has.
    pub gaps: Vec<Rect>,
}

struct Pen(BezPath);

/// Whether the font's own outlines would not show the instance's weight and style.
pub fn is_needed(instance: &FontInstance) -> bool {
    let Adjustment { is_thickened, is_slanted, .. } = instance.adjustment;
    is_thickened || is_slanted || instance.coords().iter().any(|coord| coord.to_bits() != 0)
}

impl GlyphShape {
    pub fn of_run(run: &GlyphRun) -> Vec<Self> {
        Self::all(run, &[], 0.0, 0.0)
    }

    pub(super) fn of_instance(instance: &FontInstance, run: &GlyphRun) -> Vec<Self> {
        let shear = if instance.adjustment.is_slanted { SLANT.to_radians().tan() } else { 0.0 };
        let stroke = if instance.adjustment.is_thickened { run.size * EMBOLDEN } else { 0.0 };
        Self::all(run, instance.coords(), shear, stroke)
    }

    fn all(run: &GlyphRun, coords: &[NormalizedCoord], shear: f32, stroke: f32) -> Vec<Self> {
        let Ok(font) = FontRef::from_index((*run.font.data).as_ref(), run.font.index) else {
            return Vec::new();
        };
        let outlines = font.outline_glyphs();
        let shapes = run.glyphs.iter().filter_map(|glyph| {
            let settings = DrawSettings::unhinted(Size::new(run.size), LocationRef::new(coords));
            let mut pen = Pen(BezPath::new());
            outlines.get(GlyphId::new(glyph.id))?.draw(settings, &mut pen).ok()?;
            let place = Affine::new([1.0, 0.0, shear, -1.0, glyph.x, glyph.y].map(f64::from));
            let middle = glyph.x + glyph.advance / 2.0;
            Some(Self { path: place * pen.0, middle, color: Color(run.color), stroke })
        });
        shapes.filter(|shape| !shape.path.is_empty()).collect()
    }

    pub(crate) fn write(&self, svg: &mut String) {
        self.write_in(self.color, 0.0, svg);
    }

    /// In a colour, and `wider` on every side.
    pub(super) fn write_in(&self, color: Color, wider: f32, svg: &mut String) {
        let stroke = self.stroke + 2.0 * wider;
        let _ = write!(svg, r#"<path fill="{color}" d=""#);
        for element in self.path.elements() {
            let (letter, points) = match *element {
                kurbo::PathEl::MoveTo(to) => ('M', vec![to]),
                kurbo::PathEl::LineTo(to) => ('L', vec![to]),
                kurbo::PathEl::QuadTo(a, to) => ('Q', vec![a, to]),
                kurbo::PathEl::CurveTo(a, b, to) => ('C', vec![a, b, to]),
                kurbo::PathEl::ClosePath => ('Z', Vec::new()),
            };
            svg.push(letter);
            points.iter().for_each(|it| _ = write!(svg, "{:.2} {:.2} ", it.x, it.y));
        }
        if stroke > 0.0 {
            let join = if wider > 0.0 { "round" } else { "miter" };
            let _ = write!(
                svg,
                r#"" stroke="{color}" stroke-width="{stroke}" stroke-linejoin="{join}"#
            );
        }
        svg.push_str("\"/>");
    }
}

fn point(x: f32, y: f32) -> (f64, f64) {
    (x.into(), y.into())
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to(point(ax, ay), point(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to(point(ax, ay), point(bx, by), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
