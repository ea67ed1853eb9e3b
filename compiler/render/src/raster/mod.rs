//! Draws faces as pixels: single images, contact sheets, atlases and Tabletop Simulator decks.

pub mod atlas;
mod canvas;
pub mod contact;
mod encode;
mod error;
#[cfg(test)]
mod fixture;
mod glyph;
pub mod lettering;
mod painter;
mod picture;
pub mod proof;
mod renderer;
mod sprite;
pub mod svg;
pub mod tabletop;
mod vet;
mod view;

pub use canvas::Canvas;
pub use encode::Format;
pub use error::{DrawError, check_count};
pub use painter::Painter;
pub use picture::{Picture, Pixels, rounded};
pub use renderer::{Drawn, Renderer};
pub use view::{Preset, View};
