//! Why a function differs: a usual mistake, or a kind of input that all its differences have.

use super::input_kind::{KINDS, View};
use super::judge::{Agreement, judge_against};
use super::mistake::Mistake;
use crate::compare::inputs::Inputs;
use crate::compare::pairing::standard::{Case, OWN, Standard};
use crate::compare::running::tally::Tally;
use crate::eval::Value;

/// Degenerate cases may differ for reasons of their own.
const EXPLAINED_PERCENT: usize = 85;
/// How many cases of each sort a mistake is tried on.
const TRIED_CASES: usize = 60;
/// A kind of input explains nothing unless this many cases of other kinds agree.
const MIN_AGREEING_CASES: usize = 20;

pub struct Cause {
    pub text: String,
    /// The function agrees on all ordinary input.
    pub is_corner: bool,
}

/// It is true of the cases that agree as well. `is_thorough` says whether they have been through all the code.
pub fn find(
    standard: &dyn Standard<'_>,
    tally: &Tally<'_, '_>,
    is_thorough: bool,
) -> Option<Cause> {
    let may_be_corner = tally.wrong.is_empty() && is_thorough && tally.has_ordinary_twins();
    if may_be_corner && let Some(text) = standard.describe_corners(&tally.cornered) {
        return Some(Cause { text, is_corner: true });
    }
    // A helper's corners are measured apart, and would hide what is wrong on ordinary input.
    let cornered = tally.cornered.iter().filter(|_| standard.sides().len() > 1);
    let wrong: Vec<_> = tally.wrong.iter().chain(cornered).collect();
    let right: Vec<_> = tally.right.iter().collect();
    // A mistake that would have shown in a case that agrees has not been made.
    let ordinary: Vec<_> = tally.right.iter().filter(|case| !standard.is_corner(case)).collect();
    let fits = |&(mistake, _): &(Mistake, String)| {
        explains(mistake, standard, &wrong, EXPLAINED_PERCENT) == Some(true)
            && explains(mistake, standard, &ordinary, 100) != Some(false)
    };
    if let Some((_, text)) = standard.mistakes(&wrong).into_iter().find(fits) {
        return Some(Cause { text, is_corner: false });
    }

    let [wrong, right] = [wrong, right]
        .map(|cases| cases.iter().map(|case| View::new(standard, case)).collect::<Vec<_>>());
    let kind = KINDS.iter().filter(|kind| may_be_corner || !kind.is_corner).find(|kind| {
        !wrong.is_empty()
            && wrong.iter().all(|view| view.is(kind))
            && right.iter().filter(|view| !view.is(kind)).count() >= MIN_AGREEING_CASES
    })?;
    let start = match (kind.is_corner, standard.sides().len()) {
        (true, _) => "agrees, except",
        (false, 1) => "on ordinary input it differs only",
        (false, _) => "it differs only",
    };
    Some(Cause { text: format!("{start} {}", kind.phrase), is_corner: kind.is_corner })
}

/// Whether the reference would do what the function did in that share of the cases, if it made the mistake. `None` if
/// no case can tell.
fn explains(
    mistake: Mistake,
    standard: &dyn Standard<'_>,
    cases: &[&Case],
    percent: usize,
) -> Option<bool> {
    let is_telling = |case: &&&Case| {
        let results = standard.results(case, OWN, &case.conducts[OWN]);
        !case.has_failure() && results.numbers.iter().all(|number| number.value.is_finite())
    };
    let tried: Vec<_> = cases.iter().filter(is_telling).take(TRIED_CASES).collect();
    let reference = |inputs: &Inputs| standard.mistaken(mistake, inputs);
    let mut unexplained = tried.iter().filter(|case| {
        let mut own = case.conducts[OWN].clone();
        own.values_mut().for_each(|value: &mut Value| mistake.undo(value));
        let mistaken =
            Case { inputs: case.inputs.clone(), conducts: [own, reference(&case.inputs)] };
        judge_against(standard, &mistaken, &reference) == Agreement::Different
    });
    (!tried.is_empty()).then(|| unexplained.nth(tried.len() * (100 - percent) / 100).is_none())
}
