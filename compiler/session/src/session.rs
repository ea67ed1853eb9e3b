//! Opens a game, and runs every stage that can find an error in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use cardc_check::analysis::Prices;
use cardc_check::checks::{self, Notes};
use cardc_layout::{Faces, Fonts, LayoutCache, Theme};
use cardc_model::{Game, Memory};
use cardc_syntax::diagnostic::{Diagnostic, Sources};
use cardc_syntax::source::{Files, Overlay};

use crate::files::{self, Disk, Recorder, Snapshot, WithoutOutputs};
use crate::findings::{self, CheckOptions, Finding};
use crate::output::Output;
use crate::progress::{Monitor, Silent};
use crate::validation::{CompiledGame, Validation};
use crate::{Error, bases, locales};

/// One open game. Each [`check`](Self::check) sees its files as they are then.
pub struct Session {
    folder: PathBuf,
    pub(crate) files: Arc<dyn Files>,
    pub(crate) monitor: Arc<dyn Monitor>,
    is_incremental: bool,
    /// Whether a package is also told what its bases have without it.
    keeps_inherited: bool,
    /// The language to translate the game into.
    language: Mutex<Option<String>>,
    kept: Mutex<Kept>,
}

/// The results of earlier checks.
#[derive(Default)]
struct Kept {
    content: Option<Arc<Content>>,
    /// The last game that was checked.
    newest: Option<Arc<CompiledGame>>,
    /// The last one that was laid out, and whose faces were whole.
    laid_out: Option<Arc<CompiledGame>>,
    /// Each is taken out while a check uses it.
    memory: Memory,
    notes: Notes,
    bases: Option<Box<Session>>,
}

/// All that follows from the game's TOML and the names of its files.
struct Content {
    /// What it was compiled from, if the session is incremental.
    inputs: Option<Recorder>,
    sources: Sources,
    game: Option<Arc<Game>>,
    diagnostics: Vec<Diagnostic>,
    design: OnceLock<Design>,
}

/// What the design checks made of it.
struct Design {
    prices: Arc<Prices>,
    diagnostics: Vec<Diagnostic>,
}

/// Where to learn which faces need not be laid out again.
pub(crate) enum Earlier<'a> {
    Session,
    /// The folder that is about to be written to, and the theme that all faces will be drawn in.
    Output(&'a (dyn Fn(&Game) -> PathBuf + Sync), Option<Theme>),
}

impl Session {
    /// The game on disk that holds `path`, or the current folder.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        Ok(Self::in_folder(files::game_folder(path)?))
    }

    /// The game whose own folder this is.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self::new(Disk::new(&folder), folder)
    }

    /// The game in `folder`, as git's index holds it.
    pub fn staged(folder: PathBuf) -> Result<Self, Error> {
        Ok(Self::new(Snapshot::staged(&folder)?, folder))
    }

    /// A game as a git revision holds it. `name` is `REVISION` or `REVISION:FOLDER`, and `game`
    /// says which game a bare revision is of.
    pub fn at_revision(name: &str, game: Option<&Path>) -> Result<Self, Error> {
        let (snapshot, folder) = files::revision(name, game)?;
        Ok(Self::new(snapshot, folder))
    }

    fn new(files: impl Files + 'static, folder: PathBuf) -> Self {
        let files = Arc::new(WithoutOutputs(files));
        Self {
            folder,
            files,
            monitor: Arc::new(Silent),
            is_incremental: false,
            keeps_inherited: false,
            language: Mutex::default(),
            kept: Mutex::default(),
        }
    }

    #[must_use]
    pub fn monitored_by(mut self, monitor: impl Monitor + 'static) -> Self {
        self.monitor = Arc::new(monitor);
        self
    }

    /// Makes each check redo only what has changed since the last. Noting what it read makes the
    /// first check a little slower, so a session that checks once does without.
    #[must_use]
    pub fn incremental(mut self, is_incremental: bool) -> Self {
        self.is_incremental = is_incremental;
        self
    }

    /// One to compare a package with, which leaves out no finding.
    pub(crate) fn aside(files: Arc<dyn Files>) -> Self {
        let mut session = Self::in_folder(PathBuf::new());
        (session.files, session.keeps_inherited) = (files, true);
        session
    }

    /// Later checks see the game in this language. `None` is the one that it was written in.
    pub fn set_language(&self, language: Option<String>) {
        *self.language.lock().unwrap_or_else(PoisonError::into_inner) = language;
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    pub fn check(&self, options: CheckOptions) -> Result<Validation, Error> {
        self.check_files(&self.files, options, &Earlier::Session)
    }

    /// As [`check`](Self::check), with these texts in place of the files at their paths.
    pub fn check_unsaved(
        &self,
        texts: BTreeMap<String, String>,
        options: CheckOptions,
    ) -> Result<Validation, Error> {
        self.check_files(
            &(Arc::new(Overlay::new(&self.files, texts)) as Arc<dyn Files>),
            options,
            &Earlier::Session,
        )
    }

    /// `files` is the session's own, or a view of them.
    pub(crate) fn check_files(
        &self,
        files: &Arc<dyn Files>,
        options: CheckOptions,
        earlier: &Earlier<'_>,
    ) -> Result<Validation, Error> {
        // On a worker, which shares out each parallel step without waiting for a thread to wake.
        rayon::scope(|_| {
            Fonts::prepare();
            let content = self.content(files)?;
            let (mut sources, mut found) = (content.sources.clone(), content.diagnostics.clone());
            let language = self.language.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let translated = content.game.as_ref().zip(language).map(|(game, language)| {
                locales::apply(game, &language, files, &mut sources, &mut found)
            });
            let translated = translated.transpose()?.flatten();
            let compiled = content.game.as_ref().map(|source| {
                let game = translated.as_ref().unwrap_or(source);
                let make_faces = || {
                    let (mut faces, mut found) = Faces::new(game, files, &mut sources);
                    if !options.skip_layout {
                        found.extend(self.lay_out(&mut faces, game, &sources, earlier));
                    }
                    (faces, found)
                };
                let (design, (faces, of_faces)) =
                    rayon::join(|| self.design(&content, source), make_faces);
                found.extend(design.diagnostics.iter().cloned());
                found.extend(of_faces);
                let (game, prices) = (Arc::clone(game), Arc::clone(&design.prices));
                Arc::new(CompiledGame { game, files: Arc::clone(files), prices, faces })
            });
            let (findings, waived) =
                findings::of(content.game.as_deref(), found, &sources, options);

            let mut kept = self.kept();
            if !options.skip_layout && !findings.iter().any(Finding::spoils_faces) {
                kept.laid_out.clone_from(&compiled);
            }
            let old = kept.content.replace(Arc::clone(&content));
            let old = (old, std::mem::replace(&mut kept.newest, compiled.clone()));
            drop(kept);
            rayon::spawn(move || drop(old));
            let mut validation = Validation {
                folder: self.folder.clone(),
                options,
                sources,
                findings,
                waived,
                compiled,
            };
            if let Some(game) =
                content.game.as_ref().filter(|it| !it.bases.is_empty() && !self.keeps_inherited)
            {
                let (files, last) = (bases::alone(game, files), self.kept().bases.take());
                let aside = last.unwrap_or_else(|| {
                    Self::aside(Arc::clone(&files)).incremental(self.is_incremental).into()
                });
                let options = CheckOptions { skip_layout: true, ..options };
                bases::drop_inherited(
                    &mut validation,
                    &aside.check_files(&files, options, &Earlier::Session)?,
                );
                self.kept().bases = Some(aside);
            }
            Ok(validation)
        })
    }

    /// The last check's content if nothing that it read has changed, or else the game compiled anew.
    fn content(&self, files: &Arc<dyn Files>) -> Result<Arc<Content>, Error> {
        let last = self.kept().content.clone();
        let is_current = |last: &Arc<Content>| {
            last.inputs.as_ref().is_some_and(|inputs| inputs.is_unchanged_in(&**files))
        };
        if let Some(last) = last.filter(is_current) {
            return Ok(last);
        }
        let inputs = self.is_incremental.then(|| Recorder::new(files));
        let files = inputs.as_ref().map_or(&**files, |recorder| recorder as &dyn Files);
        let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
        let mut memory = self.is_incremental.then(|| std::mem::take(&mut self.kept().memory));
        let game = cardc_model::compile_again(
            files,
            checks::codes(),
            memory.as_mut(),
            &mut sources,
            &mut diagnostics,
        );
        self.kept().memory = memory.unwrap_or_default();
        let game =
            game.map_err(|error| Error::io("read", &self.folder.join(&error.path), &error.cause))?;
        let (game, design) = (game.map(Arc::new), OnceLock::new());
        Ok(Arc::new(Content { inputs, sources, game, diagnostics, design }))
    }

    fn design<'a>(&self, content: &'a Content, game: &Arc<Game>) -> &'a Design {
        // Not inside `get_or_init`: while it waits for its parallel steps, this worker may take
        // up another check of the same content, which would wait for this one.
        if let Some(design) = content.design.get() {
            return design;
        }
        let mut diagnostics = Vec::from_iter(cardc_export::pack::check(game));
        let prices = if self.is_incremental {
            let mut notes = std::mem::take(&mut self.kept().notes);
            let prices = checks::run_again(game, &content.sources, &mut notes, &mut diagnostics);
            self.kept().notes = notes;
            prices
        } else {
            checks::run(game, &content.sources, &mut diagnostics)
        };
        content.design.get_or_init(|| Design { prices: Arc::new(prices), diagnostics })
    }

    fn lay_out(
        &self,
        faces: &mut Faces,
        game: &Game,
        sources: &Sources,
        earlier: &Earlier<'_>,
    ) -> Vec<Diagnostic> {
        let task = self.monitor.start("fitting text", game.faced().count());
        let step = || task.advance(1);
        match earlier {
            Earlier::Output(folder, theme) => {
                faces.check_since(&Output::recall(&folder(game)), *theme, sources, &step)
            }
            Earlier::Session if self.is_incremental => {
                let (last, empty) = (self.kept().laid_out.clone(), LayoutCache::default());
                let keys = last.as_ref().and_then(|last| last.faces.keys());
                faces.check_since(keys.map_or(&empty, |keys| &keys.cache), None, sources, &step)
            }
            Earlier::Session => faces.check(&step),
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Session {
    /// Freeing a large game takes a tenth of a command's time, and need not hold up its exit.
    fn drop(&mut self) {
        let kept = std::mem::take(&mut *self.kept());
        rayon::spawn(move || drop(kept));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const GAME: &str = "[game]\nid = \"duel\"\nuse = [\"battler\"]\n\
        [kind.card.fields]\ncost = { type = \"int\" }\n";
    const CARD: &str = "[card.jab]\ncost = 1\nrules = \"Deal 6 damage.\"\n";

    #[test]
    fn the_game_is_compiled_again_only_when_what_it_read_has_changed() {
        cardc_testing::provide_shipped_files();
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("game.toml", GAME);
        write("cards.toml", CARD);
        write("art/jab.svg", "<svg/>");
        let session = Session::in_folder(folder.path().to_owned()).incremental(true);
        let game = || {
            let validation = session.check(CheckOptions::WITHOUT_LAYOUT).unwrap();
            Arc::clone(&validation.if_passes().unwrap().game)
        };

        let first = game();
        write("art/jab.svg", "<svg></svg>");
        write("cards.toml", CARD);
        assert!(Arc::ptr_eq(&first, &game()));

        write("cards.toml", &CARD.replace("cost = 1", "cost = 2"));
        assert_eq!(game().entry("card", "jab").unwrap().number("cost"), Some(2.0));
        write("more/cards.toml", &CARD.replace("jab", "hook").replace('6', "9"));
        assert_eq!(game().all("card").len(), 2);
        fs::remove_file(folder.path().join("cards.toml")).unwrap();
        assert_eq!(game().all("card").len(), 1);
    }
}
