use super::preprocess::{Expansion, Includes};
use crate::text::{Problem, Source, Span};

/// A `.uc` file, with its macros expanded.
#[derive(Debug)]
pub struct ScriptFile {
    pub source: Source,
    expansion: Option<Expansion>,
}

impl ScriptFile {
    pub fn new(source: Source, includes: &Includes) -> Self {
        let expansion = Expansion::of(&source, includes);
        Self { source, expansion }
    }

    /// For text that includes no other file.
    pub fn standalone(name: &str, text: impl Into<String>) -> Self {
        Self::new(Source::new(name, text), &Includes::default())
    }

    /// The text that the parser reads.
    pub fn text(&self) -> &str {
        self.expansion.as_ref().map_or(&self.source.text, |expansion| &expansion.text)
    }

    pub fn expansion_error(&self) -> Option<&Problem> {
        self.expansion.as_ref()?.error.as_ref()
    }

    /// Where a span of [`text`](Self::text) lies in the file as saved.
    pub fn origin(&self, span: Span) -> Span {
        let expansion = self.expansion.as_ref();
        expansion.and_then(|e| e.origin(span, &self.source.text)).unwrap_or(span)
    }

    pub fn relocate(&self, problem: Problem) -> Problem {
        let span = self.origin(problem.span);
        Problem { span, ..problem }
    }

    pub fn holds(&self, span: Span) -> bool {
        self.origin(span).range_in(&self.source.text).is_some()
    }
}
