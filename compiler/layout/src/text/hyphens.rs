//! Marks where long words may be hyphenated.

use hypher::Lang;
use unicode_segmentation::UnicodeSegmentation;

pub const SOFT_HYPHEN: &str = "\u{ad}";

/// In letters. A shorter word looks worse broken than the gap that it leaves.
const SHORTEST: usize = 7;
/// In bytes. No longer run of letters is a word.
const LONGEST: usize = 200;

/// By a tag such as `de` or `pt-BR`.
pub fn patterns_of(language: &str) -> Option<Lang> {
    Lang::from_iso(language.split(['-', '_']).next()?.as_bytes().try_into().ok()?)
}

/// Puts soft hyphens between syllables. `ends` are where the text's pieces end.
pub fn insert(text: &mut String, ends: &mut [usize], language: Lang) {
    let is_long = |word: &str| {
        word.len() <= LONGEST
            && word.chars().count() >= SHORTEST
            && word.chars().all(char::is_alphabetic)
    };
    let mut places = Vec::new();
    for (mut at, word) in text.unicode_word_indices().filter(|(_, word)| is_long(word)) {
        for syllable in hypher::hyphenate(word, language) {
            at += syllable.len();
            places.push(at);
        }
        places.pop();
    }
    for end in ends {
        *end += places.partition_point(|place| place < end) * SOFT_HYPHEN.len();
    }
    places.into_iter().rev().for_each(|place| text.insert_str(place, SOFT_HYPHEN));
}
