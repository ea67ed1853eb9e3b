//! Finds the row of headings, below whatever title stands above it.

use super::Row;
use crate::spreadsheet::heading;

/// How many rows, not counting empty ones, may stand above the headings.
const REACH: usize = 20;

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
    let is_sentence = |text: &str| text.ends_with('.') && text.split(' ').count() > 2;
    let data = row.filled().filter(|cell| cell.is_number() || is_sentence(&cell.text)).count();
    let has_name = row.filled().any(|cell| heading::is_usual_for("name", &cell.text));
    data > 0 && usual_headings(row) < 2 && !has_name
}
