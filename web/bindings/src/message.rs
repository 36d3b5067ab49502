//! The library's messages, and text that may have failed to be made.

use serde::Serialize;
use tsify::Tsify;
use uplane::compare::Doubt;
use uplane::generate::{self, Identifier};
use uplane::wording::{escaped, printable};
use uplane::{Code, Diagnostic, Excerpt, Remedy, Repeats, Severity};

/// How often one kind of message is shown for one file, as by the command.
const MAX_REPEATS: usize = 10;

#[derive(Serialize, Tsify)]
pub struct Message {
    #[tsify(type = r#""error" | "warning" | "note""#)]
    severity: Severity,
    code: &'static str,
    /// The message alone.
    text: String,
    /// The same, after its file, line and column.
    located: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    /// Any one of them may do.
    advice: Vec<Advice>,
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quote: Option<Quote>,
}

/// The library's [`Remedy`].
#[derive(Serialize, Tsify)]
pub struct Advice {
    #[tsify(
        type = r#""addClass" | "chooseClass" | "chooseState" | "chooseGame" | "set" | "setStandIn" | "stub" | "fix" | "unset" | "unstub" | "unfix" | "tryEachState" | "steer""#
    )]
    kind: &'static str,
    /// What it is about, if that is known.
    name: String,
}

impl From<Remedy> for Advice {
    fn from(remedy: Remedy) -> Self {
        let (kind, name) = match remedy {
            Remedy::AddClass => ("addClass", None),
            Remedy::ChooseClass(class) => ("chooseClass", class),
            Remedy::ChooseState(state) => ("chooseState", state),
            Remedy::ChooseGame => ("chooseGame", None),
            Remedy::Set(path) => ("set", Some(path)),
            Remedy::SetStandIn(class) => ("setStandIn", Some(class)),
            Remedy::Stub(name) => ("stub", Some(name)),
            Remedy::Fix(name) => ("fix", Some(name)),
            Remedy::Unset(name) => ("unset", Some(name)),
            Remedy::Unstub(name) => ("unstub", Some(name)),
            Remedy::Unfix(name) => ("unfix", Some(name)),
            Remedy::TryEachState => ("tryEachState", None),
            Remedy::Steer => ("steer", None),
        };
        Self { kind, name: name.unwrap_or_default() }
    }
}

/// The line that a message is about, in three parts.
#[derive(Serialize, Tsify)]
pub struct Quote {
    /// Where `marked` starts, in characters from 1.
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity(),
            code: diagnostic.code(),
            text: printable(diagnostic.message()),
            located: printable(&diagnostic.to_string()),
            help: diagnostic.help().map(printable),
            advice: diagnostic.remedies().into_iter().map(Advice::from).collect(),
            file: diagnostic.file().to_owned(),
            line: diagnostic.line(),
            quote: diagnostic.excerpt().map(Quote::from),
        }
    }
}

impl From<Doubt> for Message {
    fn from(doubt: Doubt) -> Self {
        Self {
            severity: Severity::Warning,
            code: "unproven",
            text: printable(&doubt.reason),
            located: printable(&doubt.to_string()),
            help: None,
            advice: doubt.remedies.into_iter().map(Advice::from).collect(),
            file: doubt.file,
            line: doubt.line,
            quote: None,
        }
    }
}

impl From<&Excerpt> for Quote {
    fn from(Excerpt { column, text, highlight, .. }: &Excerpt) -> Self {
        let parts = [&text[..highlight.start], &text[highlight.clone()], &text[highlight.end..]];
        let [before, marked, after] = parts.map(|part| escaped(part, &['\t']));
        Self { column: *column, before, marked, after }
    }
}

/// Repeats are counted, and not shown.
pub fn messages<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>) -> Vec<Message> {
    let mut repeats = Repeats::new(MAX_REPEATS);
    let shown = diagnostics.into_iter().filter(|found| found.is_refusal() || repeats.admits(found));
    let mut messages: Vec<_> = shown.map(Message::from).collect();
    messages.extend(repeats.take_counts().iter().map(Message::from));
    messages
}

pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|found| found.severity() == Severity::Error)
}

/// For something that a user has typed, and that is no file's fault.
pub fn mistyped(what: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Severity::Error, Code::Usage, format!("{what}: {cause}"))
}

pub fn identifier(what: &str, typed: &str) -> Result<Identifier, Diagnostic> {
    let refusal = |cause| mistyped(&format!("the {what} cannot be named `{typed}`"), cause);
    typed.trim().parse().map_err(refusal)
}

pub fn ungenerated(error: generate::Error) -> Diagnostic {
    Diagnostic::new(Severity::Error, error.code(), error)
}

/// The contents of a file, unless there is an error among the messages.
#[derive(Serialize, Tsify)]
pub struct Made {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The name that the file must have, if the game cares.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    messages: Vec<Message>,
}

impl Made {
    pub fn new(
        text: Result<String, Diagnostic>,
        warnings: impl IntoIterator<Item = Diagnostic>,
    ) -> Self {
        let diagnostics: Vec<_> =
            text.as_ref().err().cloned().into_iter().chain(warnings).collect();
        Self { text: text.ok(), name: None, messages: messages(&diagnostics) }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }
}
