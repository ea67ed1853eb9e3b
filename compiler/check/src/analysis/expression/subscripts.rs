//! Puts each computed index through a guard, since minijinja has no hook for indexing.

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

pub const GUARD: &str = "_index";

/// Words after which `[` opens a list.
const OPERATORS: [&str; 7] = ["in", "and", "or", "not", "if", "else", "is"];

/// `costs[cost - 1]` as `costs[_index(cost - 1)]`. Slices, and `[-1]` spelled out, stay.
pub fn guarded(source: &str) -> String {
    let (mut result, mut copied) = (String::with_capacity(source.len()), 0);
    // For each open bracket: where its content starts in the result, if it is a plain index.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut follows_value = false;
    // What does not lex is copied as it is, for the compiler to report.
    for (token, span) in tokenize(source, true, SyntaxConfig::default()).map_while(Result::ok) {
        result.push_str(&source[copied..span.start_offset as usize]);
        copied = span.start_offset as usize;
        match token {
            Token::BracketOpen => open.push(follows_value.then_some(result.len() + 1)),
            Token::ParenOpen | Token::BraceOpen => open.push(None),
            Token::Colon => open.last_mut().into_iter().for_each(|innermost| *innermost = None),
            Token::BracketClose | Token::ParenClose | Token::BraceClose => {
                let is_computed = |&start: &usize| result[start..].trim().parse::<i64>().is_err();
                if let Some(start) = open.pop().flatten().filter(is_computed) {
                    result.insert_str(start, &format!("{GUARD}("));
                    result.push(')');
                }
            }
            _ => {}
        }
        follows_value = ends_value(&token);
    }
    result + &source[copied..]
}

fn ends_value(token: &Token) -> bool {
    match token {
        Token::Ident(word) => !OPERATORS.contains(word),
        // A number ends `rows.0`.
        Token::Int(_) | Token::Float(_) => true,
        _ => matches!(token, Token::BracketClose | Token::ParenClose | Token::BraceClose),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_computed_indexes_alone() {
        assert_eq!(guarded("[3, 6][a[b] - 1]"), "[3, 6][_index(a[_index(b)] - 1)]");
        assert_eq!(guarded("f('é]')[ n ] ~ a.0[n]"), "f('é]')[_index( n )] ~ a.0[_index(n)]");
        for untouched in ["x in [a, b]", "a[-1]", "a[1:n]", "'a[b]'", "{'k': [v]}", "a['b] $"] {
            assert_eq!(guarded(untouched), untouched);
        }
    }
}
