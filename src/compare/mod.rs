//! Whether a script function agrees with a reference helper.

mod binding;
mod cause;
pub mod inputs;
mod judge;
#[cfg(test)]
mod proof;

pub use self::binding::Binding;
use self::judge::{Agreement, judge};
use crate::eval::Interpreter;
use crate::generate::{Answer, Datum};
use crate::text::Problem;

#[derive(Debug)]
pub enum Verdict {
    Identical,
    /// With the largest difference in any float.
    WithinRounding(f64),
    Different(Box<Counterexample>),
}

#[derive(Debug)]
pub struct Counterexample {
    pub inputs: Vec<Datum>,
    pub expected: Answer,
    pub actual: Answer,
    /// One of the usual mistakes, if it explains the cases.
    pub cause: Option<&'static str>,
}

#[derive(Debug)]
pub struct Comparison {
    pub verdict: Verdict,
    /// Where the reference zeroes its `out` parameters on a miss, the function does something else.
    pub differs_after_miss: bool,
}

/// How many cases are kept for finding a cause.
const DIAGNOSED_CASES: usize = 400;

/// One call of the function under test.
struct Case {
    inputs: Vec<Datum>,
    actual: Answer,
}

pub fn compare(
    interpreter: &mut Interpreter<'_>,
    binding: &Binding<'_>,
    cases: usize,
    seed: u64,
) -> Result<Comparison, Problem> {
    let helper = binding.helper;
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut largest_error, mut differs_after_miss) = (None::<f64>, false);
    let mut kept = Vec::new();
    let mut simplest: Option<(usize, Counterexample)> = None;
    for number in 0..cases {
        let inputs = inputs::fair(helper, number, binding.list_capacity(), &mut rng);
        let (expected, actual) = (binding.expected(&inputs), binding.call(interpreter, &inputs)?);
        match judge(binding, &inputs, &expected, &actual) {
            Agreement::Identical => {}
            Agreement::SameMiss => differs_after_miss = true,
            Agreement::Rounding(error) => {
                largest_error = Some(largest_error.unwrap_or(0.0).max(error))
            }
            Agreement::Different => {
                let complexity = complexity(&inputs, &expected, &actual);
                if simplest.as_ref().is_none_or(|(least, _)| complexity < *least) {
                    let (inputs, actual) = (inputs.clone(), actual.clone());
                    simplest = Some((
                        complexity,
                        Counterexample { inputs, expected, actual, cause: None },
                    ));
                }
            }
        }
        if number < DIAGNOSED_CASES {
            kept.push(Case { inputs, actual });
        }
    }
    let verdict = match (simplest, largest_error) {
        (Some((_, example)), _) => Verdict::Different(Box::new(Counterexample {
            cause: cause::find(binding, &kept),
            ..example
        })),
        (None, Some(error)) => Verdict::WithinRounding(error),
        (None, None) => Verdict::Identical,
    };
    Ok(Comparison { verdict, differs_after_miss })
}

/// Short cases make the best examples, and those without NaN better still.
fn complexity(inputs: &[Datum], expected: &Answer, actual: &Answer) -> usize {
    let data = || inputs.iter().chain(expected.parts()).chain(actual.parts());
    let non_finite = data().flat_map(Datum::floats).filter(|float| !float.is_finite()).count();
    data().map(|datum| datum.to_script("").len()).sum::<usize>() + 100 * non_finite
}
