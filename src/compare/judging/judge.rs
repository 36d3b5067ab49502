//! Tells a difference that rounding explains from one that it does not.
//!
//! No fixed tolerance can: a grazing ray magnifies an error in the last bit a millionfold. So each
//! input is nudged by a few bits, and the allowance is how far that moves the reference's answer.

use super::nudge::{Nudged, nudged};
use crate::compare::inputs::Inputs;
use crate::compare::pairing::standard::{Case, OWN, REFERENCE, Standard};
use crate::compare::running::results::{NUDGE, Results};
use crate::compare::running::side::CallMode;
use crate::eval::trace::{Check, Event, ForcedComparisons, Sides};
use crate::eval::{Conduct, Value, is_limit};

/// Products and sums of a few whole numbers below this are exact in a float.
const SMALL: f32 = 100.0;
/// How many comparisons of one case are tried the other way.
const MOST_OVERRULED: usize = 4;

#[derive(Debug, PartialEq)]
pub enum Agreement {
    Identical,
    /// Both miss, but leave different values in their `out` parameters.
    SameMiss,
    Rounding(f64),
    Different,
}

pub fn judge(standard: &dyn Standard<'_>, case: &Case) -> Agreement {
    let reference = |inputs: &Inputs| standard.run(REFERENCE, &mut inputs.clone(), CallMode::Probe);
    match judge_against(standard, case, &reference) {
        Agreement::Different if is_tipped_by_rounding(standard, case) => Agreement::Rounding(0.0),
        agreement => agreement,
    }
}

/// `reference` is what gave the second side of the case.
pub fn judge_against(
    standard: &dyn Standard<'_>,
    case: &Case,
    reference: &dyn Fn(&Inputs) -> Conduct,
) -> Agreement {
    let [actual, expected] =
        [OWN, REFERENCE].map(|side| standard.results(case, side, &case.conducts[side]));
    if expected.is_identical(&actual) {
        return Agreement::Identical;
    }
    if let Some(agreement) = standard.at_a_glance(case) {
        return agreement;
    }
    // A nudge that takes another branch says nothing of how exact this one is.
    let shows_route = standard.sides().len() > 1;
    let mut nearby =
        nudged(&case.inputs, shows_route).filter_map(|Nudged { inputs, share_of_step }| {
            let conduct = reference(&inputs);
            let is_same_route = conduct.notes.trace.route == case.trace(REFERENCE).route;
            is_same_route.then(|| (standard.results(case, REFERENCE, &conduct), share_of_step))
        });
    if !expected.decide_as(&actual) {
        // A helper's Rust twin does not show its comparisons, so only its answer can show a threshold.
        let is_borderline = !shows_route
            && !case.has_failure()
            && !is_exact(case.inputs.values().chain(&standard.reference_inputs(case).0))
            && nearby.any(|(results, share)| share.is_none() && !results.decide_as(&expected));
        return if is_borderline { Agreement::Rounding(0.0) } else { Agreement::Different };
    }
    let errors = actual.differences(&expected);
    if is_allowed(&errors, &expected, nearby) {
        Agreement::Rounding(errors.into_iter().fold(0.0, f64::max))
    } else {
        Agreement::Different
    }
}

/// With small whole numbers there is no rounding to blame, so `<` for `<=` is a real difference.
fn is_exact<'v>(values: impl Iterator<Item = &'v Value>) -> bool {
    values.flat_map(Value::floats).all(|float| float.fract() == 0.0 && float.abs() < SMALL)
}

/// Each number may be off by its own rounding, and by as much as all the nudges move it. A nudge may
/// take a call of script, so no more are tried than are needed.
fn is_allowed(
    errors: &[f64],
    expected: &Results,
    nearby: impl Iterator<Item = (Results, Option<f64>)>,
) -> bool {
    let mut allowances: Vec<_> = expected.numbers.iter().map(|number| number.slack).collect();
    let mut alike = nearby.filter(|(results, _)| results.decide_as(expected));
    while !are_within(errors, &allowances) {
        let Some((results, share)) = alike.next() else { return false };
        let moves = results.differences(expected).into_iter().zip(&expected.numbers);
        for (allowance, (moved, number)) in allowances.iter_mut().zip(moves) {
            *allowance += match share {
                None => moved,
                Some(share) if !number.is_whole && moved.is_finite() => moved * share,
                Some(_) => 0.0,
            };
        }
    }
    true
}

fn are_within(errors: &[f64], allowances: &[f64]) -> bool {
    // A member that happens to be insensitive may still be computed from the others.
    let finite = allowances.iter().copied().filter(|allowance| allowance.is_finite());
    let least = finite.fold(0.0, f64::max).min(NUDGE.into());
    errors.iter().zip(allowances).all(|(&error, allowance)| {
        error == 0.0 || (error.is_finite() && error <= allowance.max(least))
    })
}

/// Whether two versions took different branches only because they round what they compare in different
/// ways. Each must have a comparison that is that close, and they must agree once the reference's is
/// made to go the other way.
fn is_tipped_by_rounding(standard: &dyn Standard<'_>, case: &Case) -> bool {
    if case.conducts.iter().any(|conduct| conduct.result.as_ref().is_err_and(is_limit)) {
        return false;
    }
    let close = close_calls(standard, case, REFERENCE);
    let own = if close.is_empty() { Vec::new() } else { close_calls(standard, case, OWN) };
    // Where both have met their thresholds exactly, their operators have decided, and not rounding.
    let could_tip = |event: &&&Event| own.iter().any(|own| !(own.is_tie() && event.is_tie()));
    let singly = close.iter().filter(could_tip).filter_map(|event| {
        Some(ForcedComparisons { sides: event.sides.numbers()?, only: Some(event.checkpoint) })
    });
    let singly: Vec<_> = singly.collect();
    let together: Vec<_> =
        singly.iter().map(|&overruling| ForcedComparisons { only: None, ..overruling }).collect();
    let mut attempts = singly
        .chunks(1)
        .take(MOST_OVERRULED)
        .chain((!together.is_empty()).then_some(&together[..]));
    attempts.any(|overrulings| {
        let reference = |inputs: &Inputs| {
            standard.run(REFERENCE, &mut inputs.clone(), CallMode::Overruled(overrulings))
        };
        let overruled = Case {
            inputs: case.inputs.clone(),
            conducts: [case.conducts[OWN].clone(), reference(&case.inputs)],
        };
        judge_against(standard, &overruled, &reference) != Agreement::Different
    })
}

/// The comparisons of one side whose numbers the other side does not have, and are within rounding of each other.
fn close_calls<'c>(standard: &dyn Standard<'_>, case: &'c Case, side: usize) -> Vec<&'c Event> {
    let is_shared = |[left, right]: [f64; 2]| {
        let mut others =
            case.trace(1 - side).events.iter().filter_map(|other| other.sides.numbers());
        others.any(|sides| sides == [left, right] || sides == [right, left])
    };
    let candidates = case.trace(side).events.iter().enumerate().filter_map(|(position, event)| {
        let (sides, gap) = event.sides.numbers().zip(event.gap())?;
        let is_float = matches!(event.sides, Sides::Floats(_));
        let slack =
            if is_float { f64::from(NUDGE) * sides[0].abs().max(sides[1].abs()) } else { 0.0 };
        let is_comparison = matches!(event.checkpoint.check, Check::Comparison(_));
        (is_comparison && !is_shared(sides)).then_some((position, event, gap, slack))
    });
    let mut candidates: Vec<_> = candidates.collect();
    if candidates.is_empty() {
        return Vec::new();
    }
    for Nudged { mut inputs, share_of_step } in nudged(&case.inputs, true) {
        let events = standard.run(side, &mut inputs, CallMode::Probe).notes.trace.events;
        for (position, event, gap, slack) in &mut candidates {
            let same = events.get(*position).filter(|other| other.checkpoint == event.checkpoint);
            let moved = same.and_then(Event::gap).map_or(0.0, |other| (other - *gap).abs());
            let is_float = matches!(event.sides, Sides::Floats(_));
            *slack += moved * share_of_step.map_or(1.0, |share| if is_float { share } else { 0.0 });
        }
    }
    candidates.retain(|&(_, _, gap, slack)| slack > 0.0 && gap.abs() <= slack);
    candidates.into_iter().map(|(_, event, ..)| event).collect()
}
