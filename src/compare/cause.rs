//! Recognises the usual mistakes, by making each in the reference and seeing whether it then agrees.

use super::Binding;
use super::judge::{Agreement, judge};
use super::trials::Case;
use crate::Plane;
use crate::generate::{Answer, Datum};

/// Degenerate cases may differ for reasons of their own.
const EXPLAINED_PERCENT: usize = 85;

/// Changes a case so that, if the mistake was made, the answer is the reference's for the inputs.
type Correction = Box<dyn Fn(&mut Vec<Datum>, &mut Answer)>;

pub fn find(binding: &Binding<'_>, cases: &[Case]) -> Option<&'static str> {
    let is_different = |inputs: &[Datum], actual: &Answer| {
        judge(binding, inputs, &binding.expected(inputs), actual) == Agreement::Different
    };
    let is_finite = |case: &&Case| case.actual.parts().flat_map(Datum::floats).all(f32::is_finite);
    let (wrong, right): (Vec<_>, Vec<_>) =
        cases.iter().filter(is_finite).partition(|case| is_different(&case.inputs, &case.actual));
    let explains = |correct: &Correction, cases: &[&Case]| {
        let agreeing = cases.iter().filter(|case| {
            let (mut inputs, mut actual) = (case.inputs.clone(), case.actual.clone());
            correct(&mut inputs, &mut actual);
            !is_different(&inputs, &actual)
        });
        agreeing.count() * 100 >= cases.len() * EXPLAINED_PERCENT
    };
    let mut candidates = corrections(&wrong.first()?.inputs).into_iter();
    candidates
        .find(|(_, correct)| explains(correct, &wrong) && explains(correct, &right))
        .map(|(cause, _)| cause)
}

fn corrections(inputs: &[Datum]) -> Vec<(&'static str, Correction)> {
    let mut all: Vec<(&'static str, Correction)> = Vec::new();
    all.push((
        "it uses the opposite sign of W: its planes are N·p + W = 0, and the reference's are N·p = W",
        Box::new(|inputs, actual| planes(inputs.iter_mut().chain(parts(actual))).for_each(|plane| plane.w = -plane.w)),
    ));
    for second in 0..inputs.len() {
        for first in (0..second).filter(|&first| {
            std::mem::discriminant(&inputs[first]) == std::mem::discriminant(&inputs[second])
        }) {
            all.push((
                "two of its arguments are swapped",
                Box::new(move |inputs, _| inputs.swap(first, second)),
            ));
        }
    }
    all.push((
        "a normalisation is missing: the reference's result has a unit normal, and this one does not",
        Box::new(|_, actual| parts(actual).for_each(normalize)),
    ));
    all.push((
        "a normalisation is missing: it scales the normal but not W",
        Box::new(|inputs, actual| {
            let length =
                planes(inputs.iter_mut()).next().map_or(1.0, |plane| plane.normal().length());
            planes(parts(actual)).for_each(|plane| plane.w /= length);
        }),
    ));
    for index in 0..inputs.len() {
        let cause = "it normalises an argument, and the reference has no such normalisation";
        all.push((cause, Box::new(move |inputs, _| normalize(&mut inputs[index]))));
    }
    all.push((
        "its result has the opposite sign, as if front and back were swapped",
        Box::new(|_, actual| match &mut actual.value {
            Datum::Int(side) => *side = side.wrapping_neg(),
            other => other.floats_mut().into_iter().for_each(|float| *float = -*float),
        }),
    ));
    all
}

fn parts(answer: &mut Answer) -> impl Iterator<Item = &mut Datum> {
    std::iter::once(&mut answer.value).chain(&mut answer.outs)
}

fn planes<'a>(data: impl Iterator<Item = &'a mut Datum>) -> impl Iterator<Item = &'a mut Plane> {
    data.flat_map(|datum| match datum {
        Datum::Plane(plane) => std::slice::from_mut(plane),
        Datum::Planes(planes) => planes.to_mut(),
        _ => &mut [],
    })
}

fn normalize(datum: &mut Datum) {
    match datum {
        Datum::Plane(plane) => *plane = plane.try_normalize().unwrap_or(*plane),
        Datum::Vector(vector) if vector.length() > 0.0 => *vector /= vector.length(),
        _ => {}
    }
}
