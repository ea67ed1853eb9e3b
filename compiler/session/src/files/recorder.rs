//! Notes what is asked of a game's files, and what they answer.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardc_syntax::source::Files;
use twox_hash::XxHash3_128;

pub struct Recorder {
    files: Arc<dyn Files>,
    calls: Mutex<Vec<Call>>,
}

enum Call {
    List {
        folder: String,
        entered: BTreeSet<String>,
        refused: BTreeSet<String>,
        paths: Option<Vec<String>>,
    },
    Read {
        path: String,
        limit: u64,
        hash: Result<u128, io::ErrorKind>,
    },
    IsInside {
        path: String,
        folder: String,
        answer: bool,
    },
}

impl Recorder {
    pub fn new(files: &Arc<dyn Files>) -> Self {
        Self { files: Arc::clone(files), calls: Mutex::default() }
    }

    /// Whether `files` gives the same answers now. Contents are compared, and not times.
    pub fn is_unchanged_in(&self, files: &dyn Files) -> bool {
        self.calls().iter().all(|call| match call {
            Call::List { folder, refused, paths, .. } => {
                files.list(folder, &|inner| !refused.contains(inner)).ok() == *paths
            }
            Call::Read { path, limit, hash: then } => hash(&files.read(path, *limit)) == *then,
            Call::IsInside { path, folder, answer } => files.is_inside(path, folder) == *answer,
        })
    }

    /// Every file that was read and every folder that was listed.
    pub fn paths(&self) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for call in self.calls().iter() {
            match call {
                Call::List { folder, entered, paths, .. } => {
                    all.extend(entered.iter().chain(paths.as_ref().map(|_| folder)).cloned());
                }
                Call::Read { path, hash, .. } => all.extend(hash.is_ok().then(|| path.clone())),
                Call::IsInside { .. } => {}
            }
        }
        all
    }

    fn calls(&self) -> MutexGuard<'_, Vec<Call>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hash(read: &io::Result<Vec<u8>>) -> Result<u128, io::ErrorKind> {
    read.as_deref().map(XxHash3_128::oneshot).map_err(io::Error::kind)
}

impl Files for Recorder {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let asked = std::cell::RefCell::new([BTreeSet::new(), BTreeSet::new()]);
        let listed = self.files.list(folder, &|inner| {
            let is_entered = enter(inner);
            asked.borrow_mut()[usize::from(is_entered)].insert(inner.to_owned());
            is_entered
        });
        let ([refused, entered], paths) = (asked.into_inner(), listed.as_ref().ok().cloned());
        self.calls().push(Call::List { folder: folder.to_owned(), entered, refused, paths });
        listed
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let read = self.files.read(path, limit);
        let call = Call::Read { path: path.to_owned(), limit, hash: hash(&read) };
        self.calls().push(call);
        read
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        let answer = self.files.is_inside(path, folder);
        self.calls().push(Call::IsInside {
            path: path.to_owned(),
            folder: folder.to_owned(),
            answer,
        });
        answer
    }
}
