//! A frame's own words: the strings of a template that a translation replaces.

use std::ops::Range;

use cardc_model::Game;
use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

/// The strings that are given straight to `text`, and the others that start as a sentence does.
fn find(template: &str) -> Vec<(Range<usize>, String)> {
    let tokens: Vec<_> =
        tokenize(template, false, SyntaxConfig::default()).map_while(Result::ok).collect();
    let word = |[(before, _), (sign, _), (token, span)]: &[(Token, minijinja::machinery::Span);
                     3]| {
        let text = match token {
            Token::Str(text) => (*text).to_owned(),
            Token::String(text) => text.to_string(),
            _ => return None,
        };
        let letters: Vec<_> = text.chars().skip_while(|it| !it.is_alphanumeric()).take(2).collect();
        let is_worded = match (before, sign) {
            (Token::Ident("text"), Token::ParenOpen) => text.contains(char::is_alphabetic),
            (Token::Ident("font") | Token::Str("font"), _) | (_, Token::Eq | Token::Ne) => false,
            _ => {
                matches!(letters[..], [first, second] if first.is_uppercase() && second.is_lowercase())
                    && !text.contains('.')
            }
        };
        is_worded.then_some((span.start_offset as usize..span.end_offset as usize, text))
    };
    tokens.array_windows().filter_map(word).collect()
}

/// Puts a template into the game's language, and returns its words as they were written.
pub fn translate(template: &mut String, game: &Game) -> Vec<String> {
    let words = find(template);
    for (range, source) in words.iter().rev().filter(|(_, source)| game.printed(source) != source) {
        // Escaped, so that a translation is never more than one string.
        let units = game.printed(source).encode_utf16().map(|unit| format!("\\u{unit:04x}"));
        template.replace_range(range.clone(), &format!("\"{}\"", units.collect::<String>()));
    }
    words.into_iter().map(|(_, source)| source).collect()
}
