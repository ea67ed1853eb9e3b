//! Rows that hold too little to be plain cards.

use std::collections::BTreeMap;

use super::base::KnownRows;
use super::cell::{Cell, fold, slug};
use super::columns::Places;
use super::read::{Column, RowNumber, Table};
use super::written::ID;
use super::{Notes, heading};

/// What a row is called before it is a card, with or without a number.
const PLACEHOLDERS: [&str; 8] =
    ["card", "new card", "untitled", "unnamed", "placeholder", "tbd", "card name", "name"];

/// Takes out the rows that are only prepared, with a number, formulas or default values, and says
/// which of the others may be no cards either. A row that is `known` to be an entry stays.
pub fn drop_cards(table: &mut Table, places: &Places, known: &KnownRows, notes: &mut Notes) {
    let (names, ids) = (places.column("name", table), places.column(ID, table));
    let text = |column: Option<&Column>, row: usize| {
        column.map(|c| c.cells[row].text.clone()).unwrap_or_default()
    };
    let is_known = |row: usize| known.contains(&slug(&text(ids, row)), &text(names, row));
    let mut keep = vec![true; table.rows.len()];
    for row in RowContents::new(table, places).unused() {
        keep[row] = is_known(row);
    }
    let is_nameless = |row: usize| names.is_some_and(|names| names.cells[row].is_empty());
    let is_bare = |row: usize| {
        let filled = table.columns.iter().filter(|column| column.cells[row].is_used());
        names.is_some() && table.columns.len() > 2 && filled.count() == 1
    };
    let mut sections = names.map_or(Vec::new(), |names| section_titles(names, &is_bare));
    sections.retain(|&row| !is_known(row));
    sections.iter().for_each(|&row| keep[row] = false);
    let titles: Vec<RowNumber> = sections.iter().map(|&row| table.rows[row].clone()).collect();
    let doubtful = |test: &dyn Fn(usize) -> bool| -> Vec<RowNumber> {
        let rows = (0..keep.len()).filter(|&row| keep[row] && ids.is_none() && test(row));
        rows.map(|row| table.rows[row].clone()).collect()
    };
    let (nameless, bare) = (doubtful(&is_nameless), doubtful(&is_bare));
    let is_unused = |row: &usize| !keep[*row] && sections.binary_search(row).is_err();
    let dropped = (0..keep.len()).filter(is_unused).map(|row| table.rows[row].clone()).collect();
    if !keep.contains(&true) {
        return;
    }
    table.retain(&keep);
    for (rows, note) in [
        (dropped, "left out, with no name and no text"),
        (titles, "left out, as the title of a section"),
        (nameless, "no name, so the first words of its text stand for one"),
        (bare, "one cell alone, read as a card; start it with `#` if it is a heading"),
    ] {
        notes.extend((!rows.is_empty()).then(|| format!("{}: {note}", super::rows(&rows))));
    }
}

/// Rows of one cell that is in capitals or bold, or ends in a colon, as the cards' names are not.
fn section_titles(names: &Column, is_bare: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let stands_out = |row: &usize| {
        let Cell { text, runs, .. } = &names.cells[*row];
        let is_capitals = text.len() > 3
            && text.contains(char::is_uppercase)
            && !text.contains(char::is_lowercase);
        is_capitals || text.ends_with(':') || runs.first().is_some_and(|run| run.style.bold)
    };
    let (bare, full): (Vec<usize>, Vec<usize>) =
        (0..names.cells.len()).partition(|&row| is_bare(row));
    let is_usual = 4 * full.iter().copied().filter(stands_out).count() >= full.len();
    bare.into_iter().filter(|row| !is_usual && stands_out(row)).collect()
}

struct RowContents<'a> {
    count: usize,
    names: Option<&'a Column>,
    rules: Option<&'a Column>,
    ids: Option<&'a Column>,
    /// The other columns but those that number the rows, each with its commonest value.
    values: Vec<(&'a Column, String)>,
    is_numbered: bool,
}

impl<'a> RowContents<'a> {
    fn new(table: &'a Table, places: &Places) -> Self {
        let [names, rules, ids] = ["name", "rules", ID].map(|key| places.column(key, table));
        let is_other = |column: &&Column| {
            ![names, rules, ids].into_iter().flatten().any(|own| std::ptr::eq(own, *column))
        };
        let numbers_rows = |column: &&Column| {
            let is_called_so = heading::is_numbering(&column.heading) || !column.is_headed;
            // A code or a file name that a formula makes from the number.
            let is_derived = |cell: &Cell| {
                !cell.is_number()
                    && !cell.text.contains(' ')
                    && cell.text.contains(|c: char| c.is_ascii_digit())
            };
            (is_called_so || column.cells.iter().all(is_derived))
                && column.variety() == column.cells.len()
        };
        let (numbering, values): (Vec<&Column>, Vec<&Column>) =
            table.columns.iter().filter(is_other).partition(numbers_rows);
        let values = values.into_iter().map(|column| (column, commonest(column))).collect();
        let is_numbered = ids.is_some() || !numbering.is_empty();
        Self { count: table.rows.len(), names, rules, ids, values, is_numbered }
    }

    fn unused(&self) -> Vec<usize> {
        let has_real_names = self.names.is_some_and(|n| n.filled().any(|c| !is_placeholder(c)));
        let is_unwritten = |row: &usize| {
            let is_blank = |cell: &Cell| {
                !cell.is_uncalculated
                    && (is_zero(cell) || cell.is_error || is_placeholder_text(cell))
            };
            let name = self.names.map(|names| &names.cells[*row]);
            let id = self.ids.map(|ids| ids.cells[*row].text.as_str()).unwrap_or_default();
            name.is_none_or(|name| !name.is_used() || (has_real_names && is_placeholder(name)))
                && self.rules.is_none_or(|rules| is_blank(&rules.cells[*row]))
                && (id.is_empty() || id.ends_with(|c: char| c.is_ascii_digit()))
        };
        let mut alike: BTreeMap<Vec<&str>, Vec<usize>> = BTreeMap::new();
        for row in (0..self.count).filter(is_unwritten) {
            let texts = self.values.iter().map(|(column, _)| column.cells[row].text.as_str());
            alike.entry(texts.collect()).or_default().push(row);
        }
        let is_unused = |rows: &Vec<usize>| self.is_unused(rows[0], rows.len() > 1, has_real_names);
        alike.into_values().filter(is_unused).flatten().collect()
    }

    /// For a row with no name and no rules. `has_twin` if another such row has the same values.
    fn is_unused(&self, row: usize, has_twin: bool, has_real_names: bool) -> bool {
        let cells = || self.values.iter().map(|(column, usual)| (&column.cells[row], usual));
        let is_default =
            |(cell, usual): (&Cell, &String)| is_zero(cell) || fold(&cell.text) == *usual;
        let has_no_words = cells().all(|(cell, _)| {
            is_zero(cell) || cell.is_error || !cell.text.contains(char::is_alphabetic)
        });
        let has_label = [self.names, self.ids].iter().flatten().any(|c| c.cells[row].is_used());
        match has_real_names {
            // A subtotal, or formulas that were filled down.
            _ if self.names.is_some() && !has_label && has_no_words => true,
            true => (has_twin && (self.is_numbered || has_label)) || cells().all(is_default),
            // In a game whose cards have no names, one with a suit and no text is still a card.
            false => self.rules.is_some() && self.is_numbered && cells().all(|(c, _)| is_zero(c)),
        }
    }
}

/// Whether a cell holds what an untouched one would.
fn is_zero(cell: &Cell) -> bool {
    ["", "0", "-", "–", "—", "false", "n/a", "none"]
        .iter()
        .any(|z| cell.text.eq_ignore_ascii_case(z))
}

fn is_placeholder_text(rules: &Cell) -> bool {
    let text = rules.text.trim_end_matches('.').to_lowercase();
    ["tbd", "todo", "?", "???", "text", "effect", "description"].contains(&text.as_str())
        || text.starts_with("lorem ipsum")
        || ["text here", "effect here", "goes here"].iter().any(|end| text.ends_with(end))
}

fn is_placeholder(name: &Cell) -> bool {
    let stem = name.text.trim_end_matches(|c: char| c.is_ascii_digit() || " #_-".contains(c));
    stem.len() < 12 && PLACEHOLDERS.contains(&fold(stem).as_str())
}

/// Nothing, if no value stands twice.
fn commonest(column: &Column) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    column.cells.iter().for_each(|cell| *counts.entry(&cell.text).or_default() += 1);
    let most = counts
        .into_iter()
        .filter(|(text, count)| !text.is_empty() && *count > 1)
        .max_by_key(|(_, count)| *count);
    most.map(|(text, _)| fold(text)).unwrap_or_default()
}
