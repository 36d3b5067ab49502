//! Kinds of input that a function may not be made for, and that all its differences may be confined to.

use crate::compare::pairing::standard::{Case, OWN, REFERENCE, Standard};
use crate::eval::Value;
use crate::eval::trace::{Check, Sides};
use crate::generate::Role;
use crate::{Hull, Plane, Segment, Sphere, Vector};

/// Past this, which as an angle is 3°, an input is ordinary.
pub const WIDEST: f32 = 0.05;
/// A vector whose length is this near to 1 is a unit vector.
pub const UNIT_TOLERANCE: f32 = 0.001;

pub struct Kind {
    /// Ends the sentences "it differs only ..." and "agrees, except ...".
    pub phrase: &'static str,
    /// A right function may have a cut-off of its own there.
    pub is_corner: bool,
    includes: fn(&View<'_>) -> bool,
}

/// A case, with the values that its reference takes. A version has no roles for them.
pub struct View<'v> {
    case: &'v Case,
    inputs: Vec<Value>,
    roles: &'v [Role],
}

impl<'v> View<'v> {
    pub fn new(standard: &'v dyn Standard<'_>, case: &'v Case) -> Self {
        let (inputs, roles) = standard.reference_inputs(case);
        Self { case, inputs, roles }
    }

    pub fn is(&self, kind: &Kind) -> bool {
        (kind.includes)(self)
    }

    fn planes(&self) -> impl Iterator<Item = Plane> {
        let surfaces = self
            .inputs
            .iter()
            .enumerate()
            .filter(|&(at, _)| self.roles.get(at) != Some(&Role::Ball));
        surfaces.flat_map(|(_, input)| input.planes())
    }

    fn returns_miss(&self, side: usize) -> bool {
        matches!(self.case.conducts[side].result, Ok(Some(Value::Bool(false) | Value::Int(-1))))
    }

    fn has_long_direction(&self) -> bool {
        let is_long = |value: &Value| {
            !Plane::from_normal_and_point(value.xyz(), Vector::ZERO).is_normalized()
        };
        let by_role =
            self.roles.iter().zip(&self.inputs).filter(|(role, _)| **role == Role::Direction);
        let by_name = self
            .case
            .inputs
            .seeds
            .iter()
            .filter(|seed| seed.is_direction())
            .filter_map(|seed| seed.value.as_ref());
        by_role.map(|(_, value)| value).chain(by_name).any(is_long)
    }

    /// Whether each version has compared two floats that are equal.
    fn is_on_threshold(&self) -> bool {
        [OWN, REFERENCE].into_iter().all(|side| {
            self.case.trace(side).events.iter().any(|event| {
                event.is_tie()
                    && matches!(
                        (event.checkpoint.check, &event.sides),
                        (Check::Comparison(_), Sides::Floats(_))
                    )
            })
        })
    }
}

const fn ordinary(phrase: &'static str, includes: fn(&View<'_>) -> bool) -> Kind {
    Kind { phrase, is_corner: false, includes }
}

const fn corner(phrase: &'static str, includes: fn(&View<'_>) -> bool) -> Kind {
    Kind { phrase, is_corner: true, includes }
}

/// The more telling come first.
pub const KINDS: &[Kind] = &[
    ordinary("where one version fails", |view| view.case.has_failure()),
    ordinary("in what it leaves behind when both return false", |view| {
        view.roles.is_empty()
            && view.case.conducts.iter().all(|own| own.result == Ok(Some(Value::Bool(false))))
    }),
    corner("for a vector that is zero", |view| vectors(&view.inputs).contains(&Vector::ZERO)),
    corner("for a number that lands exactly on a boundary such as that between < and <=", |view| {
        view.is_on_threshold()
    }),
    corner("for a vector shorter than 0.05", |view| has_tiny_vector(&view.inputs)),
    corner(
        "for a vector shorter than 0.05, or within 3° of parallel to a plane or of square to another vector",
        |view| has_tiny_vector(&view.inputs) || grazes(&view.inputs),
    ),
    ordinary("for a ray that starts inside", |view| starts_inside(view.roles, &view.inputs)),
    ordinary("by finding hits that the reference does not, as on a line with no ends", |view| {
        view.roles.first() == Some(&Role::Start) && view.returns_miss(REFERENCE)
    }),
    ordinary("for a plane that is met from behind", |view| {
        start_height(view.roles, &view.inputs).is_some_and(|height| height <= 0.0)
    }),
    ordinary("for a plane that is met from in front", |view| {
        start_height(view.roles, &view.inputs).is_some_and(|height| height >= 0.0)
    }),
    ordinary("for a velocity that already leaves the plane", |view| {
        view.roles.contains(&Role::Share) && view.inputs[0].xyz().dot(view.inputs[1].xyz()) >= 0.0
    }),
    ordinary("for a direction that is not of unit length", |view| view.has_long_direction()),
    ordinary("for a list of more than 7 planes", |view| {
        view.inputs.iter().any(|input| input.planes().len() > 7)
    }),
    ordinary("for a normal that is not of unit length", |view| {
        view.planes().any(|plane| !plane.is_normalized())
    }),
    ordinary("for a plane with a negative W", |view| view.planes().any(|plane| plane.w < 0.0)),
    ordinary(
        "for numbers of over 1,000, where its arithmetic loses too much or it has a limit",
        |view| view.inputs.iter().flat_map(Value::floats).any(|float| float.abs() > 1000.0),
    ),
];

/// The vectors, and the normals of the planes.
fn vectors(values: &[Value]) -> Vec<Vector> {
    values
        .iter()
        .filter(|value| matches!(value, Value::Vector(_) | Value::Plane(_)))
        .map(Value::xyz)
        .collect()
}

fn has_tiny_vector(values: &[Value]) -> bool {
    vectors(values).iter().any(|vector| vector.length() < WIDEST)
}

/// Whether a unit vector is nearly square to another vector, or to the way from one to another.
fn grazes(values: &[Value]) -> bool {
    let all = vectors(values);
    let ways = all
        .iter()
        .enumerate()
        .flat_map(|(index, &from)| all[..index].iter().map(move |&to| to - from));
    let mut motions = all.iter().copied().chain(ways);
    let normals = || all.iter().filter(|vector| (vector.length() - 1.0).abs() < UNIT_TOLERANCE);
    motions
        .any(|motion| normals().any(|normal| normal.dot(motion).abs() <= WIDEST * motion.length()))
}

fn starts_inside(roles: &[Role], inputs: &[Value]) -> bool {
    match (roles, inputs) {
        ([Role::Start, _, Role::Ball], [start, _, Value::Plane(ball)]) => {
            Sphere::from(*ball).contains(start.xyz())
        }
        ([Role::Start, _, Role::PlaneList], [start, _, faces]) => {
            Hull::new(&faces.planes()).contains(start.xyz())
        }
        (
            [Role::Start, ..],
            [start, _, center, Value::Float(radius), Value::Float(half_height)],
        ) => {
            let point = Segment::new(start.xyz(), start.xyz());
            point.hit_cylinder(center.xyz(), *radius, *half_height).is_some()
        }
        _ => false,
    }
}

fn start_height(roles: &[Role], inputs: &[Value]) -> Option<f32> {
    match (roles, inputs) {
        ([Role::Start, _, Role::AnyPlane], [start, _, Value::Plane(plane)]) => {
            Some(plane.distance_to(start.xyz()))
        }
        _ => None,
    }
}
