//! The output folder. Files are staged and then renamed, under a lock, so that an error met
//! half-way changes nothing. A ledger of what cardc wrote lets it remove only its own files.

mod cache;
mod commit;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cardc_layout::{Key, LayoutCache};

use self::cache::{Record, Records, Seal};
pub use self::commit::written;
use super::{Failure, progress, terminal};

/// Holds the lock, the ledger, the cache and the staged files.
const STATE: &str = ".cardc";

pub struct Output {
    folder: PathBuf,
    records: Records,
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
    made: Records,
    /// The next run's memo, encoded.
    faces: Option<Vec<u8>>,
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
            acquire(&lock, folder)?;
            let (records, plan) = (cache::read(&folder.join(cache::OUTPUTS)), Mutex::default());
            let output = Self { folder: folder.to_path_buf(), records, plan, _lock: lock };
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
        self.store(file, bytes).map(drop)
    }

    /// As [`put`](Self::put), for a file that is made from `key` and nothing else.
    pub fn put_made(
        &self,
        file: &str,
        bytes: &[u8],
        key: Option<Key>,
        note: &str,
    ) -> Result<(), Failure> {
        // Renaming a file keeps its seal.
        if let Some((key, seal)) = key.zip(Seal::of(&self.store(file, bytes)?)) {
            self.plan().made.insert(file.to_owned(), Record { key, note: note.to_owned(), seal });
        }
        Ok(())
    }

    /// Keeps a file that an earlier run made from `key`, and returns its note.
    pub fn reuse(&self, file: &str, key: Option<Key>) -> Option<&str> {
        let record = self.records.get(file).filter(|record| Some(record.key) == key)?;
        (Seal::of(&self.path(file))? == record.seal).then(|| {
            self.plan().kept.insert(file.to_owned());
            record.note.as_str()
        })
    }

    /// The memo that the last run left in `folder`. It is replaced whole, and so needs no lock.
    pub fn recall(folder: &Path) -> LayoutCache {
        cache::read(&folder.join(cache::FACES))
    }

    pub fn remember(&self, memo: &LayoutCache) {
        self.plan().faces = Some(cache::encode(memo));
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

    fn holds(&self, file: &str, bytes: &[u8]) -> bool {
        let path = self.path(file);
        let is_same_size =
            fs::metadata(&path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
        is_same_size && fs::read(&path).is_ok_and(|old| old == bytes)
    }

    /// Returns where the bytes now are: staged, or in their place already.
    fn store(&self, file: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let path = self.path(file);
        if self.holds(file, bytes) {
            self.plan().kept.insert(file.to_owned());
            return Ok(path);
        }
        if path.is_dir() {
            return Err(Failure::io("write", &path, &io::ErrorKind::IsADirectory.into()));
        }
        let position = {
            let mut plan = self.plan();
            plan.staged.push(file.to_owned());
            plan.staged.len() - 1
        };
        self.stage_as(&position.to_string(), file, bytes)
    }

    fn stage_as(&self, name: &str, file: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let staged = self.stage().join(name);
        fs::write(&staged, bytes)
            .map_err(|cause| Failure::io("write", &self.path(file), &cause))?;
        Ok(staged)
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

fn acquire(lock: &File, folder: &Path) -> io::Result<()> {
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let why = format!("waiting for another cardc that writes to {}", folder.display());
            progress::waiting(terminal::harmless(&why), || lock.lock())
        }
        Err(TryLockError::Error(cause)) => Err(cause),
        Ok(()) => Ok(()),
    }
}

fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}
