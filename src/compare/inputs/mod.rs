//! Seeded arguments for a helper.

mod narrow;

use std::ops::Range;

use fastrand::Rng;

use crate::generate::{Datum, Helper, Role};
use crate::{Plane, Rotator, Vector};

/// From far under any cut-off that a mod is likely to have, to plainly ordinary.
const CLOSENESS: Range<f32> = 1e-9..0.1;

#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// Small whole numbers, which make readable examples and land exactly on boundaries.
    Whole,
    UpTo(f32),
}

/// Arguments that any version of the helper should handle: within map scale, and with unit
/// normals where it expects them. A third of them come close to something degenerate.
pub fn fair(helper: &Helper, case: usize, list_capacity: usize, rng: &mut Rng) -> Vec<Datum> {
    const SIZES: [Size; 8] = [
        Size::Whole,
        Size::UpTo(100.0),
        Size::UpTo(32_768.0),
        Size::Whole,
        Size::UpTo(4.0),
        Size::UpTo(0.01),
        Size::Whole,
        Size::UpTo(1000.0),
    ];
    if case % 3 == 2 {
        return narrow(helper, CLOSENESS, list_capacity, rng);
    }
    Maker { helper, rng, size: SIZES[case % SIZES.len()], list_capacity }.all()
}

/// Arguments that are nowhere near an edge case, except by chance.
pub fn ordinary(helper: &Helper, list_capacity: usize, rng: &mut Rng) -> Vec<Datum> {
    Maker { helper, rng, size: Size::UpTo(100.0), list_capacity }.all()
}

/// Arguments that are about that close to parallel, to collinear, to zero or to a boundary.
pub fn narrow(
    helper: &Helper,
    closeness: Range<f32>,
    list_capacity: usize,
    rng: &mut Rng,
) -> Vec<Datum> {
    let mut closeness = closeness.start * (closeness.end / closeness.start).powf(rng.f32());
    // Cut-offs are round numbers, and `<` differs from `<=` only there.
    if rng.u8(..5) == 0 {
        closeness = 10.0_f64.powf(closeness.log10().round().into()) as f32;
    }
    let size = [Size::Whole, Size::UpTo(4.0), Size::UpTo(1000.0)][rng.usize(..3)];
    let mut maker = Maker { helper, rng, size, list_capacity };
    let mut inputs = maker.all();
    maker.narrow(&mut inputs, closeness);
    inputs
}

/// Like [`fair`], but in a third of the cases some floats are zero, tiny or huge.
#[cfg(any(feature = "conformance", test))]
pub fn harsh(helper: &Helper, case: usize, list_capacity: usize, rng: &mut Rng) -> Vec<Datum> {
    const EDGES: [f32; 12] =
        [0.0, -0.0, 1.0, -1.0, 1e-45, -1e-38, 1e-30, 1e-20, 1e-7, 1e6, -1e20, 3e38];
    let mut inputs = fair(helper, case, list_capacity, rng);
    let style = rng.u8(..6);
    for datum in &mut inputs {
        let factor = EDGES[rng.usize(..EDGES.len())];
        for float in datum.floats_mut() {
            match style {
                0 if rng.bool() => *float = EDGES[rng.usize(..EDGES.len())],
                1 => *float *= factor,
                _ => {}
            }
        }
    }
    inputs
}

struct Maker<'r> {
    helper: &'r Helper,
    rng: &'r mut Rng,
    size: Size,
    list_capacity: usize,
}

fn plane(normal: Vector, w: f32) -> Plane {
    Plane::new(normal.x, normal.y, normal.z, w)
}

impl Maker<'_> {
    fn all(&mut self) -> Vec<Datum> {
        let roles = self.helper.inputs;
        let mut inputs: Vec<_> = roles.iter().map(|&role| self.make(role)).collect();
        if let Some(list) = roles.iter().position(|&role| role == Role::PlaneList) {
            self.place_hull(&mut inputs, list);
        } else if self.rng.bool() {
            self.relate(&mut inputs);
        }
        inputs
    }

    fn within(&mut self, limit: f32) -> f32 {
        (self.rng.f32() * 2.0 - 1.0) * limit
    }

    fn sign(&mut self) -> f32 {
        if self.rng.bool() { 1.0 } else { -1.0 }
    }

    fn number(&mut self) -> f32 {
        match self.size {
            Size::Whole if self.rng.u8(..4) == 0 => 0.0,
            Size::Whole => self.rng.i8(-4..=5).into(),
            Size::UpTo(limit) => self.within(limit),
        }
    }

    fn point(&mut self) -> Vector {
        Vector::new(self.number(), self.number(), self.number())
    }

    fn unit(&mut self) -> Vector {
        if self.size == Size::Whole {
            let mut members = [self.sign(), 0.0, 0.0];
            self.rng.shuffle(&mut members);
            return members.into();
        }
        let any = Plane::new(self.within(1.0), self.within(1.0), self.within(1.0), 0.0);
        any.try_normalize().map_or(Vector::Z, Plane::normal)
    }

    fn direction(&mut self) -> Vector {
        if self.rng.bool() { self.unit() } else { self.point() }
    }

    /// A long normal makes W long too, or the plane would always pass close by the origin.
    fn any_plane(&mut self) -> Plane {
        let normal = self.direction();
        let scale = if self.size == Size::Whole { 1.0 } else { normal.length() };
        plane(normal, self.number() * scale)
    }

    fn make(&mut self, role: Role) -> Datum {
        match role {
            Role::Number => self.number().into(),
            Role::Length => self.number().abs().into(),
            Role::Point | Role::Start | Role::End => self.point().into(),
            Role::Direction => self.direction().into(),
            Role::Extent => Vector::from(<[f32; 3]>::from(self.point()).map(f32::abs)).into(),
            Role::Rotation => {
                let step = if self.size == Size::Whole { 16_384 } else { 1 };
                let [pitch, yaw, roll] =
                    [(); 3].map(|()| self.rng.i32(-65_536..65_536) / step * step);
                Datum::Rotator(Rotator::new(pitch, yaw, roll))
            }
            Role::AnyPlane => self.any_plane().into(),
            Role::UnitPlane | Role::Facing => plane(self.unit(), self.number()).into(),
            Role::Ball => plane(self.point(), self.number().abs()).into(),
            Role::PlaneList => {
                // Past the limits that a mod might have: 8, 16, 32, or what a byte can count.
                let longest = match self.rng.u8(..100) {
                    0 => 300,
                    1..15 => 40,
                    _ => 7,
                };
                let length = self.rng.usize(..=longest.min(self.list_capacity));
                Datum::Planes((0..length).map(|_| self.any_plane()).collect())
            }
        }
    }

    /// Planes at random enclose nothing, so this turns most lists to face away from some centre,
    /// and aims the other inputs at that.
    fn place_hull(&mut self, inputs: &mut [Datum], list: usize) {
        let Some(position) =
            self.helper.inputs.iter().position(|role| matches!(role, Role::Point | Role::Start))
        else {
            return;
        };
        let centre = if self.rng.bool() { inputs[position].xyz() } else { self.point() };
        if self.rng.u8(..8) > 0 {
            for face in
                inputs[list].planes_mut().iter_mut().filter(|face| face.distance_to(centre) > 0.0)
            {
                *face = face.flip();
            }
        }
        // Then one plane alone decides. It is often the last, which a loop may stop short of.
        let faces = inputs[list].planes_mut();
        if !faces.is_empty() && self.rng.u8(..3) == 0 {
            let chosen =
                if self.rng.bool() { faces.len() - 1 } else { self.rng.usize(..faces.len()) };
            faces[chosen] = faces[chosen].flip();
        }
        let offset = centre - inputs[position].xyz();
        if self.helper.inputs[position] == Role::Start && offset != Vector::ZERO && self.rng.bool()
        {
            inputs[position + 1] = offset.into();
        }
    }

    /// Puts one argument in a special place relative to another, which chance alone never would.
    fn relate(&mut self, inputs: &mut [Datum]) {
        let roles = self.helper.inputs;
        let (changed, other) = (self.rng.usize(..roles.len()), self.rng.usize(..roles.len()));
        let start = inputs[0].xyz();
        let is_position = matches!(roles[changed], Role::Point | Role::Start | Role::End);
        inputs[changed] = match (roles[changed], roles[other], &inputs[other]) {
            (Role::Direction, Role::Ball, Datum::Plane(ball)) => {
                (ball.normal() - start + self.unit() * (ball.w * 0.5)).into()
            }
            (Role::Direction, _, Datum::Plane(surface)) if self.size == Size::Whole => {
                inputs[changed].xyz().cross(surface.normal()).into()
            }
            (_, Role::Ball, Datum::Plane(ball)) if is_position => {
                (ball.normal() + self.unit() * ball.w).into()
            }
            (_, _, Datum::Plane(surface)) if is_position && surface.is_normalized() => {
                surface.project_point(inputs[changed].xyz()).into()
            }
            (own, theirs, copied) if own == theirs || (own, theirs) == (Role::End, Role::Start) => {
                copied.clone()
            }
            _ => return,
        };
    }
}
