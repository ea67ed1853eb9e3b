//! Waits until a file that a game is made from has changed.
//!
//! A change is a difference between two listings of the files. Debounced file events only say when
//! to look, so it does not matter how an editor saves, or that a network drive sends none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use cardc_session::{Disk, written};
use cardc_syntax::diagnostic::wording;
use cardc_syntax::source::{self, MANIFEST};
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use super::{Failure, terminal};

/// The endings of content, translations, pictures, templates and fonts. A log or an editor's backup has none.
const ENDINGS: [&str; 12] =
    ["toml", "po", "png", "jpg", "jpeg", "webp", "svg", "j2", "jinja", "ttf", "otf", "ttc"];

/// A save may take several steps, which are this close together at most.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// How often to look when no event comes.
const POLL: Duration = Duration::from_secs(1);

/// Each file's length, its date, and when it was put there.
type Listing = BTreeMap<PathBuf, (u64, Option<SystemTime>, Option<SystemTime>)>;

pub struct Watch {
    games: Vec<PathBuf>,
    seen: Listing,
    /// `None` if the system has no watcher to give, which leaves polling.
    watcher: Option<Debouncer<RecommendedWatcher, RecommendedCache>>,
    watched: BTreeSet<PathBuf>,
    events: Receiver<DebounceEventResult>,
    /// Keeps `events` open when there is no watcher.
    _sender: Sender<DebounceEventResult>,
}

/// Does `work` now, and again after each change to one of the games, until the process is stopped.
pub fn repeat(games: &[PathBuf], work: impl Fn() -> Result<(), Failure>) -> Result<(), Failure> {
    let mut watch = Watch::new(games);
    loop {
        work().err().iter().filter_map(Failure::message).for_each(terminal::complain);
        terminal::note("watching for changes; Ctrl-C stops");
        terminal::note(&format!("\n── {} changed ──\n", watch.wait()));
    }
}

impl Watch {
    /// Call it before reading the games, so that a save made meanwhile counts as a change.
    pub fn new(games: &[PathBuf]) -> Self {
        let (sender, events) = mpsc::channel();
        let mut watch = Self {
            games: games.to_vec(),
            seen: Listing::new(),
            watcher: new_debouncer(DEBOUNCE, None, sender.clone()).ok(),
            watched: BTreeSet::new(),
            events,
            _sender: sender,
        };
        watch.seen = watch.list_files();
        watch
    }

    /// Blocks until files have changed, and names them.
    pub fn wait(&mut self) -> String {
        let mut pause = POLL;
        loop {
            let _ = self.events.recv_timeout(pause);
            // One listing answers all the events so far.
            self.events.try_iter().for_each(drop);
            let start = Instant::now();
            let now = self.list_files();
            // Polling a very large game may take a fiftieth of a core, and no more.
            pause = POLL.max(start.elapsed() * 50);
            let before = std::mem::replace(&mut self.seen, now);
            let paths: BTreeSet<&PathBuf> = before.keys().chain(self.seen.keys()).collect();
            let changed = paths.into_iter().filter(|&at| before.get(at) != self.seen.get(at));
            let names = changed.map(|path| path.strip_prefix(".").unwrap_or(path).display());
            match wording::list(names, "and") {
                names if names.is_empty() => {}
                names => return names,
            }
        }
    }

    fn list_files(&mut self) -> Listing {
        let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
        for game in &self.games {
            let listed = source::inventory(&Disk::new(game));
            let parents = listed.iter().flat_map(|path| parents(path));
            let parents: BTreeSet<&Path> = parents.chain([Path::new("")]).collect();
            folders.extend(parents.into_iter().map(|parent| game.join(parent)));
            let listed = listed.iter().map(String::as_str).chain([MANIFEST]);
            files.extend(listed.filter(|path| is_source(path)).map(|path| game.join(path)));
        }
        // `--out` may name any folder, even the game's own.
        for folder in &folders {
            for file in written(folder) {
                files.remove(&folder.join(file));
            }
        }
        self.follow(folders);
        let measure = |path: PathBuf| {
            let about = fs::metadata(&path).ok()?;
            Some((path, (about.len(), about.modified().ok(), arrival(&about))))
        };
        files.into_iter().filter_map(measure).collect()
    }

    /// Watches each folder by itself, to stay out of `.git`, `target` and the like. Polling
    /// covers one that cannot be watched.
    fn follow(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        for gone in self.watched.difference(&folders) {
            let _ = watcher.unwatch(gone);
        }
        for new in folders.difference(&self.watched) {
            let _ = watcher.watch(new, RecursiveMode::NonRecursive);
        }
        self.watched = folders;
    }
}

/// The folders that lead to a file, but for the `..` and `/` that lead to a folder of assets.
fn parents(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().skip(1).take_while(|folder| folder.file_name().is_some())
}

/// A copy can keep the date and length of the file that it replaces, but not this.
#[cfg(unix)]
fn arrival(about: &fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanos) = (about.ctime().try_into().ok()?, about.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds, nanos))
}

#[cfg(not(unix))]
fn arrival(about: &fs::Metadata) -> Option<SystemTime> {
    about.created().ok()
}

fn is_source(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}
