//! Shrinks text until its lines fit its box.

use std::sync::Arc;

use super::lines::{self, LineEnd, LineSpan};
use super::shaped::{CAP_HEIGHT, EM, ShapedText};
use super::text_box::{TextBox, VerticalAlign};
use super::typesetter::Typesetter;
use crate::layer::Rect;

/// How many sizes are tried between a text's size and its floor.
const STEPS: u8 = 16;

/// Forgives rounding, so that text fits a box of the size that it was measured at.
pub const SLACK: f32 = 1.0005;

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
    /// Whether the lines flow round what the box avoids, from its top.
    pub flows: bool,
    /// Whether a word had to be broken in two.
    splits_word: bool,
}

impl TextBox {
    /// The room for a line at `size`, in the units that text is shaped in. Given how many rows are
    /// above the line, it is on the wider side of each thing to avoid.
    pub(super) fn span(&self, size: f32, rows: Option<f32>) -> LineSpan {
        let (mut left, mut width, height) = (0.0, self.area.width, size * self.leading);
        let row = rows.map(|rows| Rect { y: self.area.y + rows * height, height, ..self.area });
        for other in self.avoid.iter().filter(|it| row.is_some_and(|row| row.meets(**it))) {
            let (start, end) = (other.x - self.area.x, other.x + other.width - self.area.x);
            if start - left >= left + width - end {
                width = width.min(start - left).max(0.0);
            } else if end > left {
                (left, width) = (end, (left + width - end).max(0.0));
            }
        }
        LineSpan { indent: left * EM / size, width: width * SLACK * EM / size }
    }

    /// How far down the first line's baseline is.
    pub fn baseline(&self, fitted: &Fitted) -> f32 {
        fitted.bounds.y + fitted.size * (self.leading + CAP_HEIGHT) / 2.0
    }
}

impl Typesetter {
    pub fn fit(&mut self, text_box: &TextBox) -> Fitted {
        let paragraphs = self.paragraphs(text_box);
        let at_step = |step: u8| {
            let shrink = (text_box.size - text_box.min_size) * f32::from(step) / f32::from(STEPS);
            let whole = measure(&paragraphs, text_box, text_box.size - shrink, false);
            let is_in_the_way = text_box.avoid.iter().any(|it| it.meets(whole.bounds));
            if is_in_the_way { measure(&paragraphs, text_box, whole.size, true) } else { whole }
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
}

fn measure(paragraphs: &[Arc<ShapedText>], text_box: &TextBox, size: f32, flows: bool) -> Fitted {
    // `rows` is the height in full lines, of which a blank one takes less.
    let (mut lines, mut rows, mut width, mut splits_word) = (0, 0.0, 0.0_f32, false);
    for shaped in paragraphs {
        for line in lines::of(shaped, rows, |row| text_box.span(size, flows.then_some(row))) {
            rows += line.height();
            if !line.is_blank {
                lines += 1;
                width = width.max(line.width() + line.span.indent);
                splits_word |= line.end == LineEnd::WithinWord;
            }
        }
    }
    let missing = paragraphs.iter().find_map(|shaped| shaped.missing);
    let is_rtl = paragraphs.iter().any(|shaped| shaped.level.is_rtl());
    let (area, width) = (text_box.area, width * (size / EM));
    let height = rows * text_box.leading * size;
    let fits = height <= area.height * SLACK
        && width <= area.width * SLACK * SLACK
        && !(flows && splits_word)
        && text_box.max_lines.is_none_or(|most| lines <= most);
    let down = match text_box.valign {
        _ if flows => 0.0,
        VerticalAlign::Top => 0.0,
        VerticalAlign::Middle => 0.5,
        VerticalAlign::Bottom => 1.0,
    };
    let spare = |room: f32, used: f32| if room.is_finite() { (room - used).max(0.0) } else { 0.0 };
    let x = area.x + text_box.align.share_on_the_left(is_rtl) * spare(area.width, width);
    let y = area.y + down * spare(area.height, height);
    Fitted { size, lines, bounds: Rect { x, y, width, height }, fits, missing, flows, splits_word }
}
