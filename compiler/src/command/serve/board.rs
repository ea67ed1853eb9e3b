//! What the server knows now: the game to show, and what is wrong with the files on disk.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cardc_syntax::diagnostic::Code;

use super::page;
use crate::command::Failure;
use crate::command::compile::Run;
use crate::command::verdict::Finding;

#[derive(Default)]
pub struct Board {
    posted: Mutex<Posted>,
    changed: Condvar,
    /// Held for the whole of a `post`, which readers do not wait for.
    history: Mutex<History>,
}

#[derive(Default, Clone)]
pub struct Posted {
    /// Counts the posts. 0 until the game has first been compiled.
    pub revision: u64,
    pub shown: Option<Arc<Run>>,
    /// What `page::state` made of it.
    pub state: Arc<str>,
}

#[derive(Default)]
struct History {
    /// The newest edit that has been posted.
    edit: u64,
    /// The last run that compiled, and the last of those that was laid out too.
    good: Option<Arc<Run>>,
    laid_out: Option<Arc<Run>>,
}

/// Whether a finding means that the faces are not what the files will make once it is put right.
pub fn breaks(finding: &Finding) -> bool {
    finding.diagnostic.code.is_fixed() || is_templates(finding)
}

impl Board {
    /// Shows the outcome of compiling an edit, unless a later edit has been posted.
    pub fn post(&self, edit: u64, outcome: Result<Run, Failure>) {
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = outcome.map(Arc::new);
        let run = outcome.as_ref().ok().filter(|run| run.built.is_some());
        let is_sound = run.is_some_and(|run| !run.findings().any(breaks));
        if is_sound && run.is_some_and(|run| !run.scope.skip_layout) {
            history.laid_out = run.cloned();
        }
        if edit < history.edit {
            return;
        }
        let is_second_look = std::mem::replace(&mut history.edit, edit) == edit;
        if is_sound {
            history.good = run.cloned();
        } else if is_second_look && run.is_some_and(|run| run.findings().any(is_templates)) {
            // The first look may have passed what only the layout finds.
            history.good = history.laid_out.clone();
        }
        // A game that is broken from the start shows as much as could be read.
        let shown = history.good.as_ref().or(run).cloned();
        let is_stale = !is_sound && history.good.is_some();
        let state = page::state(shown.as_deref(), outcome.as_deref(), is_stale).into();
        let mut posted = self.lock();
        *posted = Posted { revision: posted.revision + 1, shown, state };
        self.changed.notify_all();
    }

    pub fn laid_out(&self) -> Option<Arc<Run>> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner).laid_out.clone()
    }

    pub fn posted(&self) -> Posted {
        self.lock().clone()
    }

    /// The revision, once it is another than `known` or `patience` has run out.
    pub fn revision_after(&self, known: u64, patience: Duration) -> u64 {
        let waited =
            self.changed.wait_timeout_while(self.lock(), patience, |now| now.revision == known);
        waited.unwrap_or_else(PoisonError::into_inner).0.revision
    }

    fn lock(&self) -> MutexGuard<'_, Posted> {
        self.posted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_templates(finding: &Finding) -> bool {
    finding.is_error && finding.diagnostic.code == Code::Template
}
