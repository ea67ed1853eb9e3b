//! `--depfile`: tells Make or Ninja which files a command read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use cardc_syntax::source::Files;

use super::Failure;
use super::compile::{Built, Run, Target};
use super::disk::{self, Disk};
use super::output::Output;
use super::verdict::Scope;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Request {
    /// Also write the files and folders that were read, as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
}

impl Request {
    /// Checks the game and writes what `stage` puts. That returns the file that the rule is for,
    /// and the lines to print.
    pub fn build(
        &self,
        target: &Target,
        stage: impl FnOnce(&Built, &Output) -> Result<(String, Vec<String>), Failure>,
    ) -> Result<(), Failure> {
        let folder = disk::game_folder(target.game.as_deref())?;
        let watched = Arc::new(Watched { disk: Disk::new(&folder), inputs: Mutex::default() });
        let scope = Scope { skip_layout: true, ..Scope::default() };
        let built = Run::new(watched.clone(), folder.clone(), scope)?.passed()?;
        target.write(&built, |output| {
            let (product, lines) = stage(&built, output)?;
            if let Some(depfile) = &self.depfile {
                let inputs = watched.inputs_outside(&folder, &output.path(""));
                write(depfile, &output.path(&product), &inputs)
                    .map_err(|cause| Failure::io("write", depfile, &cause))?;
            }
            Ok(lines)
        })
    }
}

/// A game's folder that remembers what was asked of it. A folder that was listed is an input too,
/// because adding a file to it changes its time.
struct Watched {
    disk: Disk,
    inputs: Mutex<BTreeSet<String>>,
}

impl Watched {
    fn inputs(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An output folder inside the game is no input, or every run would call for another.
    fn inputs_outside(&self, game: &Path, out: &Path) -> Vec<PathBuf> {
        let is_in_out = |path: &Path| match (path.canonicalize(), out.canonicalize()) {
            (Ok(path), Ok(out)) => path.starts_with(out),
            _ => false,
        };
        let paths: Vec<_> = self.inputs().iter().map(|input| game.join(input)).collect();
        let is_game_in_out = is_in_out(game);
        paths.into_iter().filter(|path| is_game_in_out || !is_in_out(path)).collect()
    }
}

impl Files for Watched {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let paths = self.disk.list(folder, &|inner| {
            let is_entered = enter(inner);
            self.inputs().extend(is_entered.then(|| inner.to_owned()));
            is_entered
        })?;
        self.inputs().insert(folder.to_owned());
        Ok(paths)
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.disk.read(path, limit)?;
        self.inputs().insert(path.to_owned());
        Ok(bytes)
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        self.disk.is_inside(path, folder)
    }
}

/// Each input gets an empty rule as well, so that Make goes on when one has been deleted.
fn write(depfile: &Path, product: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    let inputs = inputs.iter().map(|input| escaped(input)).collect::<io::Result<Vec<_>>>()?;
    let needs: String = inputs.iter().flat_map(|input| [" \\\n  ", input]).collect();
    let empty_rules: String = inputs.iter().flat_map(|input| [input, ":\n"]).collect();
    depfile.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(depfile, format!("{}:{needs}\n\n{empty_rules}", escaped(product)?))
}

fn escaped(path: &Path) -> io::Result<String> {
    let path: PathBuf = path.components().collect();
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if path.contains(['\n', '\r']) {
        return Err(io::Error::other(format!("no depfile can name {path:?}; rename it")));
    }
    Ok(path.replace(' ', "\\ ").replace('#', "\\#").replace(':', "\\:").replace('$', "$$"))
}
