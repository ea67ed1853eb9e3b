//! Reads templates, fonts and pictures, from the game's folder and `[game] assets` alone.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::Files;

use super::picture::Picture;

pub const MEGABYTE: u64 = 1 << 20;

/// Why a file cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AssetError {
    Outside,
    Missing,
    /// The rest of a sentence that starts with the file's name.
    Limit(String),
    /// The rest of a sentence that starts with the file's name, and the cure.
    Unusable(String, &'static str),
    /// A fault in a file that this one refers to.
    Within(String, Box<AssetError>),
}

type Loaded = Result<Arc<Picture>, AssetError>;

thread_local! {
    /// The pictures that have been asked for, while [`Assets::asked_for`] listens.
    static ASKED: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

pub struct Assets {
    files: Arc<dyn Files>,
    /// The game's own folder, as `""`, and those that `[game] assets` lists.
    pub folders: Vec<String>,
    /// Every file in them, sorted.
    pub paths: Vec<String>,
    pictures: Mutex<HashMap<String, Arc<OnceLock<Loaded>>>>,
}

impl Assets {
    pub fn new(game: &Game, files: &Arc<dyn Files>, found: &mut Vec<Diagnostic>) -> Self {
        let (mut folders, mut paths) = (vec![String::new()], game.paths.clone());
        paths.extend(files.list("templates", &|_| true).unwrap_or_default());
        for (at, written) in game.settings.assets.iter().enumerate() {
            let folder = join("", written);
            match files.list(&folder, &|_| true) {
                Ok(listed) => paths.extend(listed),
                Err(error) => {
                    let span = game.settings.span_of(&["assets", &at.to_string()]);
                    let message =
                        format!("the folder `{written}` cannot be read: {}", error.kind());
                    let help = "`assets` lists folders, relative to the one that holds game.toml";
                    found.push(Diagnostic::new(Code::MissingAsset, span, message).help(help));
                }
            }
            folders.push(folder);
        }
        paths.sort_unstable();
        paths.dedup();
        Self { files: Arc::clone(files), folders, paths, pictures: Mutex::default() }
    }

    /// The bytes at `path`, which [`join`] has tidied.
    pub fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, AssetError> {
        if !self.folders.iter().any(|folder| is_below(path, folder)) {
            return Err(AssetError::Outside);
        }
        // A path that is not inside is either a link that leads out, or not there at all.
        let is_inside = self.folders.iter().any(|folder| self.files.is_inside(path, folder));
        match self.files.read(path, if is_inside { limit } else { 0 }) {
            Err(error) if is_absence(&error) => Err(AssetError::Missing),
            _ if !is_inside => Err(AssetError::Outside),
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Err(AssetError::Limit(format!("is larger than {} MB", limit / MEGABYTE)))
            }
            Err(error) => Err(AssetError::Unusable(
                format!("cannot be read: {}", error.kind()),
                "name a file that cardc is allowed to read",
            )),
        }
    }

    /// What is known about the picture at `path`, which is read only once.
    pub fn picture(&self, path: &str) -> Loaded {
        let path = join("", path);
        ASKED.with_borrow_mut(|asked| asked.as_mut().map(|asked| asked.insert(path.clone())));
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(pictures.entry(path.clone()).or_default());
        drop(pictures);
        cell.get_or_init(|| Picture::load(self, &path).map(Arc::new)).clone()
    }

    /// Does `work`, which must stay on this thread, and lists the pictures that it asks for.
    pub fn asked_for<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
        ASKED.set(Some(BTreeSet::new()));
        let outcome = work();
        (outcome, ASKED.take().into_iter().flatten().collect())
    }

    /// Every picture that has been asked for, sorted.
    pub fn loaded(&self) -> Vec<String> {
        let pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let mut paths: Vec<String> = pictures.keys().cloned().collect();
        paths.sort_unstable();
        paths
    }

    /// The paths that start with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> &[String] {
        let rest = &self.paths[self.paths.partition_point(|path| path.as_str() < prefix)..];
        &rest[..rest.partition_point(|path| path.starts_with(prefix))]
    }

    /// Words a fault in the file at `path`, which the game uses as its `role`: "art", "font".
    pub fn report(&self, fault: &AssetError, role: &str, path: &str, span: Span) -> Diagnostic {
        let (code, what, help) = self.explain(fault, path);
        Diagnostic::new(code, span, format!("the {role} `{path}` {what}")).help(help)
    }

    fn explain(&self, fault: &AssetError, path: &str) -> (Code, String, String) {
        match fault {
            AssetError::Outside => (
                Code::MissingAsset,
                "is outside the game's folders".to_owned(),
                "move it into the game's folder, or list its folder in `[game] assets`".to_owned(),
            ),
            AssetError::Missing => {
                (Code::MissingAsset, "does not exist".to_owned(), self.nearest(path))
            }
            AssetError::Limit(what) => (Code::Limit, what.clone(), "use a smaller file".to_owned()),
            AssetError::Unusable(what, cure) => {
                (Code::MissingAsset, what.clone(), (*cure).to_owned())
            }
            AssetError::Within(inner, fault) => {
                let (code, what, help) = self.explain(fault, inner);
                (code, format!("refers to `{inner}`, which {what}"), help)
            }
        }
    }

    fn nearest(&self, path: &str) -> String {
        // Bounded, because thousands of entries may each miss a file among thousands.
        let at = self.paths.partition_point(|other| other.as_str() < path);
        let near = self.paths[at.saturating_sub(100)..].iter().take(200).map(String::as_str);
        let stem = file_stem(path);
        let renamed = near.clone().find(|other| file_stem(other).eq_ignore_ascii_case(stem));
        match renamed.or_else(|| wording::closest(path, near)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "paths start at the folder that holds game.toml".to_owned(),
        }
    }
}

/// `path` as seen from `folder`, with `/` between its names and no needless `.` or `..`.
pub fn join(folder: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    let whole =
        if folder.is_empty() || is_absolute(&path) { path } else { format!("{folder}/{path}") };
    let mut names: Vec<&str> = Vec::new();
    for name in whole.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    let root = if whole.starts_with('/') { "/" } else { "" };
    format!("{root}{}", names.join("/"))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A file's name, without its folder and its ending.
pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn has_ending(path: &str, endings: &[&str]) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// Whether a tidy `path` names something in `folder`, before links are followed.
pub fn is_below(path: &str, folder: &str) -> bool {
    let rest = match folder {
        "" => Some(path),
        _ => path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')),
    };
    rest.is_some_and(|rest| !is_absolute(rest) && rest.split('/').next() != Some(".."))
}

/// A colon marks a drive or a URL.
fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.split('/').next().is_some_and(|first| first.contains(':'))
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_tidied_before_they_are_judged() {
        assert_eq!(join("templates/mine", "..\\..\\art/./a.png"), "art/a.png");
        for outside in ["../a.png", "art/../../a.png", "/a.png", "C:\\a.png", "file:///a.png"] {
            assert!(!is_below(&join("", outside), ""), "{outside}");
        }
        assert!(is_below("../common/a.png", "../common"));
        assert!(!is_below("../common-too/a.png", "../common"));
        assert!(!is_below("../../a.png", ".."));
    }
}
