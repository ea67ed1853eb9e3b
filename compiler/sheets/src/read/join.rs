//! Makes one table of several sheets, each below the one before it.

use std::rc::Rc;

use super::table::{self, Column, Table};
use crate::cell::{Cell, fold};
use crate::{SheetError, heading};

/// The heading of the column that says which sheet a row is from.
const SHEET: &str = "Sheet";

/// `None` if there are no sheets.
pub fn tables(mut sheets: Vec<(String, Table)>) -> Result<Option<Table>, SheetError> {
    let names = sheets.iter().map(|(name, _)| name.clone()).filter(|name| !name.is_empty());
    let names: Vec<String> = names.collect();
    if sheets.len() < 2 {
        return Ok(sheets.pop().map(|(_, table)| Table { sheets: names, ..table }));
    }
    let is_telling = sheets.iter().any(|(name, table)| tells_more(name, table));
    // Keys or folders that lead to every sheet tell none apart.
    let shared = sheets[0].0.rsplit_once('/').map(|(path, _)| format!("{path}/"));
    let shared =
        shared.filter(|path| names.iter().all(|n| n.starts_with(path))).unwrap_or_default();
    let kind = sheets[0].1.kind.clone();
    let mut joined = Table { columns: Vec::new(), rows: Vec::new(), kind, sheets: names };
    for (name, mut table) in sheets {
        if is_telling && table.position(SHEET).is_none() {
            let cells =
                vec![
                    Cell::new(name.strip_prefix(&shared).unwrap_or(&name).trim_start_matches('.'));
                    table.rows.len()
                ];
            table.columns.push(Column { heading: SHEET.into(), is_headed: true, cells });
        }
        rename_alike(&mut table, &joined);
        append(&mut joined, table, &name.into())?;
    }
    Ok(Some(joined))
}

/// Whether a sheet's name is more than "Sheet2", and than what one of its columns says.
fn tells_more(name: &str, table: &Table) -> bool {
    let name = fold(name);
    let says_it = |column: &Column| {
        column.cells.iter().all(|cell| !cell.is_empty() && name.starts_with(&fold(&cell.text)))
    };
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    ![".", "sheet", "table", "tabelle", "feuil", "feuille", "hoja"].contains(&stem)
        && !table.columns.iter().any(says_it)
}

/// One sheet's "Effect" goes below another's "Text".
fn rename_alike(table: &mut Table, joined: &Table) {
    for (key, _) in heading::COMMON {
        let ours = table.usual(key).and_then(|column| table.position(&column.heading));
        let theirs = joined.usual(key).filter(|column| table.position(&column.heading).is_none());
        if let Some((at, theirs)) = ours.zip(theirs) {
            table.columns[at].heading.clone_from(&theirs.heading);
        }
    }
}

fn append(joined: &mut Table, table: Table, sheet: &Rc<str>) -> Result<(), SheetError> {
    let above = joined.rows.len();
    joined.rows.extend(table.rows.into_iter().map(|row| row.in_sheet(sheet)));
    for mut column in table.columns {
        let cells = std::mem::take(&mut column.cells);
        let at = joined.position(&column.heading).unwrap_or(joined.columns.len());
        joined.columns.extend((at == joined.columns.len()).then_some(column));
        table::check_size(joined.columns.len(), joined.rows.len())?;
        joined.columns[at].cells.resize(above, Cell::default());
        joined.columns[at].cells.extend(cells);
    }
    for column in &mut joined.columns {
        column.cells.resize(joined.rows.len(), Cell::default());
    }
    Ok(())
}
