//! Decides which sheets are read as which kind, and with what flags: those given, then those of
//! the last import, then what the reader finds.

mod kind_table;
mod sheets;

use std::collections::BTreeSet;

pub use kind_table::KindTable;
use sheets::SheetChooser;

use super::request::ImportRequest;
use crate::base::record_column;
use crate::cell::{fold, quoted};
use crate::choices::{ChoicesFile, FileChoices, Flags, SHEET, SKIP};
use crate::read::{Book, Dialect, Table};
use crate::record::{self, ExportRecord};
use crate::written::{CARD, ID, Place, WrittenGame, value_text};
use crate::{Notes, SheetError};

pub struct Selector<'a> {
    pub request: &'a ImportRequest<'a>,
    pub game: &'a WrittenGame,
    pub choices: &'a ChoicesFile,
    /// Those of the last import of this file.
    pub earlier: &'a FileChoices,
}

/// A table, with the flags from the last import that apply to it.
struct SelectedTable {
    /// `None` leaves it to the table to say.
    kind: Option<String>,
    table: Table,
    earlier: Flags,
}

impl Selector<'_> {
    /// One for each kind.
    pub fn tables(&self, notes: &mut Notes) -> Result<Vec<KindTable>, SheetError> {
        let (readings, has_sheets) = match self.replacing_export(notes) {
            Some(reading) => (vec![reading], false),
            None => self.read(notes)?,
        };
        let given: Vec<Flags> = readings.iter().map(|one| self.picks_for(one, &readings)).collect();
        let mut tables = Vec::new();
        for (SelectedTable { kind, table, earlier }, given) in readings.into_iter().zip(given) {
            let stated = self.stated_kind(&table);
            let kind = kind.unwrap_or_else(|| stated.clone());
            let mut table = KindTable::new(kind, table, (earlier, given), self.choices, notes)?;
            if has_sheets {
                table.remember_sheets();
            }
            table.is_kind_chosen = self.request.names_kinds() && table.kind != stated;
            tables.push(table);
        }
        Ok(tables)
    }

    /// A flag that names a column is for the tables that have it. If none has, that is reported.
    fn picks_for(&self, reading: &SelectedTable, all: &[SelectedTable]) -> Flags {
        let has =
            |reading: &SelectedTable, heading: &str| reading.table.position(heading).is_some();
        let mut flags = Flags::of(self.request.picks);
        flags.retain_texts(|_, h| has(reading, h) || !all.iter().any(|other| has(other, h)));
        flags.add(&Flags::of(&Dialect { sheet: Vec::new(), ..self.request.dialect.clone() }));
        flags
    }

    /// An export that has replaced a designer's own file is not read as that file was.
    fn replacing_export(&self, notes: &mut Notes) -> Option<SelectedTable> {
        let (dialect, mut own_notes) = (self.request.dialect, Notes::new());
        self.earlier.first()?;
        let book = Book::open(self.request.input, dialect, &mut own_notes).ok()?;
        let table =
            (book.sheets().len() == 1).then(|| book.table(dialect, &mut own_notes))?.ok()?;
        record_column(&table)?;
        notes.append(&mut own_notes);
        let kind = self.request.kind.map_or_else(|| self.stated_kind(&table), String::from);
        let mut earlier = self.earlier.get(&kind).cloned().unwrap_or_default();
        let fields = self.game.kinds.get(&kind).map(|kind| &kind.fields);
        let is_exported = |key: &str| key == ID || fields.is_some_and(|all| all.contains_key(key));
        earlier.0.retain(|name, _| name == SKIP || name == "decimal");
        earlier.retain_texts(|name, heading| name != SKIP || !is_exported(&fold(heading)));
        Some(SelectedTable { kind: Some(kind), table, earlier })
    }

    /// With whether the file has several sheets to choose from.
    fn read(&self, notes: &mut Notes) -> Result<(Vec<SelectedTable>, bool), SheetError> {
        let any_earlier = self.earlier.values().next().cloned().unwrap_or_default();
        let book = Book::open(self.request.input, &self.dialect(&any_earlier, &[])?, notes)?;
        let kinds = self.game.kinds.values().filter(|kind| kind.face);
        let kinds: Vec<&str> = kinds.map(|kind| kind.name.as_str()).collect();
        let mut own_notes = Notes::new();
        let mut readings = self.read_book(&book, &kinds, &mut own_notes)?;
        if !self.request.names_kinds() && readings.iter().any(|one| self.is_held_as_cards(one)) {
            own_notes.clear();
            readings = self.read_book(&book, &[], &mut own_notes)?;
        }
        notes.append(&mut own_notes);
        Ok((readings, book.sheets().len() > 1))
    }

    /// A sheet that is named after one of `kinds` is of that kind, unless a choice says otherwise.
    fn read_book(
        &self,
        book: &Book,
        kinds: &[&str],
        notes: &mut Notes,
    ) -> Result<Vec<SelectedTable>, SheetError> {
        let chooser = SheetChooser { book, kind: self.request.kind, earlier: self.earlier };
        let by_kind = match &self.request.dialect.sheet[..] {
            [] => chooser.remembered(notes)?,
            given => chooser.given(given, kinds),
        };
        if by_kind.is_empty() {
            let reading = |table: Table| SelectedTable {
                kind: table.kind.clone(),
                table,
                earlier: Flags::default(),
            };
            let tables = book.tables(self.request.dialect, kinds, notes)?;
            return Ok(tables.into_iter().map(reading).collect());
        }
        let (mut readings, is_several) = (Vec::new(), by_kind.len() > 1);
        for (kind, sheets) in by_kind {
            let earlier = self.earlier_flags(kind.as_deref().unwrap_or(CARD), &sheets);
            let mut own_notes = Notes::new();
            let table = book.table(&self.dialect(&earlier, &sheets)?, &mut own_notes)?;
            notes.extend(own_notes.into_iter().map(|note| match &sheets[..] {
                [sheet] if is_several => format!("sheet {}, {note}", quoted(sheet)),
                _ => note,
            }));
            readings.push(SelectedTable { kind, table, earlier });
        }
        Ok(readings)
    }

    /// The row of headings holds only for the sheets that it was given for.
    fn earlier_flags(&self, kind: &str, sheets: &[String]) -> Flags {
        let mut flags = self.earlier.get(kind).cloned().unwrap_or_default();
        let before: Vec<String> = flags.texts(SHEET).into_iter().map(fold).collect();
        if !before.is_empty() && !sheets.iter().any(|sheet| before.contains(&fold(sheet))) {
            flags.0.shift_remove("header-row");
        }
        flags.0.shift_remove(SHEET);
        flags
    }

    fn dialect(&self, earlier: &Flags, sheets: &[String]) -> Result<Dialect, SheetError> {
        let mut flags = earlier.clone();
        flags.add(&Flags::of(self.request.dialect));
        Ok(Dialect { sheet: sheets.to_vec(), ..flags.parse()? })
    }

    /// Whether a sheet that is named after a kind with no entries is in the game already, as cards.
    fn is_held_as_cards(&self, reading: &SelectedTable) -> bool {
        let is_unused = |kind: &&String| {
            !self.earlier.contains_key(*kind)
                && self.game.entries(kind).is_ok_and(|entries| entries.is_empty())
        };
        let names = reading.kind.as_ref().filter(is_unused).and(reading.table.usual("name"));
        let Some((names, kind)) = names.zip(self.game.kinds.get(CARD)) else { return false };
        let (cards, name) = (self.game.entries(CARD).unwrap_or_default(), Place::of("name"));
        let cards: BTreeSet<String> =
            cards.values().map(|card| value_text(card.value(&name, kind).as_ref())).collect();
        2 * names.filled().filter(|cell| cards.contains(&cell.text)).count()
            > names.filled().count()
    }

    /// The kind that an export's records or its id column state, or else `card`.
    fn stated_kind(&self, table: &Table) -> String {
        let records = record_column(table).map(|at| &table.columns[at]);
        let record =
            records.and_then(|all| all.filled().find_map(|cell| ExportRecord::parse(&cell.text)));
        let recorded = record.and_then(|record| {
            let is_origin = |kind: &&String| record.origin == record::origin(self.game.id(), kind);
            self.game.kinds.keys().find(is_origin)
        });
        let moved =
            || records.and(table.columns.iter().find_map(|c| c.heading.strip_suffix(".id")));
        let kind = recorded.or(table.kind.as_ref()).map(String::as_str).or_else(moved);
        kind.unwrap_or(CARD).to_owned()
    }
}
