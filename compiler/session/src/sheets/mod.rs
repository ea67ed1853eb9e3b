//! Imports a spreadsheet into a game's folder, and exports a game to one.

mod pictures;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use cardc_sheets::{Dialect, Import, ImportRequest, Input, MergePolicy, Picks, SheetError};
use cardc_syntax::diagnostic::limits;
use cardc_syntax::source::{Files, MANIFEST, Memory};

use self::pictures::Pictures;
use crate::files::Disk;
use crate::save::Batch;
use crate::session::Session;
use crate::{Error, setup};

#[derive(Debug)]
pub enum TransferError {
    Sheet(SheetError),
    /// The spreadsheet is over [`limits::FILE_BYTES`].
    TooLarge,
    Session(Error),
}

impl From<SheetError> for TransferError {
    fn from(error: SheetError) -> Self {
        Self::Sheet(error)
    }
}

impl From<Error> for TransferError {
    fn from(error: Error) -> Self {
        Self::Session(error)
    }
}

pub struct ImportOptions<'a> {
    pub kind: Option<&'a str>,
    pub picks: &'a Picks,
    pub dialect: &'a Dialect,
    pub policy: MergePolicy,
    pub dry_run: bool,
}

/// What an export wrote.
pub struct Exported {
    pub entries: usize,
    /// The keys that have no column.
    pub left_out: Vec<String>,
}

impl Session {
    /// Updates the game from `file`, or makes one if its folder holds none.
    pub fn import_sheet(
        &self,
        file: &Path,
        options: &ImportOptions,
    ) -> Result<Import, TransferError> {
        let folder = self.folder();
        let files: Arc<dyn Files> = match folder.exists() {
            true if !folder.is_dir() => {
                let message = format!("{} is a file; --into takes a folder", folder.display());
                return Err(Error::Request(message).into());
            }
            true => Arc::clone(&self.files),
            false => Arc::new(Memory::default()),
        };
        let (name, source) = (file.to_string_lossy(), Disk::new(file));
        let bytes = (!file.is_dir()).then(|| read(file)).transpose()?;
        let input = bytes
            .as_ref()
            .map_or(Input::Folder(&source), |bytes| Input::File { name: &name, bytes });
        let pictures = Pictures::new(file, folder);
        let mut import = cardc_sheets::import(&ImportRequest {
            input,
            path: &relative_path(file, folder),
            files,
            new_game: (!folder.join(MANIFEST).exists()).then(|| setup::title(folder)),
            kind: options.kind,
            picks: options.picks,
            dialect: options.dialect,
            policy: options.policy,
            has_picture: &|path| pictures.has(path),
            exists: &|path| folder.join(path).exists(),
        })?;
        for kind in &import.kinds {
            import.created.extend(pictures.to_copy(&kind.changes)?);
        }
        if !options.dry_run {
            save(&import, folder)?;
        }
        Ok(import)
    }

    /// Writes the entries of one kind to `to`, which is replaced only with `force`.
    pub fn export_sheet(
        &self,
        kind: &str,
        to: &Path,
        force: bool,
    ) -> Result<Exported, TransferError> {
        let export = cardc_sheets::export(self.files(), kind)?;
        let bytes = match &*to.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "csv" => export.delimited(b','),
            "tsv" => export.delimited(b'\t'),
            "xlsx" => export.workbook()?,
            _ => {
                let message = format!("{} must end in .csv, .tsv or .xlsx", to.display());
                return Err(Error::Request(message).into());
            }
        };
        let mut batch = Batch::default();
        match force && to.exists() {
            true => batch.replace(to, &bytes)?,
            false => batch.create(to, &bytes, "--force replaces it")?,
        }
        batch.commit()?;
        Ok(Exported { entries: export.rows.len(), left_out: export.left_out.into_iter().collect() })
    }
}

/// The way to `file` from `folder`, which need not exist yet: the same from any working directory.
fn relative_path(file: &Path, folder: &Path) -> String {
    let names = |path: &Path| -> Vec<String> {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let real =
            |part: &Path| Some(dunce::canonicalize(part).ok()?.join(path.strip_prefix(part).ok()?));
        let real = path.ancestors().find_map(real).unwrap_or_default();
        real.iter().map(|name| name.to_string_lossy().replace(char::is_control, " ")).collect()
    };
    let (file, folder) = (names(file), names(folder));
    let shared = file.iter().zip(&folder).take_while(|(ours, theirs)| ours == theirs).count();
    let up = folder[shared..].iter().map(|_| "..");
    up.chain(file[shared..].iter().map(String::as_str)).collect::<Vec<_>>().join("/")
}

fn read(path: &Path) -> Result<Vec<u8>, TransferError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, &cause))?;
    if bytes.len() as u64 > limits::FILE_BYTES { Err(TransferError::TooLarge) } else { Ok(bytes) }
}

fn save(import: &Import, folder: &Path) -> Result<(), Error> {
    let mut batch = Batch::default();
    for (path, bytes) in &import.created {
        batch.create(&folder.join(path), bytes, "move it away, or choose another folder")?;
    }
    for (path, bytes) in &import.replaced {
        if import.game.bases.iter().any(|base| Path::new(path).starts_with(&base.folder)) {
            let cure = "patch it in the package, or import into the base";
            return Err(Error::Request(format!(
                "this would change {path}, which is a base's; {cure}"
            )));
        }
        batch.replace(&folder.join(path), bytes)?;
    }
    // Only then has a kind been declared.
    if import.kinds.iter().any(|kind| !kind.columns.is_empty()) {
        setup::stage_schema(folder, &import.game, &mut batch)?;
    }
    batch.commit()
}
