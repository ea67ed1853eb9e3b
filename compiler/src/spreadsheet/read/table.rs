//! The cards of a sheet, as columns under their headings.

use std::collections::BTreeSet;

use super::{Dialect, Grid, Row, header, letter};
use crate::diagnostic::{limits, wording};
use crate::spreadsheet::cell::{Cell, fold, quoted};
use crate::spreadsheet::{self, DecimalMark, Fault, Notes};

const COLUMNS: usize = 1_000;
const CELLS: usize = 10_000_000;

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    /// The number that the spreadsheet shows beside each row.
    pub rows: Vec<usize>,
}

#[derive(Debug)]
pub struct Column {
    /// Unlike any other in the table.
    pub heading: String,
    /// One for each row.
    pub cells: Vec<Cell>,
}

impl Column {
    pub fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// How many different values it holds, whatever their case.
    pub fn variety(&self) -> usize {
        self.filled().map(|cell| fold(&cell.text)).collect::<BTreeSet<_>>().len()
    }
}

impl Table {
    pub(super) fn new(grid: Grid, dialect: &Dialect, notes: &mut Notes) -> Result<Self, Fault> {
        let Grid { mut rows, separator } = grid;
        let at = header_position(&rows, dialect.header_row)?;
        let mut body = rows.split_off(at + 1);
        let headings = rows.pop().unwrap_or_default();
        note_left_out(&rows, "above the headings", notes);
        drop_furniture(&mut body, &headings, notes);
        if body.is_empty() {
            return Err(Fault::in_row(headings.number, "there are no cards below these headings"));
        }
        if separator.is_some() {
            check_widths(&body, &headings, notes)?;
        }
        let rows = body.iter().map(|row| row.number).collect();
        let mut table = Self { columns: columns(&headings, body, notes)?, rows };
        table.settle_numbers(dialect.decimal, separator);
        Ok(table)
    }

    /// Keeps the rows at the positions that `keep` accepts, and returns the others' numbers.
    pub fn retain(&mut self, keep: &[bool]) -> Vec<usize> {
        for column in &mut self.columns {
            let mut keep = keep.iter();
            column.cells.retain(|_| keep.next() == Some(&true));
        }
        let mut keep = keep.iter();
        self.rows.extract_if(.., |_| keep.next() != Some(&true)).collect()
    }

    /// Refuses failed formulas and overlong texts, and says what was taken out of a text.
    pub fn check_cells(&self, notes: &mut Notes) -> Result<(), Fault> {
        let mut faults = Vec::new();
        for column in &self.columns {
            let (heading, mut cleaned) = (quoted(&column.heading), Vec::new());
            for (cell, &row) in column.cells.iter().zip(&self.rows) {
                let fault = if cell.is_error {
                    format!(
                        "shows {}; mend the formula, or leave the column out with --skip",
                        cell.text
                    )
                } else if cell.text.len() > limits::TEXT_BYTES {
                    format!("holds more than {} bytes; shorten it", limits::TEXT_BYTES)
                } else {
                    cleaned.extend(cell.had_controls.then_some(row));
                    continue;
                };
                faults.push(format!("row {row}: {heading} {fault}"));
            }
            if !cleaned.is_empty() {
                let rows = spreadsheet::rows(&cleaned);
                notes.push(format!("{rows}: control characters are taken out of {heading}"));
            }
        }
        Fault::unless_empty(faults)
    }

    /// Decides what `1,250` is: by the flag, the column's other numbers, the table's, or the
    /// separator. What none of them decides stays open, and is a fault if it has to be a number.
    fn settle_numbers(&mut self, given: Option<DecimalMark>, separator: Option<u8>) {
        let of_table = shown_mark(self.columns.iter().flat_map(|column| &column.cells));
        for column in &mut self.columns {
            let shown = given.or_else(|| shown_mark(column.cells.iter())).or(of_table);
            for cell in &mut column.cells {
                let is_usual = match separator {
                    Some(b',') => true,
                    Some(b';') => false,
                    _ => cell.text.contains('.'),
                };
                if let Some(mark) = shown.or(is_usual.then_some(DecimalMark::Point)) {
                    cell.number = cell.number.map(|number| number.settled(mark));
                }
            }
        }
    }
}

/// The decimal mark that the cells show, if they agree on one.
fn shown_mark<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<DecimalMark> {
    let mut marks = cells.filter_map(|cell| cell.number?.mark());
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

fn header_position(rows: &[Row], given: Option<usize>) -> Result<usize, Fault> {
    if let Some(number) = given {
        let position = rows.iter().position(|row| row.number == number);
        return position.ok_or_else(|| Fault::in_row(number, "it is empty; correct --header-row"));
    }
    let empty = || Fault::Cells(vec!["it is empty; it needs headings, and a row a card".into()]);
    let at = header::find(rows).ok_or_else(empty)?;
    if header::looks_like_data(&rows[at]) {
        let message = "this looks like a card, not like headings; put a row of headings above \
                       the cards, or name that row with --header-row";
        return Err(Fault::in_row(rows[at].number, message));
    }
    Ok(at)
}

/// Takes out the rows that are there for the eye: repeated headings, dividers and a total.
fn drop_furniture(body: &mut Vec<Row>, headings: &Row, notes: &mut Notes) {
    let has_columns = headings.filled().count() > 1;
    let words = |row: &Row| row.filled().map(|cell| fold(&cell.text)).collect::<Vec<_>>();
    let (first, all) = (headings.filled().next().map(|cell| fold(&cell.text)), words(headings));
    let repeats = |row: &mut Row| {
        has_columns
            && row.filled().next().map(|cell| fold(&cell.text)) == first
            && words(row) == all
    };
    note_left_out(&body.extract_if(.., repeats).collect::<Vec<_>>(), "as repeated headings", notes);

    let divides = |row: &mut Row| {
        let is_marked =
            |cell: &Cell| ["#", "//", "--", "==", "```"].iter().any(|m| cell.text.starts_with(m));
        has_columns && row.filled().count() == 1 && row.filled().all(is_marked)
    };
    note_left_out(&body.extract_if(.., divides).collect::<Vec<_>>(), "as a comment", notes);

    let is_total = |row: &mut Row| {
        let labels: Vec<_> = row.filled().filter(|cell| !cell.is_number()).collect();
        let says_so = |label: &Cell| {
            let label = fold(label.text.trim_end_matches(':'));
            ["total", "totals", "grand total", "total cards", "sum"].contains(&label.as_str())
        };
        matches!(labels[..], [label] if says_so(label)) && row.filled().count() > 1
    };
    note_left_out(body.pop_if(is_total).as_slice(), "as a total", notes);
}

fn note_left_out(rows: &[Row], why: &str, notes: &mut Notes) {
    if let Some(first) = rows.iter().flat_map(Row::filled).next() {
        let numbers: Vec<usize> = rows.iter().map(|row| row.number).collect();
        let rows = spreadsheet::rows(&numbers);
        notes.push(format!("{rows} ({}): left out, {why}", quoted(&first.text)));
    }
}

/// In a text file, a row that is wider than its headings has had a text cut in two.
fn check_widths(body: &[Row], headings: &Row, notes: &mut Notes) -> Result<(), Fault> {
    let width = headings.cells.len();
    let is_even = body.iter().all(|row| row.cells.len() >= width);
    let is_padded = body.iter().all(|row| row.cells.len() > width);
    let overflow = |row: &Row| {
        let extra = row.cells.get(width..).filter(|extra| !extra.is_empty())?;
        let is_shifted = extra.iter().any(|cell| !cell.is_empty()) || (is_even && !is_padded);
        is_shifted.then(|| {
            format!(
                "row {}: it has {} cells under {}; put quotes round a text that holds the separator",
                row.number,
                row.cells.len(),
                wording::count(width, "heading"),
            )
        })
    };
    Fault::unless_empty(body.iter().filter_map(overflow).collect())?;
    let named = headings.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
    let short = body.iter().filter(|row| row.cells.len() <= named);
    let short: Vec<usize> = short.map(|row| row.number).collect();
    if !short.is_empty() {
        let rows = spreadsheet::rows(&short);
        notes.push(format!("{rows}: fewer cells than headings, so the last are taken as empty"));
    }
    Ok(())
}

fn columns(headings: &Row, mut body: Vec<Row>, notes: &mut Notes) -> Result<Vec<Column>, Fault> {
    let mut used = BTreeSet::new();
    for row in body.iter().chain([headings]) {
        used.extend((0..row.cells.len()).filter(|&at| !row.cells[at].is_empty()));
    }
    if used.len() > COLUMNS || body.len() > limits::ENTRIES || used.len() * body.len() > CELLS {
        return Err(Fault::Cells(vec![format!(
            "it is too large: a sheet may have {COLUMNS} columns, {} rows and {CELLS} cells",
            limits::ENTRIES
        )]));
    }
    let mut taken = BTreeSet::new();
    let column = |at: usize| {
        let typed = headings.cells.get(at).map(|cell| cell.text.replace('\n', " "));
        let typed = typed.unwrap_or_default();
        let base = if typed.is_empty() { format!("Column {}", letter(at)) } else { typed.clone() };
        let numbered = (2..).map(|n| format!("{base} {n}"));
        let mut options = std::iter::once(base.clone()).chain(numbered);
        let heading = options.find(|heading| taken.insert(fold(heading))).unwrap_or_default();
        if heading != typed {
            let (letter, heading) = (letter(at), quoted(&heading));
            notes.push(format!(
                "column {letter} has no heading of its own, and is called {heading}"
            ));
        }
        let take = |row: &mut Row| row.cells.get_mut(at).map(std::mem::take).unwrap_or_default();
        Column { heading, cells: body.iter_mut().map(take).collect() }
    };
    Ok(used.into_iter().map(column).collect())
}
