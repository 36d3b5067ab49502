//! Loaded text, and positions in it.

use std::sync::Arc;

use super::{Diagnostic, Excerpt, Problem, split_line};

/// How many bytes of a long line are shown on each side of a position.
const EXCERPT_REACH: usize = 120;

/// Where a slice of some loaded text lies.
///
/// It holds the slice's addresses, so parsers need only keep slices, and a span also tells which
/// of many [`Source`]s it belongs to. It is never dereferenced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: usize,
    end: usize,
}

impl Span {
    /// In no text, for a message about a whole file.
    pub const NOWHERE: Self = Self { start: 0, end: 0 };

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: impl Into<Self>) -> Self {
        let end = last.into().end;
        Self { end, ..self }
    }

    /// The empty span where this one starts.
    pub fn start(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span where this one ends.
    pub fn end(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// Whether `next` starts where this span ends.
    pub fn touches(self, next: impl Into<Self>) -> bool {
        self.end == next.into().start
    }

    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.start <= inner.end && inner.end <= self.end
    }

    /// The byte range within `text`, if the span lies in it.
    pub fn range_in(self, text: &str) -> Option<std::ops::Range<usize>> {
        let whole = Self::from(text);
        whole.contains(self).then(|| self.start - whole.start..self.end - whole.start)
    }

    /// The slice of `text`, if the span lies in it.
    pub fn slice_of(self, text: &str) -> Option<&str> {
        text.get(self.range_in(text)?)
    }
}

impl From<&str> for Span {
    #[inline]
    fn from(slice: &str) -> Self {
        let start = slice.as_ptr().addr();
        let end = start + slice.len();
        Self { start, end }
    }
}

/// A slice of some loaded text, whose position matters.
pub type Fragment<'a> = &'a str;

/// A decoded file.
#[derive(Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text }
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator { source: self, offset: 0, line: 1, line_start: 0, column: 1 }
    }

    /// Gives each problem its line, column and excerpt, in file order.
    pub fn diagnose(&self, mut problems: Vec<Problem>) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| problem.span);
        let mut locator = self.locator();
        let located = problems.into_iter().map(|p| locator.diagnose(p));
        located.collect()
    }
}

/// Finds lines and columns. Visiting spans in file order reads the text once in all.
pub struct Locator<'a> {
    source: &'a Source,
    offset: usize,
    line: usize,
    line_start: usize,
    column: usize,
}

impl Locator<'_> {
    /// The line that the span starts on, from 1.
    pub fn line(&mut self, span: impl Into<Span>) -> Option<usize> {
        self.seek(span.into().range_in(&self.source.text)?.start);
        Some(self.line)
    }

    pub fn diagnose(&mut self, problem: Problem) -> Diagnostic {
        let excerpt = self.excerpt(problem.span);
        let line = excerpt.is_some().then_some(self.line);
        Diagnostic::of(problem, Arc::clone(&self.source.name), excerpt).at_line(line)
    }

    fn excerpt(&mut self, span: Span) -> Option<Excerpt> {
        let text = self.source.text.as_str();
        let range = span.range_in(text)?;
        self.seek(range.start);
        let from = text.ceil_char_boundary(range.start.saturating_sub(EXCERPT_REACH));
        let from = from.max(self.line_start);
        let to = text.floor_char_boundary(range.start + EXCERPT_REACH);
        let (after, _) = split_line(text.get(range.start..to)?);
        let shown = &text[from..range.start + after.trim_end().len()];
        Some(Excerpt {
            column: self.column,
            highlight: range.start - from..shown.len().min(range.end - from),
            text: shown.to_owned(),
        })
    }

    fn seek(&mut self, target: usize) {
        if target < self.offset {
            *self = self.source.locator();
        }
        let mut passed = &self.source.text.as_bytes()[self.offset..target];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.line += memchr::memchr_iter(b'\n', passed).count();
            self.line_start = self.offset + last + 1;
            self.column = 1;
            passed = &passed[last + 1..];
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.column += passed.iter().filter(starts_character).count();
        self.offset = target;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_excerpts_stop_at_the_line() {
        let source = Source::new("a.ini", "one\r\nné two\r\nthree");
        let [found] = &source.diagnose(vec![Problem::error(&source.text[9..], "here")])[..] else {
            panic!("one problem gives one diagnostic");
        };
        assert_eq!((found.line(), found.column()), (Some(2), Some(4)));
        let excerpt = found.excerpt.as_ref().unwrap();
        assert_eq!((&*excerpt.text, excerpt.highlight.clone()), ("né two", 4..7));
    }
}
