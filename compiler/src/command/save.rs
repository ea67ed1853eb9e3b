//! Writes a designer's own files: each whole or not at all, and none over a file unasked.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;

/// Files that are written beside their places, and not yet moved there.
#[derive(Default)]
pub struct Batch {
    staged: Vec<(PathBuf, PathBuf)>,
}

impl Batch {
    /// Stages a file that must not exist yet. `cure` ends the message if it does.
    pub fn create(&mut self, path: &Path, bytes: &[u8], cure: &str) -> Result<(), Failure> {
        if path.symlink_metadata().is_ok() {
            let path = path.display();
            return Err(Failure::Trouble(format!(
                "{path} already exists, and nothing was written; {cure}"
            )));
        }
        self.stage(path, bytes).map(drop).map_err(|cause| Failure::io("write", path, &cause))
    }

    /// Stages new contents for a file, which keeps its permissions, and stays a link if it is one.
    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let mut stage = || {
            let real = path.canonicalize()?;
            let about = fs::metadata(&real)?;
            match about.permissions() {
                _ if !about.is_file() => Err(io::Error::other("it is not a file")),
                permissions if permissions.readonly() => Err(io::Error::other("it is read-only")),
                permissions => self.stage(&real, bytes)?.set_permissions(permissions),
            }
        };
        stage().map_err(|cause| Failure::io("write", path, &cause))
    }

    /// Moves the files into place, in the order staged.
    pub fn commit(self) -> Result<(), Failure> {
        self.staged.iter().try_for_each(|(staged, path)| {
            fs::rename(staged, path).map_err(|cause| Failure::io("write", path, &cause))
        })
    }

    fn stage(&mut self, path: &Path, bytes: &[u8]) -> io::Result<File> {
        let staged =
            path.with_file_name(format!(".cardc-{}-{}", std::process::id(), self.staged.len()));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create_new(&staged)?;
        self.staged.push((staged, path.to_path_buf()));
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(file)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for (staged, _) in &self.staged {
            // One that was moved is gone already.
            let _ = fs::remove_file(staged);
        }
    }
}
