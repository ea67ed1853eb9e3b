//! `cardc import`.

mod pictures;
mod summary;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardc_sheets::{Dialect, Import, Notes, Picks, Request, SheetError};
use cardc_syntax::diagnostic::limits;
use cardc_syntax::source::{Files, MANIFEST, Memory};
use pictures::Pictures;

use super::compile::Run;
use super::disk::Disk;
use super::save::Batch;
use super::verdict::Scope;
use super::{Failure, init, schema, terminal};

/// How many faults are shown. One slip in a column is often on every row.
const SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV, XLSX or ODS file, with a row of headings and a row a card
    file: PathBuf,
    /// A game to update, or a folder to make one in
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The kind of entry that each row is [default: card]
    #[arg(long)]
    kind: Option<String>,
    #[command(flatten)]
    picks: Picks,
    #[command(flatten)]
    dialect: Dialect,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = &args.into;
    let failed = |fault| failure(fault, &args.file.display().to_string(), folder);
    let files: Arc<dyn Files> = match folder.exists() {
        true if !folder.is_dir() => {
            return Err(Failure::Trouble(format!(
                "{} is a file; --into takes a folder",
                folder.display()
            )));
        }
        true => Arc::new(Disk::new(folder)),
        false => Arc::new(Memory::default()),
    };
    let mut notes = Notes::new();
    let table =
        cardc_sheets::read(&read(&args.file)?, &args.dialect, &mut notes).map_err(failed)?;
    let pictures = Pictures::new(&args.file, folder);
    let request = Request {
        files,
        new_game: (!folder.join(MANIFEST).exists()).then(|| init::title(folder)),
        kind: args.kind.as_deref(),
        picks: &args.picks,
        has_picture: &|path| pictures.has(path),
    };
    let mut import = cardc_sheets::import(table, &request, &mut notes).map_err(failed)?;
    import.created.extend(pictures.to_copy(&import.changes)?);
    if !args.dry_run {
        save(&import, folder)?;
        // Only then has a kind been declared.
        if !import.columns.is_empty() {
            schema::write(folder, &import.game)?;
        }
    }
    terminal::print(&terminal::harmless(&summary::of(&import, &notes, args)))
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::io("read", path, &cause))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let (path, most) = (path.display(), limits::FILE_BYTES >> 20);
        return Err(refuse(&format!("{path} is larger than {most} MB; split it")));
    }
    Ok(bytes)
}

fn save(import: &Import, folder: &Path) -> Result<(), Failure> {
    let mut batch = Batch::default();
    for (path, bytes) in &import.created {
        batch.create(&folder.join(path), bytes, "move it away, or choose another folder")?;
    }
    for (path, bytes) in &import.replaced {
        batch.replace(&folder.join(path), bytes)?;
    }
    batch.commit()
}

/// A fault in `subject`, met in working on the game in `folder`.
pub fn failure(fault: SheetError, subject: &str, folder: &Path) -> Failure {
    match fault {
        SheetError::Request(message) => Failure::Trouble(format!("{subject}: {message}")),
        SheetError::Cells(faults) => {
            for fault in faults.iter().take(SHOWN) {
                terminal::complain(&format!("{subject}: {fault}"));
            }
            let more = faults.len().checked_sub(SHOWN).filter(|&more| more > 0);
            let more = more.map(|more| format!("there are {more} more, and ")).unwrap_or_default();
            refuse(&format!("{more}nothing was written"))
        }
        SheetError::Game if !folder.join(MANIFEST).exists() => Failure::Trouble(format!(
            "{} holds TOML files that would break a new game; choose another folder",
            folder.display()
        )),
        SheetError::Game => {
            let run = Run::of_path(Some(folder), Scope { skip_layout: true, ..Scope::default() });
            let unprinted = run.and_then(|run| run.print()).err();
            unprinted.unwrap_or_else(|| refuse("mend the game's errors first; nothing was written"))
        }
    }
}

fn refuse(message: &str) -> Failure {
    terminal::complain(message);
    Failure::Reported
}
