//! Shapes text, and keeps what it has shaped.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;

use super::fonts::Fonts;
use super::paragraph::{FlatText, Paragraph};
use super::shape::Shaper;
use super::shaped::ShapedText;
use super::text_box::{TextBox, Typeface};
use crate::fingerprint::{self, Fingerprint};

/// Room for some thousands of shaped sentences.
const CACHE_BYTES: u64 = 8 << 20;

/// The most room that each letter takes, in ems. `None` if that is not known.
type LetterWidths = HashMap<char, Option<f32>, RandomState>;

/// It is used by one thread at a time.
pub struct Typesetter {
    pub(super) shaper: Shaper,
    cache: Cache<Fingerprint, Arc<ShapedText>, ShapedTextWeighter, RandomState>,
    pub(super) widths: HashMap<Typeface, LetterWidths, RandomState>,
}

struct ShapedTextWeighter;

impl Weighter<Fingerprint, Arc<ShapedText>> for ShapedTextWeighter {
    fn weight(&self, _: &Fingerprint, shaped: &Arc<ShapedText>) -> u64 {
        shaped.bytes() as u64
    }
}

impl Typesetter {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        let hasher = RandomState::default();
        Self {
            shaper: Shaper::new(fonts),
            cache: Cache::with(CACHE_BYTES, ShapedTextWeighter, hasher, Default::default()),
            widths: HashMap::default(),
        }
    }

    pub(super) fn paragraphs(&mut self, text_box: &TextBox) -> Vec<Arc<ShapedText>> {
        let text = FlatText::of(&text_box.rich, text_box.typeface.caps);
        text.paragraphs().map(|paragraph| self.shaped(&paragraph, &text_box.typeface)).collect()
    }

    pub(super) fn shaped(&mut self, paragraph: &Paragraph, typeface: &Typeface) -> Arc<ShapedText> {
        let key = fingerprint::of((typeface, paragraph));
        if let Some(shaped) = self.cache.get(&key) {
            return Arc::clone(shaped);
        }
        let shaped = Arc::new(self.shaper.shape(paragraph, typeface));
        self.cache.insert(key, Arc::clone(&shaped));
        shaped
    }
}
