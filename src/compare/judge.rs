//! Tells a difference that rounding explains from one that it does not.
//!
//! No fixed tolerance can: a grazing ray magnifies an error in the last bit a millionfold. So each
//! input is nudged by a few bits, and the allowance is how far that moves the reference's answer.

use super::Binding;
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

/// Whether the bools, ints and strings are equal.
fn same_decisions(a: &Answer, b: &Answer) -> bool {
    a.outs.len() == b.outs.len()
        && a.parts().zip(b.parts()).all(|(a, b)| !a.floats().is_empty() || a == b)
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
    same_decisions(a, b)
        && ours.len() == theirs.len()
        && ours.into_iter().zip(theirs).all(same_bits)
}

pub fn judge(
    binding: &Binding<'_>,
    inputs: &[Datum],
    expected: &Answer,
    actual: &Answer,
) -> Agreement {
    if is_identical(expected, actual) {
        return Agreement::Identical;
    }
    let is_miss = matches!(expected.value, Datum::Bool(false) | Datum::Int(-1));
    if is_miss && expected.value == actual.value {
        return Agreement::SameMiss;
    }
    let nearby: Vec<_> = nudged(inputs).map(|inputs| binding.expected(&inputs)).collect();
    if !same_decisions(expected, actual) {
        let is_borderline = nearby.iter().any(|answer| !same_decisions(answer, expected));
        return if is_borderline && !is_exact(inputs) {
            Agreement::Rounding(0.0)
        } else {
            Agreement::Different
        };
    }

    let errors = differences(actual, expected);
    let is_allowed = |(&error, allowance): (&f64, f64)| {
        error == 0.0 || (error.is_finite() && error <= allowance)
    };
    if errors.iter().zip(allowances(expected, &nearby)).all(is_allowed) {
        Agreement::Rounding(errors.into_iter().fold(0.0, f64::max))
    } else {
        Agreement::Different
    }
}

/// With small whole numbers there is no rounding to blame, so `<` for `<=` is a real difference.
fn is_exact(inputs: &[Datum]) -> bool {
    inputs.iter().flat_map(Datum::floats).all(|float| float.fract() == 0.0 && float.abs() < SMALL)
}

/// How far each float of one answer is from that of the other.
fn differences(a: &Answer, b: &Answer) -> Vec<f64> {
    floats(a).into_iter().zip(floats(b)).map(|(a, b)| difference(a, b)).collect()
}

/// How far each float may be off: by its own rounding, and by as much as all the nudges move it.
fn allowances(expected: &Answer, nearby: &[Answer]) -> Vec<f64> {
    let mut allowances: Vec<_> =
        floats(expected).iter().map(|float| f64::from(float.abs() * NUDGE)).collect();
    for answer in nearby.iter().filter(|answer| same_decisions(answer, expected)) {
        for (allowance, moved) in allowances.iter_mut().zip(differences(answer, expected)) {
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
