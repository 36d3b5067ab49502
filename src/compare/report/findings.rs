//! The verdict that the cases have earned.

use super::comparison::{Counterexample, Verdict};
use super::doubt::Doubt;
use crate::Diagnostic;
use crate::compare::judging::cause;
use crate::compare::pairing::standard::{Case, Example, OWN, REFERENCE, Standard};
use crate::compare::running::tally::Tally;
use crate::eval::Value;
use crate::text::{Problem, counted};

/// In choosing an example, a failure or a number that is not finite counts as this many characters.
const LENGTH_OF_ODDITY: usize = 100;

/// The part of a comparison that takes running the function.
pub struct Findings {
    pub verdict: Verdict,
    pub notes: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Findings {
    /// `doubts` gives what the cases have left untested.
    pub fn new(
        standard: &dyn Standard<'_>,
        tally: &Tally<'_, '_>,
        doubts: impl Fn() -> Vec<Doubt>,
    ) -> Result<Self, Diagnostic> {
        let sides = standard.sides();
        let differing = if tally.wrong.is_empty() { &tally.cornered } else { &tally.wrong };
        let mut notes = Vec::new();
        let verdict = match differing.iter().min_by_key(|case| complexity(standard, case)) {
            Some(case) => {
                let is_thorough =
                    tally.wrong.is_empty() && tally.refusal.is_none() && doubts().is_empty();
                let cause = cause::find(standard, tally, is_thorough);
                let Example {
                    calls: (call, reference_call),
                    results: [actual, expected],
                    notes: more,
                } = standard.example(case);
                notes = more;
                Verdict::Different(Counterexample {
                    command: None,
                    reference_command: None,
                    expression: call.expression.clone(),
                    call: Box::new(call),
                    reference_call: reference_call.map(Box::new),
                    actual,
                    expected,
                    is_corner: cause.as_ref().is_some_and(|cause| cause.is_corner),
                    cause: cause.map(|cause| cause.text),
                })
            }
            None => agreement(tally, doubts()).map_err(|(side, why)| sides[side].locate(why))?,
        };
        for (what, cases) in [("fail", &tally.failures), ("need a game", &tally.unfinished)] {
            if let Some((count, why)) = cases {
                let (count, place) = (counted(*count, "case"), sides[OWN].locate(why));
                notes.push(format!("both {what} in {count}, first at {place}"));
            }
        }
        let warnings = tally.warnings.iter().map(|(side, warning)| sides[*side].locate(warning));
        Ok(Self { verdict, notes, warnings: warnings.collect() })
    }
}

/// The verdict where no case has differed, or else the side that could not be run, and why.
fn agreement<'t>(
    tally: &'t Tally<'_, '_>,
    doubts: Vec<Doubt>,
) -> Result<Verdict, (usize, &'t Problem)> {
    match (&tally.refusal, &tally.unfinished, &tally.failures) {
        (Some((side, why)), ..) => Err((*side, why)),
        // The stub that those cases lack may be what leads to the rest of the code.
        (_, Some((_, why)), _) if !doubts.is_empty() => Err((OWN, why)),
        // To stop alike every time shows nothing.
        (_, Some((_, why)), _) | (.., Some((_, why))) if tally.right.is_empty() => Err((OWN, why)),
        _ if doubts.is_empty() => {
            Ok(tally.largest_error.map_or(Verdict::Identical, Verdict::WithinRounding))
        }
        _ => Ok(Verdict::Unproven(doubts)),
    }
}

/// Short cases make the best examples, and those without NaN better still.
fn complexity(standard: &dyn Standard<'_>, case: &Case) -> usize {
    let results = [OWN, REFERENCE].map(|side| standard.results(case, side, &case.conducts[side]));
    let numbers: Vec<_> =
        results.iter().flat_map(|own| &own.numbers).map(|number| number.value as f32).collect();
    let values = case.inputs.values().cloned().chain(numbers.iter().copied().map(Value::Float));
    let length: usize = values.map(|value| value.to_script("").len()).sum();
    let failures = case.conducts.iter().filter(|conduct| conduct.result.is_err()).count();
    length
        + LENGTH_OF_ODDITY
            * (failures + numbers.iter().filter(|number| !number.is_finite()).count())
}
