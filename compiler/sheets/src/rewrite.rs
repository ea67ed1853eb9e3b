//! Writes out what cells only imply: ditto marks, dashes, emphasis, and symbols in brackets.

use std::collections::BTreeSet;

use cardc_content::declare::{Kind, Shape};
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::{Files, Node};

use super::cell::{Cell, fold, quoted, tidy};
use super::columns::Places;
use super::emphasis::{self, Style, StyledText};
use super::read::{Column, RowNumber, Table};
use super::written::{Entries, ID, Place};
use super::{Notes, heading, list, related, symbol, value};

/// The most bytes of a cell that stands for another, or for nothing.
const MARK_LENGTH: usize = 16;
const DITTO_SIGNS: [&str; 9] = ["^", "^^", "^^^", "↑", "\"", "''", "”", "〃", "-\"-"];
const DITTO_WORDS: [&str; 4] = ["ditto", "same as above", "as above", "同上"];
/// Among these, `^` and `↑` are directions.
const ARROWS: [&str; 6] = ["v", "<", ">", "↓", "←", "→"];

/// The game that the cells are for.
pub struct Target<'a> {
    pub kind: &'a Kind,
    pub entries: &'a Entries<'a>,
    pub files: &'a dyn Files,
    /// Symbols that have no icon will be given one.
    pub draws_icons: bool,
}

/// What the game's entries already hold, `^` or `[credit]`, is meant as typed, and stays.
pub fn cells(table: &mut Table, places: &Places, target: &Target, notes: &mut Notes) {
    let mut literal = BTreeSet::new();
    target.entries.values().for_each(|entry| words_in_brackets(entry.node, &mut literal));
    let icons = symbol::known(target.files);
    let is_symbol = |name: &str| {
        !literal.contains(name)
            && (target.draws_icons || icons.contains(&name.to_lowercase().replace('/', "_")))
    };
    let row_styles = row_styles(table);
    let mut symbols = BTreeSet::new();
    let upgrades = related::upgrades(table);
    for ((column, place), upgraded) in table.columns.iter_mut().zip(&places.0).zip(upgrades) {
        let sort = TextSort::of(column, place.as_ref(), target.kind);
        let (heading, written) = (quoted(&column.heading), written_at(place.as_ref(), target));
        let mut note = |rows: Vec<usize>, what: &str| {
            let rows: Vec<&RowNumber> = rows.into_iter().map(|row| &table.rows[row]).collect();
            notes.extend((!rows.is_empty()).then(|| format!("{}: {what}", super::rows(&rows))));
        };
        let struck = rows_where(column, |cell| cell.runs.iter().any(|run| run.style.struck));
        note(struck, &format!("struck-out text in {heading} is read like any other"));
        if sort == TextSort::Prose {
            note(emphasize(column, &row_styles), &format!("bold and italic in {heading} are kept"));
        }
        if matches!(sort, TextSort::Prose | TextSort::ShortText) {
            for cell in column.cells.iter_mut().filter(|cell| cell.text.contains('[')) {
                cell.text = symbol::with_braces(&cell.text, &is_symbol, &mut symbols);
            }
        }
        let is_upgrade = place.as_ref().map_or(upgraded.is_some(), |place| place.in_upgrade);
        let is_list = || list::is_of_words(&column.filled().collect::<Vec<_>>(), true);
        if sort == TextSort::Prose
            || is_upgrade
            || (column.filled().any(list::is_dash) && is_list())
        {
            let is_nothing =
                |cell: &Cell| list::is_dash(cell) || (is_upgrade && is_same(&cell.text));
            let rows =
                rows_where(column, |cell| is_nothing(cell) && !written.contains(&*cell.text));
            rows.iter().for_each(|&row| column.cells[row] = Cell::default());
            note(rows, &format!("a dash or \"same\" in {heading} is read as an empty cell"));
        }
        if !place.as_ref().is_some_and(|place| place.is(ID)) {
            let is_name = place.as_ref().is_some_and(|place| place.is("name"));
            let rows = fill_dittos(column, is_name, &written);
            note(rows, &format!("a ditto mark in {heading} is read as the value above it"));
        }
    }
    if !symbols.is_empty() {
        let typed = wording::list(symbols.iter().map(|name| format!("[{name}]")), "and");
        notes.push(format!("{typed}: read as icons, which cardc writes in braces"));
    }
}

fn words_in_brackets<'a>(node: &'a Node, all: &mut BTreeSet<&'a str>) {
    all.extend(node.items().iter().filter_map(Node::text).flat_map(symbol::in_brackets));
    node.pairs().for_each(|(_, value)| words_in_brackets(value, all));
}

/// The short texts that the game's entries have at a place.
fn written_at(place: Option<&Place>, target: &Target) -> BTreeSet<String> {
    let values = target.entries.values().filter_map(|entry| entry.value(place?, target.kind));
    values.map(|value| value::to_cell(&value)).filter(|text| text.len() <= MARK_LENGTH).collect()
}

fn rows_where(column: &Column, test: impl Fn(&Cell) -> bool) -> Vec<usize> {
    (0..column.cells.len()).filter(|&row| test(&column.cells[row])).collect()
}

#[derive(PartialEq, Clone, Copy)]
enum TextSort {
    /// Rules, flavor or other sentences.
    Prose,
    /// Such as a cost in symbols.
    ShortText,
    /// Names, ids, paths and whatever is no text.
    Other,
}

impl TextSort {
    fn of(column: &Column, place: Option<&Place>, kind: &Kind) -> Self {
        let field = place.map(|place| (place, kind.fields.get(&place.key)));
        let is_text = match field {
            None if heading::is_more_rules(&column.heading) => return Self::Prose,
            None => true,
            Some((place, _)) if place.key == "flavor" => return Self::Prose,
            Some((_, Some(field))) if matches!(field.shape, Shape::Rules(_)) => return Self::Prose,
            Some((_, field)) => {
                field.is_some_and(|f| !f.built_in && matches!(f.shape, Shape::Text))
            }
        };
        match is_text {
            true if column.filled().any(Cell::is_sentence) => Self::Prose,
            true => Self::ShortText,
            false => Self::Other,
        }
    }
}

/// A row that is bold throughout is highlighted for its designer, not for the players.
fn row_styles(table: &Table) -> Vec<Style> {
    let style = |row: usize| shared_style(table.columns.iter().map(|column| &column.cells[row]));
    (0..table.rows.len()).map(style).collect()
}

/// The emphasis of all of two or more cells.
fn shared_style<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Style {
    let filled = cells.filter(|cell| !cell.is_empty());
    let style = |cell: &Cell| Style::common(cell.runs.iter().map(|run| run.style));
    if filled.clone().nth(1).is_some() {
        Style::common(filled.map(style))
    } else {
        Style::default()
    }
}

/// Returns the rows that changed. What a whole column has is the sheet's look, and is left out.
fn emphasize(column: &mut Column, row_styles: &[Style]) -> Vec<usize> {
    let of_column = shared_style(column.cells.iter());
    let mut rows = Vec::new();
    for (row, cell) in column.cells.iter_mut().enumerate().filter(|(_, c)| !c.runs.is_empty()) {
        let own = |run: &StyledText| StyledText {
            style: run.style.without(of_column).without(row_styles[row]),
            text: run.text.clone(),
        };
        let text = tidy(&emphasis::with_stars(&cell.runs.iter().map(own).collect::<Vec<_>>()));
        if text != cell.text && !cell.is_number() && !cell.is_error {
            cell.text = text;
            rows.push(row);
        }
    }
    rows
}

fn is_same(text: &str) -> bool {
    ["same", "unchanged", "no change", "n/a"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A card may be called "Ditto".
fn is_ditto(text: &str, is_name: bool) -> bool {
    let is_word =
        || text.len() <= MARK_LENGTH && DITTO_WORDS.contains(&fold(text).trim_end_matches('.'));
    DITTO_SIGNS.contains(&text) || (!is_name && is_word())
}

/// Returns the rows that changed.
fn fill_dittos(column: &mut Column, is_name: bool, written: &BTreeSet<String>) -> Vec<usize> {
    let mut rows = rows_where(column, |cell| {
        is_ditto(&cell.text, is_name) && !written.contains(cell.text.as_str())
    });
    if column.filled().any(|cell| ARROWS.contains(&cell.text.as_str())) {
        return Vec::new();
    }
    let cells = &mut column.cells;
    rows.retain(|&row| {
        let above = row.checked_sub(1).map(|above| cells[above].clone());
        let above = above.filter(|above| !above.is_empty() && !is_ditto(&above.text, is_name));
        above.map(|above| cells[row] = above).is_some()
    });
    rows
}
