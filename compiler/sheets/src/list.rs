//! Cells that hold several values.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::cell::{Cell, fold};

/// What may stand between the items.
pub const SEPARATORS: [char; 3] = [',', ';', '\n'];
/// The most words and characters of a keyword, such as "Protection from Fire".
const ITEM: (usize, usize) = (3, 24);

/// Whether the cells are keywords with separators between them. Unless the heading says so, a
/// keyword has to recur, since "Ash, the Younger" is no list.
pub fn is_of_words(cells: &[&Cell], heading_says_so: bool) -> bool {
    let is_keyword = |item: &str| {
        item.split(' ').count() <= ITEM.0
            && item.chars().count() <= ITEM.1
            && item.starts_with(char::is_alphabetic)
            && !item.contains(['.', '。', '!', '?', ':', '*', '{', '[', '<'])
            // "Deal 2 damage" is a rule, and "Armor 2" a keyword.
            && !item.trim_end_matches(|c: char| c.is_ascii_digit()).contains(char::is_numeric)
    };
    let has_separator = cells.iter().any(|cell| items(&cell.text).count() > 1);
    if !has_separator
        || !cells.iter().all(|cell| is_dash(cell) || items(&cell.text).all(is_keyword))
    {
        return false;
    }
    let different: BTreeSet<&str> = cells.iter().map(|cell| cell.text.as_str()).collect();
    let mut seen = BTreeSet::new();
    heading_says_so || !different.into_iter().flat_map(items).all(|item| seen.insert(fold(item)))
}

/// It stands for "none".
pub fn is_dash(cell: &Cell) -> bool {
    ["-", "–", "—"].contains(&cell.text.as_str())
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).map(str::trim).filter(|item| !item.is_empty())
}

/// Whether a text is a list as a database writes one: `["a", "b"]`, or `[{ cost = 1 }]`.
pub fn is_literal(text: &str) -> bool {
    text.starts_with('[') && literal(text).is_some_and(|list| list.is_array())
}

/// A TOML or JSON value.
pub fn literal(text: &str) -> Option<Json> {
    serde_json::from_str(text).ok().or_else(|| {
        let table: toml::Table = format!("value = {text}").parse().ok()?;
        serde_json::to_value(table.get("value").filter(|_| table.len() == 1)?).ok()
    })
}
