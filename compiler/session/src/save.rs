//! Writes a designer's own files: all of them whole or none at all, and none over a file unasked.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::transaction::Transaction;

/// Files that are written beside their places, and not yet moved there.
#[derive(Default)]
pub struct Batch {
    staged: Vec<(TempPath, PathBuf)>,
}

impl Batch {
    /// Stages a file that must not exist yet. `cure` ends the message if it does.
    pub fn create(&mut self, path: &Path, bytes: &[u8], cure: &str) -> Result<(), Error> {
        if path.symlink_metadata().is_ok() {
            let path = path.display();
            let message = format!("{path} already exists, and nothing was written; {cure}");
            return Err(Error::Request(message));
        }
        self.stage(path, bytes, None).map_err(|cause| Error::io("write", path, &cause))
    }

    /// Stages new contents for a file, which keeps its permissions, and stays a link if it is one.
    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let mut stage = || {
            let real = dunce::canonicalize(path)?;
            let about = fs::metadata(&real)?;
            match about.permissions() {
                _ if !about.is_file() => Err(io::Error::other("it is not a file")),
                permissions if permissions.readonly() => Err(io::Error::other("it is read-only")),
                permissions => self.stage(&real, bytes, Some(permissions)),
            }
        };
        stage().map_err(|cause| Error::io("write", path, &cause))
    }

    /// Stages a file, whether or not it exists.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        match path.exists() {
            true => self.replace(path, bytes),
            false => self.create(path, bytes, "it is a link that leads nowhere: remove it"),
        }
    }

    pub fn commit(self) -> Result<(), Error> {
        let mut transaction = Transaction::default();
        self.place(&mut transaction)?;
        transaction.commit();
        Ok(())
    }

    /// Moves the files into place as part of a larger change.
    pub fn place(&self, transaction: &mut Transaction) -> Result<(), Error> {
        self.staged.iter().try_for_each(|(staged, path)| transaction.place(staged, path))
    }

    fn stage(&mut self, path: &Path, bytes: &[u8], old: Option<Permissions>) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // Not `tempfile_in`, whose files only their owner can read.
        let create = |staged: &Path| fs::File::create_new(staged);
        let mut file = tempfile::Builder::new().prefix(".cardc-").make_in(folder, create)?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.as_file().sync_all()?;
        self.staged.push((file.into_temp_path(), path.to_path_buf()));
        Ok(())
    }
}
