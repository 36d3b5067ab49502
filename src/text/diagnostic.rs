//! Messages about input.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::ser::SerializeStruct;

use super::code::Code;
use super::fix::Fix;
use super::remedy::Remedy;
use super::span::Span;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// The result stands, but may not be what was meant.
    Warning,
    /// Something could not be read, and is missing from the result.
    Error,
}

/// A message about a span whose file and line have not been looked up yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    /// See [`Diagnostic::cause`].
    pub cause: Option<Box<str>>,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub fix: Option<Box<Fix>>,
}

impl Problem {
    pub fn new(
        severity: Severity,
        code: Code,
        span: impl Into<Span>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            code,
            cause: None,
            span: span.into(),
            message: message.into(),
            help: None,
            fix: None,
        }
    }

    pub fn error(code: Code, span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    pub fn warning(code: Code, span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    pub fn with_cause(self, cause: impl Into<Box<str>>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub fn with_fix(self, fix: Fix) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// The source line of a [`Diagnostic`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Excerpt {
    /// Where the highlight starts in the whole line, in characters from 1.
    pub column: usize,
    /// The line, or the nearby part of a long one.
    pub text: String,
    /// The bytes of `text` that the message is about.
    pub highlight: Range<usize>,
}

/// A message, usually about a place in a file. `Display` gives `file:line:column: message`, and
/// `Serialize` gives an object with each of its parts.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    code: Code,
    cause: Option<Box<str>>,
    pub(crate) file: Arc<str>,
    pub(crate) line: Option<usize>,
    message: Box<str>,
    help: Option<Box<str>>,
    /// Whether a rule of `check` found it. Its code is then that rule's id.
    is_finding: bool,
    fix: Option<Box<Fix>>,
    excerpt: Option<Box<Excerpt>>,
    is_refusal: bool,
}

impl Diagnostic {
    /// A message that is about no file in particular.
    pub fn new(severity: Severity, code: Code, message: impl fmt::Display) -> Self {
        Self::about_file(severity, code, "", message)
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The kind of message.
    pub fn kind(&self) -> Code {
        self.code
    }

    /// The [id](Code::id) of its kind, such as `damaged-package`. Unlike the wording, it stays the same
    /// from one release to the next.
    pub fn code(&self) -> &'static str {
        self.code.id()
    }

    /// What tells it from other messages with its code, where one code has several causes. That
    /// may be a construct that an engine lacks, or the name of a variable that has no value.
    /// Messages with the same code and cause are repeats of each other.
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref()
    }

    /// What is wrong, and why.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// What the user could give so that the script runs further. Any one of them may do.
    pub fn remedies(&self) -> Vec<Remedy> {
        Remedy::for_message(self.code, self.cause())
    }

    /// The edits that would mend it, where they are known.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_deref()
    }

    pub(crate) fn safe_fix(&self) -> Option<&Fix> {
        self.fix().filter(|fix| fix.is_safe())
    }

    /// The rule of `check` that found it, such as `plane-dot`.
    pub fn rule(&self) -> Option<&str> {
        self.is_finding.then_some(self.code.id())
    }

    /// The name of the file, or an empty string if the message is about none.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1, unless the message is about the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column in characters, from 1, unless the message is about a whole line or file.
    pub fn column(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// The text that it points to.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.excerpt.as_deref()
    }

    /// Whether it says why a whole file could not be used, and not just a part of one.
    pub fn is_refusal(&self) -> bool {
        self.is_refusal
    }

    pub(crate) fn about_file(
        severity: Severity,
        code: Code,
        file: &str,
        message: impl fmt::Display,
    ) -> Self {
        let problem = Problem::new(severity, code, Span::NOWHERE, message.to_string());
        Self::located(problem, file.into(), None)
    }

    /// Why a whole file cannot be used.
    pub(crate) fn refusal(code: Code, file: &str, cause: impl fmt::Display) -> Self {
        Self::about_file(Severity::Error, code, file, cause).into_refusal()
    }

    pub(super) fn into_finding(self) -> Self {
        Self { is_finding: true, ..self }
    }

    pub(crate) fn into_refusal(self) -> Self {
        Self { is_refusal: true, ..self }
    }

    pub(crate) fn with_cause(self, cause: impl Into<Box<str>>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub(crate) fn with_help(self, help: impl Into<Box<str>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn at_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn located(problem: Problem, file: Arc<str>, excerpt: Option<Excerpt>) -> Self {
        Self {
            severity: problem.severity,
            code: problem.code,
            cause: problem.cause,
            file,
            line: None,
            message: problem.message.into(),
            help: problem.help.map(Box::from),
            is_finding: false,
            fix: problem.fix,
            excerpt: excerpt.map(Box::new),
            is_refusal: false,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file.is_empty() && self.line.is_none() {
            return f.write_str(&self.message);
        }
        f.write_str(&self.file)?;
        for number in self.line.into_iter().chain(self.column()) {
            write!(f, ":{number}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Diagnostic", 9)?;
        object.serialize_field("file", self.file())?;
        object.serialize_field("line", &self.line())?;
        object.serialize_field("column", &self.column())?;
        object.serialize_field("rule", &self.rule())?;
        object.serialize_field("severity", &self.severity())?;
        object.serialize_field("message", self.message())?;
        object.serialize_field("help", &self.help())?;
        object.serialize_field("fixable", &self.safe_fix().is_some())?;
        object.serialize_field("code", self.code())?;
        object.end()
    }
}
