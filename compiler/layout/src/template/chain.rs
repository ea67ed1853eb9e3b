//! Finds a chain of operators or of `elif`s so long that compiling it would overflow the stack.
//! minijinja limits how deeply a template nests, but does not count these as nesting.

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
    // How many `elif`s were open when each open `if` began.
    let (mut ifs, mut elifs, mut at) = (Vec::new(), 0, 0);
    loop {
        let start = at + text[at..].find('{')?;
        let rest = text.get(start + 2..).unwrap_or_default();
        let (length, links) = match text.as_bytes().get(start + 1)? {
            b'#' => (2 + rest.find("#}")?, 0),
            b'{' => tag(rest, "}}"),
            b'%' => {
                let words = rest.trim_start_matches(['-', '+']).trim_start();
                match words.split(|c: char| !c.is_alphabetic()).next()? {
                    "if" => ifs.push(elifs),
                    "elif" => elifs += 1,
                    "endif" => elifs = ifs.pop().unwrap_or(0),
                    _ => {}
                }
                tag(rest, "%}")
            }
            _ => {
                at = start + 1;
                continue;
            }
        };
        if elifs + links > MAX_LINKS {
            return Some(start);
        }
        at = start + 2 + length;
    }
}

/// How far `text` goes until `closer`, and the links of its longest chain. A comma ends a chain.
fn tag(text: &str, closer: &str) -> (usize, usize) {
    // For each open bracket: the chain that it is in, and the longest there so far.
    let (mut outer, mut chain, mut longest) = (Vec::new(), 0, 0);
    let (mut quote, mut is_escaped, mut is_in_word) = (None, false, false);
    for (at, c) in text.char_indices() {
        let continues_word = std::mem::replace(&mut is_in_word, c.is_alphanumeric() || c == '_');
        match (quote, c) {
            (Some(_), _) if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| c != open),
            _ if outer.is_empty() && text[at..].starts_with(closer) => return (at, longest),
            (_, '"' | '\'') => quote = Some(c),
            (_, ',') => chain = 0,
            (_, '(' | '[' | '{') => {
                outer.push((std::mem::take(&mut chain), std::mem::take(&mut longest)))
            }
            (_, ')' | ']' | '}') => {
                let (before, longest_before) = outer.pop().unwrap_or_default();
                (chain, longest) = (before + longest + 1, longest_before);
            }
            _ => chain += usize::from(!(c.is_whitespace() || (continues_word && is_in_word))),
        }
        longest = longest.max(chain);
    }
    let unclosed: usize = outer.iter().map(|(_, longest)| longest + 1).sum();
    (text.len(), longest + unclosed)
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
}
