//! Splits text into words, and joins words into text. A sign, a number and all that stands between
//! a pair of curly quotes are one word each.

use std::borrow::Cow;

const SIGNS: [char; 7] = [',', ';', ':', '(', ')', '%', '.'];
const OPEN: char = '“';
const CLOSE: char = '”';

/// The words of a sentence, without its first capital and its full stop.
pub type Sentence<'a> = Vec<Cow<'a, str>>;

pub fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let length = match text.chars().next()? {
            OPEN => quote_length(text),
            sign if SIGNS.contains(&sign) => 1,
            _ => word_length(text),
        };
        let word;
        (word, text) = text.split_at(length);
        Some(word)
    })
}

/// Inside quotes, a closing quote is written twice.
fn quote_length(text: &str) -> usize {
    let mut letters = text.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        if letter == CLOSE && letters.next_if(|&(_, next)| next == CLOSE).is_none() {
            return at + CLOSE.len_utf8();
        }
    }
    text.len()
}

fn word_length(text: &str) -> usize {
    let is_decimal_point = |at: usize| {
        text[at..].strip_prefix('.').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    };
    let ends = |&(at, c): &(usize, char)| {
        c.is_whitespace() || (SIGNS.contains(&c) && !is_decimal_point(at))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// `None` after the last. One that lacks its full stop has no words, and so no reading.
pub fn next_sentence<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Sentence<'a>> {
    let first = words.next()?;
    let mut sentence = Vec::with_capacity(16);
    sentence.push(if first.starts_with(OPEN) { first.into() } else { first.to_lowercase().into() });
    for word in words {
        if word == "." {
            return Some(sentence);
        }
        sentence.push(word.into());
    }
    Some(Vec::new())
}

pub fn as_sentence(words: &str) -> String {
    capitalized(words) + "."
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Adds words to a text, with a space between them where one belongs.
pub fn push(text: &mut String, words: &str) {
    let is_joined = words.starts_with(|c| c != '(' && SIGNS.contains(&c)) || text.ends_with('(');
    if !(is_joined || text.is_empty() || words.is_empty()) {
        text.push(' ');
    }
    text.push_str(words);
}

pub fn quoted(text: &str) -> String {
    format!("{OPEN}{}{CLOSE}", text.replace(CLOSE, "””"))
}

pub fn unquoted(word: &str) -> Option<String> {
    Some(word.strip_prefix(OPEN)?.strip_suffix(CLOSE)?.replace("””", "”"))
}

/// The number that a word is, if it is written in digits.
pub fn number(word: &str) -> Option<f64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = digits.bytes().all(|c| c.is_ascii_digit() || c == b'.');
    word.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}
