//! Draws as shapes the text that a font has no face for: a variable font away from its default,
//! and bold or italic in a family without them.

use std::fmt::Write;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::instance::{Adjustment, FontInstance, SLANT};
use crate::color::Color;
use crate::layer::GlyphRun;

/// The stroke that stands in for bold, in ems.
const EMBOLDEN: f32 = 0.035;

/// Whether the font's own outlines would not show the instance's weight and style.
pub fn is_needed(instance: &FontInstance) -> bool {
    let Adjustment { is_thickened, is_slanted, .. } = instance.adjustment;
    is_thickened || is_slanted || instance.coords().iter().any(|coord| coord.to_bits() != 0)
}

pub fn outline(instance: &FontInstance, run: &GlyphRun, svg: &mut String) {
    let Ok(font) = FontRef::from_index((*run.font.data).as_ref(), run.font.index) else {
        return;
    };
    let (outlines, color) = (font.outline_glyphs(), Color(run.color));
    let shear = if instance.adjustment.is_slanted { SLANT.to_radians().tan() } else { 0.0 };
    let stroke = if instance.adjustment.is_thickened { run.size * EMBOLDEN } else { 0.0 };
    let _ = write!(svg, r#"<g fill="{color}" stroke="{color}" stroke-width="{stroke}">"#);
    for glyph in &run.glyphs {
        let mut pen = SvgPen::with_precision(2);
        let settings =
            DrawSettings::unhinted(Size::new(run.size), LocationRef::new(instance.coords()));
        let outline = outlines.get(GlyphId::new(glyph.id));
        if outline.is_some_and(|outline| outline.draw(settings, &mut pen).is_ok()) {
            let (x, y) = (glyph.x, glyph.y);
            let _ = write!(svg, r#"<path transform="matrix(1 0 {shear} -1 {x} {y})" d="{pen}"/>"#);
        }
    }
    svg.push_str("</g>");
}
