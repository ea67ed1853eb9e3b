//! Finds the row of headings, below whatever title stands above it, and asks if that is in doubt.

use cardc_syntax::diagnostic::wording;

use super::grid::Row;
use crate::cell::{Cell, fold, quoted};
use crate::{Notes, SheetError, heading};

/// How many rows, not counting empty ones, may stand above the headings.
const REACH: usize = 20;

/// The likeliest row.
pub fn find(rows: &[Row]) -> Option<usize> {
    let widest = widest(rows)?;
    let top = &rows[..rows.len().min(REACH)];
    by_words(top, widest).or_else(|| top.iter().position(|row| 2 * width(row) > widest)).or(Some(0))
}

fn by_words(top: &[Row], widest: usize) -> Option<usize> {
    // One usual word may be a card's own, unless a row has room for no more.
    let most = top.iter().map(usual_headings).max().filter(|&most| most >= widest.min(2))?;
    top.iter().position(|row| usual_headings(row) == most)
}

fn widest(rows: &[Row]) -> Option<usize> {
    rows.iter().take(2 * REACH).map(width).max()
}

fn width(row: &Row) -> usize {
    row.filled().count()
}

pub fn usual_headings(row: &Row) -> usize {
    row.filled().filter(|cell| heading::is_usual(&cell.text)).count()
}

fn has_name(row: &Row) -> bool {
    row.filled().any(|cell| heading::is_usual_for("name", &cell.text))
}

fn has_data(row: &Row) -> bool {
    row.filled().any(|cell| cell.is_number() || cell.is_sentence())
}

/// Whether a row holds numbers or sentences, and too few usual headings to outweigh that.
pub fn looks_like_data(row: &Row) -> bool {
    has_data(row) && usual_headings(row) < 2 && !has_name(row)
}

pub fn empty() -> SheetError {
    SheetError::Cells(vec!["it is empty; it needs headings, and a row a card".into()])
}

/// Where the headings are among the rows, if there are any. `given` is the value of --header-row.
pub fn position(
    rows: &[Row],
    given: Option<usize>,
    notes: &mut Notes,
) -> Result<Option<usize>, SheetError> {
    let at = find(rows).ok_or_else(empty)?;
    let is_list = || rows.iter().all(|row| width(row) == 1);
    match given {
        Some(0) => return Ok(None),
        Some(number) => {
            let found = rows.iter().position(|row| row.number == number).map(Some);
            return found
                .ok_or_else(|| SheetError::in_row(number, "it is empty; correct --header-row"));
        }
        None if looks_like_data(&rows[at]) && is_list() => return Ok(None),
        None => {}
    }
    let usual = usual_headings(&rows[at]);
    let is_plain = usual >= 2 || (usual == 1 && width(&rows[at]) == 1);
    let rivals = if is_plain { rivals_above(rows, at) } else { rivals_below(rows, at) };
    let is_card = looks_like_data(&rows[at]) || (usual == 0 && recurs(&rows[at], &rows[at + 1..]));
    match rivals.as_slice() {
        [] if is_card => Err(SheetError::in_row(
            rows[at].number,
            format!(
                "this looks like a card, not like headings ({}); give --header-row {} if they are, \
                 the number of another row, or --header-row 0 if there are none",
                start(&rows[at]),
                rows[at].number
            ),
        )),
        [] => {
            if usual == 0 {
                let (number, start) = (rows[at].number, start(&rows[at]));
                notes.push(format!(
                    "row {number} ({start}): taken for the headings; --header-row 0 reads it as a card"
                ));
            }
            Ok(Some(at))
        }
        _ => Err(question(rivals.into_iter().chain([&rows[at]]).collect(), "")),
    }
}

/// The first row of a table that stands above the row with the usual headings, and would be lost.
fn rivals_above(rows: &[Row], at: usize) -> Vec<&Row> {
    let chosen = &rows[at];
    let is_wide = |row: &&Row| width(row) >= 3 && width(row) >= width(chosen);
    let is_table = |&above: &usize| {
        let row = &rows[above];
        let is_outweighed = has_data(chosen) && width(row) >= 3 && 2 * width(row) > width(chosen);
        let has_cards = above + 1 < at
            && (is_other_headings(chosen, row) || rows[above..at].iter().all(|r| is_wide(&r)));
        !has_data(row) && (is_outweighed || has_cards)
    };
    (0..at).find(is_table).map(|above| &rows[above]).into_iter().collect()
}

/// Rows just below `at` that have words, and nothing else, over every column of numbers.
fn rivals_below(rows: &[Row], at: usize) -> Vec<&Row> {
    let below = &rows[at + 1..rows.len().min(at + 2 * REACH)];
    let Some(first_card) = below.iter().skip(1).find(|row| row.filled().any(Cell::is_number))
    else {
        return Vec::new();
    };
    let is_word = |cell: &Cell| cell.text.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let heads_numbers = |row: &&Row| {
        let mut numbers = first_card.cells.iter().enumerate().filter(|(_, c)| c.is_number());
        numbers.all(|(column, _)| row.cells.get(column).is_some_and(is_word))
    };
    // Under a full row of headings, a lone word among numbers is a value such as "free".
    let is_doubtful = |row: &&Row| {
        let numbers = first_card.filled().filter(|cell| cell.is_number()).count();
        numbers > 1 || width(row) > width(&rows[at]) || has_data(&rows[at])
    };
    let words = below.iter().take(3).take_while(|row| !has_data(row));
    words.filter(heads_numbers).filter(is_doubtful).collect()
}

/// Whether a cell of the row stands again in its column, as a value would and a heading would not.
fn recurs(row: &Row, below: &[Row]) -> bool {
    let is_repeat = |other: &Row| {
        let pairs = row.cells.iter().zip(&other.cells).filter(|(cell, _)| !cell.is_empty());
        (1..width(row)).contains(&pairs.filter(|(ours, theirs)| ours.text == theirs.text).count())
    };
    below.iter().any(is_repeat)
}

/// Whether `row` heads other columns than `headings` does, as a second table on a sheet would.
pub fn is_other_headings(headings: &Row, row: &Row) -> bool {
    let (Some(ours), Some(theirs)) = (headings.filled().next(), row.filled().next()) else {
        return false;
    };
    if width(row) < 2 || has_data(row) || repeats(headings, row) {
        return false;
    }
    let shares_a_heading = || {
        let mut usual = row.filled().filter(|cell| heading::is_usual(&cell.text));
        usual.any(|cell| headings.filled().any(|other| fold(&other.text) == fold(&cell.text)))
    };
    match fold(&ours.text) == fold(&theirs.text) {
        true => width(row) > 2 || usual_headings(row) == 2,
        false => {
            heading::is_usual_for("name", &theirs.text)
                && usual_headings(row) >= 2
                && shares_a_heading()
        }
    }
}

/// Whether `row` is the headings again, or most of them.
pub fn repeats(headings: &Row, row: &Row) -> bool {
    let is_same = |(at, cell): (usize, &Cell)| {
        cell.is_empty() || headings.cells.get(at).is_some_and(|h| fold(&h.text) == fold(&cell.text))
    };
    width(row) > 1 && row.cells.iter().enumerate().all(is_same)
}

/// Asks which of several rows holds the headings.
pub fn question(mut rows: Vec<&Row>, other_cure: &str) -> SheetError {
    rows.sort_by_key(|row| row.number);
    let option = |row: &&Row| format!("\n  --header-row {}  ({})", row.number, start(row));
    let options: String = rows.iter().take(REACH).map(option).collect();
    SheetError::Request(format!(
        "{} could hold the headings; {other_cure}choose one:{options}",
        wording::count(rows.len(), "row")
    ))
}

fn start(row: &Row) -> String {
    let cells: Vec<String> = row.filled().take(3).map(|cell| quoted(&cell.text)).collect();
    format!("{}{}", cells.join(", "), if width(row) > 3 { ", …" } else { "" })
}
