//! Tells a difference that rounding explains from one that it does not.
//!
//! No fixed tolerance can: a grazing ray magnifies an error in the last bit a millionfold. So each
//! input is nudged by a few bits, and the allowance is how far that moves the reference's answer.

use crate::generate::{Answer, Datum};

/// Sixteen times a float's own rounding.
const NUDGE: f32 = 8.0 * f32::EPSILON;

/// Products and sums of a few whole numbers below this are exact in a float.
const SMALL: f32 = 100.0;

#[derive(Debug, PartialEq)]
pub enum Agreement {
    Identical,
    /// Both miss, but leave different values in their `out` parameters.
    SameMiss,
    Rounding(f64),
    Different,
}

fn floats(answer: &Answer) -> Vec<f32> {
    answer.parts().flat_map(Datum::floats).collect()
}

fn difference(a: f32, b: f32) -> f64 {
    match (f64::from(a) - f64::from(b)).abs() {
        _ if a == b || (a.is_nan() && b.is_nan()) => 0.0,
        difference if difference.is_nan() => f64::INFINITY,
        difference => difference,
    }
}

/// Bit for bit, except that any NaN equals any other.
pub fn is_identical(a: &Answer, b: &Answer) -> bool {
    let same_bits = |(a, b): (f32, f32)| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
    let (ours, theirs) = (floats(a), floats(b));
    a.decides_as(b) && ours.len() == theirs.len() && ours.into_iter().zip(theirs).all(same_bits)
}

/// With `is_exact`, no rounding can be blamed for a different decision.
pub fn judge(
    reference: impl Fn(&[Datum]) -> Answer,
    inputs: &[Datum],
    is_exact: bool,
    actual: &Answer,
) -> Agreement {
    let expected = &reference(inputs);
    if is_identical(expected, actual) {
        return Agreement::Identical;
    }
    if expected.is_miss() && expected.value == actual.value {
        return Agreement::SameMiss;
    }
    let mut nearby = nudged(inputs).map(|inputs| reference(&inputs));
    if !expected.decides_as(actual) {
        let is_borderline = !is_exact && nearby.any(|answer| !answer.decides_as(expected));
        return if is_borderline { Agreement::Rounding(0.0) } else { Agreement::Different };
    }

    let errors = differences(actual, expected);
    let is_allowed = |(&error, allowance): (&f64, f64)| {
        error == 0.0 || (error.is_finite() && error <= allowance)
    };
    if errors.iter().zip(allowances(expected, nearby)).all(is_allowed) {
        Agreement::Rounding(errors.into_iter().fold(0.0, f64::max))
    } else {
        Agreement::Different
    }
}

/// With small whole numbers there is no rounding to blame, so `<` for `<=` is a real difference.
pub fn is_exact(inputs: &[Datum]) -> bool {
    inputs.iter().flat_map(Datum::floats).all(|float| float.fract() == 0.0 && float.abs() < SMALL)
}

/// How far each float of one answer is from that of the other.
fn differences(a: &Answer, b: &Answer) -> Vec<f64> {
    floats(a).into_iter().zip(floats(b)).map(|(a, b)| difference(a, b)).collect()
}

/// How far each float may be off: by its own rounding, and by as much as all the nudges move it.
fn allowances(expected: &Answer, nearby: impl Iterator<Item = Answer>) -> Vec<f64> {
    let mut allowances: Vec<_> =
        floats(expected).iter().map(|float| f64::from(float.abs() * NUDGE)).collect();
    for answer in nearby.filter(|answer| answer.decides_as(expected)) {
        for (allowance, moved) in allowances.iter_mut().zip(differences(&answer, expected)) {
            *allowance += moved;
        }
    }
    // A member that happens to be insensitive may still be computed from the others.
    let finite = allowances.iter().copied().filter(|allowance| allowance.is_finite());
    let least = finite.fold(0.0, f64::max).min(NUDGE.into());
    allowances.into_iter().map(|allowance| allowance.max(least)).collect()
}

/// The inputs again, with each float in turn a little larger and a little smaller.
fn nudged(inputs: &[Datum]) -> impl Iterator<Item = Vec<Datum>> {
    let count = inputs.iter().map(|datum| datum.floats().len()).sum();
    (0..count).flat_map(move |index| {
        [1.0 + NUDGE, 1.0 - NUDGE].map(|factor| {
            let mut copy = inputs.to_vec();
            if let Some(float) = copy.iter_mut().flat_map(Datum::floats_mut).nth(index) {
                *float *= factor;
            }
            copy
        })
    })
}
