//! What a function is held to. That is a helper or another version, and all else is the same for both.

use crate::compare::inputs::{Inputs, Sampler, Seeder};
use crate::compare::judging::judge::Agreement;
use crate::compare::judging::mistake::Mistake;
use crate::compare::running::call::Call;
use crate::compare::running::results::Results;
use crate::compare::running::side::{CallMode, Side};
use crate::eval::trace::Trace;
use crate::eval::{Conduct, Value};
use crate::generate::Role;

/// The positions of the two sides.
pub const OWN: usize = 0;
pub const REFERENCE: usize = 1;

/// What both sides did with the same inputs.
#[derive(Clone)]
pub struct Case {
    pub inputs: Inputs,
    pub conducts: [Conduct; 2],
}

impl Case {
    pub fn run(standard: &dyn Standard<'_>, mut inputs: Inputs) -> Self {
        let conducts = inputs.settle(|inputs| {
            [OWN, REFERENCE].map(|side| standard.run(side, inputs, CallMode::Plain))
        });
        inputs.drop_unused();
        Self { inputs, conducts }
    }

    pub fn has_failure(&self) -> bool {
        self.conducts.iter().any(|conduct| conduct.result.is_err())
    }

    pub fn trace(&self, side: usize) -> &Trace {
        &self.conducts[side].notes.trace
    }
}

/// A call that differs, as a report shows it.
pub struct Example {
    /// A helper has no call of its own.
    pub calls: (Call, Option<Call>),
    pub results: [String; 2],
    pub notes: Vec<String>,
}

pub trait Standard<'s> {
    /// The sides that are script. The function's own is the first.
    fn sides(&self) -> &[Side<'s>];

    fn seeder(&self) -> &Seeder<'_>;

    /// The inputs of the case of that number.
    fn fresh(&self, sampler: &mut Sampler, number: usize) -> Inputs;

    /// Values in, an answer out.
    fn run(&self, side: usize, inputs: &mut Inputs, mode: CallMode<'_>) -> Conduct;

    /// What one side did, set out so that it lines up with the other side of the case.
    fn results(&self, case: &Case, side: usize, conduct: &Conduct) -> Results;

    /// For a case that need not be judged number by number.
    fn at_a_glance(&self, _case: &Case) -> Option<Agreement> {
        None
    }

    /// Whether a case ran a statement that only one side has.
    fn runs_edit(&self, _case: &Case) -> bool {
        false
    }

    /// The values that the reference takes, with what a helper takes each for.
    fn reference_inputs(&self, case: &Case) -> (Vec<Value>, &[Role]);

    /// Whether the inputs are of the kind where a right function may have a cut-off of its own.
    fn is_corner(&self, case: &Case) -> bool;

    /// Whether a rounding error of that size says more of the inputs than of the function.
    fn magnifies(&self, case: &Case, error: f64) -> bool;

    /// More inputs to try, where all the cases that differ are those in corners.
    fn around_corners(
        &self,
        _sampler: &mut Sampler,
        _cornered: &[Case],
        _count: usize,
    ) -> Vec<Inputs> {
        Vec::new()
    }

    /// How those corners are described, if the standard can measure them.
    fn describe_corners(&self, _cornered: &[Case]) -> Option<String> {
        None
    }

    /// The usual mistakes that could be behind those cases, each with its description.
    fn mistakes(&self, wrong: &[&Case]) -> Vec<(Mistake, String)>;

    /// What the reference would do if it made the mistake.
    fn mistaken(&self, mistake: Mistake, inputs: &Inputs) -> Conduct;

    fn example(&self, case: &Case) -> Example;
}
