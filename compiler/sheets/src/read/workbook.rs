//! XLSX and ODS: finds the sheets that hold cards, and makes one table of them.

use std::collections::BTreeSet;

use cardc_syntax::diagnostic::wording;

use super::archive::Archive;
use super::sheet::Worksheet;
use super::{Dialect, Table, join, ods, xlsx};
use crate::cell::{fold, quoted, slug};
use crate::{Notes, SheetError, heading};

/// Words in the names of sheets that are about the cards, or hold earlier ones.
const ASIDES: &str = "old backup archive archived copy draft drafts idea ideas todo note notes \
    changelog log keyword keywords glossary statuses rules legend summary lookup template cut";

pub fn read(bytes: &[u8], dialect: &Dialect, notes: &mut Notes) -> Result<Table, SheetError> {
    let is_named =
        |sheet: &Worksheet| dialect.sheet.iter().any(|name| fold(name) == fold(&sheet.name));
    let is_open = dialect.sheet.is_empty();
    let wanted = |sheet: &Worksheet| if is_open { !sheet.is_hidden } else { is_named(sheet) };
    let sheets = match Archive::open(bytes)?.text("content.xml") {
        Some(content) => ods::read(&content, &wanted)?,
        None => xlsx::read(bytes, &wanted)?,
    };
    check_names(&dialect.sheet, &sheets)?;
    let is_alone = sheets.len() == 1;
    let (sheets, hidden): (Vec<Worksheet>, Vec<Worksheet>) = sheets.into_iter().partition(wanted);
    let mut tabs: Vec<Tab> = sheets.into_iter().filter_map(|s| Tab::new(s, dialect)).collect();
    if is_open {
        let mut unread = keep_cards(&mut tabs);
        unread.extend(hidden.into_iter().map(|sheet| sheet.name));
        notes.extend(choice(&tabs, &unread));
    }
    let is_several = tabs.len() > 1;
    let mut tables = Vec::new();
    for Tab { name, table, notes: own } in tabs {
        let placed = |said: String| format!("sheet {}, {said}", quoted(&name));
        notes.extend(own.into_iter().map(|note| if is_several { placed(note) } else { note }));
        let table = table.map_err(|fault| match fault {
            SheetError::Cells(all) if !is_alone => {
                SheetError::Cells(all.into_iter().map(placed).collect())
            }
            fault => fault,
        })?;
        tables.push((name, table));
    }
    join::tables(tables)
}

fn check_names(wanted: &[String], sheets: &[Worksheet]) -> Result<(), SheetError> {
    let names = sheets.iter().map(|sheet| sheet.name.as_str());
    match wanted.iter().find(|wanted| !names.clone().any(|name| fold(name) == fold(wanted))) {
        Some(unknown) => Err(SheetError::Request(format!(
            "it has no sheet `{unknown}`; {}",
            wording::suggest(unknown, names, "choose")
        ))),
        None => Ok(()),
    }
}

/// A sheet that is not empty, read as a table if it is one.
struct Tab {
    name: String,
    table: Result<Table, SheetError>,
    notes: Notes,
}

impl Tab {
    fn new(sheet: Worksheet, dialect: &Dialect) -> Option<Self> {
        let name = sheet.name.clone();
        let (grid, mut notes) = sheet.finish();
        let table = (!grid.rows.is_empty()).then(|| Table::new(grid, dialect, &mut notes))?;
        Some(Self { name, table, notes })
    }

    fn headings(&self) -> impl Iterator<Item = &str> {
        self.table.iter().flat_map(|table| &table.columns).map(|column| column.heading.as_str())
    }

    fn is_aside(&self) -> bool {
        slug(&self.name).split('_').any(|word| ASIDES.split_whitespace().any(|aside| aside == word))
    }

    /// Whether it has names, and one more of the usual columns.
    fn looks_like_cards(&self) -> bool {
        self.headings().any(|heading| heading::is_usual_for("name", heading))
            && self.headings().filter(|heading| heading::is_usual(heading)).count() >= 2
    }

    fn size(&self) -> usize {
        self.table.iter().flat_map(|table| &table.columns).map(|c| c.filled().count()).sum()
    }

    /// Its names, or with none, what its first column holds.
    fn names(&self) -> BTreeSet<String> {
        let column = self.table.iter().filter_map(|t| t.usual("name").or(t.columns.first()));
        column.flat_map(|column| column.filled()).map(|cell| fold(&cell.text)).collect()
    }
}

/// Keeps the likeliest sheet and those with more cards beside it, and returns the others' names.
/// A sheet that mostly repeats names is a deck list, or another version.
fn keep_cards(tabs: &mut Vec<Tab>) -> Vec<String> {
    let merit =
        |tab: &&Tab| (tab.table.is_ok(), !tab.is_aside(), tab.looks_like_cards(), tab.size());
    let Some(best) = tabs.iter().rev().max_by_key(merit) else { return Vec::new() };
    let headings: Vec<String> = best.headings().map(fold).collect();
    let (best, mut known) = (best.name.clone(), best.names());
    let is_unread = |tab: &mut Tab| {
        let is_alike = tab.headings().map(fold).eq(headings.iter().cloned());
        let names = tab.names();
        let is_new = 2 * names.intersection(&known).count() < names.len();
        let is_more = !tab.is_aside() && (is_alike || tab.looks_like_cards()) && is_new;
        known.extend(names.into_iter().filter(|_| is_more));
        !is_more && tab.name != best
    };
    tabs.extract_if(.., is_unread).map(|tab| tab.name).collect()
}

fn choice(read: &[Tab], unread: &[String]) -> Option<String> {
    let names = wording::list(read.iter().map(|tab| quoted(&tab.name)), "and");
    let subject = match read.len() {
        1 => format!("the sheet {names} is read"),
        _ => format!("the sheets {names} are read as one"),
    };
    let others = match wording::list(unread.iter().map(|name| quoted(name)), "or") {
        others if others.is_empty() => others,
        others => format!(", and not {others}"),
    };
    (read.len() + unread.len() > 1).then(|| format!("{subject}{others}; --sheet picks sheets"))
}
