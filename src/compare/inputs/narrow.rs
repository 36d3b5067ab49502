//! Moves arguments close to something degenerate, which is where a function's cut-offs are.

use super::{Maker, plane};
use crate::generate::{Answer, Datum, Role};
use crate::{Plane, Vector};

/// How many other values of an input are tried, to find one that changes the answer.
const ATTEMPTS: usize = 8;
/// Past a float's 24 bits.
const HALVINGS: usize = 30;
const SHRUNK_ONE_IN: u8 = 5;
/// How much longer than usual a long normal or direction may be.
const MAX_STRETCH: f32 = 10_000.0;

impl Maker<'_> {
    /// `closeness` is the sine of an angle, or a length.
    pub(super) fn narrow(&mut self, inputs: &mut [Datum], closeness: f32) {
        let roles = self.helper.inputs;
        match (self.rng.u8(..5), roles) {
            (0, _) => self.resize(inputs, closeness),
            (1, _) => self.approach_boundary(inputs, closeness),
            (_, [Role::Point, Role::Point, Role::Point]) => {
                self.flatten_triangle(inputs, closeness)
            }
            (_, [Role::AnyPlane]) => {
                let length = 1.0 + closeness * self.sign();
                inputs[0] = plane(self.unit() * length, self.number()).into();
            }
            (
                _,
                [Role::AnyPlane, Role::AnyPlane] | [Role::AnyPlane, Role::AnyPlane, Role::AnyPlane],
            ) => {
                self.align_planes(inputs, closeness);
            }
            _ if self.graze(inputs, closeness).is_some() => {}
            _ => self.approach_boundary(inputs, closeness),
        }
        if self.rng.u8(..SHRUNK_ONE_IN) == 0 {
            self.shrink(inputs);
        }
    }

    /// Makes the whole scene tiny, and keeps its angles.
    fn shrink(&mut self, inputs: &mut [Datum]) {
        let factor = 0.1_f32.powi(self.rng.i32(3..=7));
        for (input, &role) in inputs.iter_mut().zip(self.helper.inputs) {
            if role.is_plane() || role == Role::PlaneList {
                input.planes_mut().iter_mut().for_each(|plane| plane.w *= factor);
            } else if role != Role::Direction {
                input.floats_mut().into_iter().for_each(|float| *float *= factor);
            }
        }
    }

    fn square_to(&mut self, vector: Vector) -> Vector {
        let candidates =
            [self.unit(), Vector::X, Vector::Y].map(|any| plane(vector.cross(any), 0.0));
        candidates.into_iter().find_map(Plane::try_normalize).map_or(Vector::Z, Plane::normal)
    }

    /// Makes one input tiny or long, or puts a point right beside the one before it.
    fn resize(&mut self, inputs: &mut [Datum], closeness: f32) {
        let chosen = self.rng.usize(..inputs.len());
        let factor =
            if self.rng.u8(..4) == 0 { closeness.recip().min(MAX_STRETCH) } else { closeness };
        match self.helper.inputs[chosen] {
            Role::UnitPlane | Role::Facing | Role::Ball => {
                inputs[chosen].planes_mut()[0].w *= closeness
            }
            Role::Point | Role::End if chosen > 0 => {
                inputs[chosen] = (inputs[chosen - 1].xyz() + self.unit() * closeness).into();
            }
            Role::Direction | Role::AnyPlane | Role::PlaneList => {
                inputs[chosen].floats_mut().into_iter().for_each(|float| *float *= factor);
            }
            _ => inputs[chosen].floats_mut().into_iter().for_each(|float| *float *= closeness),
        }
    }

    fn flatten_triangle(&mut self, corners: &mut [Datum], closeness: f32) {
        // Near the origin, a float can hold a far thinner one.
        if self.rng.bool() {
            corners[0] = Vector::ZERO.into();
        }
        let (first, side) = (corners[0].xyz(), corners[1].xyz() - corners[0].xyz());
        let off_line = self.square_to(side) * (side.length() * closeness);
        corners[2] = (first + side * self.within(2.0) + off_line).into();
        self.rng.shuffle(corners);
    }

    /// Makes two planes nearly parallel, or three nearly run along one direction.
    fn align_planes(&mut self, planes: &mut [Datum], closeness: f32) {
        let (first, second) = (planes[0].xyz(), planes[1].xyz());
        let last = planes.len() - 1;
        let (along, away) = match plane(first.cross(second), 0.0).try_normalize() {
            Some(edge) if last > 1 && self.rng.bool() => {
                (first * self.within(1.0) + second * self.within(1.0), edge.normal())
            }
            _ => (first * self.sign(), self.square_to(first)),
        };
        planes[last] = plane(along + away * (along.length() * closeness), self.number()).into();
        // Otherwise they would always meet far outside any map.
        if self.rng.bool() {
            let common = self.point();
            for datum in &mut *planes {
                *datum = Plane::from_normal_and_point(datum.xyz(), common).into();
            }
        }
        self.rng.shuffle(planes);
    }

    /// Makes a motion nearly parallel to a plane. `None` if there are not both.
    fn graze(&mut self, inputs: &mut [Datum], closeness: f32) -> Option<()> {
        let roles = self.helper.inputs;
        let motion = roles.iter().position(|role| matches!(role, Role::Direction | Role::End))?;
        let surface = roles.iter().position(|&role| role.is_plane() || role == Role::PlaneList)?;
        let surface = self.rng.choice(inputs[surface].planes())?.try_normalize()?;

        let length = if self.rng.bool() { 1.0 } else { 1.0 + self.point().length() };
        let descent = surface.normal() * (length * closeness * self.sign());
        let dir = self.square_to(surface.normal()) * length + descent;
        // Only from close by does a segment get there.
        if roles[0] == Role::Start && (roles[motion] == Role::End || self.rng.bool()) {
            inputs[0] = (surface.project_point(inputs[0].xyz()) - descent * self.rng.f32()).into();
        }
        inputs[motion] =
            if roles[motion] == Role::End { inputs[0].xyz() + dir } else { dir }.into();
        Some(())
    }

    /// Moves one input to where the answer changes, and then off to one side.
    fn approach_boundary(&mut self, inputs: &mut [Datum], closeness: f32) {
        let helper = self.helper;
        let chosen = self.rng.usize(..inputs.len());
        let role = helper.inputs[chosen];
        // What lies between two of these is not another.
        if matches!(role, Role::UnitPlane | Role::Facing | Role::PlaneList | Role::Rotation) {
            return;
        }
        let (original, answer) = (inputs[chosen].floats(), helper.answer(inputs));
        let mut decides_alike_at = |other: &[f32], share: f32| {
            for ((float, from), to) in
                inputs[chosen].floats_mut().into_iter().zip(&original).zip(other)
            {
                *float = from + (to - from) * share;
            }
            let moved = helper.answer(inputs);
            moved.decides_as(&answer) && is_at_once(&moved) == is_at_once(&answer)
        };
        let mut others = (0..ATTEMPTS).map(|_| self.make(role).floats());
        let Some(other) = others.find(|other| !decides_alike_at(other, 1.0)) else {
            return;
        };
        let (mut alike, mut unlike) = (0.0, 1.0);
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(alike, unlike);
            *if decides_alike_at(&other, middle) { &mut alike } else { &mut unlike } = middle;
        }
        let distance =
            original.iter().zip(&other).map(|(from, to)| (to - from).abs()).fold(0.0, f32::max);
        decides_alike_at(&other, (alike + closeness * self.sign() / distance).clamp(0.0, 1.0));
    }
}

/// A `T` of zero is a hit of another kind, as from inside a sphere.
fn is_at_once(answer: &Answer) -> bool {
    answer.outs.first() == Some(&Datum::Float(0.0))
}
