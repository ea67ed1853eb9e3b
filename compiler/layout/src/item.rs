//! What a template's calls place on the card, in the template's own units.

use std::sync::{Arc, OnceLock};

use super::color::Color;
use super::figure::Figure;
use super::layer::Rect;
use super::picture::Framing;
use super::template::Component;
use super::text::{Fitted, Paragraph, Typesetter};

#[derive(Debug)]
pub enum Item {
    /// It is fitted when that is first needed, which in a check may be never.
    Text(Paragraph, OnceLock<Fitted>),
    Art {
        path: Arc<str>,
        window: Rect,
        framing: Framing,
    },
    Figure(Figure, Rect),
    Icon {
        name: Arc<str>,
        area: Rect,
        color: Color,
    },
    /// With where its origin goes.
    Component(Arc<Component>, [f32; 2]),
}

impl Item {
    pub fn fit(&self, typesetter: &mut Typesetter) {
        if let Self::Text(paragraph, fitted) = self {
            fitted.get_or_init(|| typesetter.fit(paragraph));
        }
    }

    pub fn component(&self) -> Option<&Component> {
        if let Self::Component(component, _) = self { Some(component) } else { None }
    }
}
