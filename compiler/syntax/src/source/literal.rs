//! Maps places in a decoded TOML string back to the file, through its quotes and escapes.

use std::ops::Range;

use crate::diagnostic::{Sources, Span};

/// A string value as it was written.
pub struct Literal {
    span: Span,
    /// From each decoded offset on, text stands at the paired written offset.
    shifts: Vec<(usize, usize)>,
}

impl Literal {
    pub fn new(span: Span, sources: &Sources) -> Self {
        let written = sources.text(span);
        let multiline = written.starts_with("\"\"\"") || written.starts_with("'''");
        let opening = match multiline {
            true if written[3..].starts_with('\n') => 4,
            true => 3,
            false => usize::from(written.starts_with(['"', '\''])),
        };
        let mut shifts = vec![(0, opening)];
        let (mut decoded, mut at) = (0, opening);
        while written.starts_with('"')
            && let Some(plain) = written.get(at..).and_then(|rest| rest.find('\\'))
        {
            let (length, decoded_length) = escape(&written[at + plain + 1..]);
            decoded += plain + decoded_length;
            at += plain + 1 + length;
            shifts.push((decoded, at));
        }
        Self { span, shifts }
    }

    /// Where a range of the decoded string was written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let written = |offset: usize| {
            let shift = self.shifts.partition_point(|&(decoded, _)| decoded <= offset) - 1;
            let (decoded, at) = self.shifts[shift];
            at + offset - decoded
        };
        self.span.slice(written(range.start)..written(range.end))
    }
}

/// The written and the decoded length of the escape that follows a backslash.
fn escape(rest: &str) -> (usize, usize) {
    let digits = match rest.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => {
            return (rest.len() - rest.trim_start_matches([' ', '\t', '\n']).len(), 0);
        }
        _ => return (1, 1),
    };
    let code = rest.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (1 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_word_behind_any_quoting() {
        for written in [
            r#""Deal Poison""#,
            r"'a\b Poison'",
            r#""\"caf\u00e9\"\n\tPoison""#,
            "\"\"\"\nDeal \\\n    Poison\"\"\"",
            "'''\n\\n Poison'''",
        ] {
            let table: toml::Table = format!("text = {written}").parse().unwrap();
            let at = table["text"].as_str().unwrap().find("Poison").unwrap();
            let mut sources = Sources::default();
            let span = sources.add("a.toml", written);
            assert_eq!(sources.text(Literal::new(span, &sources).span(at..at + 6)), "Poison");
        }
    }
}
