//! How a file is laid out, so that what a fix adds looks like the rest.

use crate::text::{Fragment, Span, split_line};

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    text: Fragment<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(text: Fragment<'a>) -> Self {
        Self { text }
    }

    /// A file of one line gets the engines' own.
    pub fn newline(self) -> &'static str {
        let (first_line, rest) = split_line(&self.text);
        if first_line.ends_with('\r') || rest.is_empty() { "\r\n" } else { "\n" }
    }

    /// One level, as the first line inside braces has it.
    pub fn indent(self) -> &'a str {
        let lines = self.text.as_str().lines().skip_while(|line| !line.trim_end().ends_with('{'));
        let mut indents = lines
            .filter(|line| !line.trim().is_empty())
            .map(|line| &line[..line.len() - line.trim_start_matches(BLANKS).len()]);
        indents.find(|indent| !indent.is_empty()).unwrap_or("\t")
    }

    pub fn after(self, span: Span) -> &'a str {
        &self.text.as_str()[span.range().end..]
    }

    /// The spaces and tabs that come just before a span.
    pub fn blanks_before(self, span: Span) -> Fragment<'a> {
        let before = &self.text[..span.range().start];
        self.text.slice(before.trim_end_matches(BLANKS).len()..before.len())
    }

    /// The same, if nothing else is before the span on its line.
    pub fn indentation_before(self, span: Span) -> Option<Fragment<'a>> {
        let blanks = self.blanks_before(span);
        let before = &self.text[..blanks.span().range().start];
        (before.is_empty() || before.ends_with('\n')).then_some(blanks)
    }

    /// The spaces and tabs that come just after a span.
    pub fn blanks_after(self, span: Span) -> Fragment<'a> {
        let after = self.after(span);
        self.text.part(&after[..after.len() - after.trim_start_matches(BLANKS).len()])
    }
}
