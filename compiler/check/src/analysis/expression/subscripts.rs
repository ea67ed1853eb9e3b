//! Puts each computed index through a guard, since minijinja has no hook for indexing.

pub const GUARD: &str = "_index";

/// Words after which `[` opens a list.
const OPERATORS: [&str; 7] = ["in", "and", "or", "not", "if", "else", "is"];

/// `costs[cost - 1]` as `costs[_index(cost - 1)]`. Slices, and `[-1]` spelled out, stay.
pub fn guarded(source: &str) -> String {
    let mut result = String::with_capacity(source.len());
    // For each open bracket: where its content starts in the result, if it is a plain index.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut quote = None;
    let mut is_escaped = false;
    for c in source.chars() {
        match (quote, c) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(opened), _) if c == opened => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '[') => open.push(ends_in_value(&result).then_some(result.len() + 1)),
            (None, '(' | '{') => open.push(None),
            (None, ':') => open.last_mut().into_iter().for_each(|innermost| *innermost = None),
            (None, ']' | ')' | '}') => {
                if let Some(start) = open
                    .pop()
                    .flatten()
                    .filter(|&start| result[start..].trim().parse::<i64>().is_err())
                {
                    result.insert_str(start, &format!("{GUARD}("));
                    result.push(')');
                }
            }
            _ => {}
        }
        result.push(c);
    }
    result
}

fn ends_in_value(before: &str) -> bool {
    let before = before.trim_end();
    let word = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
    before.ends_with([']', ')', '}']) || (!word.is_empty() && !OPERATORS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_computed_indexes_alone() {
        assert_eq!(guarded("[3, 6][a[b] - 1]"), "[3, 6][_index(a[_index(b)] - 1)]");
        for untouched in ["x in [a, b]", "a[-1]", "a[1:n]", "'a[b]'", "{'k': [v]}"] {
            assert_eq!(guarded(untouched), untouched);
        }
    }
}
