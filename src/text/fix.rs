//! Edits that would mend what a message is about.

use std::ops::Range;

use super::Span;

/// A way to mend a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// In order, and not overlapping.
    pub(crate) edits: Vec<(Span, String)>,
    is_safe: bool,
}

impl Fix {
    pub(crate) fn safe(mut edits: Vec<(Span, String)>) -> Self {
        edits.sort();
        Self { edits, is_safe: true }
    }

    pub(crate) fn guess(edits: Vec<(Span, String)>) -> Self {
        Self { edits, is_safe: false }
    }

    /// Whether the author's intent is certain. If not, a person should look at it first.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// Each range of bytes in [`Source::text`](super::Source::text), in order, and its replacement.
    /// Several fixes may share an edit that adds a function, which is to be made once.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, &str)> {
        self.edits.iter().map(|(span, text)| (span.range(), text.as_str()))
    }
}
