//! Finds the row of headings, below whatever title stands above it.

use super::grid::Row;
use crate::cell::Cell;
use crate::heading;

/// How many rows, not counting empty ones, may stand above the headings.
const REACH: usize = 20;
/// The most characters of a heading that stands below another.
const SUBHEADING: usize = 24;

pub fn find(rows: &[Row]) -> Option<usize> {
    let width = |row: &Row| row.filled().count();
    let widest = rows.iter().take(2 * REACH).map(width).max()?;
    let top = &rows[..rows.len().min(REACH)];
    // One usual word may be a card's own, unless a row has room for no more.
    let enough = widest.min(2);
    let most = top.iter().map(usual_headings).max().filter(|&most| most >= enough);
    let by_words = most.and_then(|most| top.iter().position(|row| usual_headings(row) == most));
    by_words.or_else(|| top.iter().position(|row| 2 * width(row) > widest)).or(Some(0))
}

pub fn usual_headings(row: &Row) -> usize {
    row.filled().filter(|cell| heading::is_usual(&cell.text)).count()
}

/// Whether a row holds numbers or sentences, and too few usual headings to outweigh that.
pub fn looks_like_data(row: &Row) -> bool {
    let data = row.filled().filter(|cell| cell.is_number() || cell.is_sentence()).count();
    let has_name = row.filled().any(|cell| heading::is_usual_for("name", &cell.text));
    data > 0 && usual_headings(row) < 2 && !has_name
}

/// Whether `below` splits a heading in several, as "Attack" and "Defence" do "Stats".
pub fn is_second_tier(headings: &Row, below: &Row) -> bool {
    let is_name = |cell: &Cell| heading::is_usual_for("name", &cell.text);
    let Some(names) = headings.cells.iter().position(is_name) else { return false };
    let is_word = |cell: &Cell| {
        !cell.is_number() && !cell.is_sentence() && cell.text.chars().count() <= SUBHEADING
    };
    let splits = |at: usize| below.is_filled_at(at) && !headings.is_filled_at(at);
    below.number == headings.number + 1
        && below.cells.get(names).is_none_or(|cell| cell.is_empty() || is_name(cell))
        && below.filled().all(is_word)
        && (1..below.cells.len()).any(|at| splits(at) && below.is_filled_at(at - 1))
}
