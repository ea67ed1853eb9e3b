//! Shapes a run of one font, size, script and direction, and keeps those that may come again.
//!
//! Rules text is mostly the same few phrases between bold words, although few whole sentences are.

use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::RandomState;
use harfrust::{Direction, UnicodeBuffer};
use icu_properties::PropertyNamesShort;
use icu_properties::props::Script;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use unicode_bidi::Level;

use super::instance::FontInstance;
use super::paragraph::is_left_to_right;
use super::shaped::{ClusterKind, ShapedGlyph};
use crate::fingerprint::{self, Fingerprint};

const CACHE_BYTES: u64 = 2 << 20;

pub struct Grapheme {
    pub bytes: Range<usize>,
    pub piece: usize,
    pub kind: ClusterKind,
    pub run: RunStyle,
}

/// All that the graphemes of one run have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct RunStyle {
    pub instance: usize,
    pub size: f32,
    pub script: Script,
    pub level: Level,
}

/// From left to right, each with the number in the run of its cluster's first grapheme.
pub type RunGlyphs = Arc<[(u32, ShapedGlyph)]>;

pub struct RunShaper {
    cache: Cache<Fingerprint, RunGlyphs, RunWeighter, RandomState>,
    /// Kept for its memory.
    buffer: Option<UnicodeBuffer>,
}

struct RunWeighter;

impl Weighter<Fingerprint, RunGlyphs> for RunWeighter {
    fn weight(&self, _: &Fingerprint, glyphs: &RunGlyphs) -> u64 {
        100 + size_of_val(&**glyphs) as u64
    }
}

impl RunShaper {
    pub fn new() -> Self {
        let hasher = RandomState::default();
        Self {
            cache: Cache::with(CACHE_BYTES, RunWeighter, hasher, Default::default()),
            buffer: None,
        }
    }

    /// `run` is not empty, and `text` is its whole paragraph's.
    pub fn shape(
        &mut self,
        text: &str,
        run: &[Grapheme],
        font: &mut FontInstance,
        is_spaced: bool,
    ) -> RunGlyphs {
        let own = &text[run[0].bytes.start..run[run.len() - 1].bytes.end];
        // In other scripts, a letter's shape may depend on the text beside the run.
        if !is_left_to_right(own) || own.chars().count() != run.len() {
            return self.shape_anew(text, run, font, is_spaced);
        }
        let RunStyle { instance, size, script, level } = run[0].run;
        let key =
            fingerprint::of((own, instance, size.to_bits(), script, level.is_rtl(), is_spaced));
        if let Some(glyphs) = self.cache.get(&key) {
            return Arc::clone(glyphs);
        }
        let glyphs = self.shape_anew(text, run, font, is_spaced);
        self.cache.insert(key, Arc::clone(&glyphs));
        glyphs
    }

    fn shape_anew(
        &mut self,
        text: &str,
        run: &[Grapheme],
        font: &mut FontInstance,
        is_spaced: bool,
    ) -> RunGlyphs {
        let (mut buffer, style) = (self.buffer.take().unwrap_or_default(), run[0].run);
        for (grapheme, number) in run.iter().zip(0..) {
            text[grapheme.bytes.clone()].chars().for_each(|letter| buffer.add(letter, number));
        }
        // Arabic letters join across a change of font.
        buffer.set_pre_context(&text[..run[0].bytes.start]);
        buffer.set_post_context(&text[run[run.len() - 1].bytes.end..]);
        let is_rtl = style.level.is_rtl();
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let script = PropertyNamesShort::new().get(style.script).and_then(|name| name.parse().ok());
        buffer.set_script(script.unwrap_or(harfrust::script::UNKNOWN));
        let Some((output, scale)) = font.shape(buffer, style.size, is_spaced) else {
            return RunGlyphs::default();
        };
        let glyphs = output.glyph_infos().iter().zip(output.glyph_positions()).map(|(info, at)| {
            let [x, y, advance] =
                [at.x_offset, -at.y_offset, at.x_advance].map(|n| n as f32 * scale);
            (info.cluster, ShapedGlyph { id: info.glyph_id, x, y, advance })
        });
        let glyphs = glyphs.collect();
        self.buffer = Some(output.clear());
        glyphs
    }
}
