//! Draws faces as pixels: single images, contact sheets, atlases and Tabletop Simulator decks.

pub mod atlas;
mod bitmap;
mod canvas;
pub mod caption;
mod cmyk_jpeg;
pub mod contact;
mod encode;
mod error;
#[cfg(test)]
pub(crate) mod fixture;
mod glyph;
mod picture;
pub mod proof;
mod rasterizer;
mod recognise;
mod renderer;
pub mod svg;
mod svg_limits;
pub mod tabletop;
mod view;

pub use canvas::Canvas;
pub use encode::Format;
pub use error::{DrawError, check_count};
pub use picture::{Pixels, rounded};
pub use rasterizer::Rasterizer;
pub use recognise::{is_encoded_here, is_image_like};
pub(crate) use renderer::fingerprint;
pub use renderer::{DrawResult, Renderer};
pub use view::{Dpi, Preset, View};
