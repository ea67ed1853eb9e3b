//! Replaces and removes several files as one step: if any cannot be changed, none is.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempPath;

use crate::Error;

/// Changes that are undone when it is dropped, unless it is committed first.
#[derive(Default)]
pub struct Transaction {
    /// Each path that was changed, with its old contents if it had any.
    done: Vec<(PathBuf, Option<TempPath>)>,
}

impl Transaction {
    /// Renames `staged` to `path`. The old file is kept beside `staged` until the end.
    pub fn place(&mut self, staged: &Path, path: &Path) -> Result<(), Error> {
        let failed = |cause| Error::io("write", path, &cause);
        let old = backup(path, staged.parent().unwrap_or(staged)).map_err(failed)?;
        fs::rename(staged, path).map_err(failed)?;
        self.done.push((path.to_owned(), old));
        Ok(())
    }

    /// Removes a file, if there is one. It is kept in the folder `scratch` until the end.
    pub fn remove(&mut self, path: &Path, scratch: &Path) -> Result<(), Error> {
        let failed = |cause| Error::io("remove", path, &cause);
        if let Some(old) = backup(path, scratch).map_err(failed)? {
            fs::remove_file(path).map_err(failed)?;
            self.done.push((path.to_owned(), Some(old)));
        }
        Ok(())
    }

    pub fn commit(mut self) {
        self.done.clear();
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for (path, old) in self.done.drain(..).rev() {
            match old {
                Some(old) => drop(old.persist(&path)),
                None => drop(fs::remove_file(&path)),
            }
        }
    }
}

/// A second name for the file at `path`, so that the first holds a whole file at every moment.
fn backup(path: &Path, folder: &Path) -> io::Result<Option<TempPath>> {
    if !path.symlink_metadata().is_ok_and(|about| !about.is_dir()) {
        return Ok(None);
    }
    #[cfg(windows)]
    ensure_closed(path)?;
    let link = |backup: &Path| match fs::hard_link(path, backup) {
        // FAT, and many network drives, have no hard links.
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
            fs::copy(path, backup).map(drop)
        }
        linked => linked,
    };
    let backup = tempfile::Builder::new().prefix(".cardc-").make_in(folder, link)?;
    Ok(Some(backup.into_temp_path()))
}

/// Windows lets no name of a file be removed while Excel or a PDF reader has it open.
#[cfg(windows)]
fn ensure_closed(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    const SHARING_VIOLATION: i32 = 32;
    match fs::OpenOptions::new().access_mode(DELETE).open(path) {
        Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => {
            Err(io::Error::other("another program has it open; close it there, and run this again"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces `a`, adds `b` and removes `c`, and returns the folder with the open transaction.
    fn three_changes() -> (tempfile::TempDir, Transaction) {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in ["a", "c", "new-a", "new-b"] {
            fs::write(path(name), name).unwrap();
        }
        let mut transaction = Transaction::default();
        transaction.place(&path("new-a"), &path("a")).unwrap();
        transaction.place(&path("new-b"), &path("b")).unwrap();
        transaction.remove(&path("c"), folder.path()).unwrap();
        (folder, transaction)
    }

    fn contents(folder: &Path) -> Vec<String> {
        let show = |child: io::Result<fs::DirEntry>| {
            let child = child.unwrap();
            format!("{}={}", child.file_name().display(), fs::read_to_string(child.path()).unwrap())
        };
        let mut all: Vec<String> = fs::read_dir(folder).unwrap().map(show).collect();
        all.sort();
        all
    }

    #[test]
    fn a_commit_keeps_the_changes_and_leaves_nothing_else() {
        let (folder, transaction) = three_changes();
        transaction.commit();
        assert_eq!(contents(folder.path()), ["a=new-a", "b=new-b"]);
    }

    #[test]
    fn a_step_that_fails_undoes_those_before_it() {
        let (folder, mut transaction) = three_changes();
        assert!(
            transaction.place(&folder.path().join("missing"), &folder.path().join("a")).is_err()
        );
        drop(transaction);
        assert_eq!(contents(folder.path()), ["a=a", "c=c"]);
    }
}
