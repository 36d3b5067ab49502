//! Messages on standard error, and the exit status that they add up to.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};
use anstream::adapter::strip_str;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use super::Status;
use super::repeats::Repeats;
use crate::text::{Diagnostic, Excerpt, Severity, escaped, printable};

/// How often one kind of message is shown for one file.
const MAX_REPEATS: usize = 10;
/// How much text may wait.
const BUFFER_SIZE: usize = 64 << 10;

/// What a command adds to a message of the library, which names no flag: the flag that would help.
pub type Hint = fn(&Diagnostic) -> Option<String>;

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
            self.note(count);
        }
        self.write_out();
    }

    fn write_out(&mut self) {
        // A closed standard error is no reason to stop.
        let _ = styled(io::stderr(), &std::mem::take(&mut self.waiting));
    }

    pub fn message(&mut self, severity: Severity, text: impl Display) {
        self.queue(headline(severity, &[], &text.to_string()));
        self.count(severity);
    }

    pub fn note(&mut self, text: impl Display) {
        self.message(Severity::Note, text);
    }

    /// Shows it, unless there have been many like it. Every file that is refused is named.
    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.is_refusal() {
            return self.refusal(diagnostic);
        }
        if self.repeats.admits(diagnostic) {
            self.queue(render(diagnostic, self.hint));
        }
        self.count(diagnostic.severity);
    }

    /// Shows it, however many there have been like it.
    pub fn show(&mut self, diagnostic: &Diagnostic) {
        self.queue(render(diagnostic, self.hint));
        self.count(diagnostic.severity);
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
        match error.downcast_ref() {
            Some(diagnostic) => self.show(diagnostic),
            None => self.message(Severity::Error, format!("{error:#}")),
        }
        self.raise(Status::CouldNotRun);
    }
}

/// Writes text with colour, which is kept only where it is wanted. Stripping it first makes one
/// write of what would be one for each coloured word.
pub fn styled(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    let mut out = AutoStream::auto(stream);
    if out.current_choice() == ColorChoice::Never {
        out.into_inner().write_all(strip_str(text).to_string().as_bytes())
    } else {
        out.write_all(text.as_bytes())
    }
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    }
}

fn headline(severity: Severity, help: &[String], text: &str) -> String {
    let title = level(severity).secondary_title(printable(text));
    let help = help.iter().map(|help| Level::HELP.message(printable(help)));
    Renderer::styled().render(&[Group::with_title(title).elements(help)])
}

/// In colour. `anstream` strips that where it is not wanted, as under `NO_COLOR`.
pub fn render(diagnostic: &Diagnostic, hint: Hint) -> String {
    let help: Vec<_> =
        diagnostic.help().map(str::to_owned).into_iter().chain(hint(diagnostic)).collect();
    if diagnostic.excerpt.is_none() && diagnostic.rule.is_none() {
        return headline(diagnostic.severity, &help, &diagnostic.to_string());
    }
    let mut title = level(diagnostic.severity).primary_title(printable(diagnostic.message()));
    if let Some(rule) = diagnostic.rule {
        title = title.id(rule);
    }
    let path = printable(&diagnostic.file);
    let group = match diagnostic.excerpt.as_deref().zip(diagnostic.line) {
        Some((excerpt, line)) => with_excerpt(title, path, line, excerpt),
        None => title.element(Origin::path(path)),
    };
    let help = help.iter().map(|help| Level::HELP.message(printable(help)));
    Renderer::styled().render(&[group.elements(help)]) + "\n"
}

fn with_excerpt<'a>(
    title: Title<'a>,
    path: String,
    line: usize,
    excerpt: &'a Excerpt,
) -> Group<'a> {
    let shown = |end: usize| escaped(&excerpt.text[..end], &['\t']);
    let highlight = shown(excerpt.highlight.start).len()..shown(excerpt.highlight.end).len();
    let column = shown(excerpt.highlight.start).chars().count() + 1;
    let snippet = Snippet::source(shown(excerpt.text.len()))
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(highlight));
    if column == excerpt.column {
        title.element(snippet.path(path))
    } else {
        // The snippet counts its own column, which is wrong for a part of a long line.
        title.element(Origin::path(path).line(line).char_column(excerpt.column)).element(snippet)
    }
}
