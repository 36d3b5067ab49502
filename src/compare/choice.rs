//! Settles which of a function's parameters is which: by their names, and then by trial.
//!
//! Names come first, because trial would find a reading under which swapped arguments are right. A
//! wrong function fits no reading, so each is also tried with the usual mistakes.

use std::cmp::Reverse;

use fastrand::Rng;

use super::mistake::Mistake;
use super::names::{Claim, Part, claims};
use super::trials::Case;
use super::{Binding, inputs};
use crate::eval::Interpreter;
use crate::generate::{Answer, Datum, Role};
use crate::text::CaselessStr;

const CASES: usize = 96;
const SEED: u64 = 0;
/// Far over rounding, and far under the difference that a wrong reading makes.
const TOLERANCE: f32 = 0.001;

/// Two functions can agree on a miss by luck, and on the numbers of a hit hardly at all.
const POINTS_FOR_NUMBERS: i32 = 5;
const COST_OF_MISTAKE: i32 = 2;
/// A reading fits if it gets this much of the points that the helper itself would.
const FITTING_PERCENT: i32 = 90;

pub struct Choice<'p> {
    pub binding: Binding<'p>,
    /// If the function does not agree as it is read, a reading that its names contradict and under
    /// which it does.
    pub swapped: Option<Binding<'p>>,
    /// A parameter that even the best reading has no reason to take for what it does.
    pub spare_parameter: Option<String>,
}

struct Candidate<'p> {
    binding: Binding<'p>,
    contradictions: usize,
    /// Its position and its name.
    spare_parameter: Option<(usize, String)>,
    /// As it is, or with the mistake that explains it best.
    points: i32,
    /// It fits with no mistake.
    agrees: bool,
}

/// The reading that fits best, or of those that tie the first.
pub fn best<'p>(
    interpreter: &mut Interpreter<'_>,
    bindings: Vec<Binding<'p>>,
) -> Option<Choice<'p>> {
    let mut ranked: Vec<_> =
        bindings.into_iter().map(|binding| Candidate::new(interpreter, binding)).collect();
    // A function that has the helper's own types is held to their order, unless it agrees in that
    // order and its names say that it should not.
    if !ranked.iter().any(|found| found.agrees && !found.binding.reading.is_reordered) {
        ranked.retain(|found| !found.binding.reading.is_reordered);
    }
    ranked.sort_by_key(|found| {
        let is_reordered = found.binding.reading.is_reordered;
        // Where every reading has a parameter to spare, the last is the likeliest to be the extra one.
        let spare = found.spare_parameter.as_ref().map(|&(position, _)| Reverse(position));
        (found.contradictions, is_reordered, spare, Reverse(found.points))
    });
    let mut ranked = ranked.into_iter();
    let best = ranked.next()?;
    let swapped = ranked
        .find(|other| !best.agrees && other.agrees && other.contradictions > best.contradictions);
    Some(Choice {
        binding: best.binding,
        spare_parameter: best.spare_parameter.filter(|_| swapped.is_none()).map(|(_, name)| name),
        swapped: swapped.map(|other| other.binding),
    })
}

impl<'p> Candidate<'p> {
    fn new(interpreter: &mut Interpreter<'_>, binding: Binding<'p>) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let inputs =
            (0..CASES).map(|_| inputs::ordinary(binding.helper, binding.list_capacity(), &mut rng));
        // If every reading fails to run, the comparison itself will say why.
        let cases: Vec<_> =
            inputs.map_while(|inputs| Case::run(interpreter, &binding, &inputs).ok()).collect();
        let perfect: i32 = cases.iter().map(|case| points(&case.expected, &case.expected)).sum();
        let fits = |points: i32| points * 100 >= perfect * FITTING_PERCENT;
        let as_it_is = cases.iter().map(|case| points(&case.expected, &case.actual)).sum();
        let points = points_with_mistakes(&binding, &cases).fold(as_it_is, i32::max);

        let claims = claims(&binding);
        let is_spare = |claim: &&Claim<'_>| match (claim.part, claim.role) {
            // The helper makes no use of W, so agreeing with it does not show that a float is W.
            (Part::W, Role::Facing) => {
                !(claim.formal.name.is("W") || (claim.is_borne_out() && fits(points)))
            }
            (Part::W, _) | (Part::OnPlane, Role::Facing) => !claim.is_borne_out() && !fits(points),
            _ => false,
        };
        Self {
            contradictions: claims.iter().filter(|claim| claim.is_contradicted()).count(),
            spare_parameter: claims
                .iter()
                .find(is_spare)
                .map(|claim| (claim.formal.position, claim.formal.name.to_owned())),
            points,
            agrees: fits(as_it_is),
            binding,
        }
    }
}

fn points_with_mistakes(binding: &Binding<'_>, cases: &[Case]) -> impl Iterator<Item = i32> {
    let mistakes = Mistake::all(binding.helper)
        .into_iter()
        .filter(|mistake| !matches!(mistake, Mistake::Swap(..)));
    mistakes.map(|mistake| {
        let each = cases.iter().map(|case| {
            points(&mistake.expected(binding, &case.arguments), &mistake.excuse(binding, case))
        });
        each.sum::<i32>() - COST_OF_MISTAKE
    })
}

fn points(expected: &Answer, actual: &Answer) -> i32 {
    let floats = |answer: &Answer| answer.parts().flat_map(Datum::floats).collect::<Vec<_>>();
    let is_close = |(a, b): (f32, f32)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    if expected.is_miss() || floats(expected).is_empty() {
        i32::from(expected.value == actual.value)
    } else if expected.decides_as(actual)
        && floats(expected).into_iter().zip(floats(actual)).all(is_close)
    {
        POINTS_FOR_NUMBERS
    } else {
        0
    }
}
