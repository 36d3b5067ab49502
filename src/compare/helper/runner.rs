//! Runs a function and its helper on inputs that the caller chooses.

use std::fmt;

use super::answers::{Answers, Subject};
use super::binding::Binding;
use crate::Diagnostic;
use crate::eval::Value;
use crate::generate::Answer;
use crate::text::{Code, Problem};

/// Runs both sides of a [`Pair`](crate::compare::Pair) on one set of inputs at a time, and leaves the judging
/// to you. The inputs may hold any float, even a NaN.
///
/// ```
/// use uplane::eval::FloatModel;
/// use uplane::{Plane, Scripts, Source, Vector};
///
/// let code = "function float Height(vector V, vector N, float W) { return (N dot V) + W; }";
/// let scripts = Scripts::load([Source::new("Old.uc", code)?], None)?;
/// let pairs = scripts.pairs(&[("Height", "PlaneDistanceToPoint")])?;
/// let mut runner = pairs[0].runner(FloatModel::Single)?;
///
/// let run = runner.run(&[Plane::new(0.0, 0.0, 1.0, 2.0).into(), Vector::new(4.0, 0.0, 9.0).into()])?;
/// assert_eq!((run.actual.value, run.expected.value), (11.0.into(), 7.0.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner<'s> {
    pub(super) subject: Subject<'s>,
    pub(super) binding: Binding,
}

/// What a function and its helper gave for one set of inputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What the script function gave.
    pub actual: Answer,
    /// What the helper's Rust twin gave, in the function's form. If the function gives the point of
    /// a hit where the helper gives `T`, this has the point too.
    pub expected: Answer,
    /// What the evaluator warned of during this call.
    pub warnings: Vec<Diagnostic>,
}

impl Runner<'_> {
    /// Takes the helper's inputs, as [`Helper::call`](crate::generate::Helper::call) does, and passes
    /// them to the function in the form that it takes.
    ///
    /// # Errors
    ///
    /// If the inputs are not of the helper's types, or the function cannot be run.
    pub fn run(&mut self, inputs: &[Value]) -> Result<Run, Diagnostic> {
        let (side, helper) = (&self.subject.side, self.binding.helper);
        if !helper.accepts(inputs) {
            let name = side.target.declaration().name;
            let message = format!("the inputs are not of the types that `{}` takes", helper.name);
            return Err(side.locate(&Problem::error(Code::WrongInputs, name, message)));
        }
        let (answers, warnings) = self.subject.answers(&self.binding, inputs);
        let Answers { actual, expected, .. } = answers.map_err(|problem| side.locate(&problem))?;
        let warnings = warnings.iter().map(|warning| side.locate(warning)).collect();
        Ok(Run { actual, expected, warnings })
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("helper", &self.binding.helper.name).finish_non_exhaustive()
    }
}
