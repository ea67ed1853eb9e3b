//! How a session tells its client about long work.

/// Shows work in progress.
pub trait Monitor: Send + Sync {
    /// `doing` says what a step is: "drawing faces".
    fn start(&self, doing: &'static str, steps: usize) -> Box<dyn Task>;

    /// Says why nothing is happening.
    fn wait(&self, why: &str) -> Box<dyn Task>;
}

/// Work that has started. It ends when it is dropped.
pub trait Task: Sync {
    /// Counts steps that are done, from any thread.
    fn advance(&self, steps: usize);
}

/// Shows nothing.
pub(crate) struct Silent;

impl Monitor for Silent {
    fn start(&self, _: &'static str, _: usize) -> Box<dyn Task> {
        Box::new(Self)
    }

    fn wait(&self, _: &str) -> Box<dyn Task> {
        Box::new(Self)
    }
}

impl Task for Silent {
    fn advance(&self, _: usize) {}
}
