//! Text, from pieces with styles to glyphs on the card.
//!
//! [`paragraph`] cuts it at its line breaks, [`fallback`] chooses its fonts and [`shape`] makes
//! glyphs. [`lines`] breaks those into lines, [`fit`] finds the size at which they fit their box,
//! and [`glyphs`] places them.

mod fallback;
mod fit;
mod fonts;
mod glyph_shape;
mod glyphs;
mod hyphens;
mod instance;
mod lettering;
mod lines;
mod no_break;
mod paragraph;
mod pool;
mod rich;
mod run;
mod shape;
mod shaped;
mod text_box;
mod typesetter;
mod width_bound;

pub use fit::{Fitted, SLACK};
pub use fonts::{Fonts, TEXT_FONT, TITLE_FONT};
pub use glyph_shape::{GlyphShape, PlacedText};
pub use hyphens::patterns_of;
pub use lettering::{Curve, Lettering};
pub use pool::TypesetterPool;
pub use rich::{RichText, TextPiece};
pub use shaped::CAP_HEIGHT;
pub use text_box::{Align, TextBox, VerticalAlign};
pub use typesetter::Typesetter;
