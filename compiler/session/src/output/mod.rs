//! The output folder. Files are staged and then renamed, under a lock, so that an error met
//! half-way changes nothing. cardc replaces and removes only its own files, which it knows by a
//! ledger of what it wrote, or by their contents.

mod cache;
mod commit;
pub mod depfile;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cardc_layout::{Key, LayoutCache};
use cardc_syntax::source::below;

use self::cache::{Record, Records, Seal};
use crate::Error;
use crate::progress::Monitor;
use crate::save::Batch;

/// Holds the lock, the ledger, the cache and the staged files.
const STATE: &str = ".cardc";
/// Every file that cardc has written to the folder, a line each.
pub const LEDGER: &str = ".cardc/written";

/// Whether these bytes, which are in an output's place, are such an output that cardc wrote. The
/// ledger cannot always say: a fresh clone may have committed outputs without it.
pub type Recognise<'a> = &'a (dyn Fn(&[u8]) -> bool + Sync);

pub struct Output {
    folder: PathBuf,
    ledger: BTreeSet<String>,
    records: Records,
    plan: Mutex<Plan>,
    /// Files outside the folder that change with it.
    elsewhere: Batch,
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

/// The files in `folder` that cardc has written, if it is an output folder.
pub fn written(folder: &Path) -> BTreeSet<String> {
    ledger_lines(&fs::read_to_string(folder.join(LEDGER)).unwrap_or_default())
}

pub fn ledger_lines(text: &str) -> BTreeSet<String> {
    let is_inside = |file: &&str| {
        !file.is_empty() && below(file, "").is_some() && !file.contains([':', '\\', '\0'])
    };
    text.lines().filter(is_inside).map(String::from).collect()
}

/// Whether `bytes` is JSON with something at each of these pointers.
pub fn json_has(bytes: &[u8], pointers: &[&str]) -> bool {
    let json = serde_json::from_slice::<serde_json::Value>(bytes);
    json.is_ok_and(|json| pointers.iter().all(|pointer| json.pointer(pointer).is_some()))
}

/// The refusal to replace somebody else's file. `or` is another cure than moving it.
pub fn not_ours(path: &Path, or: &str) -> Error {
    Error::Request(format!(
        "{} exists and is not a file that cardc wrote, so nothing was written; move it away, or {or}",
        path.display()
    ))
}

impl Output {
    /// Waits until no other cardc is writing to the folder.
    pub fn open(folder: &Path, monitor: &dyn Monitor) -> Result<Self, Error> {
        let open = || {
            let state = folder.join(STATE);
            fs::create_dir_all(&state)?;
            let lock = File::create(state.join("lock"))?;
            acquire(&lock, folder, monitor)?;
            let output = Self {
                folder: folder.to_path_buf(),
                ledger: written(folder),
                records: cache::read(&folder.join(cache::OUTPUTS)),
                plan: Mutex::default(),
                elsewhere: Batch::default(),
                _lock: lock,
            };
            // A run that was killed leaves its staged files.
            ignoring_absence(fs::remove_dir_all(output.stage()))?;
            fs::create_dir(output.stage())?;
            Ok(output)
        };
        open().map_err(|cause| Error::io("write to", folder, &cause))
    }

    /// Where a file will be, for a message.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file.replace('/', std::path::MAIN_SEPARATOR_STR))
    }

    /// Stages a file, from any thread. One that would not change is left alone.
    pub fn put(&self, file: &str, bytes: &[u8], is_ours: Recognise) -> Result<(), Error> {
        self.store(file, bytes, is_ours).map(drop)
    }

    /// As [`put`](Self::put), for a file that is made from `key` and nothing else.
    pub fn put_made(
        &self,
        file: &str,
        bytes: &[u8],
        is_ours: Recognise,
        key: Option<Key>,
        note: &str,
    ) -> Result<(), Error> {
        // Renaming a file keeps its seal.
        if let Some((key, seal)) = key.zip(Seal::of(&self.store(file, bytes, is_ours)?)) {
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

    /// Whether nobody's work is lost if `new` takes the place of what is at `file`.
    fn may_replace(&self, file: &str, new: &[u8], is_ours: Recognise) -> Result<bool, Error> {
        let is_text = |bytes: &[u8]| str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        let (path, is_listed) = (self.path(file), self.ledger.contains(file));
        let is_untouched = |record: &Record| Seal::of(&path) == Some(record.seal);
        // A listed image, PDF or pack is made again even if it is damaged past recognition.
        if (is_listed && !is_text(new))
            || self.records.get(file).is_some_and(is_untouched)
            || !path.is_file()
        {
            return Ok(true);
        }
        let old = fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        Ok(new.starts_with(&old) || is_ours(&old) || (is_listed && !is_text(&old)))
    }

    /// Whether this run puts the file at `path`.
    fn writes(&self, path: &Path) -> bool {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        let plan = self.plan();
        plan.staged
            .iter()
            .chain(&plan.kept)
            .any(|file| absolute(&self.path(file)) == absolute(path))
    }

    /// Returns where the bytes now are: staged, or in their place already.
    fn store(&self, file: &str, bytes: &[u8], is_ours: Recognise) -> Result<PathBuf, Error> {
        let path = self.path(file);
        if self.holds(file, bytes) {
            self.plan().kept.insert(file.to_owned());
            return Ok(path);
        }
        if path.is_dir() {
            return Err(Error::io("write", &path, &io::ErrorKind::IsADirectory.into()));
        }
        if !self.may_replace(file, bytes, is_ours)? {
            return Err(not_ours(&path, "choose another folder with --out"));
        }
        let position = {
            let mut plan = self.plan();
            plan.staged.push(file.to_owned());
            plan.staged.len() - 1
        };
        self.stage_as(&position.to_string(), file, bytes)
    }

    fn stage_as(&self, name: &str, file: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        let staged = self.stage().join(name);
        fs::write(&staged, bytes).map_err(|cause| Error::io("write", &self.path(file), &cause))?;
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

fn acquire(lock: &File, folder: &Path, monitor: &dyn Monitor) -> io::Result<()> {
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let why = format!("waiting for another cardc that writes to {}", folder.display());
            let _waiting = monitor.wait(&why);
            lock.lock()
        }
        Err(TryLockError::Error(cause)) => Err(cause),
        Ok(()) => Ok(()),
    }
}

fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}
