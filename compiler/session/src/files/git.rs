//! A game's folder as git's index, or one revision, holds it.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use cardc_syntax::source::{Files, MANIFEST, visible};

use super::disk::Disk;
use crate::Error;

const LINK: &str = "120000";
const SUBMODULE: &str = "160000";
const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// The work tree of a git repository.
pub struct Repository {
    pub root: PathBuf,
}

impl Repository {
    /// The repository that holds `path`, which need not exist in the work tree.
    pub fn holding(path: &Path) -> Result<Self, Error> {
        let real = real_path(path)?;
        // In a hook, GIT_DIR makes whichever folder git runs in the work tree's root.
        let nearest = real
            .ancestors()
            .find(|folder| folder.is_dir())
            .filter(|_| std::env::var_os("GIT_DIR").is_none());
        let from = Self { root: nearest.unwrap_or(Path::new(".")).to_path_buf() };
        let root = from.ask(&["rev-parse", "--show-toplevel"])?;
        Ok(Self { root: real_path(Path::new(root.trim_end_matches('\n')))? })
    }

    /// `path` as git names it: from the root, with `/`, and empty for the root itself.
    pub fn name_of(&self, path: &Path) -> Result<String, Error> {
        let real = real_path(path)?;
        let outside = |_| {
            Error::Request(format!(
                "{} is outside the git repository at {}",
                path.display(),
                self.root.display()
            ))
        };
        Ok(real
            .strip_prefix(&self.root)
            .map_err(outside)?
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// What a git command prints.
    pub fn ask(&self, arguments: &[&str]) -> Result<String, Error> {
        let output = self.git(arguments).stdin(Stdio::null()).output().map_err(cannot_run)?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(Error::Request(format!(
                "git says: {}",
                complaint.trim().trim_start_matches("fatal: ")
            )));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The folders in the index that hold a game, as git names them.
    pub fn staged_games(&self) -> Result<Vec<String>, Error> {
        let folder = |path: &str| {
            path.strip_suffix(MANIFEST)
                .filter(|rest| rest.is_empty() || rest.ends_with('/'))
                .map(|rest| rest.trim_end_matches('/').to_owned())
        };
        Ok(self.ask(&["ls-files", "-z"])?.split('\0').filter_map(folder).collect())
    }

    fn git(&self, arguments: &[&str]) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).args(arguments);
        git
    }
}

fn cannot_run(cause: io::Error) -> Error {
    Error::Request(format!("cannot run git: {cause}"))
}

/// An absolute path with links followed, as far as it exists.
fn real_path(path: &Path) -> Result<PathBuf, Error> {
    let absolute = std::path::absolute(path).map_err(|cause| Error::io("open", path, &cause))?;
    let real = absolute.ancestors().find_map(|known| {
        Some(
            dunce::canonicalize(known)
                .ok()?
                .components()
                .chain(absolute.strip_prefix(known).ok()?.components())
                .collect(),
        )
    });
    Ok(real.unwrap_or(absolute))
}

/// What git does not hold (submodules, large files and all outside the repository) is read
/// from the work tree.
pub struct Snapshot {
    /// The game's folder, as git names it.
    folder: String,
    /// Every file of the repository, with links followed.
    blobs: BTreeMap<String, Blob>,
    submodules: Vec<String>,
    objects: Mutex<Objects>,
    disk: Disk,
}

#[derive(Clone)]
struct Blob {
    id: String,
    /// Where the file is, if links lead to it; `None` if that is outside the repository.
    home: Option<String>,
}

impl Snapshot {
    /// What the next commit would hold.
    pub fn staged(folder: &Path) -> Result<Self, Error> {
        let repository = Repository::holding(folder)?;
        let listing = repository.ask(&["ls-files", "--stage", "-z"])?;
        Self::new(&repository, folder, &listing, 1)
    }

    /// What a commit, branch or tag holds.
    pub fn at(folder: &Path, revision: &str) -> Result<Self, Error> {
        let repository = Repository::holding(folder)?;
        let listing = repository.ask(&["ls-tree", "-r", "-z", "--end-of-options", revision])?;
        Self::new(&repository, folder, &listing, 2)
    }

    /// Each record of `listing` is some words, a tab and a path. The first word is the mode.
    fn new(
        repository: &Repository,
        folder: &Path,
        listing: &str,
        id_at: usize,
    ) -> Result<Self, Error> {
        let mut objects = Objects::open(repository).map_err(cannot_run)?;
        let (mut blobs, mut links, mut submodules) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (about, path) in listing.split('\0').filter_map(|record| record.split_once('\t')) {
            let id = about.split(' ').nth(id_at).unwrap_or_default().to_owned();
            match about.split(' ').next() {
                Some(SUBMODULE) => submodules.push(path.to_owned()),
                Some(LINK) => links.push((path, objects.read(&id, u64::MAX).map_err(cannot_run)?)),
                _ if blobs.contains_key(path) => {
                    return Err(Error::Request(format!(
                        "{path} has a merge conflict: resolve it, and `git add` it"
                    )));
                }
                _ => drop(blobs.insert(path.to_owned(), Blob { id, home: Some(path.to_owned()) })),
            }
        }
        for (link, target) in links {
            follow(link, &String::from_utf8_lossy(&target), &mut blobs);
        }
        Ok(Self {
            folder: repository.name_of(folder)?,
            blobs,
            submodules,
            objects: Mutex::new(objects),
            disk: Disk::new(folder),
        })
    }

    /// A path of the game as git names it, if git holds that place.
    fn held(&self, path: &str) -> Option<String> {
        joined(&self.folder, path).filter(|name| {
            !self.submodules.iter().any(|submodule| Path::new(name).starts_with(submodule))
        })
    }
}

/// `path` from `folder`, or `None` if it leaves the repository.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut names = Vec::new();
    for component in Path::new(folder).join(path).components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy().into_owned()),
            Component::ParentDir => drop(names.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
}

/// Lists what a link leads to under the link's name too.
fn follow(link: &str, target: &str, blobs: &mut BTreeMap<String, Blob>) {
    let Some(target) = joined(link.rsplit_once('/').map_or("", |(folder, _)| folder), target)
    else {
        blobs.insert(link.to_owned(), Blob { id: String::new(), home: None });
        return;
    };
    let reached = blobs.range(target.clone()..).take_while(|(path, _)| path.starts_with(&target));
    let reached = reached.filter(|(path, blob)| {
        Path::new(path).starts_with(&target) && blob.home.as_ref() == Some(path)
    });
    let aliases: Vec<_> = reached
        .map(|(path, blob)| (format!("{link}{}", &path[target.len()..]), blob.clone()))
        .collect();
    // A link to a folder above itself is a circle.
    blobs.extend(aliases.into_iter().filter(|_| !Path::new(link).starts_with(&target)));
}

impl Files for Snapshot {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let Some(held) = self.held(folder) else { return self.disk.list(folder, enter) };
        let as_asked = |name: &String| {
            Some(
                Path::new(folder)
                    .join(Path::new(name).strip_prefix(&held).ok()?)
                    .to_string_lossy()
                    .replace('\\', "/"),
            )
        };
        let mut paths: Vec<String> = self.blobs.keys().filter_map(as_asked).collect();
        for submodule in self.submodules.iter().filter_map(as_asked) {
            paths.extend(self.disk.list(&submodule, enter).unwrap_or_default());
        }
        paths.sort();
        Ok(visible(paths.iter(), folder, enter))
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let Some(held) = self.held(path) else { return self.disk.read(path, limit) };
        let blob = self
            .blobs
            .get(&held)
            .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "git does not hold it"))?;
        if blob.home.is_none() {
            return self.disk.read(path, limit);
        }
        let bytes =
            self.objects.lock().unwrap_or_else(PoisonError::into_inner).read(&blob.id, limit)?;
        if bytes.starts_with(LFS_POINTER) { self.disk.read(path, limit) } else { Ok(bytes) }
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        let home = self
            .held(path)
            .and_then(|held| self.blobs.get(&held).map_or(Some(held), |blob| blob.home.clone()));
        match (home, self.held(folder)) {
            (Some(home), Some(folder)) => Path::new(&home).starts_with(folder),
            _ => self.disk.is_inside(path, folder),
        }
    }
}

/// One `git cat-file --batch`, which answers for every file.
struct Objects {
    git: Child,
    answers: BufReader<ChildStdout>,
}

impl Objects {
    fn open(repository: &Repository) -> io::Result<Self> {
        let mut git = repository
            .git(&["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { git, answers })
    }

    fn read(&mut self, id: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.git
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size =
            size.ok_or_else(|| io::Error::other(format!("git answers `{}`", header.trim())))?;
        // A line break follows the bytes.
        let mut answer = self.answers.by_ref().take(size + 1);
        if size > limit {
            io::copy(&mut answer, &mut io::sink())?;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        answer.read_to_end(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        // Waiting closes git's input, which ends it. How it ended no longer matters.
        let _ = self.git.wait();
    }
}
