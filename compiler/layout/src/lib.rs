//! Lays out each entry's face from its template.
//!
//! [`values`] turns an entry and its [`look`] into what a [`template`] sees, and [`stamp`] hashes
//! that. The template writes SVG, and its calls place text and pictures. [`split`] cuts the SVG
//! around those items, and [`compose`] goes through the parts: [`findings`] says what would print
//! wrongly, and [`draw`] makes the layers. [`Faces`] is the interface to all of it.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod art_index;
mod asset_error;
mod assets;
mod color;
mod compose;
mod draw;
mod drawn;
mod faces;
mod figure;
mod findings;
mod fingerprint;
mod hash;
mod image_header;
mod inline;
mod input;
mod lay_out;
mod layer;
mod look;
mod paths;
mod picture;
mod rarity;
mod resources;
mod sides;
mod split;
mod stamp;
mod svg;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use faces::{FaceKeys, Faces, LayoutCache, WantedArt};
pub use hash::digest;
pub use layer::{Art, BLEED, Face, Font, GlyphRun, Key, Layer, Rect, Theme, UNITS_PER_MM, Vector};
pub use template::{DEFAULT_TEMPLATE, SHIPPED, shipped_files};
pub use text::{Align, Fonts, GlyphShape};
