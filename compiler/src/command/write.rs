//! The commands that write outputs. Each runs one exporter, whose fields are its flags.

use std::path::{Path, PathBuf};

use cardc_session::exporters::{BalanceReport, Build, Pdfs};
use cardc_session::{Destination, Error, Export, Exporter, Needs, Session};

use super::format::{self, Format, Style};
use super::progress::ProgressBars;
use super::{Failure, terminal, watch};

/// A game and where its outputs go.
#[derive(Debug, clap::Args)]
struct Target {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// The folder to write to [default: out/<game id>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// A command that is one exporter and nothing more.
#[derive(Debug, clap::Args)]
pub struct Args<E: clap::Args> {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    exporter: E,
}

/// The same, for an output that a build system makes.
#[derive(Debug, clap::Args)]
pub struct WithDepfile<E: clap::Args> {
    #[command(flatten)]
    args: Args<E>,
    /// Also write the files and folders that were read, as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct BuildArgs {
    #[command(flatten)]
    target: Target,
    /// Build again after each change to the content, art, templates or fonts
    #[arg(long)]
    watch: bool,
}

#[derive(Debug, clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    target: Target,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    report: BalanceReport,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum ReportFormat {
    /// Write report.html
    #[default]
    Html,
    /// Print the figures as one JSON object, and write nothing
    Json,
}

impl Target {
    fn open(&self, language: Option<String>) -> Result<Session, Failure> {
        let session = Session::open(self.game.as_deref())?.monitored_by(ProgressBars);
        session.set_language(language);
        Ok(session)
    }

    fn destination<'a>(&'a self, depfile: Option<&'a Path>) -> Destination<'a> {
        Destination { folder: self.out.as_deref(), depfile }
    }
}

pub fn run(
    Args { target, exporter }: &Args<impl Exporter + clap::Args>,
    language: Option<String>,
) -> Result<(), Failure> {
    finish(&target.open(language)?.prepare(exporter, target.destination(None))?)
}

pub fn with_depfile(
    with: &WithDepfile<impl Exporter + clap::Args>,
    language: Option<String>,
) -> Result<(), Failure> {
    let WithDepfile { args: Args { target, exporter }, depfile } = with;
    finish(&target.open(language)?.prepare(exporter, target.destination(depfile.as_deref()))?)
}

pub fn build(
    BuildArgs { target, watch }: &BuildArgs,
    language: Option<String>,
) -> Result<(), Failure> {
    let session = target.open(language)?.incremental(*watch);
    let once = || {
        let export = session.prepare(&Build, target.destination(None))?;
        // A clean build says what it checked too.
        if export.validation.findings.is_empty() {
            format::print(&export.validation)?;
        }
        finish(&export)
    };
    if *watch { watch::repeat(&[session.folder().to_owned()], once) } else { once() }
}

pub fn print(
    Args { target, exporter }: &Args<Pdfs>,
    language: Option<String>,
) -> Result<(), Failure> {
    let session = target.open(language)?;
    let export = session.prepare(exporter, target.destination(None))?;
    finish(&export)?;
    let saved = exporter.save_offset(export.compiled().ok_or(Failure::Reported)?)?;
    saved.map_or(Ok(()), |line| terminal::print(&line))
}

pub fn report(ReportArgs { target, format, report }: &ReportArgs) -> Result<(), Failure> {
    let session = target.open(None)?;
    let export = session.prepare(report, target.destination(None))?;
    match (format, export.compiled()) {
        (ReportFormat::Html, _) => finish(&export),
        (ReportFormat::Json, Some(compiled)) => {
            let figures = report.figures(&export.validation, compiled, &ProgressBars);
            terminal::print(&serde_json::to_string_pretty(&figures).map_err(Failure::trouble)?)
        }
        (ReportFormat::Json, None) => {
            let errors = [export.validation.only_compile_errors()];
            terminal::print(&Format::Json.render(&errors, Style::default()))?;
            Err(Failure::Reported)
        }
    }
}

/// Prints the findings and, unless they stop the exporter, writes its files.
fn finish(export: &Export) -> Result<(), Failure> {
    let validation = match export.needs {
        Needs::Entries | Needs::Faces(_) => &export.validation,
        // The output itself shows the rest.
        Needs::Findings => &export.validation.clone().only_compile_errors(),
    };
    if export.compiled().is_none() {
        return Err(format::refuse(validation));
    }
    if !validation.findings.is_empty() {
        format::print(validation)?;
    }
    match export.write() {
        Ok(lines) => terminal::print(&terminal::harmless(&lines.join("\n"))),
        Err(Error::Content(errors)) => Err(format::refuse(&validation.clone().with_errors(errors))),
        Err(error @ Error::Request(_)) => Err(error.into()),
    }
}
