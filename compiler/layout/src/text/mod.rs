//! Text: its fonts, shaping, line breaks, shrinking to fit, and glyphs.

mod fit;
mod fonts;
mod glyphs;
mod no_break;
mod paragraph;
mod pool;
mod rich;
mod shape;
mod synthetic;
mod width_bound;

pub use fit::{Align, Fitted, SLACK, TextBox, VerticalAlign};
pub use fonts::{Fonts, TEXT_FONT, TITLE_FONT};
pub use glyphs::PlacedText;
pub use pool::TypesetterPool;
pub use rich::{RichText, TextPiece};
pub use shape::{Typeface, Typesetter};
