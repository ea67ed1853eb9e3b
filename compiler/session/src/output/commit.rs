//! Moves staged files into place. If one cannot be moved, those before it are put back.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{LEDGER, Output, Plan, cache};
use crate::Error;
use crate::transaction::Transaction;

impl Output {
    /// Moves the staged files into place, and removes the stale ones.
    pub fn commit(mut self) -> Result<(), Error> {
        let Plan { staged, mut kept, swept, made, faces } = std::mem::take(&mut *self.plan());
        kept.extend(staged.iter().cloned());
        let mut ledger = std::mem::take(&mut self.ledger);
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
        let files = staged.iter().map(String::as_str);
        self.make_folders(files.chain(state.iter().map(|(_, file)| *file)))?;

        // A run that is killed leaves no file that the ledger does not know, and none that the
        // cache takes for another.
        let (mut transaction, stage) = (Transaction::default(), self.stage());
        if is_longer {
            transaction
                .place(&self.stage_as("ledger", LEDGER, &with_stale)?, &self.path(LEDGER))?;
        }
        if !is_idle {
            transaction.remove(&self.path(cache::OUTPUTS), &stage)?;
        }
        for (position, file) in staged.iter().enumerate() {
            transaction.place(&stage.join(position.to_string()), &self.path(file))?;
        }
        stale.iter().try_for_each(|file| transaction.remove(&self.path(file), &stage))?;
        self.elsewhere.place(&mut transaction)?;
        state.iter().try_for_each(|(staged, file)| transaction.place(staged, &self.path(file)))?;
        transaction.commit();

        for file in &stale {
            for folder in self.path(file).ancestors().skip(1).take(file.matches('/').count()) {
                // Only an empty folder goes.
                let _ = fs::remove_dir(folder);
            }
        }
        Ok(())
    }

    fn make_folders<'a>(&self, files: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        let folders: BTreeSet<PathBuf> =
            files.filter_map(|file| self.path(file).parent().map(Path::to_path_buf)).collect();
        folders.iter().try_for_each(|folder| {
            fs::create_dir_all(folder).map_err(|cause| Error::io("write to", folder, &cause))
        })
    }
}

fn lines(ledger: &BTreeSet<String>) -> Vec<u8> {
    ledger.iter().flat_map(|file| [file, "\n"]).collect::<String>().into_bytes()
}
