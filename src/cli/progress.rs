//! A line of progress, on a terminal only, for work that lasts over a second.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// It leaves the screen when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        let progress = Self(bar.with_style(style("starting")));
        if !progress.0.is_hidden() {
            progress.0.enable_steady_tick(FRAME);
        }
        progress
    }

    /// One that is never shown.
    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    pub fn stage(&self, name: &'static str, steps: usize) {
        self.0.set_style(style(name));
        self.0.set_position(0);
        self.0.set_length(steps as u64);
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }
}

fn style(stage: &'static str) -> ProgressStyle {
    let line = move |state: &ProgressState, out: &mut dyn Write| {
        if state.elapsed() >= DELAY {
            let (done, all) = (state.pos(), state.len().unwrap_or(0));
            let _ = write!(out, "{stage}: {done} of {all}, {}", HumanDuration(state.elapsed()));
        }
    };
    let style = ProgressStyle::with_template("{line}").expect("the template is sound");
    style.with_key("line", line)
}
