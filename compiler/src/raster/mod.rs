//! Draws faces as pixels: single images, contact sheets, atlases and Tabletop Simulator decks.

pub mod atlas;
mod canvas;
pub mod contact;
mod encode;
mod fault;
#[cfg(test)]
mod fixture;
mod glyph;
pub mod lettering;
mod painter;
mod picture;
pub mod proof;
mod sprite;
mod studio;
pub mod svg;
pub mod tabletop;
mod vet;
mod view;

pub use canvas::Canvas;
pub use encode::Format;
pub use fault::{Fault, check_count};
pub use painter::Painter;
pub use picture::{Picture, Pixels, rounded};
pub use studio::{Drawn, Studio};
pub use view::{Preset, View};
