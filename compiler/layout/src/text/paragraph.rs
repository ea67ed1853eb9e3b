//! Cuts text at its line breaks. Each paragraph is shaped by itself, so that a sentence which many
//! cards have on a line of its own is shaped once.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::rich::{RichText, TextPiece};

/// What stands in the text for an icon.
const ICON: char = '\u{fffc}';

/// The letters that are shaped, with no space at either end.
pub struct FlatText<'a> {
    pieces: &'a [TextPiece],
    pub text: String,
    /// Where each piece ends in the text.
    ends: Vec<usize>,
}

pub struct Paragraph<'a> {
    pub text: &'a str,
    /// Those that have letters in it.
    pub pieces: &'a [TextPiece],
    ends: &'a [usize],
    start: usize,
}

impl<'a> FlatText<'a> {
    pub fn of(rich: &'a RichText, caps: bool) -> Self {
        let mut text = String::with_capacity(rich.length());
        let mut ends = Vec::with_capacity(rich.0.len());
        for piece in &rich.0 {
            let typed = if text.is_empty() { piece.text.trim_start() } else { &piece.text };
            let letters = typed.chars().filter_map(|letter| match letter {
                '\t' => Some(' '),
                '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
                _ => (!letter.is_control()).then_some(letter),
            });
            if piece.icon {
                text.push(ICON);
            } else if caps || piece.caps {
                text.extend(letters.flat_map(char::to_uppercase));
            } else if typed.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
                text.push_str(typed);
            } else {
                text.extend(letters);
            }
            ends.push(text.len());
        }
        text.truncate(text.trim_end().len());
        Self { pieces: &rich.0, text, ends }
    }

    /// None for no text, and an empty one for each blank line.
    pub fn paragraphs(&self) -> impl Iterator<Item = Paragraph<'_>> {
        // Text that may be read from the right stays whole, since its lines share one direction.
        let is_split = is_left_to_right(&self.text);
        let count = if self.text.is_empty() {
            0
        } else if is_split {
            usize::MAX
        } else {
            1
        };
        let mut start = 0;
        self.text.splitn(count, '\n').map(move |line| {
            let range = start..start + line.len();
            start = range.end + 1;
            self.paragraph(range)
        })
    }

    fn paragraph(&self, range: Range<usize>) -> Paragraph<'_> {
        let first = self.ends.partition_point(|end| *end <= range.start);
        let last = self.ends.partition_point(|end| *end < range.end);
        let pieces = if range.is_empty() { 0..0 } else { first..last + 1 };
        Paragraph {
            start: range.start,
            text: &self.text[range],
            pieces: &self.pieces[pieces.clone()],
            ends: &self.ends[pieces],
        }
    }
}

/// Whether the text has only Latin, Greek and Cyrillic letters, common signs, and icons.
pub fn is_left_to_right(text: &str) -> bool {
    text.is_ascii() || text.chars().all(|letter| matches!(letter, ..'\u{590}' | '\u{2010}'..='\u{2027}' | '\u{2070}'..='\u{2bff}' | ICON))
}

impl Paragraph<'_> {
    /// Where each of its pieces ends in its text.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        self.ends.iter().map(|end| (end - self.start).min(self.text.len()))
    }
}

/// Of all that bears on its shapes, which colours and the names of icons do not.
impl Hash for Paragraph<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
        for (piece, end) in self.pieces.iter().zip(self.ends()) {
            let TextPiece { text: _, caps: _, color: _, icon, term, bold, italic, font, percent } =
                piece;
            (end, icon, term, bold, italic, font, percent).hash(state);
        }
    }
}
