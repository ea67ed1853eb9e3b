//! Finds the games that `validate --staged` is to check, in git's index alone.

use std::path::{Path, PathBuf};

use cardc_syntax::source::MANIFEST;

use super::Failure;
use super::git::Repository;

/// The folder of the staged game that holds each path. With no paths: of the one that holds
/// the current folder, or else of all those below it, since a hook runs at the repository's root.
pub fn game_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    if paths.is_empty() {
        return around(Path::new("."), true);
    }
    Ok(paths.iter().map(|path| around(path, false)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn around(path: &Path, may_be_above: bool) -> Result<Vec<PathBuf>, Failure> {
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
        return Err(Failure::Trouble(format!(
            "git's index holds no {MANIFEST} for {}: `git add` the game first",
            path.display()
        )));
    }
    Ok(found.into_iter().map(|game| repository.root.join(game)).collect())
}
