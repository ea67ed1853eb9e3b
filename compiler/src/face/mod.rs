//! Lays out each entry's face from its template.

mod layer;

pub use layer::{Art, BLEED, Face, Font, Glyph, GlyphRun, Key, Layer, Rect, Theme, UNITS_PER_MM, Vector};
