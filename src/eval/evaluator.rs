//! Expressions in, and plain results out.

use std::fmt;

use super::{FloatModel, Interpreter, MAX_STEPS, Value};
use crate::text::Problem;
use crate::{Diagnostic, Scripts, Source};

/// Evaluates expressions, each starting from the classes' defaults. It keeps the functions that it
/// has type-checked, so use one for many expressions.
pub struct Evaluator<'s> {
    scripts: &'s Scripts,
    interpreter: Interpreter<'s>,
}

/// All that one expression gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value, or `None` from a function that returns nothing; or why there is no result.
    pub result: Result<Option<Value>, Diagnostic>,
    /// Each variable that was declared by standing in an `out` position.
    pub outs: Vec<(String, Value)>,
    /// What the script passed to `Log`.
    pub log: Vec<String>,
    /// Where the result may not be what an author would expect. One about a function's text comes
    /// only when that is first called.
    pub warnings: Vec<Diagnostic>,
}

impl Scripts {
    /// An evaluator that sees the members of every class, and then the helpers.
    pub fn evaluator(&self) -> Evaluator<'_> {
        self.evaluator_with(FloatModel::default())
    }

    /// The same, with a choice of how natives round.
    pub fn evaluator_with(&self, model: FloatModel) -> Evaluator<'_> {
        let interpreter = Interpreter::new(self.program(), self.dialect, model, MAX_STEPS);
        Evaluator { scripts: self, interpreter }
    }
}

impl Evaluator<'_> {
    /// A new name in an `out` position is declared, and `[A, B]` stands for an array.
    pub fn evaluate(&mut self, expression: &str) -> Evaluation {
        self.evaluate_line(&Source::of_text("<expression>", expression), 1)
    }

    /// For an expression that is one line of something longer.
    pub(crate) fn evaluate_line(&mut self, expression: &Source, line: usize) -> Evaluation {
        let outcome = self.interpreter.evaluate(expression.whole());
        let remarks = self.interpreter.take_remarks();
        let locate = |problem: Problem| {
            let in_class = self.scripts.program().diagnose(&problem);
            in_class.unwrap_or_else(|| expression.locator().diagnose(problem).at_line(Some(line)))
        };
        let (result, outs) = match outcome {
            Ok((value, outs)) => (Ok(value), outs),
            Err(problem) => (Err(locate(problem)), Vec::new()),
        };
        let warnings = remarks.warnings.into_iter().map(locate).collect();
        Evaluation { result, outs, log: remarks.log, warnings }
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").field("scripts", self.scripts).finish_non_exhaustive()
    }
}
