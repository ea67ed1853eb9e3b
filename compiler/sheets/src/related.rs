//! Columns that hold another version of a card: its upgrade, or its back.

use super::cell::fold;
use super::heading;
use super::read::{Column, Table};

/// What a column is the upgraded value of.
pub struct Upgraded {
    /// Its heading without the word for the upgrade.
    pub heading: String,
    /// The column of the plain value, if the table has one.
    pub base: Option<usize>,
}

/// For each column: "Upgraded Cost", "Cost+", "Cost (upgraded)" and `upgrade.cost` upgrade "Cost".
pub fn upgrades(table: &Table) -> Vec<Option<Upgraded>> {
    // "Upgrade Cost" may be the price of upgrading, unless "Upgrade Text" shows what is meant.
    let restates_rules = |column: &Column| {
        let rest = without(&column.heading, &["upgrade", "upgraded"]);
        let rest = rest.filter(|rest| rest.is_empty() || heading::is_usual_for("rules", rest));
        rest.and_then(|_| table.usual("rules")).is_some_and(|rules| restates(column, rules))
    };
    let words: &[&str] = match table.columns.iter().any(restates_rules) {
        true => &["upgraded", "plus", "upgrade"],
        false => &["upgraded", "plus"],
    };
    let upgraded = |column: &Column| {
        let stated = column.heading.get(..8).filter(|start| fold(start) == "upgrade.");
        let rest = stated.map(|start| column.heading[start.len()..].to_owned());
        let heading = match rest.or_else(|| without(&column.heading, words))? {
            rest if rest.is_empty() => restates_rules(column).then(|| "rules".to_owned())?,
            rest => rest,
        };
        Some(Upgraded { base: counterpart(&heading, table), heading })
    };
    table.columns.iter().map(upgraded).collect()
}

/// For each column that is about the back of a card, its heading without the word for that.
pub fn backs(table: &Table) -> Vec<Option<String>> {
    let rest = |column: &Column| without(&column.heading, &["back", "backside", "reverse", "flip"]);
    let has_front = |rest: &str| {
        let is_front = |column: &Column| {
            without(&column.heading, &["front"]).is_some_and(|front| front == rest)
        };
        table.columns.iter().any(is_front)
    };
    // "Front Row" and "Back Row" are two abilities, on one side.
    let is_face = |rest: &String| {
        rest.is_empty()
            || heading::is_usual(rest)
            || (counterpart(rest, table).is_some() && !has_front(rest))
    };
    let rests: Vec<Option<String>> = table.columns.iter().map(rest).collect();
    let has_back = rests.iter().flatten().any(|rest| !rest.is_empty() && is_face(rest));
    rests.into_iter().map(|rest| rest.filter(|rest| has_back || is_face(rest))).collect()
}

/// A heading's other words, if it starts or ends with one of `words`.
fn without(heading: &str, words: &[&str]) -> Option<String> {
    let name = heading::field_name(heading);
    let all: Vec<&str> = name.split('_').filter(|word| !["side", "face"].contains(word)).collect();
    match all.as_slice() {
        [rest @ .., last] if words.contains(last) => Some(rest.join("_")),
        [first, rest @ ..] if words.contains(first) => Some(rest.join("_")),
        _ => None,
    }
}

/// The column with this heading, or with another of the usual ones for its field.
fn counterpart(wanted: &str, table: &Table) -> Option<usize> {
    let keys = ["", "base", "front"].map(|prefix| format!("{prefix}{}", heading::key(wanted)));
    let same =
        table.columns.iter().position(|column| keys.contains(&heading::key(&column.heading)));
    same.or_else(|| {
        let field = heading::usual_field(wanted)?;
        let ranked = table.columns.iter().enumerate();
        ranked
            .filter_map(|(at, c)| Some((heading::rank_for(field, &c.heading)?, at)))
            .min()
            .map(|r| r.1)
    })
}

/// Whether most of a column's texts start as the rules beside them do.
fn restates(column: &Column, rules: &Column) -> bool {
    let first_word = |text: &str| text.split(' ').next().map(fold);
    let pairs = column.cells.iter().zip(&rules.cells).filter(|(cell, _)| !cell.is_empty());
    let alike = pairs.filter(|(ours, theirs)| first_word(&ours.text) == first_word(&theirs.text));
    2 * alike.count() > column.filled().count()
}
