//! The numbers by which an input can be steered, so that it stays what its name says that it is.

use crate::compare::inputs::{Clues, Inputs, Leaf, UsualRange};
use crate::eval::Value;
use crate::{Plane, Rotator, Vector};

/// How far a number may go when nothing else reaches a branch.
const LOOSE: UsualRange = UsualRange::Between(-1e9, 1e9);
/// A smaller number is taken for zero, so that no product of a few is too small for a float.
const TINIEST: f64 = 1e-9;

pub struct SteerableNumber {
    leaf: Leaf,
    part: Component,
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

#[derive(Clone, Copy)]
enum Component {
    /// The whole of a number, or one member.
    Member(usize),
    /// One member of a unit vector. The other two make up the rest of its length.
    Slope(usize),
    Length,
}

impl SteerableNumber {
    /// With `is_loose`, names no longer limit the numbers.
    pub fn all(inputs: &Inputs, clues: &Clues, is_loose: bool) -> Vec<Self> {
        let mut steerables = Vec::new();
        for leaf in Leaf::all(inputs) {
            let ((name, value), limit) = (leaf.named(inputs), inputs.seeds[leaf.seed].limit);
            let is_loose = is_loose && limit.is_none();
            let room = match limit
                .unwrap_or_else(|| UsualRange::by_name(name, value, clues, inputs.style.length))
            {
                UsualRange::Between(..) if is_loose => LOOSE,
                room => room,
            };
            let is_whole = matches!(value, Value::Int(_) | Value::Rotator(_));
            for (part, room) in parts(value, room, is_loose) {
                if let UsualRange::Between(least, most) = room {
                    steerables.push(Self {
                        leaf: leaf.clone(),
                        part,
                        least: least.into(),
                        most: most.into(),
                        is_whole,
                    });
                }
            }
        }
        steerables
    }

    pub fn is_angle(&self, inputs: &Inputs) -> bool {
        matches!(self.leaf.value(inputs), Value::Rotator(_))
    }

    pub fn position(&self, inputs: &Inputs) -> f64 {
        match (self.leaf.value(inputs), self.part) {
            (&Value::Int(number), _) => number.into(),
            (&Value::Rotator(Rotator { pitch, yaw, roll }), Component::Member(at)) => {
                [pitch, yaw, roll][at].into()
            }
            (value, Component::Member(at) | Component::Slope(at)) => value.floats()[at].into(),
            (value, Component::Length) => value.xyz().length().into(),
        }
    }

    /// The position nearest to that one which it can have.
    pub fn snapped(&self, position: f64) -> f64 {
        match position.clamp(self.least, self.most) {
            position if self.is_whole => position.round(),
            position if position.abs() < TINIEST => 0.0,
            position => (position as f32).into(),
        }
    }

    pub fn turned(&self, inputs: &Inputs, position: f64) -> Inputs {
        let mut value = self.leaf.value(inputs).clone();
        match (&mut value, self.part) {
            (Value::Int(number), _) => *number = position as i32,
            (Value::Rotator(Rotator { pitch, yaw, roll }), Component::Member(at)) => {
                *[pitch, yaw, roll][at] = position as i32
            }
            (value, Component::Member(at)) => *value.floats_mut()[at] = position as f32,
            (value, Component::Slope(at)) => set_xyz(value, with_slope(value.xyz(), at, position)),
            (value, Component::Length) => {
                set_xyz(value, value.xyz() * (position as f32 / value.xyz().length()))
            }
        }
        self.leaf.replaced(inputs, value)
    }
}

fn parts(value: &Value, room: UsualRange, is_loose: bool) -> Vec<(Component, UsualRange)> {
    let members = |room| (0..3).map(move |at| (Component::Member(at), room));
    let slopes = (0..3).map(|at| (Component::Slope(at), UsualRange::Between(-1.0, 1.0)));
    match (value, room) {
        (_, UsualRange::Fixed) => Vec::new(),
        (Value::Int(_) | Value::Float(_), _) => vec![(Component::Member(0), room)],
        (Value::Rotator(_), _) => members(room).collect(),
        // Code may guard against a normal that is short, but none is ever long.
        (Value::Vector(_), UsualRange::Unit) => {
            slopes.chain(is_loose.then_some((Component::Length, UsualRange::SHARE))).collect()
        }
        (Value::Vector(vector), UsualRange::Between(_, most)) => {
            let length = (vector.length() > 0.0)
                .then_some((Component::Length, UsualRange::Between(0.0, most)));
            members(room).chain(length).collect()
        }
        (Value::Plane(_), UsualRange::Unit) => {
            slopes.chain([(Component::Member(3), UsualRange::ANY)]).collect()
        }
        (Value::Plane(_), _) => {
            members(UsualRange::ANY).chain([(Component::Member(3), room)]).collect()
        }
        _ => Vec::new(),
    }
}

fn with_slope(unit: Vector, at: usize, slope: f64) -> Vector {
    let mut members = <[f32; 3]>::from(unit).map(f64::from);
    members[at] = 0.0;
    if members == [0.0; 3] {
        members[(at + 1) % 3] = 1.0;
    }
    let scale =
        ((1.0 - slope * slope) / members.iter().map(|member| member * member).sum::<f64>()).sqrt();
    members = members.map(|member| member * scale);
    members[at] = slope;
    members.map(|member| member as f32).into()
}

fn set_xyz(value: &mut Value, xyz: Vector) {
    *value = match *value {
        Value::Plane(Plane { w, .. }) => Plane::new(xyz.x, xyz.y, xyz.z, w).into(),
        _ => xyz.into(),
    };
}
