//! Breaks text into lines, and shrinks it until they fit its box.

use std::sync::Arc;

use parley::{Alignment, AlignmentOptions, BreakReason, Line};

use super::paragraph::FlatText;
use super::shape::{EM, Shaped};
use super::{RichText, Typeface, Typesetter};
use crate::color::Color;
use crate::layer::Rect;

/// How many sizes are tried between a text's size and its floor.
const STEPS: u8 = 16;

/// A blank line's height, as a share of a full one's.
pub const BLANK_LINE: f32 = 0.45;

/// Forgives rounding, so that text fits a box of the size that it was measured at.
pub const SLACK: f32 = 1.0005;

/// How many ways of breaking a paragraph are remembered.
const BREAKS_KEPT: usize = 8;

/// The height of capitals, in ems. Lines centre them, whichever font they fell back to.
pub const CAP_HEIGHT: f32 = 0.71;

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
}

/// A text box at the largest size that fits, or at its floor.
#[derive(Debug, Clone, Copy)]
pub struct Fitted {
    pub size: f32,
    pub lines: usize,
    /// The room that the lines take.
    pub bounds: Rect,
    pub fits: bool,
    /// The first character that no font has.
    pub missing: Option<char>,
    /// Whether a word had to be broken in two.
    splits_word: bool,
}

/// The lines of a paragraph, or of several.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lines {
    count: usize,
    /// Their height in lines, blank ones included.
    rows: f32,
    /// At the size that text is shaped at.
    width: f32,
    splits_word: bool,
}

/// A paragraph's lines, at the widths and alignments that were asked for last.
pub type Breaks = Vec<((f32, Align), Lines)>;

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
        }
    }

    /// How wide a line may be at `size`, in the units that text is shaped in.
    fn measure(&self, size: f32) -> f32 {
        self.area.width * SLACK * EM / size
    }
}

impl Typesetter {
    pub fn fit(&mut self, text_box: &TextBox) -> Fitted {
        let letters = FlatText::of(&text_box.rich, text_box.typeface.caps);
        let mut at_step = |step: u8| {
            let shrink = (text_box.size - text_box.min_size) * f32::from(step) / f32::from(STEPS);
            self.set(&letters, text_box, text_box.size - shrink)
        };
        let is_good = |fitted: &Fitted| fitted.fits && !fitted.splits_word;
        let full = at_step(0);
        if is_good(&full) || text_box.min_size >= text_box.size {
            return full;
        }
        let (mut too_large, mut small_enough, mut best) = (0, STEPS, at_step(STEPS));
        while is_good(&best) && small_enough - too_large > 1 {
            let step = u8::midpoint(too_large, small_enough);
            match at_step(step) {
                fitted if is_good(&fitted) => (small_enough, best) = (step, fitted),
                _ => too_large = step,
            }
        }
        best
    }

    fn set(&mut self, letters: &FlatText, text_box: &TextBox, size: f32) -> Fitted {
        let (mut all, mut missing, mut is_rtl) = (Lines::default(), None, false);
        for paragraph in letters.paragraphs() {
            self.with_shaped(&paragraph, &text_box.typeface, |shaped| {
                let own = shaped.lines(text_box, size);
                all.count += own.count;
                all.rows += own.rows;
                all.width = all.width.max(own.width);
                all.splits_word |= own.splits_word;
                missing = missing.or(shaped.missing);
                is_rtl |= shaped.layout.is_rtl();
            });
        }
        let Lines { count: lines, rows, width, splits_word } = all;
        let (area, width) = (text_box.area, width * (size / EM));
        let height = rows * text_box.leading * size;
        let fits = height <= area.height * SLACK
            && width <= area.width * SLACK * SLACK
            && text_box.max_lines.is_none_or(|most| lines <= most);
        let across = match (text_box.align, is_rtl) {
            (Align::Center, _) => 0.5,
            (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => 1.0,
            (Align::Left, _) | (Align::End, true) | (Align::Start | Align::Justify, false) => 0.0,
        };
        let down = match text_box.valign {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        let spare =
            |room: f32, used: f32| if room.is_finite() { (room - used).max(0.0) } else { 0.0 };
        let x = area.x + across * spare(area.width, width);
        let y = area.y + down * spare(area.height, height);
        Fitted { size, lines, bounds: Rect { x, y, width, height }, fits, missing, splits_word }
    }
}

impl Shaped {
    /// Breaks the lines as they are at `size`, from the box's left edge.
    pub(super) fn break_lines(&mut self, text_box: &TextBox, size: f32) {
        let alignment = match text_box.align {
            Align::Start => Alignment::Start,
            Align::End => Alignment::End,
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        let width = text_box.measure(size);
        self.layout.break_all_lines(width.is_finite().then_some(width));
        self.layout.align(alignment, AlignmentOptions::default());
    }

    /// How much of a full line's height `line` takes.
    pub(super) fn height_of(&self, line: &Line<usize>) -> f32 {
        let is_blank = self.text.get(line.text_range()).is_none_or(|text| text.trim().is_empty());
        if is_blank { BLANK_LINE } else { 1.0 }
    }

    fn lines(&mut self, text_box: &TextBox, size: f32) -> Lines {
        let is_one_line = self.natural_width * (size / EM) <= text_box.area.width;
        if self.text.trim().is_empty() {
            return Lines { rows: BLANK_LINE, ..Lines::default() };
        } else if is_one_line && !self.text.contains('\n') {
            return Lines { count: 1, rows: 1.0, width: self.natural_width, splits_word: false };
        }
        let asked = (text_box.measure(size), text_box.align);
        if let Some((_, lines)) = self.breaks.iter().find(|(known, _)| *known == asked) {
            return *lines;
        }
        self.break_lines(text_box, size);
        let mut lines = Lines { width: self.layout.width(), ..Lines::default() };
        for line in self.layout.lines() {
            let height = self.height_of(&line);
            lines.count += usize::from(height >= 1.0);
            lines.rows += height;
            lines.splits_word |= line.break_reason() == BreakReason::Emergency;
        }
        self.breaks.truncate(BREAKS_KEPT - 1);
        self.breaks.insert(0, (asked, lines));
        lines
    }
}
