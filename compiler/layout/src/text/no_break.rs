//! Keeps a number on one line with what it counts: "Poison 1", "6 damage", "+2 Power".

use super::TextPiece;
use crate::layer::GlyphRun;

const NO_BREAK_SPACE: &str = "\u{a0}";

/// Turns those spaces into ones that do not break. `ends` are where the pieces end.
pub fn join_numbers(text: &mut String, ends: &mut [usize], pieces: &[TextPiece]) {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return;
    }
    let is_term = |at: usize| {
        let piece = pieces.get(ends.partition_point(|end| *end <= at));
        piece.is_some_and(|piece| piece.term)
    };
    let (mut spaces, mut start, mut was_joined) = (Vec::new(), 0, false);
    let mut words = text.split([' ', '\n']).peekable();
    while let (Some(word), Some(next)) = (words.next(), words.peek()) {
        let gap = start + word.len();
        let counts =
            is_number(word) && next.starts_with(|c: char| c.is_alphabetic() || c == '\u{fffc}');
        let bare = next.trim_end_matches(['.', ',', ';', ':', ')']);
        let is_counted = word.ends_with(char::is_alphabetic)
            && is_number(bare)
            && (is_term(gap - 1) || bare.len() < next.len());
        // No more than two words are joined, so that a narrow box still has places to break.
        was_joined = !was_joined && (counts || is_counted) && text[gap..].starts_with(' ');
        spaces.extend(was_joined.then_some(gap));
        start = gap + 1;
    }
    for end in ends {
        *end += spaces.partition_point(|space| space < end) * (NO_BREAK_SPACE.len() - 1);
    }
    for space in spaces.into_iter().rev() {
        text.replace_range(space..=space, NO_BREAK_SPACE);
    }
}

/// "6", "+2", "5+", "25%", "x3", "10-14".
fn is_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['+', '-', '−', 'x', '×']).trim_end_matches(['+', '%']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.ends_with(|c: char| c.is_ascii_digit())
}

/// Gives a run plain spaces again, so that a search of the PDF finds what was typed.
pub fn restore_spaces(run: &mut GlyphRun) {
    let spaces: Vec<usize> = run.text.match_indices(NO_BREAK_SPACE).map(|(at, _)| at).collect();
    if spaces.is_empty() {
        return;
    }
    let moved =
        |at: usize| at - spaces.partition_point(|space| *space < at) * (NO_BREAK_SPACE.len() - 1);
    for glyph in &mut run.glyphs {
        glyph.cluster = moved(glyph.cluster.start)..moved(glyph.cluster.end);
    }
    run.text = run.text.replace(NO_BREAK_SPACE, " ");
}
