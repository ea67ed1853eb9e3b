//! Rows that hold too little to be plain cards.

use super::Notes;
use super::columns::Places;
use super::read::{Column, RowNumber, Table};
use super::written::ID;

/// Takes out the rows that only a filled-down formula or a subtotal keeps from being empty, and
/// says which of the others may be no cards either.
pub fn drop_cards(table: &mut Table, places: &Places, notes: &mut Notes) {
    let Some(names) = places.column("name", table) else { return };
    let ids = places.column(ID, table);
    let is_card = |row: usize| {
        let is_filler = |column: &Column| {
            let cell = &column.cells[row];
            let is_unticked = cell.text.eq_ignore_ascii_case("false");
            !cell.text.contains(char::is_alphabetic) || cell.is_error || is_unticked
        };
        let has = |column: &Column| !column.cells[row].is_empty();
        has(names) || ids.is_some_and(has) || !table.columns.iter().all(is_filler)
    };
    let keep: Vec<bool> = (0..table.rows.len()).map(is_card).collect();
    let is_nameless = |row: usize| names.cells[row].is_empty();
    let is_bare = |row: usize| {
        let filled = table.columns.iter().filter(|column| !column.cells[row].is_empty());
        table.columns.len() > 2 && filled.count() == 1
    };
    let doubtful = |test: &dyn Fn(usize) -> bool| -> Vec<RowNumber> {
        let rows = (0..keep.len()).filter(|&row| keep[row] && ids.is_none() && test(row));
        rows.map(|row| table.rows[row].clone()).collect()
    };
    let (nameless, bare) = (doubtful(&is_nameless), doubtful(&is_bare));
    let dropped = if keep.contains(&true) { table.retain(&keep) } else { Vec::new() };
    for (rows, note) in [
        (dropped, "left out, with no name and no text"),
        (nameless, "no name, so the first words of its text stand for one"),
        (bare, "one cell alone, read as a card; start it with `#` if it is a heading"),
    ] {
        notes.extend((!rows.is_empty()).then(|| format!("{}: {note}", super::rows(&rows))));
    }
}
