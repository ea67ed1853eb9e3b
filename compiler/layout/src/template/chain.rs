//! Finds a chain of operators or of `elif`s so long that compiling it would overflow the stack.
//! minijinja limits how deeply a template nests, but does not count these as nesting. Its parser
//! would overflow too, so this counts the tokens of its lexer.

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

/// In words and signs, or in `elif`s.
const MAX_LINKS: usize = 10_000;

#[derive(Debug, thiserror::Error)]
#[error("this chains more than {MAX_LINKS} words and signs, or `elif`s")]
pub struct TooLong {
    pub file: String,
    pub at: usize,
}

/// The byte at which the first tag starts that holds or ends such a chain.
pub fn too_long(text: &str) -> Option<usize> {
    // Compiling stops where the lexer does, and reports the syntax error.
    let mut tokens =
        tokenize(text, false, SyntaxConfig::default()).map_while(Result::ok).peekable();
    // How many `elif`s were open when each open `if` began.
    let (mut ifs, mut elifs) = (Vec::new(), 0);
    while let Some((token, span)) = tokens.next() {
        match (token, tokens.peek().map(|(next, _)| next)) {
            (Token::BlockStart, Some(Token::Ident("if"))) => ifs.push(elifs),
            (Token::BlockStart, Some(Token::Ident("elif"))) => elifs += 1,
            (Token::BlockStart, Some(Token::Ident("endif"))) => elifs = ifs.pop().unwrap_or(0),
            (Token::BlockStart | Token::VariableStart, _) => {}
            _ => continue,
        }
        if elifs + longest_chain(tokens.by_ref().map(|(token, _)| token)) > MAX_LINKS {
            return Some(span.start_offset as usize);
        }
    }
    None
}

/// Reads to the end of a tag, and counts the links of its longest chain. A comma ends a chain.
fn longest_chain<'a>(tokens: impl Iterator<Item = Token<'a>>) -> usize {
    // For each open bracket: the chain that it is in, and the longest there so far.
    let (mut outer, mut chain, mut longest) = (Vec::new(), 0, 0);
    for token in tokens {
        match token {
            Token::BlockEnd | Token::VariableEnd => break,
            Token::Str(_) | Token::String(_) => {}
            Token::Comma => chain = 0,
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                outer.push((std::mem::take(&mut chain), std::mem::take(&mut longest)));
            }
            Token::ParenClose | Token::BracketClose | Token::BraceClose => {
                let (before, longest_before) = outer.pop().unwrap_or_default();
                (chain, longest) = (before + longest + 1, longest_before);
            }
            _ => chain += 1,
        }
        longest = longest.max(chain);
    }
    longest + outer.iter().map(|(_, longest)| longest + 1).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_strings_comments_and_drawings_are_no_chains() {
        let (sum, arms) = ("+1".repeat(MAX_LINKS), "{% if a %}{% elif b %}{% endif %}");
        for text in [
            format!("{{{{ [{}] }}}}", "{'a': f(1 + 2)}, ".repeat(MAX_LINKS)),
            format!("{{{{ '\\'{sum}' }}}}"),
            format!("{{# {{{{ {sum} }}}} #}}"),
            format!("<style>a {{ }}</style>{{{{ {{1: {{}}}} }}}}<path d='{sum}'/>{{é"),
            format!("{{% raw %}}{{{{ {sum} }}}}{{% endraw %}}"),
            arms.repeat(2 * MAX_LINKS),
        ] {
            assert_eq!(too_long(&text), None, "{text:.40}");
        }
    }

    #[test]
    fn a_chain_is_followed_through_brackets() {
        let half = "+1".repeat(MAX_LINKS / 3);
        assert_eq!(too_long(&format!("é{{{{ 1{half} }}}}")), None);
        assert_eq!(too_long(&format!("é{{{{ f(1{half}, '}}}}'){half} }}}}")), Some(2));
    }

    #[test]
    fn a_chain_counts_although_its_tag_is_broken() {
        let sum = "+1".repeat(MAX_LINKS);
        for text in [format!("{{{{ 1{sum} + 'open"), format!("{{{{ 1{sum} + f(")] {
            assert_eq!(too_long(&text), Some(0));
        }
    }
}
