//! Keeps a typesetter for each thread, so that what it has shaped stays in that core's cache.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Fonts, Typesetter};

type Slot = Option<Box<Typesetter>>;

pub struct TypesetterPool {
    fonts: Arc<Fonts>,
    /// One for each worker, and one for every other thread. That of a busy thread is empty.
    slots: Vec<Mutex<Slot>>,
}

impl TypesetterPool {
    pub fn new(fonts: &Arc<Fonts>) -> Self {
        let slots = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { fonts: Arc::clone(fonts), slots }
    }

    pub fn take(&self) -> Box<Typesetter> {
        let idle = self.slot().take();
        idle.unwrap_or_else(|| Box::new(Typesetter::new(&self.fonts)))
    }

    pub fn give_back(&self, typesetter: Slot) {
        *self.slot() = typesetter;
    }

    pub fn with<T>(&self, task: impl FnOnce(&mut Typesetter) -> T) -> T {
        let mut typesetter = self.take();
        let outcome = task(&mut typesetter);
        self.give_back(Some(typesetter));
        outcome
    }

    fn slot(&self) -> MutexGuard<'_, Slot> {
        let at = rayon::current_thread_index().map_or(0, |worker| worker + 1) % self.slots.len();
        self.slots[at].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
