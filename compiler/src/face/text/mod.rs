//! Text: its fonts, shaping, line breaks, shrinking to fit, and glyphs.

mod fit;
mod fonts;
mod glyphs;
mod outline;
mod rich;
mod shape;
mod ties;

pub use fit::{Align, Fitted, Paragraph, VerticalAlign};
pub use fonts::{Fonts, TEXT_FONT, TITLE_FONT};
pub use glyphs::Ink;
pub use rich::{Piece, Rich};
pub use shape::{Typeface, Typesetter};
