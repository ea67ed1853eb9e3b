//! Lays out each entry's face from its template.
//!
//! [`view`] turns an entry and its [`look`] into the values that a [`template`] sees, and
//! [`stamp`] hashes them. The template's calls put items on a canvas; [`split`] cuts its SVG
//! around them, and [`compose`] goes through the pieces: [`findings`] says what would print
//! wrongly, and [`draw`] makes the layers.
//!
//! This crate is internal to cardc, and its API may change in any release.

mod art_index;
mod assets;
mod color;
mod compose;
mod draw;
mod faces;
mod figure;
mod findings;
mod fingerprint;
mod item;
mod job;
mod layer;
mod look;
mod memo;
mod picture;
mod rarity;
mod shelf;
mod split;
mod stamp;
mod svg;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use faces::{Faces, WantedArt};
pub use layer::{Art, BLEED, Face, Font, GlyphRun, Key, Layer, Rect, Theme, UNITS_PER_MM, Vector};
pub use look::DEFAULT_TEMPLATE;
pub use memo::{LayoutCache, digest};
pub use template::{SHIPPED, shipped_files};
pub use text::{Align, Fonts};
