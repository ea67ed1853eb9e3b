//! A game's folder on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cardc_syntax::source::{Files, MANIFEST};

use crate::Error;

pub struct Disk {
    root: PathBuf,
}

/// The folder of the game that holds `path`, as a path that the user will recognise.
pub fn game_folder(path: Option<&Path>) -> Result<PathBuf, Error> {
    let path = path.unwrap_or(Path::new("."));
    let real = dunce::canonicalize(path).map_err(|cause| Error::io("open", path, &cause))?;
    let holds_game = |folder: &&Path| folder.join(MANIFEST).is_file();
    let Some(folder) = real.ancestors().find(holds_game) else {
        let shown =
            if path == Path::new(".") { "this folder".into() } else { path.display().to_string() };
        return Err(Error::Request(format!(
            "there is no {MANIFEST} in {shown} or above it; name a game's folder"
        )));
    };
    let as_typed = path
        .ancestors()
        .find(|typed| dunce::canonicalize(typed).is_ok_and(|typed| typed == folder));
    let from_here = || {
        let here = dunce::canonicalize(".").ok()?;
        Some(here.strip_prefix(folder).ok()?.iter().map(|_| "..").collect::<PathBuf>())
    };
    let shown =
        as_typed.map(Path::to_path_buf).or_else(from_here).unwrap_or_else(|| folder.to_path_buf());
    Ok(if shown.as_os_str().is_empty() { PathBuf::from(".") } else { shown })
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_path_buf() }
    }

    /// Links are followed, and `seen` keeps one that leads back from making a circle.
    fn walk(
        &self,
        folder: &str,
        enter: &dyn Fn(&str) -> bool,
        seen: &mut BTreeSet<PathBuf>,
        paths: &mut Vec<String>,
    ) -> io::Result<()> {
        let named = |cause: io::Error| io::Error::new(cause.kind(), format!("{folder}: {cause}"));
        let real = dunce::canonicalize(self.root.join(folder)).map_err(named)?;
        // Paths sort by their parts, so any that lie below this one come straight after it.
        if seen.range(real.clone()..).next().is_some_and(|visited| visited.starts_with(&real)) {
            return Ok(());
        }
        let mut children =
            fs::read_dir(&real).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(named)?;
        seen.insert(real);
        children.sort_by_key(|child| {
            (child.file_type().is_ok_and(|kind| kind.is_symlink()), child.file_name())
        });
        for child in children {
            let name = child.file_name().to_string_lossy().into_owned();
            let path = if folder.is_empty() {
                name.clone()
            } else {
                format!("{}/{name}", folder.trim_end_matches('/'))
            };
            match fs::metadata(child.path()) {
                _ if name.starts_with('.') => {}
                Ok(kind) if kind.is_dir() && enter(&path) => {
                    self.walk(&path, enter, seen, paths)?
                }
                Ok(kind) if !kind.is_file() => {}
                // A link that leads nowhere is listed, so that reading it says so.
                Ok(_) | Err(_) => paths.push(path),
            }
        }
        Ok(())
    }
}

impl Files for Disk {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let mut paths = Vec::new();
        self.walk(folder, enter, &mut BTreeSet::new(), &mut paths)?;
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let path = self.root.join(path);
        let about = fs::metadata(&path)?;
        if !about.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if about.len() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        fs::File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        let real = |path| dunce::canonicalize(self.root.join(path));
        match (real(path), real(folder)) {
            (Ok(path), Ok(folder)) => path.starts_with(folder),
            // What does not exist is inside by its name, so that it is reported as missing.
            _ => cardc_syntax::source::below(path, folder).is_some(),
        }
    }
}
