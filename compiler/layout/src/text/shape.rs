//! Shapes text once, at one size. Nothing is hinted, so every other size is a multiple of it.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::fast::RandomState;
use parley::{
    FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    Layout, LayoutContext, OverflowWrap, TextStyle,
};
use quick_cache::Weighter;
use quick_cache::unsync::Cache;

use super::fit::Breaks;
use super::paragraph::Paragraph;
use super::width_bound::LetterWidths;
use super::{Fonts, TextPiece, no_break};
use crate::fingerprint::{self, Fingerprint};

/// The size that text is shaped at.
pub const EM: f32 = 100.0;

/// An inline icon's side, and the room that it takes in a line, in ems.
pub const ICON_SIDE: f32 = 1.05;
const ICON_ADVANCE: f32 = 1.13;

const BOLD: u16 = 700;

/// Room for some thousands of shaped sentences.
const KEPT_BYTES: u64 = 16 << 20;

/// All that decides a text's shapes, apart from the text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Typeface {
    pub font: Arc<str>,
    /// The look's text font, tried next.
    pub fallback: Arc<str>,
    pub weight: u16,
    pub italic: bool,
    pub caps: bool,
    /// Between letters, in thousandths of an em.
    pub spacing: i16,
}

pub struct Shaped {
    pub text: String,
    /// Brushes and inline boxes' ids are indices of the paragraph's pieces.
    pub layout: Layout<usize>,
    /// How wide its longest line is when nothing wraps.
    pub natural_width: f32,
    /// The first character that no font has.
    pub missing: Option<char>,
    pub breaks: Breaks,
}

/// Shapes and lays out text, on one thread at a time.
pub struct Typesetter {
    pub(super) fonts: Arc<Fonts>,
    font_context: FontContext,
    layout_context: LayoutContext<usize>,
    shaped: Cache<Fingerprint, Box<Shaped>, Size, RandomState>,
    pub(super) widths: LetterWidths,
}

/// Roughly how many bytes a shaped paragraph holds.
struct Size;

impl Weighter<Fingerprint, Box<Shaped>> for Size {
    fn weight(&self, _: &Fingerprint, shaped: &Box<Shaped>) -> u64 {
        2000 + 60 * shaped.text.len() as u64
    }
}

impl Typesetter {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        Self {
            fonts: Arc::clone(fonts),
            font_context: fonts.context(),
            layout_context: LayoutContext::new(),
            shaped: Cache::with(KEPT_BYTES, Size, RandomState::default(), Default::default()),
            widths: LetterWidths::default(),
        }
    }

    pub(super) fn with_shaped<T>(
        &mut self,
        paragraph: &Paragraph,
        typeface: &Typeface,
        task: impl FnOnce(&mut Shaped) -> T,
    ) -> T {
        let key = fingerprint::of((typeface, paragraph));
        if let Some(mut shaped) = self.shaped.get_mut(&key) {
            return task(&mut shaped);
        }
        let mut shaped = Box::new(self.shape(paragraph, typeface));
        let outcome = task(&mut shaped);
        self.shaped.insert(key, shaped);
        outcome
    }

    fn shape(&mut self, paragraph: &Paragraph, typeface: &Typeface) -> Shaped {
        let (mut text, mut ends) =
            (paragraph.text.to_owned(), paragraph.ends().collect::<Vec<_>>());
        no_break::join_numbers(&mut text, &mut ends, paragraph.pieces);
        let mut builder =
            self.layout_context.style_run_builder(&mut self.font_context, &text, 1.0, false);
        let mut start = 0;
        for (index, (piece, end)) in paragraph.pieces.iter().zip(ends).enumerate() {
            if end > start {
                let style = builder.push_style(style(piece, index, typeface, &self.fonts));
                builder.push_style_run(style, start..end);
            }
            if piece.icon {
                builder.push_inline_box(icon_box(piece, index, start));
            }
            start = end;
        }
        let mut layout = if text.is_empty() { Layout::new() } else { builder.build(&text) };
        layout.break_all_lines(None);
        let (natural_width, missing) = (layout.width(), first_missing(&layout, &text));
        Shaped { text, layout, natural_width, missing, breaks: Breaks::new() }
    }
}

/// A piece's size, as a share of the size of the text round it.
pub fn share(piece: &TextPiece) -> f32 {
    piece.percent.map_or(1.0, |percent| f32::from(percent) / 100.0)
}

fn style<'a>(
    piece: &'a TextPiece,
    index: usize,
    typeface: &'a Typeface,
    fonts: &'a Fonts,
) -> TextStyle<'a, 'static, usize> {
    let wanted = [&**piece.font.as_ref().unwrap_or(&typeface.font), &typeface.fallback];
    let others = fonts.families.iter().map(String::as_str).filter(|name| !wanted.contains(name));
    let families =
        wanted[..if wanted[0] == wanted[1] { 1 } else { 2 }].iter().copied().chain(others);
    let weight = if piece.bold || piece.term { typeface.weight.max(BOLD) } else { typeface.weight };
    TextStyle {
        font_family: FontFamily::List(
            families.map(|name| FontFamilyName::Named(Cow::Borrowed(name))).collect(),
        ),
        font_size: EM * share(piece),
        font_weight: FontWeight::new(f32::from(weight)),
        // Emphasis inside italics is upright.
        font_style: if piece.italic == typeface.italic {
            FontStyle::Normal
        } else {
            FontStyle::Italic
        },
        letter_spacing: EM * f32::from(typeface.spacing) / 1000.0,
        overflow_wrap: OverflowWrap::BreakWord,
        brush: index,
        ..TextStyle::default()
    }
}

fn icon_box(piece: &TextPiece, index: usize, at: usize) -> InlineBox {
    InlineBox {
        id: index as u64,
        kind: InlineBoxKind::InFlow,
        index: at,
        width: EM * ICON_ADVANCE * share(piece),
        height: 0.0,
    }
}

fn first_missing(layout: &Layout<usize>, text: &str) -> Option<char> {
    layout.lines().flat_map(|line| line.runs()).find_map(|run| {
        let mut missing =
            run.clusters().filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
        missing.find_map(|cluster| {
            text.get(cluster.text_range())?.chars().find(|c| !c.is_whitespace())
        })
    })
}
