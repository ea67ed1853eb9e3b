//! `cardc translate`, and the `--lang` of other commands.

use std::path::PathBuf;

use cardc_session::{Session, TranslateOptions, Translated};
use cardc_syntax::diagnostic::wording;

use super::{Failure, format, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// The language's tag, such as de or pt-BR
    #[arg(long, value_name = "TAG")]
    lang: String,
    /// Add a message for this entry's whole rules (card.jab), in place of its sentences; can be repeated
    #[arg(long, value_name = "ENTRY")]
    whole: Vec<String>,
    /// Also write the messages to a new .xlsx workbook, for a translator to fill in
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// Take the translations in such a sheet, saved as XLSX, ODS, CSV or TSV
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// A command that can do its job in another language.
#[derive(Debug, clap::Args)]
pub struct InLanguage<A: clap::Args> {
    #[command(flatten)]
    pub args: A,
    /// Use the translation in locales/TAG.po, or `pseudo` to see what longer text does
    #[arg(long, value_name = "TAG")]
    pub lang: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = TranslateOptions {
        language: &args.lang,
        whole: &args.whole,
        from: args.from.as_deref(),
        to: args.to.as_deref(),
    };
    match Session::open(args.game.as_deref())?.translate(&options)? {
        Translated::Written { path, messages, untranslated } => terminal::print(&format!(
            "{}, {untranslated} to translate: {}",
            wording::count(messages, "message"),
            path.display()
        )),
        Translated::Refused(validation) => Err(format::refuse(&validation)),
    }
}
