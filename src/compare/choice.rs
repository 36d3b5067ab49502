//! Settles by trial which of a function's vectors is which.
//!
//! A wrong function fits no reading, so each is also tried with the usual mistakes. Names count
//! only between readings that fit about as well, as when a swap and a wrong sign cannot be told apart.

use fastrand::Rng;

use super::form::Form;
use super::mistake::Mistake;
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
const COST_OF_ODD_NAME: i32 = 4;

/// The one that fits best, or of those that tie the first.
pub fn best<'p>(
    interpreter: &mut Interpreter<'_>,
    mut bindings: Vec<Binding<'p>>,
) -> Option<Binding<'p>> {
    if bindings.len() == 1 {
        return bindings.pop();
    }
    bindings
        .into_iter()
        .min_by_key(|binding| COST_OF_ODD_NAME * odd_names(binding) - fit(interpreter, binding))
}

fn fit(interpreter: &mut Interpreter<'_>, binding: &Binding<'_>) -> i32 {
    let mut rng = Rng::with_seed(SEED);
    let inputs =
        (0..CASES).map(|_| inputs::ordinary(binding.helper, binding.list_capacity(), &mut rng));
    // If every reading fails to run, the comparison itself will say why.
    let cases: Vec<_> =
        inputs.map_while(|inputs| Case::run(interpreter, binding, &inputs).ok()).collect();
    let as_it_is = cases.iter().map(|case| points(&case.expected, &case.actual)).sum();
    let mistakes = Mistake::all(binding.helper)
        .into_iter()
        .filter(|mistake| !matches!(mistake, Mistake::Swap(..)));
    let with_mistakes = mistakes.map(|mistake| {
        let each = cases.iter().map(|case| {
            points(&mistake.expected(binding, &case.arguments), &mistake.excuse(binding, case))
        });
        each.sum::<i32>() - COST_OF_MISTAKE
    });
    with_mistakes.fold(as_it_is, i32::max)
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

/// How many parameters are taken for what their names say that they are not.
fn odd_names(binding: &Binding<'_>) -> i32 {
    let mut count = 0;
    for (spelling, &role) in binding.reading.inputs.iter().zip(binding.helper.inputs) {
        for (part, &slot) in spelling.slots.iter().enumerate() {
            let is_normal = part == 0 && spelling.form != Form::Whole && role.is_plane();
            let odd_words: &[&str] = match role {
                _ if is_normal => &["ray", "line", "point", "origin", "loc", "pos"],
                _ if role.is_plane() || role == Role::Ball => &["ray", "line", "norm"],
                Role::Point => &["plane", "norm", "origin", "base"],
                Role::Start => &["plane", "sphere", "norm", "dir", "end"],
                Role::End => &["plane", "sphere", "norm", "start"],
                Role::Direction if binding.helper.inputs.iter().any(|role| role.is_plane()) => {
                    &["plane", "norm", "start"]
                }
                _ => &[],
            };
            let name = binding.own.formal(slot).map_or("", |formal| formal.name);
            count += i32::from(odd_words.iter().any(|word| name.mentions(word)));
        }
    }
    count
}
