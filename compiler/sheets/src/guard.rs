//! The `'` that an exported CSV file puts before a text which a spreadsheet would take for a
//! formula, an error, a number or a date.

use super::cell::ERRORS;

/// Words that can be part of a date, a time or a number, if digits stand beside them.
const NUMERIC_WORDS: &str = "e t a p am pm jan january feb february mar march apr april may jun \
    june jul july aug august sep sept september oct october nov november dec december";
/// A spreadsheet writes a longer whole number in scientific notation.
const PLAIN_DIGITS: usize = 11;

/// Whether a text is written after a `'`. So is one that would otherwise seem to have been.
pub fn is_needed(text: &str) -> bool {
    let bare = text.trim_start_matches('\'').trim();
    bare.starts_with(['=', '+', '-', '@'])
        || ERRORS.contains(&bare)
        || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(bare))
        || (looks_numeric(bare) && !is_plain_integer(bare))
}

/// The text behind a guard, if there is one.
pub fn strip(text: &str) -> Option<&str> {
    text.strip_prefix('\'').filter(|text| is_needed(text))
}

fn looks_numeric(text: &str) -> bool {
    let is_numeric = |word: &str| NUMERIC_WORDS.split(' ').any(|w| w.eq_ignore_ascii_case(word));
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " .,:/-+%()$€£¥".contains(c))
        && text.split(|c: char| !c.is_ascii_alphabetic()).all(|w| w.is_empty() || is_numeric(w))
}

/// A spreadsheet makes it a number, and saves that as the same text.
fn is_plain_integer(text: &str) -> bool {
    text.len() <= PLAIN_DIGITS && text.parse::<u64>().is_ok_and(|n| n.to_string() == text)
}

#[cfg(test)]
mod tests {
    use super::is_needed;

    #[test]
    fn guards_what_a_spreadsheet_would_change() {
        let changed =
            ["=1", "#N/A", "007", "1-2", "3/4", "1.10", "1e3", "25%", "mar1", "True", "'1,5"];
        assert_eq!(changed.map(is_needed), [true; 11]);
        let kept = ["7", "0", "2d6", "Deal 6 damage.", "may", "{2}", "c1", "'Tis"];
        assert_eq!(kept.map(is_needed), [false; 8]);
    }
}
