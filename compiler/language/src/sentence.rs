//! Where sentences end: at a full stop outside quotes and brackets, a blank line or a bullet.

use super::token::Token;

/// The tokens of each sentence, without its bullet and its full stop.
pub fn sentences<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    let gap = |at: usize| {
        let start = at.checked_sub(1).map_or(0, |before| tokens[before].range.end);
        text.get(start..tokens[at].range.start).unwrap_or_default()
    };
    let mut found = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(token) = tokens.get(at) {
        if gap(at).matches('\n').count() > 1 {
            found.push(&tokens[start..at]);
            start = at;
        }
        let starts_line = at == 0 || gap(at).contains('\n');
        let is_dash = matches!(token.text.as_str(), "-" | "*" | "·")
            && text[token.range.end..].starts_with(' ');
        if is_stop(token)
            || matches!(token.text.as_str(), "¡" | "•" | "●" | "▪" | "◦")
            || (starts_line && is_dash)
        {
            found.push(&tokens[start..at]);
            start = at + 1;
        } else if let Some(close) = closer(tokens, at) {
            // A stop just inside the bracket ends the sentence, unless that runs on.
            let runs_on = |next: &Token| {
                is_stop(next)
                    || text[next.range.start..].starts_with(|c: char| c.is_lowercase() || c == ',')
            };
            at = close;
            if is_stop(&tokens[close - 1]) && !tokens.get(close + 1).is_some_and(runs_on) {
                found.push(&tokens[start..=close]);
                start = close + 1;
            }
        }
        at += 1;
    }
    found.push(&tokens[start..]);
    found.retain(|sentence| !sentence.is_empty());
    found
}

fn is_stop(token: &Token) -> bool {
    matches!(token.text.as_str(), "." | "!")
}

/// Where the bracket or quote that opens at `at` closes, if it does.
fn closer(tokens: &[Token], at: usize) -> Option<usize> {
    /// Bounds the search, which a text of nothing but opening brackets would repeat for each.
    const REACH: usize = 400;
    let open = tokens[at].text.as_str();
    let follows_number = tokens[..at]
        .last()
        .is_some_and(|last| last.number.is_some() && last.range.end == tokens[at].range.start);
    let close = match open {
        "(" => ")",
        "[" => "]",
        // After a number, it stands for inches.
        "\"" if !follows_number => "\"",
        "「" => "」",
        _ => return None,
    };
    let mut depth = 1;
    let found = tokens[at + 1..].iter().take(REACH).position(|token| {
        depth += if token.text == close { -1 } else { i32::from(token.text == open) };
        depth == 0
    });
    found.map(|offset| at + 1 + offset)
}

#[cfg(test)]
mod tests {
    use super::super::token::tokens;
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        let tokens = tokens(text);
        sentences(text, &tokens)
            .iter()
            .map(|s| &text[s[0].range.start..s[s.len() - 1].range.end])
            .collect()
    }

    #[test]
    fn ends_at_stops_blank_lines_and_bullets() {
        assert_eq!(
            split("Deal 1.5 damage. Draw\n1\n\nExhaust"),
            ["Deal 1.5 damage", "Draw\n1", "Exhaust"]
        );
        assert_eq!(split("- One\n- Two - too • Three"), ["One", "Two - too", "Three"]);
        assert_eq!(split("抽牌。弃牌。"), ["抽牌", "弃牌"]);
    }

    #[test]
    fn runs_through_brackets_and_quotes() {
        assert_eq!(split("Hit (max. 3) twice. Go"), ["Hit (max. 3) twice", "Go"]);
        assert_eq!(
            split("Gain “Draw. Hit.” Go. (A. B.) Stop"),
            ["Gain “Draw. Hit.”", "Go", "(A. B.)", "Stop"]
        );
        assert_eq!(split("Open (bracket. Go"), ["Open (bracket", "Go"]);
    }
}
