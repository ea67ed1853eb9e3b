//! The rows of one kind, with the flags that they are imported with now, and next time.

use crate::base::record_column;
use crate::cell::fold;
use crate::choices::{CHOICES, ChoicesFile, FileChoices, Flags, SHEET, SKIP};
use crate::columns::{NONE, Picks, Places};
use crate::read::Table;
use crate::{Notes, SheetError, heading};

/// The built-in fields whose columns may be found by what they hold.
const GUESSED: [&str; 3] = ["name", "rules", "copies"];

pub struct KindTable {
    pub kind: String,
    pub table: Table,
    pub picks: Picks,
    /// The next import could not tell the kind from the file.
    pub is_kind_chosen: bool,
    remembered: Flags,
}

impl KindTable {
    /// The flags that are `given` replace the `earlier` ones of their name, or for their column.
    pub fn new(
        kind: String,
        table: Table,
        (mut earlier, given): (Flags, Flags),
        choices: &ChoicesFile,
        notes: &mut Notes,
    ) -> Result<Self, SheetError> {
        let named: Vec<String> = given.0.keys().flat_map(|f| given.texts(f)).map(fold).collect();
        let is_free = |text: &str| text == NONE || !named.contains(&fold(text));
        earlier.retain_texts(|_, text| is_free(text));

        // A column may be gone since, and come back later.
        let (mut reused, picks) = (earlier.clone(), Flags::of(&earlier.parse::<Picks>()?));
        let is_there = |heading: &str| heading == NONE || table.position(heading).is_some();
        reused.retain_texts(|name, text| !picks.0.contains_key(name) || is_there(text));
        reused.0.retain(|name, _| name == SKIP || !given.0.contains_key(name));
        if !reused.0.is_empty() {
            notes.push(format!("as in the last import ({CHOICES}): {}", reused.words().join(" ")));
        }
        let mut used = headings_of_other_files(choices, &kind, &table);
        let skipped: Vec<String> = reused.texts(SKIP).into_iter().map(fold).collect();
        used.retain_texts(|_, heading| is_free(heading) && !skipped.contains(&fold(heading)));
        used.add(&reused);
        used.add(&given);

        // An export needs no flags, and leaves those of the file that it replaced.
        let mut remembered = Flags::default();
        if record_column(&table).is_none() || !given.0.is_empty() {
            remembered = earlier;
            remembered.add(&given);
        }
        Ok(Self { picks: used.parse()?, kind, table, is_kind_chosen: false, remembered })
    }

    pub fn remember_sheets(&mut self) {
        self.remembered.0.shift_insert(0, SHEET.into(), self.table.sheets.clone().into());
    }

    /// Once the kind has entries, columns are no longer guessed.
    pub fn remember_unusual_headings(&mut self, places: &Places) {
        for key in GUESSED {
            let column = places.column(key, &self.table).filter(|column| column.variety() > 0);
            if let Some(column) = column.filter(|c| !heading::is_usual_for(key, &c.heading)) {
                self.remembered.0.insert(key.into(), column.heading.as_str().into());
            }
        }
    }

    /// A sheet, or a file without sheets, is remembered for one kind only.
    pub fn remember_in(self, chosen: &mut FileChoices) {
        let is_plain = self.remembered.0.is_empty() && !self.is_kind_chosen;
        if is_plain && (chosen.contains_key(&self.kind) || chosen.is_empty()) {
            return;
        }
        let taken: Vec<String> = self.remembered.texts(SHEET).into_iter().map(fold).collect();
        chosen.retain(|kind, flags| {
            flags.retain_texts(|name, sheet| name != SHEET || !taken.contains(&fold(sheet)));
            *kind == self.kind || (!taken.is_empty() && flags.0.contains_key(SHEET))
        });
        chosen.insert(self.kind, self.remembered);
    }
}

/// The columns that any file of this kind has had for built-in fields, where the table has them.
fn headings_of_other_files(choices: &ChoicesFile, kind: &str, table: &Table) -> Flags {
    let mut flags = Flags::default();
    for mut other in choices.of_kind(kind).cloned() {
        other
            .0
            .retain(|name, _| GUESSED.contains(&name.as_str()) && table.position(name).is_none());
        other.retain_texts(|_, heading| table.position(heading).is_some());
        flags.add(&other);
    }
    flags
}
