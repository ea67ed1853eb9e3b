//! Text that belongs to a sheet and not to a card: captions, margin notes and reference pages.

use cardc_language::TextRun;
use cardc_layout::{Align, Faces, Layer, Rect};
use unicode_segmentation::UnicodeSegmentation;

/// The height of a line of typeset text, in ems.
const LEADING: f32 = 1.25;

/// No line holds more letters than this.
const LONGEST: usize = 200;

/// The sizes that a long line tries, as shares of its style's, before it is cut short.
const SHRINKS: [f32; 3] = [1.0, 0.9, 0.8];

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    /// From black, 0, to white, 255.
    pub grey: u8,
    pub bold: bool,
    pub align: Align,
}

impl TextStyle {
    pub const PLAIN: Self = Self { size: 36.0, grey: 0, bold: false, align: Align::Left };

    pub fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }
}

/// Wrapped text that starts at (`x`, `y`), and its height.
pub fn paragraph(
    faces: &Faces,
    runs: &[TextRun],
    (x, y): (f32, f32),
    width: f32,
    style: TextStyle,
) -> (Vec<Layer>, f32) {
    let runs: Vec<TextRun> =
        runs.iter().map(|run| TextRun { bold: run.bold || style.bold, ..run.clone() }).collect();
    let color = [style.grey, style.grey, style.grey, 255];
    faces.typeset(&runs, Rect { x, y, width, height: 0.0 }, style.size, color, style.align)
}

/// One line, half way down `area`. A long one shrinks a little, and then ends in an ellipsis.
pub fn line(faces: &Faces, text: &str, area: Rect, style: TextStyle) -> Vec<Layer> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let letters: Vec<&str> = text.graphemes(true).take(LONGEST).collect();
    let whole = SHRINKS.into_iter().map(|share| (letters.concat(), share));
    let shortened = (0..letters.len()).rev().step_by(3).map(|kept| {
        (format!("{}…", letters[..kept].concat().trim_end()), SHRINKS[SHRINKS.len() - 1])
    });
    let mut tries = whole.chain(shortened).map(|(text, share)| {
        let style = TextStyle { size: style.size * share, ..style };
        let top = area.y + (area.height - LEADING * style.size) / 2.0;
        let (layers, height) = paragraph(
            faces,
            &[TextRun { text, ..TextRun::default() }],
            (area.x, top),
            area.width,
            style,
        );
        (height < 1.5 * LEADING * style.size).then_some(layers)
    });
    tries.find_map(|layers| layers).unwrap_or_default()
}
