//! Sheets with their headings down the first column, and a column for each card.

use super::grid::{Grid, Quota, Row};
use super::header;
use crate::{SheetError, heading};

/// More rows than a card has fields.
const MOST_ROWS: usize = 100;

/// Whether the first column has the usual headings, names among them, and the first row has not.
pub fn is_transposed(grid: &Grid) -> bool {
    let Some(column) = grid.rows.iter().filter_map(first_column).min() else { return false };
    let rows = grid.rows.iter().filter(|row| row.filled().nth(1).is_some());
    let labels = rows.clone().filter_map(|row| row.cells.get(column)).map(|cell| &cell.text);
    let mut fields: Vec<&str> =
        labels.take(MOST_ROWS).filter_map(|l| heading::usual_field(l)).collect();
    let usual = fields.len();
    fields.sort_unstable();
    fields.dedup();
    let is_number = |row: &Row| row.cells.get(column + 1).is_some_and(|cell| cell.is_number());
    let has_column_of_numbers = rows.clone().skip(1).all(is_number);
    let heads_columns = |row: &Row| header::usual_headings(row) > 1;
    grid.rows.len() <= MOST_ROWS
        && fields.contains(&"name")
        && fields.len() >= 3
        && usual <= fields.len() + 1
        && 3 * usual >= rows.clone().count()
        && !rows.clone().take(1).any(heads_columns)
        && !has_column_of_numbers
}

fn first_column(row: &Row) -> Option<usize> {
    (0..row.cells.len()).find(|&at| row.is_filled_at(at))
}

/// The grid with a row for each of its columns. A title, which fills one cell, is dropped.
pub fn turned(grid: Grid) -> Result<Grid, SheetError> {
    let (mut rows, mut quota) = (Vec::new(), Quota::default());
    let title = grid.rows.iter().take_while(|row| row.filled().nth(1).is_none()).count();
    for (column, old) in grid.rows.into_iter().skip(title).enumerate() {
        rows.extend((rows.len()..old.cells.len()).map(|at| Row::new(at + 1)));
        for (row, cell) in rows.iter_mut().zip(old.cells) {
            row.put(column, cell, &mut quota)?;
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(Grid { rows, separator: grid.separator })
}
