//! Reads a game's PO files, and puts the game into their language.

use std::io::ErrorKind;
use std::sync::Arc;

use cardc_layout::Faces;
use cardc_locale::po::{self, Message};
use cardc_locale::{Catalog, Outcome, PSEUDO, Plurals};
use cardc_model::Game;
use cardc_render::print::PAGE_WORDS;
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span, limits};
use cardc_syntax::source::{self, Files};

use crate::Error;

/// The PO files of one language: the bases', and last the game's own.
pub struct PoFiles {
    plurals: Plurals,
    of_bases: Vec<Message>,
    pub own: Vec<Message>,
    /// The last that exists.
    file: Option<Span>,
    pub faults: Vec<Diagnostic>,
}

impl PoFiles {
    pub fn read(
        game: &Game,
        language: &str,
        files: &dyn Files,
        sources: &mut Sources,
    ) -> Result<Self, Error> {
        let plurals = Plurals::of(if language == PSEUDO { "en" } else { language });
        let plurals = plurals.ok_or_else(|| {
            Error::Request(format!("--lang {language}: give a language's tag, such as de or pt-BR"))
        })?;
        let mut all =
            Self { plurals, of_bases: Vec::new(), own: Vec::new(), file: None, faults: Vec::new() };
        for folder in game.bases.iter().map(|base| base.folder.as_str()).chain([""]) {
            let path = source::join(folder, &file_of(language));
            let bytes = match files.read(&path, limits::FILE_BYTES) {
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    continue;
                }
                Ok(_) if !files.is_inside(&path, folder) => {
                    return Err(Error::Request(format!(
                        "{path} is a link that leads out of its game"
                    )));
                }
                read => read.map_err(|cause| Error::io("read", path.as_ref(), &cause))?,
            };
            let (file, fault) = source::decode(&path, &bytes, sources);
            all.file = Some(file);
            match fault.map_or_else(|| po::parse(file, sources), |fault| Err(Box::new(fault))) {
                Ok(messages) => if folder.is_empty() { &mut all.own } else { &mut all.of_bases }
                    .extend(messages),
                Err(fault) => all.faults.push(*fault),
            }
        }
        Ok(all)
    }

    pub fn catalog(&self, language: &str) -> Catalog {
        Catalog::new(language, self.plurals.clone(), self.of_bases.iter().chain(&self.own).cloned())
    }
}

pub fn file_of(language: &str) -> String {
    format!("locales/{language}.po")
}

pub fn run(
    game: &Arc<Game>,
    files: &Arc<dyn Files>,
    catalog: &Catalog,
    whole: &[String],
) -> Outcome {
    let mut words = Faces::new(game, files, &mut Sources::default()).0.frame_words();
    words.extend(
        game.bases
            .iter()
            .filter_map(|base| base.settings.get("name")?.text())
            .chain(PAGE_WORDS.iter().copied())
            .map(str::to_owned),
    );
    cardc_locale::translate(game, catalog, &Vec::from_iter(words), whole)
}

/// The game in a language. `None` if it is written in that one, or a PO file is broken.
pub fn apply(
    game: &Arc<Game>,
    language: &str,
    files: &Arc<dyn Files>,
    sources: &mut Sources,
    found: &mut Vec<Diagnostic>,
) -> Result<Option<Arc<Game>>, Error> {
    let mut po_files = PoFiles::read(game, language, &**files, sources)?;
    if po_files.file.is_none() && language != PSEUDO {
        let cure = format!(
            "there is no {}; `cardc translate --lang {language}` writes one",
            file_of(language)
        );
        return if language == game.settings.language() {
            Ok(None)
        } else {
            Err(Error::Request(cure))
        };
    }
    if !po_files.faults.is_empty() {
        found.append(&mut po_files.faults);
        return Ok(None);
    }
    let outcome = run(game, files, &po_files.catalog(language), &[]);
    found.extend(
        po_files.file.and_then(|file| outcome.missing(file)).into_iter().chain(outcome.diagnostics),
    );
    Ok(Some(Arc::new(outcome.game)))
}
