//! Loaded text, and the lines and columns of spans in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;
use line_index::{LineIndex, TextSize, WideEncoding};

use super::decode::decode;
use super::diagnostic::{Diagnostic, Excerpt, Problem};
use super::span::{FileId, Fragment, Span};
use super::words::split_line;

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
    /// What it was decoded from, if it is a file with no byte-order mark.
    unmarked: Option<&'static Encoding>,
    /// Most files never need it.
    lines: OnceLock<LineIndex>,
}

impl Source {
    /// Takes text, or a file's bytes with any line ends. They may be UTF-8, UTF-16 with a
    /// byte-order mark, or in a code page, which is guessed.
    ///
    /// # Errors
    ///
    /// If the contents are not text, or are over 1 GiB.
    pub fn new(name: &str, contents: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let bytes = contents.into();
        let has_mark = Encoding::for_bom(&bytes).is_some();
        let (text, encoding) =
            decode(bytes).map_err(|cause| Diagnostic::refusal(cause.code(), name, cause))?;
        Ok(Self { unmarked: (!has_mark).then_some(encoding), ..Self::from_text(name, text) })
    }

    pub(crate) fn from_text(name: impl Into<Arc<str>>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            id: FileId::fresh(),
            own_length: None,
            unmarked: None,
            lines: OnceLock::new(),
        }
    }

    pub(crate) fn compiled(name: &str, own_text: String, defaults: &str) -> Self {
        let own_text = super::decode::with_usual_line_ends(own_text);
        Self { own_length: Some(own_text.len()), ..Self::from_text(name, own_text + defaults) }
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

    /// Where a byte of its text is, as an editor counts: the line from 1, and the length of that line
    /// so far in UTF-16. `None` if the text has no character there.
    pub fn line_and_offset(&self, byte: usize) -> Option<(usize, usize)> {
        let place = self.lines().try_line_col(TextSize::try_from(byte).ok()?)?;
        let offset = self.lines().to_wide(WideEncoding::Utf16, place)?.col;
        Some((place.line as usize + 1, offset as usize))
    }

    /// A part of its text as a compiler reads it, which takes each byte of a file with no mark for one
    /// character.
    pub(crate) fn as_compiled<'t>(&self, part: &'t str) -> Cow<'t, str> {
        match self.unmarked {
            Some(encoding) => encoding.encode(part).0.iter().copied().map(char::from).collect(),
            None => part.into(),
        }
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

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The line that the span starts on, from 1.
    pub(crate) fn line_of(&self, span: Span) -> Option<usize> {
        Some(self.line_and_offset(self.range_of(span)?.start)?.0)
    }

    /// Gives a problem its line, its column and its excerpt.
    pub(crate) fn diagnose(&self, problem: Problem) -> Diagnostic {
        let (line, excerpt) = self.excerpt(problem.span).unzip();
        Diagnostic::located(problem, Arc::clone(&self.name), excerpt).at_line(line)
    }

    /// The same for what the rules of `check` found, which comes back in the order of the file.
    pub(crate) fn diagnose_findings(&self, mut problems: Vec<Problem>) -> Vec<Diagnostic> {
        problems.sort_by_key(|problem| problem.span);
        problems.into_iter().map(|problem| self.diagnose(problem).into_finding()).collect()
    }

    /// With the number of its line.
    fn excerpt(&self, span: Span) -> Option<(usize, Excerpt)> {
        let (text, range) = (self.text.as_str(), self.range_of(span)?);
        let place = self.lines().try_line_col(TextSize::try_from(range.start).ok()?)?;
        let column = self.lines().to_wide(WideEncoding::Utf32, place)?.col as usize + 1;
        let from = text.ceil_char_boundary(range.start - EXCERPT_REACH.min(place.col as usize));
        let to = text.floor_char_boundary(range.start + EXCERPT_REACH);
        let (after, _) = split_line(text.get(range.start..to)?);
        let shown = &text[from..range.start + after.trim_end().len()];
        let highlight = range.start - from..shown.len().min(range.end - from);
        Some((place.line as usize + 1, Excerpt { column, highlight, text: shown.to_owned() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Code;

    #[test]
    fn columns_count_characters_and_excerpts_stop_at_the_line() {
        let source = Source::from_text("a.ini", "one\r\nné two\r\nthree");
        let found =
            source.diagnose(Problem::error(Code::Syntax, source.whole().slice(9..12), "here"));
        assert_eq!((found.line(), found.column()), (Some(2), Some(4)));
        let excerpt = found.excerpt().unwrap();
        assert_eq!((&*excerpt.text, excerpt.highlight.clone()), ("né two", 4..7));
    }
}
