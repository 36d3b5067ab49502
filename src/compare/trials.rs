//! Runs a function and the reference on the same seeded inputs.

use super::judge::{Agreement, judge};
use super::{Binding, Trials, cause, inputs};
use crate::eval::Interpreter;
use crate::generate::{Answer, Datum};
use crate::text::Problem;

/// How many cases are kept for finding a cause.
const DIAGNOSED_CASES: u32 = 400;
/// In choosing an example, a number that is not finite counts as this many characters.
const LENGTH_OF_NON_FINITE: usize = 100;

/// One call of the function under test.
#[derive(Clone)]
pub struct Case {
    pub inputs: Vec<Datum>,
    pub expected: Answer,
    pub actual: Answer,
}

#[derive(Default)]
pub struct Tally {
    /// The simplest case that rounding does not explain.
    pub different: Option<Case>,
    /// One of the usual mistakes, if it explains the cases.
    pub cause: Option<&'static str>,
    /// The largest difference that rounding explains, if there was any.
    pub largest_error: Option<f64>,
    /// Where the reference zeroes its `out` parameters on a miss, the function does something else.
    pub differs_after_miss: bool,
}

pub fn run(
    interpreter: &mut Interpreter<'_>,
    binding: &Binding<'_>,
    trials: Trials,
) -> Result<Tally, Problem> {
    let mut rng = fastrand::Rng::with_seed(trials.seed);
    let (mut tally, mut kept) = (Tally::default(), Vec::new());
    for number in 0..trials.cases {
        let inputs =
            inputs::fair(binding.helper, number as usize, binding.list_capacity(), &mut rng);
        let (expected, actual) = (binding.expected(&inputs), binding.call(interpreter, &inputs)?);
        let case = Case { inputs, expected, actual };
        tally.add(judge(binding, &case.inputs, &case.expected, &case.actual), &case);
        if number < DIAGNOSED_CASES {
            kept.push(case);
        }
    }
    if tally.different.is_some() {
        tally.cause = cause::find(binding, &kept);
    }
    Ok(tally)
}

impl Tally {
    fn add(&mut self, agreement: Agreement, case: &Case) {
        match agreement {
            Agreement::Identical => {}
            Agreement::SameMiss => self.differs_after_miss = true,
            Agreement::Rounding(error) => {
                self.largest_error = Some(self.largest_error.unwrap_or(0.0).max(error));
            }
            Agreement::Different => {
                if self.different.as_ref().is_none_or(|best| case.complexity() < best.complexity())
                {
                    self.different = Some(case.clone());
                }
            }
        }
    }
}

impl Case {
    /// Short cases make the best examples, and those without NaN better still.
    fn complexity(&self) -> usize {
        let data = || self.inputs.iter().chain(self.expected.parts()).chain(self.actual.parts());
        let length: usize = data().map(|datum| datum.to_script("").len()).sum();
        let non_finite = data().flat_map(Datum::floats).filter(|float| !float.is_finite()).count();
        length + LENGTH_OF_NON_FINITE * non_finite
    }
}
