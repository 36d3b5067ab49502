//! One script, as it was saved and as the parser sees it.

use super::engine::Engine;
use super::preprocess::{Expansion, Includes};
use crate::text::{CaselessStr, Code, Diagnostic, Fragment, Problem, Source, Span, file_stem};

/// The folder of a package that has its sources.
const CLASSES: &str = "Classes";

/// Checking code takes up to 15 times its size, so this keeps one script within 1 GiB of memory.
const MAX_SCRIPT_MIB: usize = 64;

/// A `.uc` file, with its macros expanded.
#[derive(Debug)]
pub struct ScriptFile {
    pub source: Source,
    /// Which of the user's inputs it is from, counting a folder or a package as one.
    pub input: usize,
    /// The engine of the package that it is from, if that is compiled.
    pub compiled_by: Option<Engine>,
    expansion: Option<Expansion>,
}

impl ScriptFile {
    pub fn load(source: Source, includes: &Includes) -> Result<Self, Diagnostic> {
        if source.text().len() > MAX_SCRIPT_MIB << 20 {
            let cause = format!("this script is larger than the limit of {MAX_SCRIPT_MIB} MiB");
            return Err(Diagnostic::refusal(Code::TooLarge, &source.name, cause));
        }
        Ok(Self::new(source, includes))
    }

    fn new(source: Source, includes: &Includes) -> Self {
        // A package holds text whose macros have been expanded.
        let expansion = if source.is_compiled() { None } else { Expansion::new(&source, includes) };
        Self { source, input: 0, compiled_by: None, expansion }
    }

    /// For text that includes no other file.
    pub fn standalone(name: &str, text: impl Into<String>) -> Self {
        Self::new(Source::from_text(name, text), &Includes::default())
    }

    /// The folders on the way to it. A compiled package counts as one.
    pub fn folders(&self) -> impl DoubleEndedIterator<Item = &str> {
        let mut parts = self.source.name().split(['/', '\\']);
        parts.next_back();
        parts.filter(|&folder| folder != ".")
    }

    /// The name of its compiled package, or of the folder that has it or has its `Classes` folder.
    pub fn package_name(&self) -> &str {
        match self.source.package() {
            Some(file) => file_stem(file),
            None => {
                let below_package = self.folders().rev().position(|folder| folder.is(CLASSES));
                self.folders().nth_back(below_package.map_or(0, |depth| depth + 1)).unwrap_or("")
            }
        }
    }

    /// Whether it is compiled, or lies where the compiler would look for it.
    pub fn is_in_package(&self) -> bool {
        self.source.is_compiled() || self.folders().skip(1).any(|folder| folder.is(CLASSES))
    }

    /// The text that the parser reads.
    pub fn text(&self) -> Fragment<'_> {
        self.expansion.as_ref().map_or(&self.source, |expansion| &expansion.result).whole()
    }

    pub fn expansion_error(&self) -> Option<&Problem> {
        self.expansion.as_ref()?.error.as_ref()
    }

    /// Where a span of [`text`](Self::text) lies in the file as saved.
    pub fn origin(&self, span: Span) -> Span {
        let expansion = self.expansion.as_ref();
        expansion.and_then(|expansion| expansion.origin(span, &self.source)).unwrap_or(span)
    }

    /// Moves a problem to the file as saved. A fix is dropped if a macro has a part in its text.
    pub fn relocate(&self, problem: Problem) -> Problem {
        let fix = problem.fix.and_then(|mut fix| {
            for (span, _) in &mut fix.edits {
                let origin = self.origin(*span);
                if self.source.whole().get(origin) != self.text().get(*span) {
                    return None;
                }
                *span = origin;
            }
            Some(fix)
        });
        Problem { span: self.origin(problem.span), fix, ..problem }
    }
}
