//! The marks that any text may hold: `**bold**`, `*italic*`, and `{id}` for an icon or a knob.
//! Whatever is not a whole mark prints as typed.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Mark, Text, TextRun};

/// What `{id}` can stand for.
#[derive(Debug, Clone, Default)]
pub struct Symbols {
    pub knobs: BTreeMap<String, f64>,
    /// The icon that each id shows: its own name, or a status's or keyword's id.
    pub icons: BTreeMap<String, String>,
}

/// Parsed text that remembers where each part of it was typed.
#[derive(Default)]
pub struct Marked {
    pub text: Text,
    /// For each piece of the plain text: where it starts there, and where it was typed.
    pieces: Vec<(usize, Range<usize>)>,
    /// Of the plain text.
    length: usize,
}

impl Marked {
    /// Where a range of the plain text was typed.
    pub fn typed(&self, plain: Range<usize>) -> Range<usize> {
        let piece = |offset: usize| {
            self.pieces.partition_point(|&(start, _)| start <= offset).saturating_sub(1)
        };
        let (first, last) = (piece(plain.start), piece(plain.end.saturating_sub(1)));
        let (Some((start, from)), Some((end, to))) =
            (self.pieces.get(first), self.pieces.get(last))
        else {
            return plain;
        };
        // A knob's value is not as long as its name, so a piece's end maps to its end.
        let ends_piece =
            self.pieces.get(last + 1).map_or(self.length, |&(next, _)| next) == plain.end;
        let typed_end = if ends_piece { to.end } else { (to.start + plain.end - end).min(to.end) };
        (from.start + plain.start - start).min(from.end)..typed_end
    }
}

pub fn parse(typed: &str, symbols: &Symbols) -> Text {
    locate(typed, symbols).text
}

pub fn locate(typed: &str, symbols: &Symbols) -> Marked {
    let end = typed.trim_end().len();
    let mut at = end - typed[..end].trim_start().len();
    let mut toggles = emphasis(typed).into_iter().peekable();
    let mut writer = Writer::default();
    while at < end {
        let rest = &typed[at..end];
        let length = if let Some((_, width)) = toggles.next_if(|&(start, _)| start == at) {
            writer.toggle(width);
            width
        } else if rest.starts_with("\\*") {
            writer.push("\\*", "*", None, at..at + 2);
            2
        } else if let Some(length) = writer.symbol(rest, at, symbols) {
            length
        } else {
            let first = rest.ceil_char_boundary(1);
            let length =
                rest[first..].find(['*', '{', '\\']).map_or(rest.len(), |next| first + next);
            writer.push(&rest[..length], &rest[..length], None, at..at + length);
            length
        };
        at += length;
    }
    writer.marked
}

#[derive(Default)]
struct Writer {
    marked: Marked,
    style: TextRun,
}

impl Writer {
    fn toggle(&mut self, stars: usize) {
        let style = if stars == 2 { &mut self.style.bold } else { &mut self.style.italic };
        *style = !*style;
        self.marked.text.typed.push_str(&"**"[..stars]);
    }

    /// Writes the knob or icon that `rest` starts with, and returns its typed length.
    fn symbol(&mut self, rest: &str, at: usize, symbols: &Symbols) -> Option<usize> {
        let inner = rest.strip_prefix('{')?;
        let id = &inner[..inner.find(['}', '{', '*'])?];
        let typed = rest.get(..id.len() + 2).filter(|typed| typed.ends_with('}'))?;
        if let Some(value) = symbols.knobs.get(id) {
            self.push(&value.to_string(), &value.to_string(), None, at..at + typed.len());
        } else {
            // A file cannot have a slash in its name, so `{R/G}` is the icon `r_g`.
            let icon = symbols.icons.get(&id.to_lowercase().replace('/', "_"))?;
            self.push(typed, typed, Some(Mark::Icon(icon.clone())), at..at + typed.len());
        }
        Some(typed.len())
    }

    fn push(&mut self, typed: &str, plain: &str, mark: Option<Mark>, range: Range<usize>) {
        let TextRun { bold, italic, .. } = self.style;
        let text = &mut self.marked.text;
        text.typed.push_str(typed);
        match text.runs.last_mut() {
            Some(run)
                if mark.is_none()
                    && run.mark.is_none()
                    && (run.bold, run.italic) == (bold, italic) =>
            {
                run.text.push_str(plain);
            }
            _ => text.runs.push(TextRun { text: plain.to_owned(), bold, italic, mark }),
        }
        self.marked.pieces.push((self.marked.length, range));
        self.marked.length += plain.len();
    }
}

/// The stars that pair up: where each is, and whether it is one or two. Sorted.
fn emphasis(typed: &str) -> Vec<(usize, usize)> {
    let mut paired = Vec::new();
    let mut open: [Option<usize>; 3] = [None; 3];
    let mut at = 0;
    while let Some(start) = typed[at..].find('*').map(|found| at + found) {
        let before = typed[..start].chars().next_back();
        if before == Some('\\') {
            at = start + 1;
            continue;
        }
        let end = typed.len() - typed[start..].trim_start_matches('*').len();
        let closes = before.is_some_and(|c| !c.is_whitespace());
        // "2*3*4" is a sum.
        let opens = typed[end..].starts_with(|c: char| !c.is_whitespace())
            && !before.is_some_and(|c| c.is_ascii_alphanumeric());
        at = start;
        for width in [2, 1].into_iter().filter(|_| end - start <= 3) {
            if end - at < width {
                continue;
            }
            // "*/*" is a stat line.
            let has_words = |from: usize| {
                typed[from..start].contains(|c: char| c.is_alphanumeric() || !c.is_ascii())
            };
            match open[width] {
                Some(from) if closes && has_words(from) => {
                    paired.extend([(from, width), (at, width)]);
                    open[width] = None;
                }
                _ if opens => open[width] = Some(at),
                _ => {}
            }
            at += width;
        }
        at = end;
    }
    paired.sort_unstable();
    paired
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols() -> Symbols {
        Symbols {
            knobs: [("sting".into(), 3.0)].into(),
            icons: [("fire".into(), "flame".into())].into(),
        }
    }

    fn shown(typed: &str) -> String {
        let run = |run: &TextRun| {
            let tags = [(run.bold, "b"), (run.italic, "i"), (run.mark.is_some(), "m")];
            let tags: String = tags.iter().filter(|(on, _)| *on).map(|(_, tag)| *tag).collect();
            if tags.is_empty() { run.text.clone() } else { format!("{tags}({})", run.text) }
        };
        parse(typed, &symbols()).runs.iter().map(run).collect()
    }

    #[test]
    fn reads_marks() {
        assert_eq!(shown(" a **b** *c* ***d***\n"), "a b(b) i(c) bi(d)");
        assert_eq!(shown("**a *b* c**"), "b(a )bi(b)b( c)");
        assert_eq!(shown("{fire}{Fire} Deal {sting}"), "m({fire})m({Fire}) Deal 3");
        assert_eq!(shown("**♦** *♠*"), "b(♦) i(♠)");
        assert_eq!(shown(r"\*a\*"), "*a*");
    }

    #[test]
    fn prints_the_rest_as_typed() {
        for typed in [
            "*open",
            "a ** b",
            "2*3*4",
            "2 * 3 * 4",
            "*/*",
            "{x} {{ x }} {",
            "é{é",
            "****a****",
            r"a\b",
        ] {
            assert_eq!(shown(typed), typed);
        }
    }

    #[test]
    fn maps_plain_text_back() {
        let typed = "  **Deal** {sting} damage";
        let marked = locate(typed, &symbols());
        assert_eq!(marked.text.plain(), "Deal 3 damage");
        assert_eq!(
            [0..4, 5..6, 7..10].map(|range| &typed[marked.typed(range)]),
            ["Deal", "{sting}", "dam"]
        );
    }
}
