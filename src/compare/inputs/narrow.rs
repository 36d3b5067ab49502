//! Moves arguments close to something degenerate, which is where a function's cut-offs are.

use super::draw::Draw;
use super::maker::{InputMaker, plane};
use crate::eval::Value;
use crate::generate::{Answer, Helper, Role};
use crate::{Plane, Vector};

/// How many other values of an input are tried, to find one that changes the answer.
const ATTEMPTS: usize = 8;
/// Past a float's 24 bits.
const HALVINGS: usize = 30;
const SHRUNK_ONE_IN: u8 = 5;
/// How much longer than usual a long normal or direction may be.
const MAX_STRETCH: f32 = 10_000.0;

/// `closeness` is the sine of an angle, or a length.
pub fn narrow(helper: &Helper, maker: &mut InputMaker<'_>, inputs: &mut [Value], closeness: f32) {
    let roles = maker.roles;
    match (maker.rng.u8(..5), roles) {
        (0, _) => resize(maker, inputs, closeness),
        (1, _) => approach_boundary(helper, maker, inputs, closeness),
        (_, [Role::Point, Role::Point, Role::Point]) => flatten_triangle(maker, inputs, closeness),
        (_, [Role::AnyPlane]) => {
            let length = 1.0 + closeness * maker.sign();
            inputs[0] = plane(maker.unit() * length, maker.number()).into();
        }
        (
            _,
            [Role::AnyPlane, Role::AnyPlane] | [Role::AnyPlane, Role::AnyPlane, Role::AnyPlane],
        ) => {
            align_planes(maker, inputs, closeness);
        }
        _ => {
            if graze(maker, inputs, closeness).is_none() {
                approach_boundary(helper, maker, inputs, closeness);
            }
        }
    }
    if maker.rng.u8(..SHRUNK_ONE_IN) == 0 {
        shrink(maker, inputs);
    }
}

/// Makes the whole scene tiny, and keeps its angles.
fn shrink(maker: &mut InputMaker<'_>, inputs: &mut [Value]) {
    let factor = 0.1_f32.powi(maker.rng.i32(3..=7));
    for (input, &role) in inputs.iter_mut().zip(maker.roles) {
        if role.is_plane() || role == Role::PlaneList {
            input.planes_mut().into_iter().for_each(|plane| plane.w *= factor);
        } else if role != Role::Direction && !role.is_proportion() {
            input.floats_mut().into_iter().for_each(|float| *float *= factor);
        }
    }
}

/// Makes one input tiny or long, or puts a point right beside the one before it.
fn resize(maker: &mut InputMaker<'_>, inputs: &mut [Value], closeness: f32) {
    let chosen = maker.rng.index(..inputs.len());
    let factor =
        if maker.rng.u8(..4) == 0 { closeness.recip().min(MAX_STRETCH) } else { closeness };
    match maker.roles[chosen] {
        role if role.is_proportion() => {}
        Role::UnitPlane | Role::Facing | Role::Ball => {
            inputs[chosen].planes_mut()[0].w *= closeness
        }
        Role::Point | Role::End if chosen > 0 => {
            inputs[chosen] = (inputs[chosen - 1].xyz() + maker.unit() * closeness).into();
        }
        Role::Direction | Role::AnyPlane | Role::PlaneList => {
            inputs[chosen].floats_mut().into_iter().for_each(|float| *float *= factor);
        }
        _ => inputs[chosen].floats_mut().into_iter().for_each(|float| *float *= closeness),
    }
}

fn flatten_triangle(maker: &mut InputMaker<'_>, corners: &mut [Value], closeness: f32) {
    // Near the origin, a float can hold a far thinner one.
    if maker.rng.bool() {
        corners[0] = Vector::ZERO.into();
    }
    let (first, side) = (corners[0].xyz(), corners[1].xyz() - corners[0].xyz());
    let off_line = maker.square_to(side) * (side.length() * closeness);
    corners[2] = (first + side * maker.within(2.0) + off_line).into();
    maker.rng.mix(corners);
}

/// Makes two planes nearly parallel, or three nearly run along one direction.
fn align_planes(maker: &mut InputMaker<'_>, planes: &mut [Value], closeness: f32) {
    let (first, second) = (planes[0].xyz(), planes[1].xyz());
    let last = planes.len() - 1;
    let (along, away) = match plane(first.cross(second), 0.0).try_normalize() {
        Some(edge) if last > 1 && maker.rng.bool() => {
            (first * maker.within(1.0) + second * maker.within(1.0), edge.normal())
        }
        _ => (first * maker.sign(), maker.square_to(first)),
    };
    planes[last] = plane(along + away * (along.length() * closeness), maker.number()).into();
    // Otherwise they would always meet far outside any map.
    if maker.rng.bool() {
        let common = maker.point();
        for value in &mut *planes {
            *value = Plane::from_normal_and_point(value.xyz(), common).into();
        }
    }
    maker.rng.mix(planes);
}

/// Makes a motion nearly parallel to a plane. `None` if there are not both.
fn graze(maker: &mut InputMaker<'_>, inputs: &mut [Value], closeness: f32) -> Option<()> {
    let roles = maker.roles;
    let motion = roles.iter().position(|role| matches!(role, Role::Direction | Role::End))?;
    let surface = roles.iter().position(|&role| role.is_plane() || role == Role::PlaneList)?;
    let surface = maker.rng.pick(inputs[surface].planes())?.try_normalize()?;

    let length = if maker.rng.bool() { 1.0 } else { 1.0 + maker.point().length() };
    let descent = surface.normal() * (length * closeness * maker.sign());
    let dir = maker.square_to(surface.normal()) * length + descent;
    // Only from close by does a segment get there.
    if roles[0] == Role::Start && (roles[motion] == Role::End || maker.rng.bool()) {
        inputs[0] = (surface.project_point(inputs[0].xyz()) - descent * maker.rng.f32()).into();
    }
    inputs[motion] = if roles[motion] == Role::End { inputs[0].xyz() + dir } else { dir }.into();
    Some(())
}

/// Moves one input to where the answer changes, and then off to one side.
fn approach_boundary(
    helper: &Helper,
    maker: &mut InputMaker<'_>,
    inputs: &mut [Value],
    closeness: f32,
) {
    let chosen = maker.rng.index(..inputs.len());
    let role = helper.inputs[chosen];
    // What lies between two of these is not another.
    if matches!(
        role,
        Role::UnitPlane | Role::Facing | Role::PlaneList | Role::Polygon | Role::Rotation
    ) {
        return;
    }
    let (original, answer) = (inputs[chosen].floats(), helper.answer_in_any_engine(inputs));
    let mut decides_alike_at = |other: &[f32], share: f32| {
        for ((float, from), to) in inputs[chosen].floats_mut().into_iter().zip(&original).zip(other)
        {
            *float = from + (to - from) * share;
        }
        let moved = helper.answer_in_any_engine(inputs);
        is_same_outcome(&moved, &answer)
    };
    let mut others = (0..ATTEMPTS).map(|_| maker.make(role).floats());
    let Some(other) = others.find(|other| !decides_alike_at(other, 1.0)) else {
        return;
    };
    let (mut alike, mut unlike) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(alike, unlike);
        if decides_alike_at(&other, middle) {
            alike = middle;
        } else {
            unlike = middle;
        }
    }
    let distance =
        original.iter().zip(&other).map(|(from, to)| (to - from).abs()).fold(0.0, f32::max);
    decides_alike_at(&other, (alike + closeness * maker.sign() / distance).clamp(0.0, 1.0));
}

fn is_same_outcome(a: &Answer, b: &Answer) -> bool {
    // Text changes with every digit, so it has no boundary to approach.
    let is_text = matches!(a.value, Value::String(_));
    // A `T` of zero is a hit of another kind, as from inside a sphere.
    let is_at_once = |answer: &Answer| answer.outs.first() == Some(&Value::Float(0.0));
    is_text || (a.decides_as(b) && is_at_once(a) == is_at_once(b))
}
