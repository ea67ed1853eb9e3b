//! What running a template produces: SVG, and the items that its calls place, in its own units.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use minijinja::Value;
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::color::Color;
use crate::figure::Figure;
use crate::fingerprint::Fingerprint;
use crate::layer::Rect;
use crate::picture::Framing;
use crate::split::SvgSummary;
use crate::text::{Fitted, TextBox, Typesetter};

const CACHE_BYTES: u64 = 32 << 20;

/// What one file of a template has made.
#[derive(Debug)]
pub struct Rendering {
    pub file: String,
    /// A map of the values that it saw beside those that every file sees.
    pub given: Value,
    pub svg: String,
    /// What the markers in the SVG stand for.
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    /// It is fitted when that is first needed, which in a check may be never.
    Text(TextBox, OnceLock<Fitted>),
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
        if let Self::Text(text_box, fitted) = self {
            fitted.get_or_init(|| typesetter.fit(text_box));
        }
    }

    pub fn component(&self) -> Option<&Component> {
        if let Self::Component(component, _) = self { Some(component) } else { None }
    }
}

/// The result of the call `component`.
pub struct Component {
    pub rendering: Rendering,
    /// Of its SVG, once that has been read and found sound.
    pub summary: OnceLock<SvgSummary>,
    /// Of all that it was made from.
    pub(super) key: Fingerprint,
    /// What it has `set`.
    pub(super) variables: HashMap<String, Value, RandomState>,
    /// Its work counts wherever it is used, so that no limit depends on which face came first.
    pub(super) steps: u64,
    pub(super) calls: usize,
    /// How deeply components nest in it, itself included.
    pub(super) height: usize,
}

impl std::fmt::Debug for Component {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the component `{}`", self.rendering.file)
    }
}

/// The components that have been run, by their keys.
pub struct ComponentCache(
    pub(super) Cache<Fingerprint, Arc<Component>, ComponentWeighter, RandomState>,
);

/// Roughly how many bytes a component holds. A template pays in steps for all that it makes.
#[derive(Clone)]
pub(super) struct ComponentWeighter;

impl Weighter<Fingerprint, Arc<Component>> for ComponentWeighter {
    fn weight(&self, _: &Fingerprint, component: &Arc<Component>) -> u64 {
        1000 + component.rendering.svg.len() as u64 + 8 * component.steps
    }
}

impl Default for ComponentCache {
    fn default() -> Self {
        Self(Cache::with(
            1024,
            CACHE_BYTES,
            ComponentWeighter,
            RandomState::default(),
            Default::default(),
        ))
    }
}
