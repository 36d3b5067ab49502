//! A script function and a helper, and the comparison of the two in the user's terms.

use std::fmt;

use rustc_hash::FxHashSet;

use super::binding::{Binding, Outs};
use super::case::Case;
use super::cause;
use super::choice::{self, Choice};
use super::comparison::{Comparison, Counterexample, Verdict};
use super::mapping::Misfit;
use super::notes::notes;
use super::runner::Runner;
use super::trials::{Difference, Tally, Trials};
use crate::Diagnostic;
use crate::eval::{FloatModel, Interpreter, MAX_STEPS};
use crate::generate::{DEFAULT_CLASS, Helper};
use crate::lang::{ClassId, Dialect, FunctionId, Program};
use crate::text::Problem;

/// A script function, and the helper that it should equal.
#[derive(Clone, Copy)]
pub struct Pair<'s> {
    pub(super) program: &'s Program<'s>,
    pub(super) dialect: Dialect,
    /// The class that was asked about, which may only inherit the function.
    pub(super) class: ClassId,
    pub(super) function: FunctionId,
    pub(super) helper: &'static Helper,
}

impl<'s> Pair<'s> {
    /// The name of the script function.
    pub fn function(&self) -> &'s str {
        self.program.function(self.function).name.as_str()
    }

    /// The name of the class that has it.
    pub fn class(&self) -> &'s str {
        self.program.class(self.class).name
    }

    /// The name of the helper.
    pub fn helper(&self) -> &'static str {
        self.helper.name
    }

    /// Runs both on the same inputs.
    ///
    /// # Errors
    ///
    /// If the function's types cannot stand for the helper's, or it cannot be run.
    pub fn compare(&self, trials: Trials) -> Result<Comparison, Diagnostic> {
        let program = self.program;
        let Choice { binding, swapped } = self.choice()?;
        let mut interpreter = self.interpreter(FloatModel::Single);
        let tally = Tally::run(&mut interpreter, &binding, trials)
            .map_err(|problem| program.locate(problem))?;

        let verdict = if let Some(Difference { example, mut cause, is_corner }) =
            tally.difference(&binding)
        {
            if !is_corner && let Some(swapped) = swapped {
                cause = Some(cause::swapped_arguments(&binding, &swapped, cause));
            }
            let (outputs, outs) = example.as_example(&mut interpreter, &binding);
            Verdict::Different(Counterexample {
                command: None,
                expression: self.call_text(&binding, &example, outs),
                actual: binding.describe(&outputs),
                expected: binding.describe(&binding.outputs(&example.expected)),
                cause,
                is_corner,
            })
        } else {
            tally.largest_error.map_or(Verdict::Identical, Verdict::WithinRounding)
        };

        let mut said = FxHashSet::default();
        let mut warnings = interpreter.take_remarks().warnings;
        warnings.retain(|warning| said.insert(warning.message.clone()));
        Ok(Comparison {
            class: self.class().to_owned(),
            function: self.function().to_owned(),
            helper: self.helper(),
            cases: trials.cases,
            verdict,
            notes: notes(&binding, tally.differs_after_miss),
            warnings: warnings.into_iter().map(|warning| program.locate(warning)).collect(),
            is_from_package: program.class(self.class).file.source.is_compiled(),
        })
    }

    /// Prepares to run both on inputs of your own, with natives that round as `model` says.
    ///
    /// # Errors
    ///
    /// If the function's types cannot stand for the helper's.
    pub fn runner(&self, model: FloatModel) -> Result<Runner<'s>, Diagnostic> {
        Ok(Runner {
            program: self.program,
            function: self.function,
            interpreter: self.interpreter(model),
            binding: self.choice()?.binding,
        })
    }

    fn interpreter(&self, model: FloatModel) -> Interpreter<'s> {
        Interpreter::new(self.program, self.dialect, model, MAX_STEPS)
    }

    fn choice(&self) -> Result<Choice, Diagnostic> {
        let engine = self.dialect.behaviour();
        // What a wrong mapping makes the evaluator warn of goes no further than this interpreter.
        let mut interpreter = self.interpreter(FloatModel::Single);
        Binding::all(self.program, self.class, self.function, self.helper, engine)
            .and_then(|bindings| choice::best(&mut interpreter, bindings))
            .map_err(|misfit| self.refusal(misfit))
    }

    fn refusal(&self, misfit: Misfit) -> Diagnostic {
        let name = self.program.function(self.function).name;
        let wanted = self.helper.declaration(self.dialect.behaviour());
        let (code, reason) = match misfit {
            Misfit::SpareParameter(spare) => (
                "spare-parameter",
                format!("`{spare}` stands for nothing in the helper, `{wanted}`"),
            ),
            Misfit::Types => (
                "incomparable-types",
                format!("its types are not those of `{wanted}`, and cannot stand for them"),
            ),
        };
        let problem = Problem::error(code, name, format!("`{name}` cannot be compared: {reason}"))
            .with_help(
                "write a small function with that signature that calls yours, and compare that one",
            );
        self.program.locate(problem)
    }

    fn call_text(&self, binding: &Binding, case: &Case, outs: Outs) -> String {
        let (program, name) = (self.program, self.function());
        let declarers =
            |name| program.input_classes().filter(move |&id| program.declares_function(id, name));
        // A MakePlane of the user's own would hide ours, and may be the very thing that is wrong.
        let constructor = match declarers("MakePlane").next() {
            Some(_) => format!("class'{DEFAULT_CLASS}'.static.MakePlane"),
            None => "MakePlane".to_owned(),
        };
        let call =
            format!("{name}({})", binding.arguments_text(&case.arguments, outs, &constructor));
        if declarers(name).eq([self.class]) {
            call
        } else {
            format!("class'{}'.static.{call}", program.class(self.class).name)
        }
    }
}

impl fmt::Debug for Pair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pair").field(&self.function()).field(&self.helper()).finish()
    }
}
