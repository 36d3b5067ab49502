//! Runs a function and the reference on the same seeded inputs.

use fastrand::Rng;

use super::binding::{Outputs, Outs};
use super::corner::{Confinement, Nearness};
use super::judge::{Agreement, is_exact, judge};
use super::{Binding, Trials, cause, inputs};
use crate::eval::Interpreter;
use crate::generate::{Answer, Datum};
use crate::text::Problem;

/// How many cases that agree, and how many that do not, are kept for finding a cause.
const KEPT_CASES: usize = 2000;
/// To find how wide a corner is, this many more rounds are tried at its edge.
const EDGE_ROUNDS: usize = 4;
/// Each has one case for this many of the first.
const CASES_PER_EDGE_CASE: usize = 10;
/// In choosing an example, a number that is not finite counts as this many characters.
const LENGTH_OF_NON_FINITE: usize = 100;

/// One call of the function under test.
#[derive(Clone)]
pub struct Case {
    pub arguments: Vec<Datum>,
    /// There is no rounding to blame for a different decision.
    pub is_exact: bool,
    pub outputs: Outputs,
    pub expected: Answer,
    pub actual: Answer,
}

impl Case {
    pub fn run(
        interpreter: &mut Interpreter<'_>,
        binding: &Binding<'_>,
        inputs: &[Datum],
    ) -> Result<Self, Problem> {
        let arguments = binding.arguments(inputs);
        let inputs = binding.inputs(&arguments);
        let (expected, outputs) =
            (binding.expected(&inputs), binding.call(interpreter, &arguments, Outs::Stale)?);
        let is_exact = is_exact(&arguments) && is_exact(&inputs);
        Ok(Self {
            actual: binding.actual(&outputs, &expected),
            arguments,
            is_exact,
            outputs,
            expected,
        })
    }

    fn agreement(&self, binding: &Binding<'_>) -> Agreement {
        let reference = |arguments: &[Datum]| binding.expected(&binding.inputs(arguments));
        judge(reference, &self.arguments, self.is_exact, &self.actual)
    }

    /// A case that differs, as it is best shown: with blank `out` parameters, unless the difference
    /// is that the function leaves one as it was.
    pub fn as_example(
        &self,
        interpreter: &mut Interpreter<'_>,
        binding: &Binding<'_>,
    ) -> (Outputs, Outs) {
        let blank = binding.call(interpreter, &self.arguments, Outs::Blank).ok().map(|outputs| {
            Self { actual: binding.actual(&outputs, &self.expected), outputs, ..self.clone() }
        });
        match blank.filter(|case| case.agreement(binding) == Agreement::Different) {
            Some(case) => (case.outputs, Outs::Blank),
            None => (self.outputs.clone(), Outs::Stale),
        }
    }

    /// Short cases make the best examples, and those without NaN better still.
    fn complexity(&self) -> usize {
        let data = || self.arguments.iter().chain(self.expected.parts()).chain(self.actual.parts());
        let length: usize = data().map(|datum| datum.to_script("").len()).sum();
        let non_finite = data().flat_map(Datum::floats).filter(|float| !float.is_finite()).count();
        length + LENGTH_OF_NON_FINITE * non_finite
    }
}

/// A case that rounding does not explain, and what does.
pub struct Difference {
    pub example: Case,
    pub cause: Option<String>,
    /// No case differs on ordinary input.
    pub is_corner: bool,
}

#[derive(Default)]
pub struct Tally {
    /// The largest difference on ordinary input, if rounding explained any difference at all.
    pub largest_error: Option<f64>,
    /// Where the reference zeroes its `out` parameters on a miss, the function does something else.
    pub differs_after_miss: bool,
    /// The case to show, ranked by whether it is in a corner and then by its complexity.
    example: Option<((bool, usize), Case)>,
    right: Vec<Case>,
    /// On ordinary input.
    wrong: Vec<Case>,
    cornered: Vec<Nearness>,
}

pub fn run(
    interpreter: &mut Interpreter<'_>,
    binding: &Binding<'_>,
    trials: Trials,
) -> Result<Tally, Problem> {
    let (helper, capacity) = (binding.helper, binding.list_capacity());
    let mut rng = Rng::with_seed(trials.seed);
    let mut tally = Tally::default();
    for number in 0..trials.cases as usize {
        tally.add(
            binding,
            Case::run(interpreter, binding, &inputs::fair(helper, number, capacity, &mut rng))?,
        );
    }
    for _ in 0..EDGE_ROUNDS {
        let edges: Vec<_> =
            Confinement::of(&tally.cornered).edges().filter(|_| tally.wrong.is_empty()).collect();
        for edge in edges
            .iter()
            .flat_map(|edge| std::iter::repeat_n(edge, trials.cases as usize / CASES_PER_EDGE_CASE))
        {
            tally.add(
                binding,
                Case::run(
                    interpreter,
                    binding,
                    &inputs::narrow(helper, edge.clone(), capacity, &mut rng),
                )?,
            );
        }
    }
    Ok(tally)
}

impl Tally {
    fn add(&mut self, binding: &Binding<'_>, case: Case) {
        match case.agreement(binding) {
            Agreement::Identical => {}
            Agreement::SameMiss => self.differs_after_miss = true,
            Agreement::Rounding(error) => {
                // A corner magnifies rounding without bound, which would say nothing of the function.
                let largest = self.largest_error.get_or_insert(0.0);
                if error > *largest
                    && Nearness::of(binding.helper, &binding.inputs(&case.arguments)).is_none()
                {
                    *largest = error;
                }
            }
            Agreement::Different => return self.add_wrong(binding, case),
        }
        if self.right.len() < KEPT_CASES {
            self.right.push(case);
        }
    }

    fn add_wrong(&mut self, binding: &Binding<'_>, case: Case) {
        let nearness = Nearness::of(binding.helper, &binding.inputs(&case.arguments));
        let rank = (nearness.is_some(), case.complexity());
        if self.example.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.example = Some((rank, case.clone()));
        }
        match nearness {
            Some(nearness) => self.cornered.push(nearness),
            None if self.wrong.len() < KEPT_CASES => self.wrong.push(case),
            None => {}
        }
    }

    pub fn difference(&self, binding: &Binding<'_>) -> Option<Difference> {
        let ((is_corner, _), example) = self.example.clone()?;
        let cause = if is_corner {
            Some(Confinement::of(&self.cornered).describe(binding.helper))
        } else {
            cause::find(binding, &self.wrong, &self.right)
        };
        Some(Difference { example, cause, is_corner })
    }
}
