//! Splits text into words, numbers, icons and signs, without what does not matter: case,
//! spacing, how accents are encoded, the shape of quotes and dashes, and whether a number is in words.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    /// What wordings match. A number's is its digits.
    pub text: String,
    pub number: Option<f64>,
    pub range: Range<usize>,
}

const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const TIMES: [&str; 3] = ["once", "twice", "thrice"];
/// Of Arabic, Persian, Devanagari, Bengali and Thai digits.
const ZEROS: [char; 5] = ['\u{660}', '\u{6f0}', '\u{966}', '\u{9e6}', '\u{e50}'];
/// More digits than this are a word, since a number could not hold them exactly.
const DIGITS: usize = 15;

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 4 + 1);
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if first.is_whitespace()
            || matches!(first, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        {
            at += first.len_utf8();
            continue;
        }
        let length = icon(rest)
            .or_else(|| digits(rest))
            .or_else(|| word(rest))
            .unwrap_or_else(|| sign(rest));
        push(&mut tokens, &rest[..length], at..at + length);
        join_tens_and_units(&mut tokens, text);
        at += length;
    }
    tokens
}

/// Makes one number of "twenty-five", if the tokens end in its three parts.
fn join_tens_and_units(tokens: &mut Vec<Token>, text: &str) {
    let [.., tens, hyphen, units] = &tokens[..] else { return };
    let is_word = |token: &Token| {
        let typed = &text[token.range.clone()];
        NUMBER_WORDS.iter().chain(&TENS).any(|word| word.eq_ignore_ascii_case(typed))
    };
    if let Some((high @ 20.0.., low @ 1.0..10.0)) = tens.number.zip(units.number)
        && hyphen.text == "-"
        && (tens.range.end, hyphen.range.end) == (hyphen.range.start, units.range.start)
        && is_word(tens)
        && is_word(units)
    {
        let (number, range) = (high + low, tens.range.start..units.range.end);
        tokens.truncate(tokens.len() - 3);
        tokens.push(Token { text: number.to_string(), number: Some(number), range });
    }
}

fn push(tokens: &mut Vec<Token>, typed: &str, range: Range<usize>) {
    let text: String = match typed.is_ascii() {
        true => typed.to_ascii_lowercase(),
        false => Normalizer::new_nfc()
            .normalize(typed)
            .chars()
            .map(plain)
            .flat_map(char::to_lowercase)
            .collect(),
    };
    let position = |words: &[&str]| words.iter().position(|word| *word == text);
    let times = position(&TIMES).map(|n| n + 1);
    let number = match text.starts_with(|c: char| c.is_ascii_digit()) {
        true => text
            .replace(',', "")
            .parse()
            .ok()
            .filter(|_| text.len() <= DIGITS && !is_doubtful(&text)),
        false => position(&NUMBER_WORDS)
            .or(position(&TENS).map(|n| 30 + 10 * n))
            .or(times)
            .map(|n| n as f64),
    };
    let is_digit = text.len() == 1 && number.is_some();
    let text = number.filter(|_| !is_digit).map_or(text, |n: f64| n.to_string());
    tokens.push(Token { text, number, range: range.clone() });
    if times.is_some() {
        tokens.push(Token { text: "times".into(), number: None, range });
    }
}

/// "1.000" is a thousand in much of the world, so it is taken for no number at all.
fn is_doubtful(digits: &str) -> bool {
    digits
        .split_once('.')
        .is_some_and(|(whole, rest)| whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3)
}

/// The ASCII character that a typographic or full-width one stands for.
fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '–' | '—' | '−' | '‐' | '‑' => '-',
        '×' => 'x',
        '、' | '،' => ',',
        '。' | '।' | '۔' => '.',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{660}'..='\u{e59}' => {
            let digit =
                |zero: &char| char::from_digit(u32::from(c).checked_sub(u32::from(*zero))?, 10);
            ZEROS.iter().find_map(digit).unwrap_or(c)
        }
        _ => c,
    }
}

/// The length of `{r}` or `[G]`.
fn icon(text: &str) -> Option<usize> {
    let closer = match text.as_bytes().first()? {
        b'{' => '}',
        b'[' => ']',
        _ => return None,
    };
    let end =
        1 + text[1..].find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '/'))?;
    (end > 1 && text[end..].starts_with(closer)).then_some(end + 1)
}

/// The length of `12`, `1.5` or `1,000`.
fn digits(text: &str) -> Option<usize> {
    let run = |from: usize| {
        text[from..].find(|c| !plain(c).is_ascii_digit()).unwrap_or(text.len() - from)
    };
    let mut end = Some(run(0)).filter(|&length| length > 0)?;
    while text[end..].starts_with(',') && run(end + 1) == 3 {
        end += 4;
    }
    if text[end..].starts_with('.') && run(end + 1) > 0 {
        end += 1 + run(end + 1);
    }
    Some(end)
}

/// The length of a word of a script that puts spaces between words.
fn word(text: &str) -> Option<usize> {
    if let Some(end) = ascii_end(text, text.bytes().take_while(u8::is_ascii_alphabetic).count()) {
        return (end > 0).then_some(end);
    }
    let is_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
    let end = text.grapheme_indices(true).find(|(_, letter)| !letter.starts_with(is_letter));
    Some(end.map_or(text.len(), |(at, _)| at)).filter(|&length| length > 0)
}

/// Thai, Lao, Tibetan, Myanmar, Khmer, Chinese and Japanese, and Korean, whose particles join
/// the word before them. Each of their characters is a token, so wordings match anywhere.
fn is_unspaced(c: char) -> bool {
    matches!(u32::from(c), 0x0e00..=0x109f | 0x1780..=0x17ff | 0x2e80..=0xd7af | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..)
}

fn sign(text: &str) -> usize {
    let by_unicode = || text.graphemes(true).next().map_or(text.len(), str::len);
    ascii_end(text, 1).unwrap_or_else(by_unicode)
}

/// `end`, if what follows is ASCII or nothing, so that no Unicode rule could carry a token on.
fn ascii_end(text: &str, end: usize) -> Option<usize> {
    text.as_bytes().get(end).is_none_or(u8::is_ascii).then_some(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> String {
        tokens(text).iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn keeps_what_matters() {
        assert_eq!(words("Deal  THREE damage twice."), "deal|3|damage|2|times|.");
        assert_eq!(
            words("the enemy’s 2×1.50, 1,000 or 1,2"),
            "the|enemy|'|s|2|x|1.5|,|1000|or|1|,|2"
        );
        assert_eq!(words("{R}[G] [two words] Éclair"), "{r}|[g]|[|2|words|]|éclair");
        assert_eq!(
            words("Forty-two, two-five, 20-5, twenty-once"),
            "42|,|2|-|5|,|20|-|5|,|20|-|1|times"
        );
        assert_eq!(words("E\u{301}pe\u{301}e"), "épée");
        assert_eq!(words("造成６点伤害。"), "造|成|6|点|伤|害|.");
    }

    #[test]
    fn a_number_too_long_to_hold_is_a_word() {
        assert_eq!(tokens(&"9".repeat(400))[0].number, None);
    }
}
