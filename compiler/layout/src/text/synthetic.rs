//! Draws as shapes the text that a font has no face for: a variable font away from its default,
//! and bold or italic in a family without them.

use std::fmt::Write;

use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::DrawSettings;
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::color::Color;
use crate::layer::GlyphRun;

/// The stroke that stands in for bold, in ems.
const EMBOLDEN: f32 = 0.035;

pub struct Synthetic {
    coords: Vec<NormalizedCoord>,
    is_bold: bool,
    /// In degrees.
    slant: f32,
}

impl Synthetic {
    /// `None` for a run that its font draws as it is.
    pub fn of(run: &parley::Run<usize>) -> Option<Self> {
        let coords = run.normalized_coords().iter();
        let coords: Vec<_> = coords.map(|&bits| NormalizedCoord::from_bits(bits)).collect();
        let (is_bold, slant) = (run.synthesis().embolden(), run.synthesis().skew().unwrap_or(0.0));
        let is_varied = coords.iter().any(|coord| coord.to_bits() != 0);
        (is_varied || is_bold || slant != 0.0).then_some(Self { coords, is_bold, slant })
    }

    pub fn outline(&self, run: &GlyphRun, svg: &mut String) {
        let Ok(font) = FontRef::from_index((*run.font.data).as_ref(), run.font.index) else {
            return;
        };
        let (outlines, color) = (font.outline_glyphs(), Color(run.color));
        let shear = self.slant.to_radians().tan();
        let stroke = if self.is_bold { run.size * EMBOLDEN } else { 0.0 };
        let _ = write!(svg, r#"<g fill="{color}" stroke="{color}" stroke-width="{stroke}">"#);
        for glyph in &run.glyphs {
            let mut pen = SvgPen::with_precision(2);
            let settings =
                DrawSettings::unhinted(Size::new(run.size), LocationRef::new(&self.coords));
            let outline = outlines.get(GlyphId::new(glyph.id));
            if outline.is_some_and(|outline| outline.draw(settings, &mut pen).is_ok()) {
                let (x, y) = (glyph.x, glyph.y);
                let _ =
                    write!(svg, r#"<path transform="matrix(1 0 {shear} -1 {x} {y})" d="{pen}"/>"#);
            }
        }
        svg.push_str("</g>");
    }
}
