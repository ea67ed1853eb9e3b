//! What a template's calls place on the card, in the template's own units.

use std::sync::Arc;

use super::color::Color;
use super::figure::Figure;
use super::layer::Rect;
use super::picture::Framing;
use super::text::{Fitted, Paragraph};

#[derive(Debug, Clone)]
pub enum Item {
    Text(Paragraph, Fitted),
    Art { path: Arc<str>, window: Rect, framing: Framing },
    Figure(Figure, Rect),
    Icon { name: Arc<str>, area: Rect, color: Color },
}
