//! A progress bar on standard error, when that is a terminal and the work is long.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::Duration;

use cardc_session::{Monitor, Task};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::terminal;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(200);

const STYLE: &str = "{prefix} [{bar:30}] {human_pos}/{human_len}, {eta} left";

/// Clears itself when it is dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    shown: Once,
}

impl Progress {
    /// `doing` says what a step is: "drawing faces".
    pub fn new(doing: &'static str, steps: usize) -> Self {
        let style = ProgressStyle::with_template(STYLE).ok().filter(|_| io::stderr().is_terminal());
        let bar = style.map(|style| {
            ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
                .with_style(style.progress_chars("=> "))
                .with_prefix(doing)
                .with_finish(ProgressFinish::AndClear)
        });
        Self { bar, shown: Once::new() }
    }
}

impl Task for Progress {
    fn advance(&self, steps: usize) {
        let Some(bar) = &self.bar else { return };
        if !self.shown.is_completed() && bar.elapsed() > DELAY {
            self.shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(steps as u64);
    }
}

/// Shows a session's work.
pub struct ProgressBars;

impl Monitor for ProgressBars {
    fn start(&self, doing: &'static str, steps: usize) -> Box<dyn Task> {
        Box::new(Progress::new(doing, steps))
    }

    fn wait(&self, why: &str) -> Box<dyn Task> {
        let notice = ProgressBar::new_spinner().with_message(terminal::harmless(why));
        notice.tick();
        let bar = Some(notice.with_finish(ProgressFinish::AndClear));
        Box::new(Progress { bar, shown: Once::new() })
    }
}
