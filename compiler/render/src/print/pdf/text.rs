//! Draws a glyph run as one piece of text that can be selected and searched.

use cardc_layout::GlyphRun;
use krilla::color::rgb;
use krilla::geom::Point;
use krilla::num::NormalizedF32;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

pub fn draw(surface: &mut Surface, run: &GlyphRun, font: Font) {
    let Some(first) = run.glyphs.first().filter(|_| run.size > 0.0) else { return };
    let [red, green, blue, alpha] = run.color;
    surface.set_fill(Some(Fill {
        paint: rgb::Color::new(red, green, blue).into(),
        opacity: NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE),
        ..Fill::default()
    }));
    let glyphs = spaced(run, font.units_per_em());
    surface.draw_glyphs(
        Point::from_xy(first.x, first.y),
        &glyphs,
        font,
        &run.text,
        run.size,
        false,
    );
}

/// The glyphs with the steps between them, in ems.
///
/// Positions are rounded to the font's own units. A step then equals the font's advance unless
/// the pair is kerned, and the PDF is spared a tiny correction after every glyph.
fn spaced(run: &GlyphRun, units_per_em: f32) -> Vec<KrillaGlyph> {
    let units = |length: f32| (length / run.size * units_per_em).round();
    let Some(first) = run.glyphs.first() else { return Vec::new() };
    let glyphs = run.glyphs.iter().enumerate().map(|(at, glyph)| {
        let end = run.glyphs.get(at + 1).map_or(glyph.x + glyph.advance, |next| next.x);
        let step = (units(end - first.x) - units(glyph.x - first.x)) / units_per_em;
        let rise = units(first.y - glyph.y) / units_per_em;
        let cluster = run.text.get(glyph.cluster.clone()).map_or(0..0, |_| glyph.cluster.clone());
        KrillaGlyph::new(GlyphId::new(glyph.id), step, 0.0, rise, 0.0, cluster, None)
    });
    glyphs.collect()
}
