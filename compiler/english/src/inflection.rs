//! The forms of English words.

/// A set of a verb's forms, as bits.
pub type Forms = u8;

pub const BASE: Forms = 1;
/// "Draws".
pub const THIRD_PERSON: Forms = 2;
/// "Drew" and "drawn".
pub const PAST: Forms = 4;
pub const GERUND: Forms = 8;
pub const ANY: Forms = 15;

pub fn named(name: &str) -> Option<Forms> {
    let all = [("base", BASE), ("s", THIRD_PERSON), ("past", PAST), ("ing", GERUND)];
    all.into_iter().find(|(known, _)| *known == name).map(|(_, form)| form)
}

/// A noun's plural, which is also a verb's third person.
pub fn with_s(word: &str) -> String {
    match stem_before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh", "o"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        None => format!("{word}s"),
    }
}

/// Each spelling of a verb. A last letter may be doubled or not: "channeled", "channelled".
pub fn of_verb(verb: &str, irregular_past: &[String]) -> Vec<(String, Forms)> {
    let stem = verb.strip_suffix('e').unwrap_or(verb);
    let doubled = verb.chars().last().map(|last| format!("{verb}{last}"));
    let mut forms = vec![(verb.to_owned(), BASE), (with_s(verb), THIRD_PERSON)];
    forms.extend(irregular_past.iter().map(|past| (past.clone(), PAST)));
    forms.extend(stem_before_y(verb).map(|stem| (format!("{stem}ied"), PAST)));
    for stem in [stem].into_iter().chain(doubled.as_deref()) {
        forms.extend([(format!("{stem}ed"), PAST), (format!("{stem}ing"), GERUND)]);
    }
    forms
}

/// The spellings of "chilled", for "chill".
pub fn participles(verb: &str) -> impl Iterator<Item = String> + use<> {
    of_verb(verb, &[]).into_iter().filter(|(_, form)| *form == PAST).map(|(word, _)| word)
}

fn stem_before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}
