//! Draws faces as pixels: single images, contact sheets, atlases and Tabletop Simulator decks.

mod canvas;
mod encode;
mod fault;
#[cfg(test)]
pub mod fixture;
mod glyph;
mod painter;
mod picture;
mod sprite;
pub mod svg;
mod view;

pub use canvas::Canvas;
pub use encode::Format;
pub use fault::Fault;
pub use painter::Painter;
pub use picture::{Picture, Pixels, rounded};
pub use view::{Preset, View};
