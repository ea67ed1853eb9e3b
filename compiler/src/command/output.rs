//! The output folder. Files are staged and then renamed, under a lock, so that an error met
//! half-way changes nothing. A ledger of what cardc wrote lets it remove only its own files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Failure;
use crate::source::below;

/// Holds the lock, the ledger and the staged files.
const STATE: &str = ".cardc";

pub struct Output {
    folder: PathBuf,
    plan: Mutex<Plan>,
    _lock: File,
}

#[derive(Default)]
struct Plan {
    /// In the order staged: a staged file is named by its position.
    staged: Vec<String>,
    /// Files that are already right, and stay.
    kept: BTreeSet<String>,
    /// How the paths start and end of the earlier outputs that are stale unless put again.
    swept: Vec<(String, String)>,
}

/// An id as a file's name. Windows reserves some names, and cardc reserves `all` and `changes`.
pub fn file_stem(id: &str) -> String {
    let is_port = id.len() == 4
        && (id.starts_with("com") || id.starts_with("lpt"))
        && id.ends_with(|c: char| c.is_ascii_digit());
    let is_reserved = is_port || ["con", "prn", "aux", "nul", "all", "changes"].contains(&id);
    if is_reserved { format!("{id}-") } else { id.to_owned() }
}

impl Output {
    /// Waits until no other cardc is writing to the folder.
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        let open = || {
            let state = folder.join(STATE);
            fs::create_dir_all(&state)?;
            let lock = File::create(state.join("lock"))?;
            lock.lock()?;
            let output = Self { folder: folder.to_path_buf(), plan: Mutex::default(), _lock: lock };
            // A run that was killed leaves its staged files.
            ignoring_absence(fs::remove_dir_all(output.stage()))?;
            fs::create_dir(output.stage())?;
            Ok(output)
        };
        open().map_err(|cause| Failure::io("write to", folder, &cause))
    }

    /// Where a file will be, for a message.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// Stages a file, from any thread. One that would not change is left alone.
    pub fn put(&self, file: &str, bytes: &[u8]) -> Result<(), Failure> {
        let path = self.path(file);
        let is_same_size =
            fs::metadata(&path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
        if is_same_size && fs::read(&path).is_ok_and(|old| old == bytes) {
            self.plan().kept.insert(file.to_owned());
            return Ok(());
        }
        if path.is_dir() {
            return Err(Failure::io("write", &path, &io::ErrorKind::IsADirectory.into()));
        }
        let position = {
            let mut plan = self.plan();
            plan.staged.push(file.to_owned());
            plan.staged.len() - 1
        };
        fs::write(self.stage().join(position.to_string()), bytes)
            .map_err(|cause| Failure::io("write", &path, &cause))
    }

    /// Says that this run puts every file whose path starts with `prefix`, so that those that an
    /// earlier run wrote there, and this one does not, are stale.
    pub fn sweep(&self, prefix: &str) {
        self.sweep_ending(prefix, "");
    }

    /// As [`sweep`](Self::sweep), but only of the files whose paths also end in `ending`.
    pub fn sweep_ending(&self, prefix: &str, ending: &str) {
        self.plan().swept.push((prefix.to_owned(), ending.to_owned()));
    }

    /// Moves the staged files into place, and removes the stale ones.
    pub fn commit(self) -> Result<(), Failure> {
        let Plan { staged, mut kept, swept } = std::mem::take(&mut *self.plan());
        kept.extend(staged.iter().cloned());
        let mut ledger = self.read_ledger();
        let is_stale = |file: &&String| {
            !kept.contains(*file)
                && swept.iter().any(|(start, end)| file.starts_with(start) && file.ends_with(end))
        };
        let stale: Vec<String> = ledger.iter().filter(is_stale).cloned().collect();

        let folders: BTreeSet<_> = staged
            .iter()
            .filter_map(|file| Some(self.path(file).parent()?.to_path_buf()))
            .collect();
        for folder in folders {
            fs::create_dir_all(&folder)
                .map_err(|cause| Failure::io("write to", &folder, &cause))?;
        }
        // The ledger goes first, so that a run that is killed leaves no file that it does not know.
        ledger.extend(kept);
        self.write_ledger(&ledger)?;
        for (position, file) in staged.iter().enumerate() {
            let path = self.path(file);
            fs::rename(self.stage().join(position.to_string()), &path)
                .map_err(|cause| Failure::io("write", &path, &cause))?;
        }
        for file in &stale {
            self.remove(file)?;
            ledger.remove(file);
        }
        self.write_ledger(&ledger)
    }

    fn remove(&self, file: &str) -> Result<(), Failure> {
        let path = self.path(file);
        ignoring_absence(fs::remove_file(&path))
            .map_err(|cause| Failure::io("remove", &path, &cause))?;
        for folder in path.ancestors().skip(1).take(file.matches('/').count()) {
            // Only an empty folder goes.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    fn read_ledger(&self) -> BTreeSet<String> {
        let text = fs::read_to_string(self.folder.join(STATE).join("written")).unwrap_or_default();
        let is_inside = |file: &&str| {
            !file.is_empty() && below(file, "").is_some() && !file.contains([':', '\\'])
        };
        text.lines().filter(is_inside).map(String::from).collect()
    }

    fn write_ledger(&self, ledger: &BTreeSet<String>) -> Result<(), Failure> {
        let (staged, path) =
            (self.stage().join("written"), self.folder.join(STATE).join("written"));
        let text: String = ledger.iter().flat_map(|file| [file, "\n"]).collect();
        fs::write(&staged, text)
            .and_then(|()| fs::rename(&staged, &path))
            .map_err(|cause| Failure::io("write", &path, &cause))
    }

    fn stage(&self) -> PathBuf {
        self.folder.join(STATE).join("stage")
    }

    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // What cannot be cleared now is cleared by the next run.
        let _ = fs::remove_dir_all(self.stage());
    }
}

fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}
