//! Messages on standard error, and the exit status that they add up to.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::Status;
use crate::text::{Diagnostic, Severity, printable};

#[derive(Default)]
pub struct Reporter {
    pub status: Status,
}

impl Reporter {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Plain text. A closed standard error is no reason to stop.
    pub fn say(&self, text: impl Display) {
        let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
    }

    pub fn message(&mut self, severity: Severity, text: impl Display) {
        self.say(headline(severity, None, &text.to_string()));
        self.count(severity);
    }

    pub fn note(&mut self, text: impl Display) {
        self.message(Severity::Note, text);
    }

    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.say(render(diagnostic));
        self.count(diagnostic.severity);
    }

    pub fn count(&mut self, severity: Severity) {
        if severity == Severity::Error {
            self.raise(Status::FoundFault);
        }
    }

    /// Something that kept the command, or a part of it, from running.
    pub fn refusal(&mut self, diagnostic: &Diagnostic) {
        self.diagnostic(diagnostic);
        self.raise(Status::CouldNotRun);
    }

    pub fn failure(&mut self, error: &anyhow::Error) {
        match error.downcast_ref() {
            Some(diagnostic) => self.diagnostic(diagnostic),
            None => self.message(Severity::Error, format!("{error:#}")),
        }
        self.raise(Status::CouldNotRun);
    }
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    }
}

fn headline(severity: Severity, help: Option<&str>, text: &str) -> String {
    let title = level(severity).secondary_title(printable(text));
    let help = help.map(|help| Level::HELP.message(printable(help)));
    Renderer::styled().render(&[annotate_snippets::Group::with_title(title).elements(help)])
}

/// In colour. `anstream` strips that where it is not wanted, as under `NO_COLOR`.
pub fn render(diagnostic: &Diagnostic) -> String {
    let (Some(excerpt), Some(line)) = (&diagnostic.excerpt, diagnostic.line) else {
        return headline(diagnostic.severity, diagnostic.help(), &diagnostic.to_string());
    };
    let mut title = level(diagnostic.severity).primary_title(printable(&diagnostic.message));
    if let Some(rule) = diagnostic.rule {
        title = title.id(rule);
    }
    let path = printable(&diagnostic.file);
    let snippet = Snippet::source(&excerpt.text)
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(excerpt.highlight.clone()));
    let group = if excerpt.text[..excerpt.highlight.start].chars().count() + 1 == excerpt.column {
        title.element(snippet.path(path))
    } else {
        // The snippet counts its own column, which is wrong for a part of a long line.
        title.element(Origin::path(path).line(line).char_column(excerpt.column)).element(snippet)
    };
    let help = diagnostic.help().map(|help| Level::HELP.message(printable(help)));
    Renderer::styled().render(&[group.elements(help)]) + "\n"
}
