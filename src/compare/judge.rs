//! Tells a difference that rounding explains from one that it does not.
//!
//! No fixed tolerance can: a grazing ray magnifies an error in the last bit a millionfold. So each
//! input is nudged by a few bits, and the allowance is how far that moves the reference's answer.

use super::Binding;
use crate::generate::{Answer, Datum};

/// Sixteen times a float's own rounding.
const NUDGE: f32 = 8.0 * f32::EPSILON;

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
    a.parts().zip(b.parts()).all(|(a, b)| !a.floats().is_empty() || a == b)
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
    same_decisions(a, b) && floats(a).into_iter().zip(floats(b)).all(same_bits)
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
        // With whole numbers there is no rounding to blame, so `<` for `<=` is a real difference.
        let is_exact = inputs
            .iter()
            .flat_map(Datum::floats)
            .all(|float| float.fract() == 0.0 && float.abs() < 100.0);
        let is_borderline =
            !is_exact && nearby.iter().any(|answer| !same_decisions(answer, expected));
        return if is_borderline { Agreement::Rounding(0.0) } else { Agreement::Different };
    }
    let wanted = floats(expected);
    let error_from = |answer: &Answer| {
        let errors =
            floats(answer).into_iter().zip(&wanted).map(|(got, &want)| difference(got, want));
        errors.collect::<Vec<_>>()
    };
    let mut allowances: Vec<_> = wanted.iter().map(|want| f64::from(want.abs() * NUDGE)).collect();
    for answer in nearby.iter().filter(|answer| same_decisions(answer, expected)) {
        allowances
            .iter_mut()
            .zip(error_from(answer))
            .for_each(|(allowance, moved)| *allowance += moved);
    }
    // A member that happens to be insensitive may still be computed from the others.
    let floor = allowances
        .iter()
        .copied()
        .filter(|allowance| allowance.is_finite())
        .fold(0.0, f64::max)
        .min(NUDGE.into());
    let errors = error_from(actual);
    if errors.iter().zip(&allowances).all(|(&error, &allowance)| {
        error == 0.0 || (error.is_finite() && error <= allowance.max(floor))
    }) {
        Agreement::Rounding(errors.into_iter().fold(0.0, f64::max))
    } else {
        Agreement::Different
    }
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
