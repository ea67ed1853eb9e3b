//! The exporter interface. An exporter says what it needs and puts its files; the session checks
//! the game, and gives it staging, the cache, the ledger and a depfile.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardc_layout::Theme;
use cardc_model::Game;
use cardc_syntax::source::Files;

use crate::Error;
use crate::files::Recorder;
use crate::findings::CheckOptions;
use crate::output::{Output, depfile, file_stem};
use crate::progress::Monitor;
use crate::session::{Earlier, Session};
use crate::validation::{CompiledGame, Validation};

/// One sort of output.
pub trait Exporter: Sync {
    fn needs(&self) -> Result<Needs, Error>;

    /// Puts its files in `context.output`, and returns lines that say what they are.
    fn write(&self, context: &Context<'_>) -> Result<Vec<String>, Error>;

    /// The file that a depfile's rule is for. An exporter with none offers no depfile.
    fn main_file(&self, _: &Game) -> Option<String> {
        None
    }
}

/// What an exporter reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// The entries of a game with no errors.
    Entries,
    /// Their faces too, laid out with no errors. The theme is given if every face is to be drawn.
    Faces(Option<Theme>),
    /// Every design finding, even those that are waived. The game only has to compile.
    Findings,
}

/// What an exporter works from, and writes to.
pub struct Context<'a> {
    pub validation: &'a Validation,
    pub compiled: &'a CompiledGame,
    pub output: &'a Output,
    pub monitor: &'a dyn Monitor,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Destination<'a> {
    /// `None` for `out/<game id>`, or for a translation, `out/<game id>/<language>`.
    pub folder: Option<&'a Path>,
    /// Where to list what was read, as a rule for Make or Ninja.
    pub depfile: Option<&'a Path>,
}

/// A game that has been checked for an exporter, and not yet written.
pub struct Export<'a> {
    pub validation: Validation,
    pub needs: Needs,
    session: &'a Session,
    exporter: &'a dyn Exporter,
    destination: Destination<'a>,
    /// What was read, if there is a depfile to write.
    inputs: Option<Arc<Recorder>>,
}

impl Needs {
    pub fn options(self) -> CheckOptions {
        match self {
            Self::Entries => CheckOptions::WITHOUT_LAYOUT,
            Self::Faces(_) => CheckOptions::default(),
            Self::Findings => CheckOptions { no_waivers: true, skip_layout: true },
        }
    }
}

impl Destination<'_> {
    fn folder_for(&self, game: &Game) -> PathBuf {
        let language = game.translation.iter().map(|it| it.language.clone());
        let usual = || {
            ["out".to_owned(), file_stem(&game.settings.id)].into_iter().chain(language).collect()
        };
        self.folder.map_or_else(usual, Path::to_path_buf)
    }
}

impl Session {
    /// Checks as much of the game as `exporter` needs. Faces that the destination's last export
    /// found sound are not laid out again.
    pub fn prepare<'a>(
        &'a self,
        exporter: &'a dyn Exporter,
        destination: Destination<'a>,
    ) -> Result<Export<'a>, Error> {
        let needs = exporter.needs()?;
        let inputs = destination.depfile.map(|_| Arc::new(Recorder::new(&self.files)));
        let files =
            inputs.clone().map_or(Arc::clone(&self.files), |inputs| inputs as Arc<dyn Files>);
        let folder = |game: &Game| destination.folder_for(game);
        let earlier = match needs {
            Needs::Faces(theme) => Earlier::Output(&folder, theme),
            Needs::Entries | Needs::Findings => Earlier::Session,
        };
        let validation = self.check_files(&files, needs.options(), &earlier)?;
        Ok(Export { validation, needs, session: self, exporter, destination, inputs })
    }
}

impl Export<'_> {
    /// The game, unless it has errors that stop the exporter.
    pub fn compiled(&self) -> Option<&CompiledGame> {
        match self.needs {
            Needs::Entries | Needs::Faces(_) => self.validation.if_passes(),
            Needs::Findings => self.validation.if_compiles(),
        }
    }

    /// Writes every file or none, and returns lines that say what they are.
    pub fn write(&self) -> Result<Vec<String>, Error> {
        let Some(compiled) = self.compiled() else {
            let errors = self.validation.findings.iter().filter(|finding| finding.is_error);
            return Err(Error::Content(errors.map(|error| error.diagnostic.clone()).collect()));
        };
        let monitor = &*self.session.monitor;
        let mut output = Output::open(&self.destination.folder_for(&compiled.game), monitor)?;
        compiled.faces.keys().inspect(|keys| output.remember(&keys.cache));
        let context = Context { validation: &self.validation, compiled, output: &output, monitor };
        let lines = self.exporter.write(&context).map_err(without_repeats)?;

        let main_file = self.exporter.main_file(&compiled.game);
        if let (Some(path), Some(inputs), Some(main_file)) =
            (self.destination.depfile, &self.inputs, main_file)
        {
            depfile::put(&mut output, path, &main_file, self.session.folder(), &inputs.paths())?;
        }
        output.commit()?;
        Ok(lines)
    }
}

/// A card that is in several decks fails in each.
fn without_repeats(mut error: Error) -> Error {
    if let Error::Content(found) = &mut error {
        found.sort_by(|a, b| (a.at.span, &a.message).cmp(&(b.at.span, &b.message)));
        found.dedup();
    }
    error
}
