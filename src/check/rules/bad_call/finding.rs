use crate::text::{Problem, Span};

pub const ID: &str = "bad-call";

/// The cause keeps one kind of mistake from being counted as a repeat of another.
#[track_caller]
pub fn finding(cause: &str, span: impl Into<Span>, message: impl Into<String>) -> Problem {
    Problem::error(ID, span, message).with_cause(cause)
}
