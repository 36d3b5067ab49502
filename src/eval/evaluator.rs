//! Expressions in, and plain results out.

use std::fmt;

use super::{FloatModel, Interpreter, MAX_STEPS, Results, Setting, Settings, Value};
use crate::lang::{Dialect, Program};
use crate::text::Problem;
use crate::{Diagnostic, Source};

/// Evaluates expressions, each starting from the classes' defaults. It keeps the functions that it
/// has type-checked, so use one for many expressions.
pub struct Evaluator<'s> {
    program: &'s Program<'s>,
    interpreter: Interpreter<'s>,
    settings: Settings,
}

/// All that one expression gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value, or `None` from a function that returns nothing; or why there is no result.
    pub result: Result<Option<Value>, Diagnostic>,
    /// Each variable that was declared by standing in an `out` position.
    pub outs: Vec<(String, Value)>,
    /// Each variable of `self`, of a stand-in or of a class's defaults that was changed.
    pub changed: Vec<(String, Value)>,
    /// What the script passed to `Log`.
    pub log: Vec<String>,
    /// Where the result may not be what an author would expect. One about a function's text comes
    /// only when that is first called.
    pub warnings: Vec<Diagnostic>,
}

impl<'s> Evaluator<'s> {
    pub(crate) fn new(program: &'s Program<'s>, dialect: Dialect, model: FloatModel) -> Self {
        let interpreter = Interpreter::new(program, dialect, model, MAX_STEPS);
        Self { program, interpreter, settings: Settings::default() }
    }

    /// Sets a variable before each later expression. `name` is a variable of `self`, or a path such
    /// as `Wall.Location.Z`, and `value` is an expression or is written as in `defaultproperties`.
    /// A mistake in either is the error of those expressions.
    ///
    /// ```
    /// # use uplane::{Scripts, Source};
    /// let code = "class Ball extends Actor; function Stop() { Velocity.Z = 0; }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", code)?], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// evaluator.set("Velocity", "(X=100,Z=-50)");
    /// assert_eq!(evaluator.evaluate("Stop()").changed[0].1.to_string(), "(X=100.0,Y=0.0,Z=0.0)");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) {
        self.settings
            .variables
            .push(Source::of_text("<setting>", format!("{name}={value}")).into());
    }

    /// Makes `self` an instance of that class in each later expression. It may be a subclass of the
    /// one that declares a function. If there is no such class, that is their error.
    ///
    /// ```
    /// # use uplane::{Scripts, Source, eval::Value};
    /// let ball = "class Ball extends Actor; function int Grip() { return 1; }
    ///     state Wet { function int Grip() { return 0; } }";
    /// let puck = "class Puck extends Ball; function int Grip() { return 2; }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", ball)?, Source::new("Puck.uc", puck)?], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(1)));
    /// evaluator.set_self("Puck");
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(2)));
    /// evaluator.set_state("Wet");
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(0)));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn set_self(&mut self, class: &str) {
        self.settings.own_class = Some(Source::of_text("<self>", class));
    }

    /// Puts `self` in that state in each later expression, or with `"None"` in no state. If it has no
    /// such state, that is their error.
    pub fn set_state(&mut self, state: &str) {
        self.settings.state = Some(Source::of_text("<state>", state));
    }

    /// An error for each setting that no expression so far has had a use for.
    pub(crate) fn unused_settings(&self) -> impl Iterator<Item = Diagnostic> {
        let unused = self.settings.variables.iter().filter(|setting| !setting.is_used.get());
        unused.map(|Setting { text, .. }| {
            text.locator().diagnose(Problem::error(
                "unused-setting",
                text.whole(),
                "no expression used this setting",
            ))
        })
    }

    /// Makes it only a warning that an expression has no use for a setting.
    pub(crate) fn share_settings(&mut self) {
        self.settings.are_shared = true;
    }

    /// A new name in an `out` position is declared, and one for an object is a stand-in. `[A, B]`
    /// stands for an array, and `(X=1,Y=2)` for a struct.
    pub fn evaluate(&mut self, expression: &str) -> Evaluation {
        self.evaluate_line(&Source::of_text("<expression>", expression), 1)
    }

    /// For an expression that is one line of something longer.
    pub(crate) fn evaluate_line(&mut self, expression: &Source, line: usize) -> Evaluation {
        let outcome = self.interpreter.evaluate(expression.whole(), &self.settings);
        let remarks = self.interpreter.take_remarks();
        let locate = |problem: Problem| {
            let Settings { own_class, state, variables, .. } = &self.settings;
            let mut texts =
                variables.iter().map(|setting| &setting.text).chain(own_class).chain(state);
            if let Some(setting) = texts.find(|text| text.id() == problem.span.file) {
                return setting.locator().diagnose(problem);
            }
            let in_class = self.program.diagnose(&problem);
            in_class.unwrap_or_else(|| expression.locator().diagnose(problem).at_line(Some(line)))
        };
        let (result, outs, changed) = match outcome {
            Ok(Results { value, outs, changed }) => (Ok(value), outs, changed),
            Err(problem) => (Err(locate(problem)), Vec::new(), Vec::new()),
        };
        let warnings = remarks.warnings.into_iter().map(locate).collect();
        Evaluation { result, outs, changed, log: remarks.log, warnings }
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}
