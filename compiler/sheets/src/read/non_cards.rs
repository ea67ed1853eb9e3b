//! Takes out the rows that are not cards, such as dividers and totals, and says which they were.

use super::grid::Row;
use super::header;
use crate::cell::{Cell, fold, quoted};
use crate::{Notes, heading};

/// What a row with one cell starts with, if it is no card.
const MARKS: [&str; 8] = ["#", "//", "--", "==", "—", "***", ">>", "```"];
const TOTALS: [&str; 9] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "total cards",
    "sum",
    "average",
    "summe",
    "gesamt",
];
/// What an engine's import tool has below the headings.
const TYPES: &str = "string str text int integer float number bool boolean enum list array";

pub fn remove(body: &mut Vec<Row>, headings: &Row, notes: &mut Notes) {
    let count = body.iter().take(3).take_while(|row| describes_columns(row, headings)).count();
    note(&body.drain(..count).collect::<Vec<_>>(), "as it describes the columns", notes);
    if let Some(start) = statistics(body, headings) {
        note(&body.split_off(start), "as statistics below the cards", notes);
    }
    let mut take = |why: &str, test: &dyn Fn(&Row) -> bool| {
        note(&body.extract_if(.., |row| test(row)).collect::<Vec<_>>(), why, notes);
    };
    let width = headings.filled().count();
    if width > 1 {
        take("as repeated headings", &|row| header::repeats(headings, row));
        take("as a divider", &|row| row.filled().nth(1).is_some() && row.filled().all(is_line));
        take("as a comment", &|row| {
            let is_marked = |cell: &Cell| MARKS.iter().any(|mark| cell.text.starts_with(mark));
            let is_marked = |cell: &Cell| is_marked(cell) && !cell.is_error;
            row.filled().count() == 1 && (!row.merged.is_empty() || row.filled().all(is_marked))
        });
    }
    if width > 0 {
        take("as nothing in it is under a heading", &|row| {
            !(0..row.cells.len()).any(|at| row.is_filled_at(at) && headings.is_filled_at(at))
        });
    }
    // Between cards, "Sum" may be one of them.
    let says_total = |row: &Row| labels(row).all(|cell| fold(&cell.text).starts_with("total"));
    let first = body.iter().take_while(|row| is_total(row) && says_total(row)).count();
    note(&body.drain(..first).collect::<Vec<_>>(), "as a total", notes);
    let cards = body.iter().rposition(|row| !is_total(row)).map_or(0, |last| last + 1);
    note(&body.split_off(cards), "as a total", notes);
}

/// `---`, as under the headings of a Markdown table.
fn is_line(cell: &Cell) -> bool {
    cell.text.len() >= 3 && cell.text.chars().all(|c| "-=:_".contains(c))
}

/// Whether a row has the columns' types, or their headings in another language.
fn describes_columns(row: &Row, headings: &Row) -> bool {
    let is_type = |cell: &Cell| {
        TYPES.split(' ').any(|name| cell.text.trim_end_matches("[]").eq_ignore_ascii_case(name))
    };
    let is_translation = |(cell, above): &(&Cell, &Cell)| {
        let field =
            heading::usual_field(&cell.text).filter(|_| fold(&cell.text) != fold(&above.text));
        field.is_some_and(|field| heading::is_usual_for(field, &above.text))
    };
    let (width, pairs) = (row.filled().count(), row.cells.iter().zip(&headings.cells));
    let is_words = row.filled().all(|cell| !cell.is_number() && !cell.is_sentence());
    let translated = pairs.filter(is_translation).count();
    is_words
        && width > 1
        && (row.filled().all(is_type) || (translated > 1 && 2 * translated >= width))
}

fn labels(row: &Row) -> impl Iterator<Item = &Cell> {
    row.filled().filter(|cell| !cell.is_amount())
}

fn is_total(row: &Row) -> bool {
    let labels: Vec<_> = labels(row).collect();
    let says_so = |label: &Cell| TOTALS.contains(&&*fold(label.text.trim_end_matches(':')));
    matches!(labels[..], [label] if says_so(label)) && row.filled().count() > 1
}

/// Where a closing table of labels and numbers starts. An empty row sets it off, its first row
/// says what it is, and it is narrower than the list.
fn statistics(body: &[Row], headings: &Row) -> Option<usize> {
    let is_narrow = |row: &Row| row.filled().count() < headings.filled().count();
    let is_figures = |row: &Row| labels(row).count() <= 1 && is_narrow(row);
    let mut start = None;
    for at in (1..body.len()).rev().take_while(|&at| is_narrow(&body[at])) {
        let row = &body[at];
        let is_set_off = row.number > body[at - 1].number + 1;
        if is_set_off && labels(row).any(|cell| heading::is_statistic(&cell.text)) {
            start = Some(at).filter(|&at| !body[at..].iter().all(is_total)).or(start);
        } else if !is_figures(row) {
            break;
        }
    }
    start
}

pub fn note(rows: &[Row], why: &str, notes: &mut Notes) {
    if let Some(first) = rows.iter().flat_map(Row::filled).next() {
        let numbers: Vec<usize> = rows.iter().map(|row| row.number).collect();
        let rows = crate::rows(&numbers);
        notes.push(format!("{rows} ({}): left out, {why}", quoted(&first.text)));
    }
}
