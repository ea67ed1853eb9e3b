//! Bold and italic from other formats, written with cardc's stars.

use cardc_language::{Symbols, markup};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    /// A card cannot show this, so it only earns a note.
    pub struck: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StyledText {
    pub style: Style,
    pub text: String,
}

impl Style {
    /// The emphasis that all of the styles have.
    pub fn common(styles: impl IntoIterator<Item = Self>) -> Self {
        let both = |a: Self, b: Self| Self {
            bold: a.bold && b.bold,
            italic: a.italic && b.italic,
            struck: false,
        };
        styles.into_iter().reduce(both).unwrap_or_default()
    }

    pub fn without(self, other: Self) -> Self {
        Self { bold: self.bold && !other.bold, italic: self.italic && !other.italic, ..self }
    }

    fn stars(self) -> &'static str {
        &"***"[..2 * usize::from(self.bold) + usize::from(self.italic)]
    }
}

/// The runs as one text. Emphasis that stars cannot express, as inside a word, is dropped, since
/// its stars would be printed.
pub fn with_stars(runs: &[StyledText]) -> String {
    let mut joined: Vec<(&str, String)> = Vec::new();
    for StyledText { style, text } in runs {
        match joined.last_mut() {
            Some((stars, last)) if *stars == style.stars() || text.trim().is_empty() => {
                last.push_str(text);
            }
            _ => joined.push((style.stars(), text.clone())),
        }
    }
    let mut marked = String::new();
    for (stars, text) in &joined {
        text.split_inclusive('\n').for_each(|line| push_line(&mut marked, line, stars));
    }
    let plain: String = joined.into_iter().map(|(_, text)| text).collect();
    let printed = |text: &str| markup::parse(text, &Symbols::default()).plain();
    if marked == plain || printed(&marked) == printed(&plain) { marked } else { plain }
}

/// Stars have to touch the words that they enclose.
fn push_line(marked: &mut String, line: &str, stars: &str) {
    let words = line.trim();
    let (before, rest) = line.split_at(line.len() - line.trim_start().len());
    marked.push_str(before);
    let can_open = !marked.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '*');
    let has_words = words.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
    let stars = if can_open && has_words && !words.contains('*') { stars } else { "" };
    marked.extend([stars, words, stars, &rest[words.len()..]]);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run starts with `b`, `i`, `x` for both, or `-`.
    fn marked(runs: &[&str]) -> String {
        let run = |run: &&str| {
            let (bold, italic) = (run.starts_with(['b', 'x']), run.starts_with(['i', 'x']));
            StyledText { style: Style { bold, italic, struck: false }, text: run[1..].into() }
        };
        with_stars(&runs.iter().map(run).collect::<Vec<_>>())
    }

    #[test]
    fn stars_touch_their_words() {
        assert_eq!(
            marked(&["bRush: ", "-draw", "i 2", "- ", "icards", "-."]),
            "**Rush:** draw *2 cards*."
        );
        assert_eq!(marked(&["bOne\ntwo ", "xthree"]), "**One**\n**two** ***three***");
    }

    #[test]
    fn no_star_is_left_to_print() {
        assert_eq!(marked(&["-un", "bdo", "b ", "-it", "b."]), "undo it.");
        assert_eq!(marked(&["bA", "iB", "- 2*3 ", "b*"]), "**A**B 2*3 *");
    }
}
