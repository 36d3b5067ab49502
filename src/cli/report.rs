//! Messages on standard error, and the exit status that they add up to.

use std::fmt::Display;
use std::io;

use super::render::{Hint, render, styled};
use uplane::wording::escaped;
use uplane::{Code, Diagnostic, Repeats, Severity};

/// How often one kind of message is shown for one file.
const MAX_REPEATS: usize = 10;
/// How much text may wait.
const BUFFER_SIZE: usize = 64 << 10;

/// The exit status. When several apply, the last listed wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    FoundFault = 1,
    CouldNotRun = 2,
}

/// Messages wait until [`Self::flush`], which must come before any result that they are about.
pub struct Reporter {
    pub status: Status,
    pub hint: Hint,
    waiting: String,
    repeats: Repeats,
}

impl Reporter {
    pub fn new() -> Self {
        Self {
            status: Status::Done,
            hint: |_| None,
            waiting: String::new(),
            repeats: Repeats::new(MAX_REPEATS),
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// One or more lines with no label.
    pub fn say(&mut self, text: impl Display) {
        self.queue(escaped(&text.to_string(), &['\n']));
    }

    fn queue(&mut self, text: String) {
        self.waiting += &format!("{text}\n");
        if self.waiting.len() >= BUFFER_SIZE {
            self.write_out();
        }
    }

    /// Counts the repeats that were not shown, and writes all that waits.
    pub fn flush(&mut self) {
        for count in self.repeats.take_counts() {
            self.show(&count);
        }
        self.write_out();
    }

    fn write_out(&mut self) {
        // A closed standard error is no reason to stop.
        let _ = styled(io::stderr(), &std::mem::take(&mut self.waiting));
    }

    /// Shows it, unless there have been many like it. Every file that is refused is named.
    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.is_refusal() {
            return self.refusal(diagnostic);
        }
        if self.repeats.admits(diagnostic) {
            self.queue(render(diagnostic, self.hint));
        }
        self.count(diagnostic.severity());
    }

    /// Shows it, however many there have been like it.
    pub fn show(&mut self, diagnostic: &Diagnostic) {
        self.queue(render(diagnostic, self.hint));
        self.count(diagnostic.severity());
    }

    pub fn count(&mut self, severity: Severity) {
        if severity == Severity::Error {
            self.raise(Status::FoundFault);
        }
    }

    /// Something that kept the command, or a part of it, from running.
    pub fn refusal(&mut self, diagnostic: &Diagnostic) {
        self.show(diagnostic);
        self.raise(Status::CouldNotRun);
    }

    pub fn failure(&mut self, error: &anyhow::Error) {
        if let Some(diagnostic) = error.downcast_ref() {
            return self.refusal(diagnostic);
        }
        let code =
            if error.root_cause().is::<io::Error>() { Code::FileAccess } else { Code::Usage };
        self.refusal(&Diagnostic::new(Severity::Error, code, format!("{error:#}")));
    }
}

/// An error of the command's own, where neither `usage` nor `file-access` would fit.
pub fn error(code: Code, message: impl Display) -> Diagnostic {
    Diagnostic::new(Severity::Error, code, message)
}

pub fn note(code: Code, message: impl Display) -> Diagnostic {
    Diagnostic::new(Severity::Note, code, message)
}
