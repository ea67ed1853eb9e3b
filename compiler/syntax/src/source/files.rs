//! The one way that a stage reads a file.

use std::collections::BTreeMap;
use std::io;

/// A game's folder: on disk, in git's index or in memory.
///
/// Paths are relative to the folder and use `/`. Only the folders that `[game] assets` lists
/// may be reached through `..`, and the caller checks that.
pub trait Files: Send + Sync {
    /// Every file below `folder` (`""` for the game's own), sorted, as paths that `read` takes.
    /// Hidden files, and folders that `enter` refuses, are left out.
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>>;

    /// A file's bytes. One of more than `limit` bytes fails with `FileTooLarge`, unread.
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// Whether `path`, with links followed, lies inside `folder` (`""` for the game's own).
    fn is_inside(&self, path: &str, folder: &str) -> bool;
}

/// Files held in memory.
#[derive(Debug, Default, Clone)]
pub struct Memory(pub BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl Files for Memory {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        Ok(visible(self.0.keys(), folder, enter))
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        match self.0.get(path) {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        below(path, folder).is_some()
    }
}

/// What [`Files::list`] returns for a store that knows its sorted paths and has no folders.
pub fn visible<'a>(
    paths: impl Iterator<Item = &'a String>,
    folder: &str,
    enter: &dyn Fn(&str) -> bool,
) -> Vec<String> {
    let is_visible = |path: &&String| {
        below(path, folder).is_some_and(|rest| {
            let start = path.len() - rest.len();
            !rest.split('/').any(|name| name.starts_with('.'))
                && rest.match_indices('/').all(|(at, _)| enter(&path[..start + at]))
        })
    };
    paths.filter(is_visible).cloned().collect()
}

/// The rest of `path` after `folder`, if it stays inside it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let folder = folder.trim_end_matches('/');
    let rest =
        if folder.is_empty() { path } else { path.strip_prefix(folder)?.strip_prefix('/')? };
    (!rest.starts_with('/') && rest.split('/').all(|name| name != "..")).then_some(rest)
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
    // On Windows, two slashes start the name of a network share.
    let slashes = whole.len() - whole.trim_start_matches('/').len();
    let root = &whole[..slashes.min(if cfg!(windows) { 2 } else { 1 })];
    format!("{root}{}", names.join("/"))
}

/// A colon marks a drive or a URL.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.split('/').next().is_some_and(|first| first.contains(':'))
}
