//! Moves staged files into place. All that can be refused is tried first, so that nothing is
//! left to do but rename and remove.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cardc_syntax::source::below;

use super::{Output, Plan, cache, ignoring_absence};
use crate::command::Failure;

/// Every file that cardc has written here, a line each.
const LEDGER: &str = ".cardc/written";

impl Output {
    /// Moves the staged files into place, and removes the stale ones.
    pub fn commit(mut self) -> Result<(), Failure> {
        let Plan { staged, mut kept, swept, made, faces } = std::mem::take(&mut *self.plan());
        kept.extend(staged.iter().cloned());
        let mut ledger = written(&self.folder);
        let is_stale = |file: &&String| {
            !kept.contains(*file)
                && swept.iter().any(|(start, end)| file.starts_with(start) && file.ends_with(end))
        };
        let stale: Vec<String> = ledger.iter().filter(is_stale).cloned().collect();
        let changed = || staged.iter().chain(&stale);
        let is_idle = changed().next().is_none();

        let mut records = std::mem::take(&mut self.records);
        changed().for_each(|file| drop(records.remove(file)));
        records.extend(made);
        let known = ledger.len();
        ledger.extend(kept);
        let is_longer = ledger.len() > known;
        let with_stale = lines(&ledger);
        stale.iter().for_each(|file| _ = ledger.remove(file));
        let state = [
            (LEDGER, (is_longer || !stale.is_empty()).then(|| lines(&ledger))),
            (cache::OUTPUTS, (!records.is_empty()).then(|| cache::encode(&records))),
            (cache::FACES, faces),
        ];
        let state = state.into_iter().filter_map(|(file, bytes)| Some((file, bytes?)));
        let state = state.filter(|(file, bytes)| !(is_idle && self.holds(file, bytes)));
        let state = state.enumerate().map(|(at, (file, bytes))| {
            self.stage_as(&format!("state-{at}"), file, &bytes).map(|staged| (staged, file))
        });
        let state: Vec<_> = state.collect::<Result<_, _>>()?;
        let present = stale.iter().filter(|file| self.path(file).exists());
        let files = staged.iter().chain(present).map(String::as_str);
        self.try_folders(files.chain(state.iter().map(|(_, file)| *file)))?;

        // A run that is killed leaves no file that the ledger does not know, and none that the
        // cache takes for another.
        if is_longer {
            self.place(&self.stage_as("ledger", LEDGER, &with_stale)?, LEDGER)?;
        }
        if !is_idle {
            self.remove(cache::OUTPUTS)?;
        }
        for (position, file) in staged.iter().enumerate() {
            self.place(&self.stage().join(position.to_string()), file)?;
        }
        for file in &stale {
            self.remove(file)?;
            for folder in self.path(file).ancestors().skip(1).take(file.matches('/').count()) {
                // Only an empty folder goes.
                let _ = fs::remove_dir(folder);
            }
        }
        state.iter().try_for_each(|(staged, file)| self.place(staged, file))
    }

    /// Makes the folders of these files, and sees that a staged file can move into each.
    fn try_folders<'a>(&self, files: impl Iterator<Item = &'a str>) -> Result<(), Failure> {
        let folders: BTreeSet<PathBuf> =
            files.filter_map(|file| Some(self.path(file).parent()?.to_path_buf())).collect();
        for folder in folders {
            let (from, to) = (self.stage().join("trial"), folder.join(".cardc-trial"));
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(&from, ""))
                .and_then(|()| fs::rename(&from, &to))
                .and_then(|()| fs::remove_file(&to))
                .map_err(|cause| Failure::io("write to", &folder, &cause))?;
        }
        Ok(())
    }

    fn place(&self, staged: &Path, file: &str) -> Result<(), Failure> {
        let path = self.path(file);
        fs::rename(staged, &path).map_err(|cause| Failure::io("write", &path, &cause))
    }

    fn remove(&self, file: &str) -> Result<(), Failure> {
        let path = self.path(file);
        // A folder in the place of a file is not cardc's.
        let removed = if path.is_dir() { Ok(()) } else { fs::remove_file(&path) };
        ignoring_absence(removed).map_err(|cause| Failure::io("remove", &path, &cause))
    }
}

/// The files in `folder` that cardc has written, if it is an output folder.
pub fn written(folder: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
    let is_inside = |file: &&str| {
        !file.is_empty() && below(file, "").is_some() && !file.contains([':', '\\', '\0'])
    };
    text.lines().filter(is_inside).map(String::from).collect()
}

fn lines(ledger: &BTreeSet<String>) -> Vec<u8> {
    ledger.iter().flat_map(|file| [file, "\n"]).collect::<String>().into_bytes()
}
