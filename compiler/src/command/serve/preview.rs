//! What the server knows now: the game to show, and what is wrong with the files on disk.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cardc_session::{Error, Finding, Validation};

use super::page;

#[derive(Default)]
pub struct Preview {
    current: Mutex<Revision>,
    changed: Condvar,
    /// Held for the whole of an `update`, which readers do not wait for.
    history: Mutex<History>,
}

#[derive(Default, Clone)]
pub struct Revision {
    /// Counts the updates. 0 until the game has first been compiled.
    pub revision: u64,
    pub shown: Option<Arc<Validation>>,
    /// What `page::state` made of it.
    pub state: Arc<str>,
}

#[derive(Default)]
struct History {
    /// The newest edit that has been shown.
    edit: u64,
    /// The last validation that compiled, and the last of those that was laid out too.
    good: Option<Arc<Validation>>,
    laid_out: Option<Arc<Validation>>,
}

impl Preview {
    /// Shows the outcome of compiling an edit, unless a later edit has been shown.
    pub fn update(&self, edit: u64, outcome: Result<Validation, Error>) {
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = outcome.map(Arc::new);
        let validation = outcome.as_ref().ok().filter(|validation| validation.compiled.is_some());
        let is_sound = validation
            .is_some_and(|validation| !validation.findings.iter().any(Finding::spoils_faces));
        if is_sound && validation.is_some_and(|validation| !validation.options.skip_layout) {
            history.laid_out = validation.cloned();
        }
        if edit < history.edit {
            return;
        }
        let is_second_look = std::mem::replace(&mut history.edit, edit) == edit;
        if is_sound {
            history.good = validation.cloned();
        } else if is_second_look
            && validation.is_some_and(|validation| {
                validation.findings.iter().any(Finding::is_template_error)
            })
        {
            // The first look may have passed what only the layout finds.
            history.good = history.laid_out.clone();
        }
        // A game that is broken from the start shows as much as could be read.
        let shown = history.good.as_ref().or(validation).cloned();
        let is_stale = !is_sound && history.good.is_some();
        let state = page::state(shown.as_deref(), outcome.as_deref(), is_stale).into();
        let mut current = self.lock();
        *current = Revision { revision: current.revision + 1, shown, state };
        self.changed.notify_all();
    }

    /// The newest edit that has been shown.
    pub fn edit(&self) -> u64 {
        self.history.lock().unwrap_or_else(PoisonError::into_inner).edit
    }

    pub fn current(&self) -> Revision {
        self.lock().clone()
    }

    /// The revision, once it is another than `known` or `patience` has run out.
    pub fn revision_after(&self, known: u64, patience: Duration) -> u64 {
        let waited =
            self.changed.wait_timeout_while(self.lock(), patience, |now| now.revision == known);
        waited.unwrap_or_else(PoisonError::into_inner).0.revision
    }

    fn lock(&self) -> MutexGuard<'_, Revision> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
