//! Runs every stage that can find fault with a game. Each command starts here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardc_check::analysis::Prices;
use cardc_check::checks;
use cardc_export::pack;
use cardc_layout::{Faces, Fonts, LayoutCache, Theme};
use cardc_model::Game;
use cardc_syntax::diagnostic::{Diagnostic, Sources, Span};
use cardc_syntax::source::Files;

use super::disk::{self, Disk};
use super::format::{Format, Style};
use super::output::{Output, file_stem};
use super::progress::Progress;
use super::verdict::{Finding, Scope, Verdict};
use super::{Failure, terminal};

/// A game and where its outputs go.
#[derive(Debug, Clone, clap::Args)]
pub struct Target {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    pub game: Option<PathBuf>,
    /// The folder to write to [default: out/<game id>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// One game, checked, whatever was found.
pub struct Run {
    pub folder: PathBuf,
    pub scope: Scope,
    pub sources: Sources,
    pub verdict: Verdict,
    /// `None` if the game's declarations cannot be read.
    pub built: Option<Built>,
}

/// What the stages made of a game.
pub struct Built {
    pub game: Arc<Game>,
    pub files: Arc<dyn Files>,
    pub prices: Prices,
    pub faces: Faces,
}

/// Where to learn which faces need not be laid out again.
enum Earlier<'a> {
    Nowhere,
    Output(&'a Target, Option<Theme>),
    Memory(&'a LayoutCache),
}

impl Earlier<'_> {
    fn check(self, faces: &mut Faces, game: &Game, sources: &Sources) -> Vec<Diagnostic> {
        let progress = Progress::new("fitting text", game.faced().count());
        let step = || progress.advance(1);
        match self {
            Self::Nowhere => faces.check(&step),
            Self::Output(target, theme) => {
                faces.check_since(&Output::recall(&target.folder(game)), theme, sources, &step)
            }
            Self::Memory(memo) => faces.check_since(memo, None, sources, &step),
        }
    }
}

impl Run {
    /// Checks the game on disk that holds `path`, or the current folder.
    pub fn of_path(path: Option<&Path>, scope: Scope) -> Result<Self, Failure> {
        let folder = disk::game_folder(path)?;
        Self::new(Arc::new(Disk::new(&folder)), folder, scope)
    }

    /// Checks a game that is to be drawn, but not the faces that the last drawing found sound.
    /// `theme` is the one that every face will be drawn in, if every face will be.
    pub fn to_draw(target: &Target, theme: Option<Theme>) -> Result<Self, Failure> {
        let folder = disk::game_folder(target.game.as_deref())?;
        Self::cached(
            Arc::new(Disk::new(&folder)),
            folder,
            Scope::default(),
            Earlier::Output(target, theme),
        )
    }

    /// Checks a game on disk again, but not the faces that `memo` vouches for.
    pub fn since(folder: PathBuf, memo: &LayoutCache) -> Result<Self, Failure> {
        Self::cached(Arc::new(Disk::new(&folder)), folder, Scope::default(), Earlier::Memory(memo))
    }

    pub fn new(files: Arc<dyn Files>, folder: PathBuf, scope: Scope) -> Result<Self, Failure> {
        Self::cached(files, folder, scope, Earlier::Nowhere)
    }

    fn cached(
        files: Arc<dyn Files>,
        folder: PathBuf,
        scope: Scope,
        earlier: Earlier<'_>,
    ) -> Result<Self, Failure> {
        // On a worker, which shares out each parallel step without waiting for a thread to wake.
        rayon::scope(|_| {
            Fonts::prepare();
            let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
            let game = cardc_model::compile(&*files, &mut sources, &mut diagnostics)
                .map_err(|error| Failure::io("read", &folder.join(&error.path), &error.cause))?;
            let built = game.map(|game| {
                let game = Arc::new(game);
                let (mut faces, of_looks) = Faces::new(&game, &files, &mut sources);
                let (prices, of_layout) = rayon::join(
                    || {
                        diagnostics.extend(pack::check(&game));
                        checks::run(&game, &sources, &mut diagnostics)
                    },
                    || (!scope.skip_layout).then(|| earlier.check(&mut faces, &game, &sources)),
                );
                diagnostics.extend(of_looks.into_iter().chain(of_layout.into_iter().flatten()));
                Built { game, files, prices, faces }
            });
            let verdict = Verdict::new(
                built.as_ref().map(|built| &*built.game),
                diagnostics,
                &sources,
                scope,
            );
            Ok(Self { folder, scope, sources, verdict, built })
        })
    }

    /// The game's id, or its folder if it has none.
    pub fn name(&self) -> String {
        let id = self.built.as_ref().map(|built| built.game.settings.id.clone());
        id.filter(|id| !id.is_empty()).unwrap_or_else(|| self.folder.display().to_string())
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.verdict.findings.iter()
    }

    /// The file that a span is in, from the current folder where it is below that.
    pub fn path(&self, span: Span) -> String {
        let file = self.sources.path(span);
        if self.sources.is_shipped(span) {
            return file.to_owned();
        }
        let path = self.folder.join(file);
        let here = std::env::current_dir().unwrap_or_default();
        let short = path.strip_prefix(".").or_else(|_| path.strip_prefix(&here)).unwrap_or(&path);
        short.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.path(span), self.sources.start(span).line)
    }

    /// Prints the findings, if there are any, and goes on only if none is an error.
    pub fn passed(self) -> Result<Built, Failure> {
        if !self.verdict.findings.is_empty() {
            self.print()?;
        }
        self.built.filter(|_| self.verdict.errors() == 0).ok_or(Failure::Reported)
    }

    pub fn print(&self) -> Result<(), Failure> {
        let style = Style { color: terminal::has_color(), unfolded: false };
        terminal::print(&Format::Human.render(std::slice::from_ref(self), style))
    }
}

impl Target {
    pub fn folder(&self, game: &Game) -> PathBuf {
        self.out.clone().unwrap_or_else(|| Path::new("out").join(file_stem(&game.settings.id)))
    }

    /// Lets `stage` put files and say what they are. Nothing changes unless it succeeds.
    pub fn write(
        &self,
        built: &Built,
        stage: impl FnOnce(&Output) -> Result<Vec<String>, Failure>,
    ) -> Result<(), Failure> {
        let output = Output::open(&self.folder(&built.game))?;
        let lines = stage(&output)?;
        output.commit()?;
        terminal::print(&terminal::harmless(&lines.join("\n")))
    }
}
