//! Finds games in git: those in its index, and one at a revision.

use std::io;
use std::path::{Path, PathBuf};

use cardc_syntax::source::{Files, MANIFEST};

use super::disk::game_folder;
use super::git::{Repository, Snapshot};
use crate::Error;

/// The folder of the staged game that holds each path. With no paths: of the one that holds
/// the current folder, or else of all those below it, since a hook runs at the repository's root.
pub fn staged_games(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    if paths.is_empty() {
        return around(Path::new("."), true);
    }
    Ok(paths.iter().map(|path| around(path, false)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn around(path: &Path, may_be_above: bool) -> Result<Vec<PathBuf>, Error> {
    let repository = Repository::holding(path)?;
    let (name, games) = (repository.name_of(path)?, repository.staged_games()?);
    let holder = games
        .iter()
        .filter(|game| Path::new(&name).starts_with(game))
        .max_by_key(|game| game.len());
    let below =
        || games.iter().filter(|game| may_be_above && Path::new(game).starts_with(&name)).collect();
    let found: Vec<&String> = holder.map_or_else(below, |holder| vec![holder]);
    if found.is_empty() {
        return Err(Error::Request(format!(
            "git's index holds no {MANIFEST} for {}: `git add` the game first",
            path.display()
        )));
    }
    Ok(found.into_iter().map(|game| repository.root.join(game)).collect())
}

/// `REVISION`, or `REVISION:FOLDER` with the folder named as git takes it: from the root of the
/// repository, unless it starts with a dot.
pub fn revision(name: &str, game: Option<&Path>) -> Result<(Snapshot, PathBuf), Error> {
    // A colon in braces is part of a time, as in `main@{10:30}`.
    let (revision, inside) = match name.split_once(':').filter(|(_, rest)| !rest.contains('}')) {
        Some((revision, inside)) => (revision, Some(inside)),
        None => (name, None),
    };
    let is_known = |repository: &Repository| {
        let tree = format!("{revision}^{{tree}}");
        repository.ask(&["rev-parse", "--verify", "--end-of-options", &tree]).is_ok()
    };
    let repository = Repository::holding(game.unwrap_or(Path::new("."))).ok().filter(is_known);
    let repository = repository.ok_or_else(|| {
        Error::Request(format!("there is no file, folder or git revision called {name}"))
    })?;
    let folder = match (inside, game) {
        (Some(inside), _) if inside.starts_with('.') => PathBuf::from(inside),
        (Some(inside), _) => repository.root.join(inside),
        (None, Some(game)) if game.exists() => game_folder(Some(game))?,
        (None, Some(game)) => game.to_path_buf(),
        (None, None) => only_game()?,
    };
    let snapshot = Snapshot::at(&folder, revision)?;
    if snapshot.read(MANIFEST, 0).is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) {
        return Err(Error::Request(format!(
            "at {revision} there is no {MANIFEST} in {}; if the game has moved, write \
             {revision}:OLD/FOLDER",
            folder.display()
        )));
    }
    Ok((snapshot, folder))
}

/// The game that holds the current folder, or else the only one below it.
fn only_game() -> Result<PathBuf, Error> {
    game_folder(None).or_else(|_| match staged_games(&[]).as_deref() {
        Ok([only]) => Ok(only.clone()),
        _ => Err(Error::request("say which game the revision is of, with --game FOLDER")),
    })
}
