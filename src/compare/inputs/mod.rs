//! Seeded arguments for a helper.

use fastrand::Rng;

use crate::generate::{Datum, Helper, Role};
use crate::{Plane, Rotator, Vector};

const MAX_LIST_LENGTH: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// Small whole numbers, which make readable examples and land exactly on boundaries.
    Whole,
    UpTo(f32),
}

/// Arguments that any version of the helper should handle: within map scale, and with unit
/// normals where it expects them.
pub fn fair(helper: &Helper, case: usize, list_capacity: usize, rng: &mut Rng) -> Vec<Datum> {
    const SIZES: [Size; 6] = [
        Size::Whole,
        Size::UpTo(100.0),
        Size::UpTo(32_768.0),
        Size::Whole,
        Size::UpTo(4.0),
        Size::UpTo(0.01),
    ];
    let mut maker = Maker { rng, size: SIZES[case % SIZES.len()], list_capacity };
    let mut inputs: Vec<_> = helper.inputs.iter().map(|&role| maker.make(role)).collect();
    if maker.rng.u8(..3) == 0 {
        maker.relate(helper.inputs, &mut inputs);
    }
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
    rng: &'r mut Rng,
    size: Size,
    list_capacity: usize,
}

impl Maker<'_> {
    fn within(&mut self, limit: f32) -> f32 {
        (self.rng.f32() * 2.0 - 1.0) * limit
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
            let mut members = [if self.rng.bool() { 1.0 } else { -1.0 }, 0.0, 0.0];
            self.rng.shuffle(&mut members);
            return members.into();
        }
        let any = Plane::new(self.within(1.0), self.within(1.0), self.within(1.0), 0.0);
        any.try_normalize().map_or(Vector::Z, Plane::normal)
    }

    fn direction(&mut self) -> Vector {
        if self.rng.bool() { self.unit() } else { self.point() }
    }

    fn plane(normal: Vector, w: f32) -> Plane {
        Plane::new(normal.x, normal.y, normal.z, w)
    }

    fn make(&mut self, role: Role) -> Datum {
        match role {
            Role::Number => self.number().into(),
            Role::Length => self.number().abs().into(),
            Role::Point => self.point().into(),
            Role::Direction => self.direction().into(),
            Role::Extent => Vector::from(<[f32; 3]>::from(self.point()).map(f32::abs)).into(),
            Role::Rotation => {
                let step = if self.size == Size::Whole { 16_384 } else { 1 };
                let [pitch, yaw, roll] =
                    [(); 3].map(|()| self.rng.i32(-65_536..65_536) / step * step);
                Datum::Rotator(Rotator::new(pitch, yaw, roll))
            }
            Role::AnyPlane => Self::plane(self.direction(), self.number()).into(),
            Role::UnitPlane => Self::plane(self.unit(), self.number()).into(),
            Role::Ball => Self::plane(self.point(), self.number().abs()).into(),
            Role::PlaneList => {
                let length = self.rng.usize(..=MAX_LIST_LENGTH.min(self.list_capacity));
                // With the origin behind them all, they enclose something.
                Datum::Planes(
                    (0..length).map(|_| Self::plane(self.unit(), self.number().abs())).collect(),
                )
            }
        }
    }

    /// Puts one argument in a special place relative to another, which chance alone never would.
    fn relate(&mut self, roles: &[Role], inputs: &mut [Datum]) {
        let (changed, other) = (self.rng.usize(..roles.len()), self.rng.usize(..roles.len()));
        let start = if let Datum::Vector(start) = inputs[0] { start } else { Vector::ZERO };
        inputs[changed] = match (roles[changed], &inputs[changed], roles[other], &inputs[other]) {
            (Role::Direction, _, Role::Ball, Datum::Plane(ball)) => {
                (ball.normal() - start + self.unit() * (ball.w * 0.5)).into()
            }
            (Role::Direction, _, Role::PlaneList, _) => (-start).into(),
            (Role::Direction, &Datum::Vector(dir), _, Datum::Plane(plane)) => {
                let graze = if self.size == Size::Whole { 0.0 } else { self.within(0.0001) };
                (dir.cross(plane.normal()) + plane.normal() * (graze * dir.length())).into()
            }
            (Role::Point, _, Role::Ball, Datum::Plane(ball)) => {
                (ball.normal() + self.unit() * ball.w).into()
            }
            (Role::Point, &Datum::Vector(point), _, Datum::Plane(plane))
                if plane.is_normalized() =>
            {
                plane.project_point(point).into()
            }
            (own, _, theirs, copied) if own == theirs => copied.clone(),
            _ => return,
        };
    }
}
