//! The outcome of checking a game: its findings, and what the stages made of it.

use std::path::PathBuf;
use std::sync::Arc;

use cardc_check::analysis::Prices;
use cardc_export::pack::{self, Contents, Meta};
use cardc_layout::Faces;
use cardc_model::{Entry, Game};
use cardc_pack::Pack;
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span};
use cardc_syntax::source::{self, Files};

use crate::Error;
use crate::findings::{CheckOptions, Finding};
use crate::output::file_stem;

/// One game, checked, whatever was found.
#[derive(Clone)]
pub struct Validation {
    pub folder: PathBuf,
    pub options: CheckOptions,
    pub sources: Sources,
    /// In the order of the files.
    pub findings: Vec<Finding>,
    /// How many more were waived.
    pub waived: usize,
    /// `None` if the game's declarations cannot be read.
    pub compiled: Option<Arc<CompiledGame>>,
}

/// What the stages made of a game.
pub struct CompiledGame {
    pub game: Arc<Game>,
    pub files: Arc<dyn Files>,
    pub prices: Arc<Prices>,
    pub faces: Faces,
}

impl Validation {
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_error).count()
    }

    pub fn warnings(&self) -> usize {
        self.findings.len() - self.errors()
    }

    /// The game, if all of it compiles, whatever the design checks say.
    pub fn if_compiles(&self) -> Option<&CompiledGame> {
        self.compiled.as_deref().filter(|_| !self.findings.iter().any(Finding::stops_compiling))
    }

    /// The game, if no finding is an error.
    pub fn if_passes(&self) -> Option<&CompiledGame> {
        self.compiled.as_deref().filter(|_| self.errors() == 0)
    }

    /// The same, with only the findings that keep the game from compiling.
    #[must_use]
    pub fn only_compile_errors(mut self) -> Self {
        self.findings.retain(Finding::stops_compiling);
        self
    }

    /// The same, with errors that later work found in place of its findings.
    #[must_use]
    pub fn with_errors(mut self, errors: Vec<Diagnostic>) -> Self {
        let error = |diagnostic| Finding { is_error: true, diagnostic };
        self.findings = errors.into_iter().map(error).collect();
        self
    }

    /// The game's id, or its folder if it has none.
    pub fn name(&self) -> String {
        let id = self.compiled.as_ref().map(|compiled| compiled.game.settings.id.clone());
        id.filter(|id| !id.is_empty()).unwrap_or_else(|| self.folder.display().to_string())
    }

    /// The file that a span is in, from the current folder where it is below that.
    pub fn path(&self, span: Span) -> String {
        let file = self.sources.path(span);
        if self.sources.is_shipped(span) {
            return file.to_owned();
        }
        let path = match file.starts_with("..") {
            true => source::join(&self.folder.to_string_lossy(), file).into(),
            false => self.folder.join(file),
        };
        let here = std::env::current_dir().unwrap_or_default();
        let short = path.strip_prefix(".").or_else(|_| path.strip_prefix(&here)).unwrap_or(&path);
        short.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.path(span), self.sources.start(span).line)
    }
}

impl CompiledGame {
    /// The game as an engine would see it.
    pub fn pack(&self) -> Result<Pack, Error> {
        Pack::from_bytes(&self.pack_bytes()?).map_err(Error::request)
    }

    pub fn pack_bytes(&self) -> Result<Vec<u8>, Error> {
        self.encode(Contents::Whole)
    }

    pub(crate) fn encode(&self, contents: Contents) -> Result<Vec<u8>, Error> {
        let meta = |entry: &Entry| {
            let has_face = self.game.kinds.get(&entry.kind).is_some_and(|kind| kind.face);
            Meta {
                stamp: has_face.then(|| self.faces.stamp(entry)),
                image: has_face.then(|| {
                    format!("images/print/{}/{}.png", file_stem(&entry.kind), file_stem(&entry.id))
                }),
                price: self.prices.value(entry),
            }
        };
        pack::encode(&self.game, &meta, contents).map_err(Error::request)
    }
}
