//! Text, its style, and the box that it has to fit.

use std::sync::Arc;

use super::lettering::Lettering;
use super::rich::RichText;
use crate::color::Color;
use crate::layer::Rect;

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
    /// The language by whose rules long words may be broken.
    pub hyphens: Option<hypher::Lang>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// Left, or right for a script that is read from the right.
    Start,
    End,
    Left,
    Center,
    Right,
    Justify,
}

impl Align {
    /// How much of a line's spare room lies to its left.
    pub(super) fn share_on_the_left(self, is_rtl: bool) -> f32 {
        match (self, is_rtl) {
            (Self::Center, _) => 0.5,
            (Self::Right, _) | (Self::End, false) | (Self::Start | Self::Justify, true) => 1.0,
            (Self::Left, _) | (Self::End, true) | (Self::Start | Self::Justify, false) => 0.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
}

/// Text and the box that it has to fit. The box may be endlessly wide or tall.
#[derive(Debug, Clone)]
pub struct TextBox {
    pub rich: Arc<RichText>,
    pub typeface: Typeface,
    pub area: Rect,
    pub size: f32,
    pub min_size: f32,
    pub max_lines: Option<usize>,
    /// From baseline to baseline, in ems.
    pub leading: f32,
    pub align: Align,
    pub valign: VerticalAlign,
    pub color: Color,
    /// The colour of statuses and keywords.
    pub term_color: Option<Color>,
    /// What the lines flow round.
    pub avoid: Vec<Rect>,
    pub lettering: Lettering,
}

impl TextBox {
    /// Upright text that starts at the top of `area` and does not shrink.
    pub fn new(rich: Arc<RichText>, font: Arc<str>, area: Rect, size: f32) -> Self {
        let fallback = Arc::clone(&font);
        Self {
            rich,
            typeface: Typeface {
                font,
                fallback,
                weight: 400,
                italic: false,
                caps: false,
                spacing: 0,
                hyphens: None,
            },
            area,
            size,
            min_size: size,
            max_lines: None,
            leading: 1.25,
            align: Align::Start,
            valign: VerticalAlign::Top,
            color: Color::BLACK,
            term_color: None,
            avoid: Vec::new(),
            lettering: Lettering::default(),
        }
    }
}
