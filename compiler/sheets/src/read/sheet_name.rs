//! What the name of a sheet, a key or a folder says about its rows.

use cardc_syntax::diagnostic::wording;

use crate::cell::slug;

/// Words in the names of sheets whose cards are not in the game.
const DISCARDED: &str = "old backup archive archived copy draft drafts idea ideas todo note notes \
    template templates cut unused deprecated retired scrapped scratch maybe maybeboard";
/// Words in the names of sheets that are about the cards.
const ABOUT: &str = "changelog changes history log logs keyword keywords glossary status statuses \
    conditions traits terms mechanics rules legend summary overview lookup lookups playtest \
    playtests playtesting playtesters testers players feedback results statistics analysis balance \
    chart charts dashboard pivot calc calculations config settings readme instructions about intro \
    credits types factions rarities icons symbols lists dropdowns decks decklist decklists \
    components tasks tracker";
/// Words for the cards, in the languages whose headings are known.
const CARDS: &str = "card cards cardlist karten cartes cartas carte karty qia pai pian kado";
/// Words that say nothing about which cards a sheet holds.
const GENERAL: &str = "all list data database db master main full the of sheet table";
const VERSIONS: &str = "version ver rev revision alpha beta final new current latest previous \
    prototype proto iteration edition wip updated revised rework jan feb mar apr may jun jul aug \
    sep oct nov dec january february march april june july august september october november \
    december";

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

fn words(name: &str) -> Vec<String> {
    slug(name).split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

pub fn is_discarded(name: &str) -> bool {
    words(name).iter().any(|word| is_among(DISCARDED, word))
}

/// "History" is about the cards, and "History cards" are some of them.
pub fn is_about_cards(name: &str) -> bool {
    let words = words(name);
    let is_about = words.iter().any(|word| is_among(ABOUT, word)) || words == ["read", "me"];
    is_about && words.last().is_some_and(|last| !is_among(CARDS, last))
}

/// Whether it says "cards", and at most which version of them.
pub fn is_cards(name: &str) -> bool {
    words(name).iter().any(|word| is_among(CARDS, word)) && subject(name).is_empty()
}

/// Whether the names differ only in a version or a date: "Cards" and "Cards v2", but not "Tier 1"
/// and "Tier 2".
pub fn are_versions(one: &str, other: &str) -> bool {
    (has_version(one) || has_version(other)) && subject(one) == subject(other)
}

fn has_version(name: &str) -> bool {
    let is_year = |word: &str| word.parse().is_ok_and(|year: u16| (2010..2100).contains(&year));
    let is_version = |word: &String| is_among(VERSIONS, word) || is_year(word) || is_v2(word);
    // "0.4", and the "(2)" that a spreadsheet gives a copy.
    let is_numbered = |three: &[u8]| {
        matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9'] | [b'(', b'0'..=b'9', b')'])
    };
    words(name).iter().any(is_version) || name.as_bytes().windows(3).any(is_numbered)
}

fn is_v2(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The words that say which cards they are.
fn subject(name: &str) -> Vec<String> {
    let is_telling = |word: &String| {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_known = [CARDS, GENERAL, VERSIONS].iter().any(|known| is_among(known, stem));
        !(is_known || stem.is_empty() || is_v2(word))
    };
    words(name).into_iter().filter(is_telling).collect()
}

/// The kind that a sheet is named for: `boss_trait` for "Boss traits", or for `data/boss_traits`.
pub fn kind<'a>(name: &str, kinds: &[&'a str]) -> Option<&'a str> {
    let subject = subject(name.rsplit('/').next().unwrap_or(name)).join("_");
    kinds.iter().copied().find(|kind| subject == *kind || subject == wording::plural(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_differ_in_nothing_else() {
        for (one, other) in [
            ("Cards", "Cards v2"),
            ("0.9 beta", "Version 1.0"),
            ("Sheet1", "Sheet1 (2)"),
            ("Spells March", "Spells 2025-06-01"),
        ] {
            assert!(are_versions(one, other), "{one}");
        }
        for (one, other) in
            [("Tier 1", "Tier 2"), ("Heroes v2", "Spells v2"), ("Cards v2", "Tokens")]
        {
            assert!(!are_versions(one, other), "{one}");
        }
    }
}
