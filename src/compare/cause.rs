//! Why a function differs on ordinary input: a usual mistake, or a kind of input that it is not for.

use super::Binding;
use super::judge::{Agreement, judge};
use super::mistake::Mistake;
use super::trials::Case;
use crate::generate::{Datum, Role};
use crate::{Hull, Plane, Sphere};

/// Degenerate cases may differ for reasons of their own.
const EXPLAINED_PERCENT: usize = 85;
/// How many cases of each sort a mistake is tried on.
const TRIED_CASES: usize = 200;
/// A kind of input explains nothing unless this many cases of other kinds agree.
const MIN_AGREEING_CASES: usize = 20;

/// A kind of input, and a test of whether a case is of that kind.
type Kind = (&'static str, fn(&[Role], &[Datum], &Case) -> bool);

/// The more telling come first.
const KINDS: [Kind; 9] = [
    ("for a ray that starts inside", |roles, inputs, _| match (roles, inputs) {
        ([Role::Start, _, Role::Ball], [start, _, Datum::Plane(ball)]) => {
            Sphere::from(*ball).contains(start.xyz())
        }
        ([Role::Start, _, Role::PlaneList], [start, _, faces]) => {
            Hull::new(faces.planes()).contains(start.xyz())
        }
        _ => false,
    }),
    ("by finding hits that the reference does not, as on a line with no ends", |roles, _, case| {
        roles[0] == Role::Start && case.expected.is_miss()
    }),
    ("for a plane that is met from behind", |roles, inputs, _| {
        start_height(roles, inputs).is_some_and(|height| height <= 0.0)
    }),
    ("for a plane that is met from in front", |roles, inputs, _| {
        start_height(roles, inputs).is_some_and(|height| height >= 0.0)
    }),
    ("for a direction that is not of unit length", |roles, inputs, _| {
        let mut directions = roles.iter().zip(inputs).filter(|(role, _)| **role == Role::Direction);
        directions
            .any(|(_, dir)| !Plane::from_normal_and_point(dir.xyz(), dir.xyz()).is_normalized())
    }),
    ("for a list of more than 7 planes", |_, inputs, _| {
        inputs.iter().any(|input| input.planes().len() > 7)
    }),
    ("for a normal that is not of unit length", |roles, inputs, _| {
        planes(roles, inputs).any(|plane| !plane.is_normalized())
    }),
    ("for a plane with a negative W", |roles, inputs, _| {
        planes(roles, inputs).any(|plane| plane.w < 0.0)
    }),
    (
        "for numbers of over 1,000, where its arithmetic loses too much or it has a limit",
        |_, inputs, _| inputs.iter().flat_map(Datum::floats).any(|float| float.abs() > 1000.0),
    ),
];

fn planes<'i>(roles: &'i [Role], inputs: &'i [Datum]) -> impl Iterator<Item = &'i Plane> {
    roles
        .iter()
        .zip(inputs)
        .filter(|(role, _)| **role != Role::Ball)
        .flat_map(|(_, input)| input.planes())
}

fn start_height(roles: &[Role], inputs: &[Datum]) -> Option<f32> {
    match (roles, inputs) {
        ([Role::Start, _, Role::AnyPlane], [start, _, Datum::Plane(plane)]) => {
            Some(plane.distance_to(start.xyz()))
        }
        _ => None,
    }
}

pub fn find(binding: &Binding<'_>, wrong: &[Case], right: &[Case]) -> Option<String> {
    let explains = |mistake: Mistake, cases: &[Case]| {
        let is_finite =
            |case: &&Case| case.actual.parts().flat_map(Datum::floats).all(f32::is_finite);
        let tried: Vec<_> = cases.iter().filter(is_finite).take(TRIED_CASES).collect();
        let agreeing = tried.iter().filter(|case| {
            let reference = |arguments: &[Datum]| mistake.expected(binding, arguments);
            judge(reference, &case.arguments, case.is_exact, &mistake.excuse(binding, case))
                != Agreement::Different
        });
        !tried.is_empty() && agreeing.count() * 100 >= tried.len() * EXPLAINED_PERCENT
    };
    let mut mistakes = Mistake::all(binding.helper).into_iter();
    if let Some(mistake) = mistakes
        .find(|&mistake| explains(mistake, wrong) && (right.is_empty() || explains(mistake, right)))
    {
        return Some(mistake.describe().to_owned());
    }

    let (kind, _) = KINDS.into_iter().find(|(_, test)| {
        let is_of_kind =
            |case: &Case| test(binding.helper.inputs, &binding.inputs(&case.arguments), case);
        wrong.iter().all(is_of_kind)
            && right.iter().filter(|case| !is_of_kind(case)).count() >= MIN_AGREEING_CASES
    })?;
    Some(format!("on ordinary input it differs only {kind}"))
}

/// For a function that agrees only when it is read against its names. `as_named` is any other cause
/// that fits.
pub fn swap(named: &Binding<'_>, swapped: &Binding<'_>, as_named: Option<String>) -> String {
    let usual = named.meanings();
    let changed = swapped.meanings().into_iter().filter(|meaning| !usual.contains(meaning));
    let changed: Vec<_> = changed
        .filter_map(|(slot, meaning)| {
            Some(format!("`{}` is taken for {meaning}", swapped.own.formal(slot)?.name))
        })
        .collect();
    let cause = format!(
        "its arguments are swapped: it agrees only if {}, which is not what their names say",
        changed.join(" and ")
    );
    match as_named.filter(|other| other != Mistake::Swap(0, 1).describe()) {
        Some(other) => format!("{cause}; as they are named, {other}"),
        None => cause,
    }
}
