//! Text: its fonts, shaping, line breaks, shrinking to fit, and glyphs.

mod fit;
mod fonts;
mod glyphs;
mod outline;
mod pool;
mod rich;
mod roomy;
mod shape;
mod stanza;
mod ties;

pub use fit::{Align, Fitted, Paragraph, SLACK, VerticalAlign};
pub use fonts::{Fonts, TEXT_FONT, TITLE_FONT};
pub use glyphs::Ink;
pub use pool::Typesetters;
pub use rich::{Piece, Rich};
pub use shape::{Typeface, Typesetter};
