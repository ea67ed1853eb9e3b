//! Tables beside the list of cards: statistics, a legend, or the words of a drop-down list.
//!
//! An empty column sets them off. It may also be only a gap between two groups of a card's columns,
//! so a block is left out only if its rows show that they are not the cards' rows.

use std::collections::BTreeSet;
use std::ops::Range;

use cardc_syntax::diagnostic::limits;

use super::grid::Row;
use super::letter;
use crate::cell::{Cell, fold, quoted};
use crate::{Notes, SheetError, heading};

pub fn remove(
    headings: &mut Row,
    body: &mut Vec<Row>,
    notes: &mut Notes,
) -> Result<(), SheetError> {
    let ranges = column_ranges(headings, body);
    if ranges.len() < 2 || headings.cells.is_empty() {
        return Ok(());
    }
    let blocks: Vec<Block> = ranges.into_iter().map(|c| Block::new(c, headings, body)).collect();
    // "Type" and "Count" are usual headings too, so they weigh only beside names or rules.
    let merit = |block: &&Block| {
        let has_texts = block.column("name").or(block.column("rules")).is_some();
        block.cells().count() * if has_texts { 1 + block.usual() } else { 1 }
    };
    let Some(cards) = blocks.iter().rev().max_by_key(merit) else { return Ok(()) };
    let mut beside = Vec::new();
    for block in blocks.iter().filter(|block| block.columns != cards.columns) {
        if block.is_more_cards(cards) {
            return Err(SheetError::Request(format!(
                "{} and {} each hold a list of cards; put one below the other, or on a sheet of \
                 its own",
                cards.name(),
                block.name()
            )));
        } else if block.is_beside(cards) {
            let is_apart = block.columns.start != cards.columns.end;
            let fix =
                if is_apart { "; to read it, remove the empty column between them" } else { "" };
            notes.push(format!(
                "{} ({}): left out, as a table beside the cards{fix}",
                block.name(),
                quoted(block.cells().next().map_or("", |cell| &cell.text))
            ));
            beside.push(block.columns.clone());
        }
    }
    for row in body.iter_mut().chain([headings]) {
        beside.iter().for_each(|columns| row.clear(columns));
    }
    body.retain(|row| !row.cells.is_empty());
    Ok(())
}

/// The runs of columns that are in use. In a text file, cells past the headings' are a fault that
/// is reported later, and so are too many columns.
fn column_ranges(headings: &Row, body: &[Row]) -> Vec<Range<usize>> {
    let mut used = BTreeSet::new();
    for row in body.iter().chain([headings]) {
        used.extend((0..row.cells.len()).filter(|&at| row.is_filled_at(at)));
    }
    used.retain(|&at| headings.width == 0 || at < headings.width);
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for &at in used.iter().filter(|_| used.len() <= limits::SHEET_COLUMNS) {
        match ranges.last_mut().filter(|last| last.end == at && !starts_statistics(at, body)) {
            Some(last) => last.end += 1,
            None => ranges.push(at..at + 1),
        }
    }
    ranges
}

/// Whether labels such as "Average cost" start a table here with no empty column before it. One of
/// them has to stand below the last card.
fn starts_statistics(column: usize, body: &[Row]) -> bool {
    let is_label = |row: &&Row| {
        row.cells.get(column + 1).is_some_and(Cell::is_amount)
            && heading::is_statistic(&row.cells[column].text)
    };
    let is_alone =
        |row: &Row| row.is_filled_at(column) && !(0..column).any(|at| row.is_filled_at(at));
    body.last().is_some_and(is_alone) && body.iter().filter(is_label).nth(1).is_some()
}

/// Adjacent columns.
struct Block<'a> {
    columns: Range<usize>,
    headings: &'a [Cell],
    /// The number and the cells of each row that has any here.
    rows: Vec<(usize, &'a [Cell])>,
}

impl<'a> Block<'a> {
    fn new(columns: Range<usize>, headings: &'a Row, body: &'a [Row]) -> Self {
        let rows = body.iter().map(|row| (row.number, row.part(&columns)));
        let rows = rows.filter(|(_, cells)| cells.iter().any(Cell::is_used)).collect();
        Self { headings: headings.part(&columns), rows, columns }
    }

    fn name(&self) -> String {
        match (letter(self.columns.start), letter(self.columns.end - 1)) {
            (first, last) if first == last => format!("column {first}"),
            (first, last) => format!("columns {first} to {last}"),
        }
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        let below = self.rows.iter().flat_map(|(_, cells)| *cells);
        self.headings.iter().chain(below).filter(|cell| !cell.is_empty())
    }

    fn usual(&self) -> usize {
        self.headings.iter().filter(|cell| heading::is_usual(&cell.text)).count()
    }

    fn column(&self, field: &str) -> Option<usize> {
        self.headings.iter().position(|cell| heading::is_usual_for(field, &cell.text))
    }

    /// The texts in a column that are not amounts.
    fn words(&self, column: usize) -> impl Iterator<Item = String> {
        let cells = self.rows.iter().filter_map(move |(_, cells)| cells.get(column));
        cells.filter(|cell| !cell.is_empty() && !cell.is_amount()).map(|cell| fold(&cell.text))
    }

    fn shared_headings(&self, other: &Self) -> usize {
        let theirs: BTreeSet<String> = other.headings.iter().map(|c| fold(&c.text)).collect();
        self.headings.iter().filter(|c| !c.is_empty() && theirs.contains(&fold(&c.text))).count()
    }

    fn is_more_cards(&self, cards: &Self) -> bool {
        let Some((ours, theirs)) = self.column("name").zip(cards.column("name")) else {
            return false;
        };
        let known: BTreeSet<String> = cards.words(theirs).collect();
        let new = self.words(ours).filter(|name| !known.contains(name)).count();
        self.shared_headings(cards) >= 2 && 2 * new > self.rows.len()
    }

    fn is_beside(&self, cards: &Self) -> bool {
        let card_rows: BTreeSet<usize> = cards.rows.iter().map(|(number, _)| *number).collect();
        let shared = self.rows.iter().filter(|(number, _)| card_rows.contains(number)).count();
        let has_word = |cell: &Cell| {
            let is_filled_down = cell.is_error || cell.text.eq_ignore_ascii_case("false");
            cell.text.contains(char::is_alphabetic) && !is_filled_down
        };
        let mut own_rows = self.rows.iter().filter(|(number, _)| !card_rows.contains(number));
        let has_own_rows = own_rows.any(|(_, cells)| cells.iter().any(has_word));
        let holds_the_rules = self.column("rules").is_some() && cards.column("rules").is_none();
        // One column may be filled down past the last card, or have a remark below it.
        let is_table = self.columns.len() > 1 && self.has_labels();
        match shared {
            0 => !self.headings.iter().all(Cell::is_empty) && has_own_rows,
            _ if holds_the_rules && shared == card_rows.len() => false,
            _ if is_table && (has_own_rows || self.column("name").is_some()) => true,
            _ if shared == card_rows.len() && !has_own_rows => false,
            _ => self.has_labels() && self.is_about(cards),
        }
    }

    /// Whether each row starts with a word of its own.
    fn has_labels(&self) -> bool {
        let labels: Vec<String> = self.words(0).collect();
        let distinct = labels.iter().collect::<BTreeSet<_>>().len();
        2 * labels.len() > self.rows.len() && 4 * distinct > 3 * labels.len()
    }

    /// Whether it counts the cards, or lists the words that one of their columns may hold.
    fn is_about(&self, cards: &Self) -> bool {
        let labels: BTreeSet<String> = self.words(0).collect();
        let lists = |column: usize| {
            let words: BTreeSet<String> = cards.words(column).collect();
            let shared = words.intersection(&labels).count();
            shared > 1 && 2 * shared > words.len().max(labels.len())
        };
        let mut columns = (0..cards.columns.len()).filter(|&at| Some(at) != cards.column("name"));
        let has_figures = self.columns.len() > 1 && self.cells().any(Cell::is_amount);
        let lacks_a_heading =
            (0..self.columns.len()).any(|at| self.headings.get(at).is_none_or(Cell::is_empty));
        let is_legend = self.headings.iter().any(|cell| heading::is_legend(&cell.text));
        let counts = || self.cells().any(|cell| heading::is_statistic(&cell.text));
        let starts_higher = self.headings.iter().any(Cell::is_amount);
        (has_figures && (lacks_a_heading || starts_higher || counts()))
            || (is_legend && self.columns.len() > 1)
            || self.shared_headings(cards) > 0 && self.columns.len() > 1
            || columns.any(lists)
    }
}
