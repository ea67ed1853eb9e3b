//! Shapes text once, at one size. Nothing is hinted, so every other size is a multiple of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use parley::{
    FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    Layout, LayoutContext, OverflowWrap, TextStyle,
};

use super::{Fonts, Piece, Rich, ties};

/// The size that text is shaped at.
pub const EM: f32 = 100.0;

/// An inline icon's side, and the room that it takes in a line, in ems.
pub const ICON_SIDE: f32 = 1.05;
const ICON_ADVANCE: f32 = 1.13;

const BOLD: u16 = 700;

/// How many shaped texts make a generation. Labels come round within one; rules seldom do.
const GENERATION: usize = 256;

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
    /// Brushes and inline boxes' ids are indices of pieces.
    pub layout: Layout<usize>,
    /// How wide its longest line is when nothing wraps.
    pub natural_width: f32,
    /// The first character that no font has.
    pub missing: Option<char>,
}

/// Shapes and lays out text, on one thread at a time.
pub struct Typesetter {
    pub(super) fonts: Arc<Fonts>,
    font_context: FontContext,
    layout_context: LayoutContext<usize>,
    shaped: HashMap<(Arc<Rich>, Typeface), Shaped>,
    /// The generation before. What is not asked for again goes with it.
    older: HashMap<(Arc<Rich>, Typeface), Shaped>,
}

impl Typesetter {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        Self {
            fonts: Arc::clone(fonts),
            font_context: fonts.context(),
            layout_context: LayoutContext::new(),
            shaped: HashMap::new(),
            older: HashMap::new(),
        }
    }

    pub(super) fn shape(&mut self, rich: &Arc<Rich>, typeface: &Typeface) -> &mut Shaped {
        if self.shaped.len() >= GENERATION {
            std::mem::swap(&mut self.shaped, &mut self.older);
            self.shaped.clear();
        }
        self.shaped.entry((Arc::clone(rich), typeface.clone())).or_insert_with_key(|key| {
            if let Some(shaped) = self.older.remove(key) {
                return shaped;
            }
            let (text, ends) = flatten(rich, typeface.caps);
            let mut builder =
                self.layout_context.style_run_builder(&mut self.font_context, &text, 1.0, false);
            let mut start = 0;
            for (index, (piece, end)) in rich.0.iter().zip(ends).enumerate() {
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
            Shaped {
                natural_width: layout.width(),
                missing: first_missing(&layout, &text),
                text,
                layout,
            }
        })
    }
}

/// A piece's size, as a share of the size of the text round it.
pub fn share(piece: &Piece) -> f32 {
    piece.percent.map_or(1.0, |percent| f32::from(percent) / 100.0)
}

/// The text that is shaped, with no space at its end, and where each piece ends in it.
fn flatten(rich: &Rich, caps: bool) -> (String, Vec<usize>) {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for piece in &rich.0 {
        let typed = if text.is_empty() { piece.text.trim_start() } else { &piece.text };
        let letters = typed.chars().filter_map(|letter| match letter {
            '\t' => Some(' '),
            '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
            _ => (!letter.is_control()).then_some(letter),
        });
        if piece.icon {
            text.push('\u{fffc}');
        } else if caps || piece.caps {
            text.extend(letters.flat_map(char::to_uppercase));
        } else {
            text.extend(letters);
        }
        ends.push(text.len());
    }
    text.truncate(text.trim_end().len());
    let mut ends: Vec<_> = ends.into_iter().map(|end| end.min(text.len())).collect();
    ties::tie(&mut text, &mut ends, rich);
    (text, ends)
}

fn style<'a>(
    piece: &'a Piece,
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

fn icon_box(piece: &Piece, index: usize, at: usize) -> InlineBox {
    InlineBox {
        id: index as u64,
        kind: InlineBoxKind::InFlow,
        index: at,
        width: EM * ICON_ADVANCE * share(piece),
        height: 0.0,
        baseline: None,
        vertical_align: parley::VerticalAlign::BASELINE,
    }
}

fn first_missing(layout: &Layout<usize>, text: &str) -> Option<char> {
    let clusters = layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
    clusters
        .filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0))
        .find_map(|cluster| text.get(cluster.text_range())?.chars().find(|c| !c.is_whitespace()))
}
