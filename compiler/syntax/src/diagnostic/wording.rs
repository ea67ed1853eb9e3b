//! Pieces of English that messages share: lists, counts, numbers and suggestions.

use std::fmt::Display;

/// How many items a list names before it counts the rest.
const NAMED: usize = 8;

/// The candidate that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let reach = (length / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= reach)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "did you mean `x`?" if a candidate is close, and otherwise what `lead` says of all of them.
pub fn suggest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    lead: &str,
) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match closest(typed, candidates.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if candidates.is_empty() => format!("{lead} nothing"),
        None => format!("{lead} {}", list(candidates.iter().map(|name| format!("`{name}`")), "or")),
    }
}

/// "a, b and c". A long list ends in a count.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(2 * NAMED).map(|i| i.to_string()).collect();
    let rest = items.count();
    if rest > 0 {
        named.truncate(NAMED);
        named.push(format!("{} more", rest + NAMED));
    }
    match named.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// "1 card", "2 entries".
pub fn count(n: usize, noun: &str) -> String {
    if n == 1 { format!("1 {noun}") } else { format!("{n} {}", plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// "a card", "an enemy".
pub fn a(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// A number as a designer writes it: two decimals at most, and no trailing zeros.
pub fn number(n: f64) -> String {
    let rounded = (n * 100.0).round() / 100.0;
    // Adding zero turns -0 into 0.
    if n.abs() < 1e15 { format!("{}", rounded + 0.0) } else { format!("{n:.1e}") }
}

/// `shield_bash` as "Shield Bash".
pub fn title(id: &str) -> String {
    let words = id.split(['_', '-']).filter(|word| !word.is_empty()).map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        assert_eq!(closest("cots", ["name", "cost", "copies"]), Some("cost"));
        assert_eq!(closest("Attack", ["attack", "skill"]), Some("attack"));
        assert_eq!(closest("speed", ["name", "cost"]), None);
        assert_eq!(closest("x", ["y"]), None);
    }

    #[test]
    fn long_lists_end_in_a_count() {
        assert_eq!(list(["a", "b", "c"], "and"), "a, b and c");
        assert_eq!(list(1..=100, "and"), "1, 2, 3, 4, 5, 6, 7, 8 and 92 more");
    }

    #[test]
    fn numbers_are_short() {
        assert_eq!([6.0, 3.599_999, -0.001].map(number), ["6", "3.6", "0"]);
    }
}
