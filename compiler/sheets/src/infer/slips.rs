//! Notes on cells that may be slips, since a new field is declared to admit whatever it holds.

use cardc_syntax::diagnostic::wording;
use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::{CHOICES, spellings};
use crate::cell::{Cell, fold, quoted};
use crate::number;
use crate::read::{Column, RowNumber, Table};

/// The fewest characters of a word for which another, one character away, is suspect.
const WORD: usize = 5;

/// Words among numbers.
pub fn strays(declaration: &Map<String, Json>, column: &Column, table: &Table) -> Option<String> {
    let is_word =
        |cell: &Cell| !cell.is_empty() && !cell.is_number() && number::range(&cell.text).is_none();
    let strays = column.cells.iter().zip(&table.rows).filter(|(cell, _)| is_word(cell));
    let (cells, rows): (Vec<&Cell>, Vec<&RowNumber>) = strays.unzip();
    let outcome = match declaration.contains_key("also") {
        _ if cells.is_empty() => return None,
        true => "kept as typed, among the numbers of",
        false if 2 * cells.len() < column.filled().count() => "no number, which makes text of",
        false => return None,
    };
    let words = wording::list(spellings(&cells).into_iter().map(quoted), "and");
    Some(format!("{} ({words}): {outcome} {}", crate::rows(&rows), quoted(&column.heading)))
}

/// Words that stand once in a column of few, one character away from another.
pub fn misspelt(column: &Column, table: &Table) -> Vec<String> {
    let mut words: IndexMap<String, (&str, &RowNumber, usize)> = IndexMap::new();
    for (cell, row) in column.cells.iter().zip(&table.rows) {
        words.entry(fold(&cell.text)).or_insert((&cell.text, row, 0)).2 += 1;
    }
    if words.len() > 2 * CHOICES.0 || words.len() == column.cells.len() {
        return Vec::new();
    }
    words.retain(|word, _| {
        let is_plain = word.chars().all(|c| c.is_alphabetic() || " .,".contains(c));
        is_plain && (WORD..=CHOICES.1).contains(&word.chars().count())
    });
    // The commoner of two words is the one that was meant, and of two as common, the shorter.
    words.sort_by_cached_key(|word, &(.., count)| (std::cmp::Reverse(count), word.len()));
    let note =
        |(at, (word, &(typed, row, count))): (usize, (&String, &(&str, &RowNumber, usize)))| {
            let mut likelier = words.iter().take(if count == 1 { at } else { 0 });
            let (_, (meant, ..)) =
                likelier.find(|(other, _)| strsim::osa_distance(word, other) == 1)?;
            let (typed, heading, meant) = (quoted(typed), quoted(&column.heading), quoted(meant));
            Some(format!("row {row}: {typed} in {heading} is kept as typed; is it {meant}?"))
        };
    words.iter().enumerate().filter_map(note).collect()
}
