//! One cell, and the forms of its text by which cells are compared and named.

use cardc_syntax::diagnostic::limits;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;

use super::emphasis::{Style, StyledText};
use super::number::Number;

/// The most characters of an id that is made from a name.
const SLUG_LENGTH: usize = 48;
/// The most characters of a cell that a message quotes.
const QUOTED_LENGTH: usize = 60;

/// What a spreadsheet shows in place of a formula that failed.
pub const ERRORS: [&str; 9] =
    ["#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    pub number: Option<Number>,
    /// Is the result of a formula in a workbook.
    pub is_formula: bool,
    /// Holds a failed formula.
    pub is_error: bool,
    /// Holds a formula with no saved result. Its text is empty.
    pub is_uncalculated: bool,
    /// Its text as typed, in runs of one style. Empty if it is all plain.
    pub runs: Box<[StyledText]>,
    /// Had control characters, which `text` is without.
    pub had_controls: bool,
}

impl Cell {
    pub fn new(typed: &str) -> Self {
        // A text this long is refused later, with its row and column, and is not worth tidying.
        if typed.len() > 2 * limits::TEXT_BYTES {
            let start = &typed[..typed.floor_char_boundary(2 * limits::TEXT_BYTES)];
            return Self { text: start.to_owned(), ..Self::default() };
        }
        let text = tidy(typed);
        let had_controls = typed.contains(|c: char| c.is_control() && !c.is_whitespace());
        Self { number: Number::read(&text), text, had_controls, ..Self::default() }
    }

    pub fn styled(runs: Vec<StyledText>) -> Self {
        let cell = Self::new(&runs.iter().map(|run| run.text.as_str()).collect::<String>());
        let is_plain = runs.iter().all(|run| run.style == Style::default());
        if is_plain || cell.text.len() > limits::TEXT_BYTES {
            cell
        } else {
            Self { runs: runs.into(), ..cell }
        }
    }

    pub fn uncalculated() -> Self {
        Self { is_formula: true, is_uncalculated: true, ..Self::default() }
    }

    /// Whether anything was entered in it.
    pub fn is_used(&self) -> bool {
        !self.is_empty() || self.is_uncalculated
    }

    /// Whether it is a number, a percentage, or a formula that may well give one.
    pub fn is_amount(&self) -> bool {
        let is_share =
            || self.text.strip_suffix('%').and_then(|n| Number::read(n.trim())).is_some();
        self.is_number() || self.is_uncalculated || is_share()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_number(&self) -> bool {
        self.number.is_some()
    }

    pub fn is_sentence(&self) -> bool {
        let (text, words) = (&self.text, self.text.split(' ').count());
        text.ends_with(['。', '！', '？'])
            || words > 6
            || (words > 2 && text.ends_with(['.', '!', '?']))
    }
}

/// Text without stray spaces and invisible characters, with `\n` for line breaks and one way to
/// write each accent.
pub fn tidy(typed: &str) -> String {
    let is_invisible =
        |c: char| (c.is_control() && !c.is_whitespace()) || matches!(c, '\u{200b}' | '\u{feff}');
    let is_tidy = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_graphic());
    if typed.split(' ').all(is_tidy) {
        return typed.to_owned();
    }
    let visible = typed.replace("\r\n", "\n").replace(is_invisible, "");
    let line = |line: &str| {
        let words = line.trim().split([' ', '\t']).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    let breaks = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let lines: Vec<String> = visible.split(breaks).map(line).collect();
    Normalizer::new_nfc().normalize(lines.join("\n").trim()).into_owned()
}

/// What two spellings of one word share: "Level 2", "LEVEL 2" and "level_2" give the same.
pub fn fold(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.to_ascii_lowercase();
    }
    let plain = Normalizer::new_nfkc().normalize(text).to_lowercase();
    plain.replace('_', " ").replace('’', "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// An id for a name in any script. It is empty if the name is nothing but signs.
pub fn slug(name: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(name, " ").to_lowercase().replace('\'', "");
    let spelt = [("+", " plus "), ("&", " and "), ("#", " number "), ("%", " percent ")]
        .into_iter()
        .fold(latin, |text, (sign, word)| text.replace(sign, word));
    let words = spelt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_");
    if slug.len() > SLUG_LENGTH {
        slug.truncate(slug[..=SLUG_LENGTH].rfind('_').unwrap_or(SLUG_LENGTH));
    }
    slug
}

/// A cell's text in a message.
pub fn quoted(text: &str) -> String {
    let line = text.replace('\n', " ");
    match line.char_indices().nth(QUOTED_LENGTH) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidies_spaces_breaks_and_accents() {
        assert_eq!(tidy("\u{a0} Deal  2 \r\n\r\n Cafe\u{301}\0 "), "Deal 2\n\nCafé");
    }

    #[test]
    fn names_in_any_script_give_ids() {
        let names = ["Master's Insight", "Épée+", "Огонь", "火球", "???"];
        assert_eq!(names.map(slug), ["masters_insight", "epee_plus", "ogon", "huo_qiu", ""]);
        assert_eq!(slug(&"word ".repeat(30)).len(), 44);
        assert_eq!(slug(&"w".repeat(300)).len(), SLUG_LENGTH);
    }
}
