//! Settles which of a function's parameters is which: by their names, and then by trial.
//!
//! Names come first, because trial would find a mapping under which swapped arguments are right. A
//! wrong function fits no mapping, so each is also tried with the usual mistakes.

use std::cmp::Reverse;

use super::answers::{Answers, Subject};
use super::binding::Binding;
use super::mapping::Misfit;
use super::names::{Claim, ParameterMeaning, claims};
use crate::compare::inputs::Sampler;
use crate::compare::judging::mistake::Mistake;
use crate::generate::{Answer, Role};
use crate::text::CaselessStr;

const CASES: usize = 96;
const SEED: u64 = 0;
/// Far over rounding, and far under the difference that a wrong mapping makes.
const TOLERANCE: f32 = 0.001;

/// Two functions can agree on a miss by luck, and on the numbers of a hit hardly at all.
const POINTS_FOR_NUMBERS: i32 = 5;
const COST_OF_MISTAKE: i32 = 2;
/// A mapping fits if it gets this much of the points that the helper itself would.
const FITTING_PERCENT: i32 = 90;

pub struct Choice {
    pub binding: Binding,
    /// A mapping under which the function agrees although its names contradict it, if the function
    /// does not agree under the chosen one.
    pub swapped: Option<Binding>,
}

struct Candidate {
    binding: Binding,
    contradictions: usize,
    /// The position and the name of a parameter that it has no reason to take for what it does.
    spare_parameter: Option<(usize, String)>,
    /// As it is, or with the mistake that explains it best.
    points: i32,
    /// It fits with no mistake.
    agrees: bool,
}

/// The mapping that fits best. Of several that fit equally well, this takes the first.
pub fn best(subject: &Subject<'_>, mut bindings: Vec<Binding>) -> Result<Choice, Misfit> {
    // There is nothing to try if the function can only be taking the helper's own values, in order.
    if let [Binding { mapping, .. }] = &bindings[..]
        && mapping.is_direct()
        && !mapping.is_reordered
    {
        return Ok(Choice { binding: bindings.remove(0), swapped: None });
    }
    let mut ranked: Vec<_> =
        bindings.into_iter().map(|binding| Candidate::new(subject, binding)).collect();
    // A function that has the helper's own types is held to their order, unless it agrees in that
    // order and its names say that it should not.
    if !ranked.iter().any(|found| found.agrees && !found.binding.mapping.is_reordered) {
        ranked.retain(|found| !found.binding.mapping.is_reordered);
    }
    ranked.sort_by_key(|found| {
        let is_reordered = found.binding.mapping.is_reordered;
        // Where every mapping has a parameter to spare, the last is the likeliest to be the extra one.
        let spare = found.spare_parameter.as_ref().map(|&(position, _)| Reverse(position));
        (found.contradictions, is_reordered, spare, Reverse(found.points))
    });
    let mut ranked = ranked.into_iter();
    let best = ranked.next().ok_or(Misfit::Types)?;
    let agrees_against_names =
        |other: &Candidate| other.agrees && other.contradictions > best.contradictions;
    let swapped = if best.agrees { None } else { ranked.find(agrees_against_names) };
    if swapped.is_none()
        && let Some((_, name)) = best.spare_parameter
    {
        return Err(Misfit::SpareParameter(name));
    }
    Ok(Choice { binding: best.binding, swapped: swapped.map(|other| other.binding) })
}

impl Candidate {
    fn new(subject: &Subject<'_>, binding: Binding) -> Self {
        let mut sampler = Sampler::new(SEED).with_longest_list(binding.list_capacity());
        let inputs = (0..CASES).map(|_| sampler.ordinary(binding.helper));
        // If every mapping fails to run, the comparison itself will say why.
        let cases: Vec<_> =
            inputs.map_while(|inputs| subject.answers(&binding, &inputs).0.ok()).collect();
        let perfect: i32 = cases.iter().map(|case| points(&case.expected, &case.expected)).sum();
        let fits = |points: i32| points * 100 >= perfect * FITTING_PERCENT;
        let as_it_is = cases.iter().map(|case| points(&case.expected, &case.actual)).sum();
        let points = points_with_mistakes(&binding, &cases).fold(as_it_is, i32::max);

        let claims = claims(&binding);
        let is_spare = |claim: &&Claim<'_>| is_spare(claim, fits(points));
        Self {
            contradictions: claims.iter().filter(|claim| claim.is_contradicted()).count(),
            spare_parameter: claims
                .iter()
                .find(is_spare)
                .map(|claim| (claim.parameter.position, claim.parameter.name.clone())),
            points,
            agrees: fits(as_it_is),
            binding,
        }
    }
}

/// Whether nothing shows that the parameter is the part of a plane that the mapping takes it for.
fn is_spare(claim: &Claim<'_>, mapping_fits: bool) -> bool {
    let has_fitting_name = claim.is_borne_out();
    match (claim.part, claim.role) {
        // The helper makes no use of W, so agreeing with it does not show that a float is W.
        (ParameterMeaning::W, Role::Facing) => {
            let is_w = claim.parameter.name.is("W") || (has_fitting_name && mapping_fits);
            !is_w
        }
        (ParameterMeaning::W, _) | (ParameterMeaning::OnPlane, Role::Facing) => {
            !has_fitting_name && !mapping_fits
        }
        _ => false,
    }
}

fn points_with_mistakes(binding: &Binding, cases: &[Answers]) -> impl Iterator<Item = i32> {
    let mistakes = Mistake::all_for(binding.helper)
        .into_iter()
        .filter(|mistake| !matches!(mistake, Mistake::Swap(..)));
    mistakes.map(|mistake| {
        let each = cases.iter().map(|case| {
            let expected = mistake.expected(binding, &case.arguments);
            let mut actual = binding.actual(&case.outputs, &expected);
            actual.parts_mut().for_each(|part| mistake.undo(part));
            points(&expected, &actual)
        });
        each.sum::<i32>() - COST_OF_MISTAKE
    })
}

fn points(expected: &Answer, actual: &Answer) -> i32 {
    let is_close = |(a, b): (f32, f32)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    if expected.is_miss() || expected.floats().is_empty() {
        i32::from(expected.value == actual.value)
    } else if expected.decides_as(actual)
        && expected.floats().into_iter().zip(actual.floats()).all(is_close)
    {
        POINTS_FOR_NUMBERS
    } else {
        0
    }
}
