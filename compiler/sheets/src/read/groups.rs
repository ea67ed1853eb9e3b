//! Headings in two rows, of which the upper one names groups of columns.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::Row;
use crate::cell::{Cell, fold};
use crate::heading;

/// The most characters of a heading that stands above or below another.
const HEADING_LENGTH: usize = 24;

fn is_word(cell: &Cell) -> bool {
    !cell.is_number() && !cell.is_sentence() && cell.text.chars().count() <= HEADING_LENGTH
}

fn is_name(cell: &Cell) -> bool {
    heading::is_usual_for("name", &cell.text)
}

/// Whether `below` splits a heading in several, as "Attack" and "Defence" do "Stats".
pub fn is_second_row(headings: &Row, below: &Row) -> bool {
    let Some(names) = headings.cells.iter().position(is_name) else { return false };
    let splits = |at: usize| below.is_filled_at(at) && !headings.is_filled_at(at);
    below.number == headings.number + 1
        && below.cells.get(names).is_none_or(|cell| cell.is_empty() || is_name(cell))
        && below.filled().all(is_word)
        && (1..below.cells.len()).any(|at| splits(at) && below.is_filled_at(at - 1))
}

/// Whether `above` tells apart headings that are alike, or has headings that the row below lacks.
pub fn is_first_row(above: &Row, headings: &Row) -> bool {
    let adds_heading = |(at, cell): (usize, &Cell)| {
        !headings.is_filled_at(at) && heading::is_usual(&cell.text) && above.filled().count() > 1
    };
    above.number + 1 == headings.number
        && above.filled().all(is_word)
        && (!groups(above, headings).is_empty() || above.cells.iter().enumerate().any(adds_heading))
}

/// One row of headings. The lower ones stand alone unless they need their group's name to differ.
pub fn combined(upper: &Row, lower: &Row) -> Vec<Cell> {
    let mut cells = lower.cells.clone();
    cells.resize(cells.len().max(upper.cells.len()), Cell::default());
    for columns in groups(upper, lower) {
        let group = &upper.cells[columns.start].text;
        for cell in cells[columns].iter_mut().filter(|cell| !cell.is_empty()) {
            if fold(&cell.text) != fold(group) {
                *cell = Cell::new(&format!("{group} {}", cell.text));
            }
        }
    }
    for (cell, above) in cells.iter_mut().zip(&upper.cells).filter(|(cell, _)| cell.is_empty()) {
        cell.clone_from(above);
    }
    cells
}

/// The columns under each upper heading that has a lower one which also stands outside it.
fn groups(upper: &Row, lower: &Row) -> Vec<Range<usize>> {
    let mut places: BTreeMap<String, Range<usize>> = BTreeMap::new();
    for (at, cell) in lower.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        places.entry(fold(&cell.text)).or_insert(at..at).end = at + 1;
    }
    let names = lower.cells.iter().position(is_name);
    let group = |start: usize| {
        let merged = upper.merged.iter().find(|columns| columns.start == start);
        let is_under = |at: &usize| match merged {
            Some(columns) => columns.contains(at),
            None => lower.is_filled_at(*at) && (*at == start || !upper.is_filled_at(*at)),
        };
        let columns = start..start + (start..lower.cells.len()).take_while(is_under).count();
        let stands_outside = |at: &usize| {
            let place = places.get(&fold(&lower.cells[*at].text));
            place.is_some_and(|place| place.start < columns.start || place.end > columns.end)
        };
        // Without a merged cell, nothing shows that a group goes on past its last repeat.
        let last = columns.clone().rfind(stands_outside)?;
        let end = if merged.is_some() { columns.end } else { last + 1 };
        // What stands over the names is a title, or the card itself.
        names.is_none_or(|names| !columns.contains(&names)).then_some(start..end)
    };
    (0..upper.cells.len()).filter(|&at| upper.is_filled_at(at)).filter_map(group).collect()
}
