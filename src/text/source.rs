//! Loaded text, and the lines and columns of spans in it.

use std::ops::Range;
use std::sync::Arc;

use super::decode::with_usual_line_ends;
use super::{Diagnostic, Excerpt, FileId, Fragment, Problem, Span, decode, split_line};

/// How many bytes of a long line are shown on each side of a position.
const EXCERPT_REACH: usize = 120;

/// The text of a file, with the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: Arc<str>,
    text: String,
    id: FileId,
    /// For a class from a package, the length of its own text. The rest stands for its compiled
    /// defaults, which have no lines to point to.
    own_length: Option<usize>,
}

impl Source {
    /// Takes text, or a file's bytes with any line ends. They may be UTF-8, UTF-16 with a
    /// byte-order mark, or in an ANSI code page, which is guessed from the text.
    ///
    /// # Errors
    ///
    /// If the contents are not text, or are over 1 GiB.
    pub fn new(name: &str, contents: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let text = decode(contents.into())
            .map_err(|cause| Diagnostic::refusal(cause.code(), name, cause))?;
        Ok(Self::of_text(name, text))
    }

    pub(crate) fn of_text(name: impl Into<Arc<str>>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), id: FileId::fresh(), own_length: None }
    }

    pub(crate) fn compiled(name: &str, own_text: String, defaults: &str) -> Self {
        let own_text = with_usual_line_ends(own_text);
        Self { own_length: Some(own_text.len()), ..Self::of_text(name, own_text + defaults) }
    }

    pub(crate) fn is_compiled(&self) -> bool {
        self.own_length.is_some()
    }

    /// The file that a compiled class came from.
    pub(crate) fn package(&self) -> Option<&str> {
        let (package, _) = self.name.rsplit_once('/')?;
        self.is_compiled().then_some(package)
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text, whose lines end in LF or CRLF.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn whole(&self) -> Fragment<'_> {
        Fragment::whole(&self.text, self.id)
    }

    pub(crate) fn id(&self) -> FileId {
        self.id
    }

    fn range_of(&self, span: Span) -> Option<Range<usize>> {
        let is_own = self.own_length.is_none_or(|length| span.range().start <= length);
        (span.file == self.id && is_own).then(|| span.range())
    }

    pub(crate) fn locator(&self) -> Locator<'_> {
        Locator { source: self, offset: 0, line: 1, line_start: 0, column: 1 }
    }

    /// Gives each problem its line, column and excerpt, in file order.
    pub(crate) fn diagnose(&self, mut problems: Vec<Problem>) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| problem.span);
        let mut locator = self.locator();
        let located = problems.into_iter().map(|p| locator.diagnose(p));
        located.collect()
    }
}

/// Finds lines and columns. It reads only the text between one span and the next.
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
        self.seek(self.source.range_of(span.into())?.start);
        Some(self.line)
    }

    pub fn diagnose(&mut self, problem: Problem) -> Diagnostic {
        let excerpt = self.excerpt(problem.span);
        let line = excerpt.is_some().then_some(self.line);
        Diagnostic::of(problem, Arc::clone(&self.source.name), excerpt).at_line(line)
    }

    fn excerpt(&mut self, span: Span) -> Option<Excerpt> {
        let text = self.source.text.as_str();
        let range = self.source.range_of(span)?;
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
            return self.seek_back(target);
        }
        let mut passed = &self.source.text.as_bytes()[self.offset..target];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.line += memchr::memchr_iter(b'\n', passed).count();
            self.line_start = self.offset + last + 1;
            self.column = 1;
            passed = &passed[last + 1..];
        }
        self.column += characters(passed);
        self.offset = target;
    }

    fn seek_back(&mut self, target: usize) {
        let text = self.source.text.as_bytes();
        if target >= self.line_start {
            self.column -= characters(&text[target..self.offset]);
        } else {
            self.line -= memchr::memchr_iter(b'\n', &text[target..self.offset]).count();
            self.line_start = memchr::memrchr(b'\n', &text[..target]).map_or(0, |end| end + 1);
            self.column = 1 + characters(&text[self.line_start..target]);
        }
        self.offset = target;
    }
}

/// Every byte of UTF-8 starts a character, unless its top bits are `10`.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_finds_the_same_places() {
        let source = Source::of_text("a.ini", "one\nné two\nthree");
        let mut locator = source.locator();
        let places = [14, 8, 5, 1, 12].map(|at| {
            let found =
                locator.diagnose(Problem::error("unnamed", source.whole().slice(at..at), ""));
            found.line().zip(found.column()).unwrap()
        });
        assert_eq!(places, [(3, 3), (2, 4), (2, 2), (1, 2), (3, 1)]);
    }

    #[test]
    fn columns_count_characters_and_excerpts_stop_at_the_line() {
        let source = Source::of_text("a.ini", "one\r\nné two\r\nthree");
        let [found] =
            &source.diagnose(vec![Problem::error("unnamed", source.whole().slice(9..12), "here")])
                [..]
        else {
            panic!("one problem gives one diagnostic");
        };
        assert_eq!((found.line(), found.column()), (Some(2), Some(4)));
        let excerpt = found.excerpt.as_ref().unwrap();
        assert_eq!((&*excerpt.text, excerpt.highlight.clone()), ("né two", 4..7));
    }
}
