//! Takes out the rows that are there for the eye, and says which they were.

use super::grid::Row;
use crate::Notes;
use crate::cell::{Cell, fold, quoted};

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

pub fn remove(body: &mut Vec<Row>, headings: &Row, notes: &mut Notes) {
    let mut take = |why: &str, test: &dyn Fn(&Row) -> bool| {
        note(&body.extract_if(.., |row| test(row)).collect::<Vec<_>>(), why, notes);
    };
    let words = |row: &Row| row.filled().map(|cell| fold(&cell.text)).collect::<Vec<_>>();
    let all = words(headings);
    if all.len() > 1 {
        take("as repeated headings", &|row| {
            row.filled().next().map(|cell| fold(&cell.text)).as_ref() == all.first()
                && words(row) == all
        });
        take("as a comment", &|row| {
            let is_marked = |cell: &Cell| MARKS.iter().any(|mark| cell.text.starts_with(mark));
            let is_marked = |cell: &Cell| is_marked(cell) && !cell.is_error;
            row.filled().count() == 1 && (row.has_banner || row.filled().all(is_marked))
        });
    }
    if !all.is_empty() {
        take("as nothing in it is under a heading", &|row| {
            !(0..row.cells.len()).any(|at| row.is_filled_at(at) && headings.is_filled_at(at))
        });
    }
    // Further up, "Sum" may be a card.
    let cards = body.iter().rposition(|row| !is_total(row)).map_or(0, |last| last + 1);
    note(&body.split_off(cards), "as a total", notes);
}

fn is_total(row: &Row) -> bool {
    let labels: Vec<_> = row.filled().filter(|cell| !cell.is_number()).collect();
    let says_so = |label: &Cell| TOTALS.contains(&&*fold(label.text.trim_end_matches(':')));
    matches!(labels[..], [label] if says_so(label)) && row.filled().count() > 1
}

pub fn note(rows: &[Row], why: &str, notes: &mut Notes) {
    if let Some(first) = rows.iter().flat_map(Row::filled).next() {
        let numbers: Vec<usize> = rows.iter().map(|row| row.number).collect();
        let rows = crate::rows(&numbers);
        notes.push(format!("{rows} ({}): left out, {why}", quoted(&first.text)));
    }
}
