//! Tells Make or Ninja which files an export read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Output, not_ours};
use crate::Error;

/// Stages a rule at `depfile` that makes `main_file` depend on `inputs`, which are in `game`. A
/// folder that was listed is an input too, because adding a file to it changes its time.
pub fn put(
    output: &mut Output,
    depfile: &Path,
    main_file: &str,
    game: &Path,
    inputs: &BTreeSet<String>,
) -> Result<(), Error> {
    let failed = |cause| Error::io("write", depfile, &cause);
    let inputs = outside_of(&output.folder, game, inputs);
    let text = rule(&output.path(main_file), &inputs).map_err(failed)?;
    if output.writes(depfile) {
        let depfile = depfile.display();
        return Err(Error::Request(format!(
            "--depfile {depfile} is an output; choose another name"
        )));
    }
    match fs::metadata(depfile) {
        // Such as a pipe, which holds nothing to lose.
        Ok(about) if !about.is_file() => fs::write(depfile, text).map_err(failed),
        Ok(_) if !is_rule(&fs::read(depfile).map_err(failed)?) => {
            Err(not_ours(depfile, "give --depfile another name"))
        }
        Ok(_) | Err(_) => output.elsewhere.write(depfile, text.as_bytes()),
    }
}

/// An output folder inside the game is no input, or every run would call for another.
fn outside_of(out: &Path, game: &Path, inputs: &BTreeSet<String>) -> Vec<PathBuf> {
    let is_in_out = |path: &Path| match (dunce::canonicalize(path), dunce::canonicalize(out)) {
        (Ok(path), Ok(out)) => path.starts_with(out),
        _ => false,
    };
    let is_game_in_out = is_in_out(game);
    let paths = inputs.iter().map(|input| game.join(input));
    paths.filter(|path| is_game_in_out || !is_in_out(path)).collect()
}

/// Each input gets an empty rule as well, so that Make goes on when one has been deleted.
fn rule(product: &Path, inputs: &[PathBuf]) -> io::Result<String> {
    let inputs = inputs.iter().map(|input| escaped(input)).collect::<io::Result<Vec<_>>>()?;
    let needs: String = inputs.iter().flat_map(|input| [" \\\n  ", input]).collect();
    let empty_rules: String = inputs.iter().flat_map(|input| [input, ":\n"]).collect();
    Ok(format!("{}:{needs}\n\n{empty_rules}", escaped(product)?))
}

/// Whether a file is empty, or holds what [`rule`] writes and nothing else.
fn is_rule(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let Some((rule, empty_rules)) = text.split_once("\n\n") else { return text.trim().is_empty() };
    let inputs = || rule.split(" \\\n  ").skip(1);
    inputs().any(|input| input.ends_with("game.toml"))
        && inputs().map(Some).eq(empty_rules.lines().map(|line| line.strip_suffix(':')))
}

fn escaped(path: &Path) -> io::Result<String> {
    let path: PathBuf = path.components().collect();
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if path.contains(['\n', '\r']) {
        return Err(io::Error::other(format!("no depfile can name {path:?}; rename it")));
    }
    Ok(path.replace(' ', "\\ ").replace('#', "\\#").replace(':', "\\:").replace('$', "$$"))
}
