//! Makes one set of inputs for a helper, by what each of its parameters expects.

use fastrand::Rng;

use super::draw::Draw;
use crate::eval::Value;
use crate::generate::Role;
use crate::{Plane, Rotator, Vector};

/// Any three or more of these, in order, are a convex polygon along any two axes.
const OCTAGON: [(f32, f32); 8] = [
    (2.0, 1.0),
    (1.0, 2.0),
    (-1.0, 2.0),
    (-2.0, 1.0),
    (-2.0, -1.0),
    (-1.0, -2.0),
    (1.0, -2.0),
    (2.0, -1.0),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// Small whole numbers, which make readable examples and land exactly on boundaries.
    Whole,
    UpTo(f32),
}

pub struct InputMaker<'r> {
    pub roles: &'r [Role],
    pub rng: &'r mut Rng,
    pub size: Size,
    pub longest_list: usize,
}

pub fn plane(normal: Vector, w: f32) -> Plane {
    Plane::new(normal.x, normal.y, normal.z, w)
}

impl InputMaker<'_> {
    pub fn all(&mut self) -> Vec<Value> {
        let roles = self.roles;
        let mut inputs: Vec<_> = roles.iter().map(|&role| self.make(role)).collect();
        if let Some(list) = roles.iter().position(|&role| role == Role::PlaneList) {
            self.place_hull(&mut inputs, list);
        } else if self.rng.bool() {
            self.relate(&mut inputs);
        }
        inputs
    }

    pub fn within(&mut self, limit: f32) -> f32 {
        (self.rng.f32() * 2.0 - 1.0) * limit
    }

    pub fn sign(&mut self) -> f32 {
        if self.rng.bool() { 1.0 } else { -1.0 }
    }

    pub fn number(&mut self) -> f32 {
        match self.size {
            Size::Whole if self.rng.u8(..4) == 0 => 0.0,
            Size::Whole => self.rng.i8(-4..=5).into(),
            Size::UpTo(limit) => self.within(limit),
        }
    }

    pub fn point(&mut self) -> Vector {
        Vector::new(self.number(), self.number(), self.number())
    }

    pub fn unit(&mut self) -> Vector {
        if self.size == Size::Whole {
            let mut members = [self.sign(), 0.0, 0.0];
            self.rng.mix(&mut members);
            return members.into();
        }
        let any = Plane::new(self.within(1.0), self.within(1.0), self.within(1.0), 0.0);
        any.try_normalize().map_or(Vector::Z, Plane::normal)
    }

    pub fn square_to(&mut self, vector: Vector) -> Vector {
        let candidates =
            [self.unit(), Vector::X, Vector::Y].map(|any| plane(vector.cross(any), 0.0));
        candidates.into_iter().find_map(Plane::try_normalize).map_or(Vector::Z, Plane::normal)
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

    /// Among whole numbers, it is a whole number of quarters of the way from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = match self.size {
            Size::Whole => f32::from(self.rng.u8(..=4)) / 4.0,
            Size::UpTo(_) => self.rng.f32(),
        };
        low + (high - low) * share
    }

    /// Leaves room in the list for the corner that a cut may add.
    fn polygon(&mut self) -> Value {
        let count = self.rng.index(3..=OCTAGON.len()).min(self.longest_list.saturating_sub(1));
        let mut corners = OCTAGON.to_vec();
        while corners.len() > count {
            corners.remove(self.rng.index(..corners.len()));
        }
        let (centre, across, up) = (self.point(), self.point(), self.point());
        Value::Array(corners.iter().map(|&(x, y)| (centre + across * x + up * y).into()).collect())
    }

    pub fn make(&mut self, role: Role) -> Value {
        match role {
            Role::Number => self.number().into(),
            Role::Length => self.number().abs().into(),
            Role::Share => self.between(0.0, 1.0).into(),
            Role::FieldOfView => self.between(10.0, 170.0).into(),
            Role::Aspect => self.between(0.5, 2.5).into(),
            Role::Polygon => self.polygon(),
            Role::Point | Role::Start | Role::End => self.point().into(),
            Role::Direction => self.direction().into(),
            Role::Extent => Vector::from(<[f32; 3]>::from(self.point()).map(f32::abs)).into(),
            Role::Rotation => {
                let step = if self.size == Size::Whole { 16_384 } else { 1 };
                let [pitch, yaw, roll] =
                    [(); 3].map(|()| self.rng.i32(-65_536..65_536) / step * step);
                Value::Rotator(Rotator::new(pitch, yaw, roll))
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
                let length = self.rng.index(..=longest.min(self.longest_list));
                (0..length).map(|_| self.any_plane()).collect()
            }
        }
    }

    /// Planes at random enclose nothing, so this turns most lists to face away from some centre,
    /// and aims the other inputs at that.
    fn place_hull(&mut self, inputs: &mut [Value], list: usize) {
        let Some(position) = self
            .roles
            .iter()
            .position(|role| matches!(role, Role::Point | Role::Start | Role::Ball))
        else {
            return;
        };
        let centre = if self.rng.bool() { inputs[position].xyz() } else { self.point() };
        let mut faces = inputs[list].planes();
        if self.rng.u8(..8) > 0 {
            for face in faces.iter_mut().filter(|face| face.distance_to(centre) > 0.0) {
                *face = face.flip();
            }
        }
        // Then one plane alone decides. It is often the last, which a loop may stop short of.
        if !faces.is_empty() && self.rng.u8(..3) == 0 {
            let chosen =
                if self.rng.bool() { faces.len() - 1 } else { self.rng.index(..faces.len()) };
            faces[chosen] = faces[chosen].flip();
        }
        inputs[list] = faces.into_iter().collect();

        let offset = centre - inputs[position].xyz();
        if self.roles[position] == Role::Start && offset != Vector::ZERO && self.rng.bool() {
            inputs[position + 1] = offset.into();
        }
    }

    /// Puts one argument in a special place relative to another, which chance alone never would.
    fn relate(&mut self, inputs: &mut [Value]) {
        let roles = self.roles;
        let (changed, other) = (self.rng.index(..roles.len()), self.rng.index(..roles.len()));
        let start = inputs[0].xyz();
        let is_position = matches!(roles[changed], Role::Point | Role::Start | Role::End);
        inputs[changed] = match (roles[changed], roles[other], &inputs[other]) {
            (Role::Direction, Role::Ball, Value::Plane(ball)) => {
                (ball.normal() - start + self.unit() * (ball.w * 0.5)).into()
            }
            (Role::Direction, _, Value::Plane(surface)) if self.size == Size::Whole => {
                inputs[changed].xyz().cross(surface.normal()).into()
            }
            // Along the axis of an upright cylinder.
            (Role::End, Role::Length, _) => (start + Vector::Z * self.number()).into(),
            (_, Role::Ball, Value::Plane(ball)) if is_position => {
                (ball.normal() + self.unit() * ball.w).into()
            }
            (_, _, Value::Plane(surface)) if is_position && surface.is_normalized() => {
                surface.project_point(inputs[changed].xyz()).into()
            }
            (own, theirs, copied) if own == theirs || (own, theirs) == (Role::End, Role::Start) => {
                copied.clone()
            }
            _ => return,
        };
    }
}
