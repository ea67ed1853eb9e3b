//! Keeps a game's PO files up to date, and takes them to a spreadsheet and back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardc_locale::po::{self, Message};
use cardc_locale::{PSEUDO, rows, update};
use cardc_sheets::{SheetError, translations};
use cardc_syntax::diagnostic::{limits, wording};
use cardc_syntax::source::Files;

use crate::files::Disk;
use crate::locales::{PoFiles, file_of, run};
use crate::save::Batch;
use crate::{CheckOptions, Error, Session, Validation};

pub struct TranslateOptions<'a> {
    pub language: &'a str,
    /// The entries whose rules are to be translated as one text.
    pub whole: &'a [String],
    /// A spreadsheet to take translations from, and a new workbook to write them to.
    pub from: Option<&'a Path>,
    pub to: Option<&'a Path>,
}

pub enum Translated {
    Written {
        path: PathBuf,
        messages: usize,
        untranslated: usize,
    },
    /// The game or the PO file has errors.
    Refused(Box<Validation>),
}

impl Session {
    /// Writes or updates the game's PO file for a language.
    pub fn translate(
        &self,
        &TranslateOptions { language, whole, from, to }: &TranslateOptions,
    ) -> Result<Translated, Error> {
        if language == PSEUDO {
            return Err(Error::request(
                "the pseudo-language needs no file: give `--lang pseudo` to validate, render or serve",
            ));
        }
        let mut validation = self.check(CheckOptions::WITHOUT_LAYOUT)?;
        let Some(game) = validation.if_compiles().map(|compiled| Arc::clone(&compiled.game)) else {
            return Ok(Translated::Refused(Box::new(validation.only_compile_errors())));
        };
        if let Some(unknown) = whole
            .iter()
            .find(|key| game.find(key).is_none_or(|entry| entry.all_rules().next().is_none()))
        {
            return Err(Error::Request(format!(
                "--whole {unknown}: name an entry that has rules, as `kind.id`"
            )));
        }
        let po_files = PoFiles::read(&game, language, self.files(), &mut validation.sources)?;
        if !po_files.faults.is_empty() {
            return Ok(Translated::Refused(Box::new(validation.with_errors(po_files.faults))));
        }
        let (mut po_files, mut batch) = (po_files, Batch::default());
        let catalog = po_files.catalog(language);
        let mut outcome = run(&game, &self.files, &catalog, whole);
        po_files.own = update::messages(&outcome, &catalog, po_files.own);
        if let Some(from) = from {
            merge(&mut po_files.own, from)?;
            outcome = run(&game, &self.files, &po_files.catalog(language), whole);
        }
        if let Some(to) = to {
            if !to.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
                return Err(Error::Request(format!("--to {}: name an .xlsx file", to.display())));
            }
            let workbook = translations::workbook(&rows::of(&po_files.own))
                .map_err(|error| refusal(to, error))?;
            batch.create(to, &workbook, "it may hold a translator's work: choose another name")?;
        }
        let path = self.folder().join(file_of(language));
        batch.write(&path, po::write(&po_files.own).as_bytes())?;
        batch.commit()?;
        let untranslated = outcome.needs.values().filter(|need| !need.is_translated).count();
        Ok(Translated::Written { path, messages: outcome.needs.len(), untranslated })
    }
}

fn merge(messages: &mut [Message], sheet: &Path) -> Result<(), Error> {
    let name = sheet.to_string_lossy();
    let bytes = Disk::new(Path::new(""))
        .read(&name, limits::FILE_BYTES)
        .map_err(|cause| Error::io("read", sheet, &cause))?;
    rows::merge(messages, translations::read(&name, &bytes).map_err(|error| refusal(sheet, error))?).map_err(|rows| {
        let cure = "restore the Context, Source and Form, or if the game's text has changed, move the translation to a new sheet";
        Error::Request(format!("{name}, row {}: the game has no such message, and nothing was written; {cure}", wording::list(rows, "and")))
    })
}

fn refusal(sheet: &Path, error: SheetError) -> Error {
    let why = match error {
        SheetError::Request(why) => why,
        SheetError::Cells(all) | SheetError::Conflicts(all) => all.join("; "),
        SheetError::Game => "the game has errors".to_owned(),
    };
    Error::Request(format!("{}: {why}", sheet.display()))
}
