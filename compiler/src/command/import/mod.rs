//! `cardc import`.

mod summary;

use std::path::PathBuf;

use cardc_session::sheets::{ImportOptions, TransferError};
use cardc_session::{CheckOptions, Session};
use cardc_sheets::{Dialect, MergePolicy, Picks, SheetError};
use cardc_syntax::diagnostic::{limits, wording};
use cardc_syntax::source::MANIFEST;

use super::{Failure, format, terminal};

/// How many faults are shown. One slip in a column is often on every row.
const SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV, XLSX, ODS, JSON or YAML file of cards, or a folder with a file for each card
    file: PathBuf,
    /// A game to update, or a folder to make one in
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The kind of entry that each row is. Without it, a sheet is of the kind that it is named
    /// after, or that --sheet NAME=KIND gives it [default: card]
    #[arg(long)]
    kind: Option<String>,
    #[command(flatten)]
    picks: Picks,
    #[command(flatten)]
    dialect: Dialect,
    #[command(flatten)]
    policy: MergePolicy,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Args { file, into, dry_run, kind, picks, dialect, policy } = args;
    let session = Session::in_folder(into.clone());
    let options =
        ImportOptions { kind: kind.as_deref(), picks, dialect, policy: *policy, dry_run: *dry_run };
    let failed = |error| failure(error, &file.display().to_string(), &session);
    let import = session.import_sheet(file, &options).map_err(failed)?;
    terminal::print(&terminal::harmless(&summary::of(&import, args)))
}

/// An error in `subject`, met in working on the session's game.
pub fn failure(error: TransferError, subject: &str, session: &Session) -> Failure {
    let folder = session.folder();
    let error = match error {
        TransferError::Sheet(error) => error,
        TransferError::Session(error) => return error.into(),
        TransferError::TooLarge => {
            let most = limits::FILE_BYTES >> 20;
            return refuse(&format!("{subject} is larger than {most} MB; split it"));
        }
    };
    match error {
        SheetError::Request(message) => Failure::Trouble(format!("{subject}: {message}")),
        SheetError::Cells(faults) => {
            for fault in faults.iter().take(SHOWN) {
                terminal::complain(&format!("{subject}: {fault}"));
            }
            let more = faults.len().checked_sub(SHOWN).filter(|&more| more > 0);
            let more = more.map(|more| format!("there are {more} more, and ")).unwrap_or_default();
            refuse(&format!("{more}nothing was written"))
        }
        // All are shown, since one flag settles them all.
        SheetError::Conflicts(conflicts) => {
            conflicts.iter().for_each(|line| terminal::complain(&format!("{subject}: {line}")));
            refuse(&format!(
                "{} between the sheet and the game, so nothing was written; make the values agree, \
                 or give --prefer sheet or --prefer game",
                wording::count(conflicts.len(), "conflict")
            ))
        }
        SheetError::Game if !folder.join(MANIFEST).exists() => Failure::Trouble(format!(
            "{} holds TOML files that would break a new game; choose another folder",
            folder.display()
        )),
        SheetError::Game => {
            let validation = session.check(CheckOptions::WITHOUT_LAYOUT).map_err(Failure::from);
            let unprinted = validation.and_then(|validation| format::print(&validation)).err();
            unprinted.unwrap_or_else(|| refuse("fix the game's errors first; nothing was written"))
        }
    }
}

fn refuse(message: &str) -> Failure {
    terminal::complain(message);
    Failure::Reported
}
