//! The ways that a mod spells what a helper takes or gives as one value.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::compare::inputs::UsualRange;
use crate::eval::Value;
use crate::generate::{Role, ValueType};
use crate::{Plane, Rotator, Vector};

const UNITS_PER_RADIAN: f32 = 65_536.0 / TAU;
const QUARTER_TURN: i32 = 16_384;
/// How far a plane's point is from its nearest to the origin, at most, on each axis.
const MAX_SIDESTEP: i8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Whole,
    NormalAndPoint,
    /// With the axis of the rotation that is the normal.
    RotatorAndPoint(Axis),
    /// A normal and W, or a centre and a radius.
    VectorAndFloat,
    Normal,
    Rotator(Axis),
    /// A second point, for a direction.
    Target,
    /// A direction, for a segment's end.
    Offset,
    /// The point at a ray's `T`.
    HitPoint,
    /// The point at a segment's `T`.
    PointAlong,
    /// How far along a segment its hit is, from 0 to 1.
    Fraction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    /// Where this axis of the rotator points.
    fn direction(self, rotator: Rotator) -> Vector {
        rotator.rotate(match self {
            Self::X => Vector::X,
            Self::Y => Vector::Y,
            Self::Z => Vector::Z,
        })
    }

    /// A rotator that has this axis along the vector, as nearly as its units allow.
    fn along(self, Vector { x, y, z }: Vector) -> Value {
        let [pitch, yaw] = [libm::atan2f(z, libm::hypotf(x, y)), libm::atan2f(y, x)]
            .map(|angle| (angle * UNITS_PER_RADIAN).round() as i32);
        Value::Rotator(match self {
            Self::X => Rotator::new(pitch, yaw, 0),
            Self::Y => Rotator::new(0, yaw - QUARTER_TURN, -pitch),
            Self::Z => Rotator::new(pitch - QUARTER_TURN, yaw, 0),
        })
    }
}

impl Form {
    /// For an input of a helper whose first has the role `first`.
    pub fn for_input(role: Role, first: Role) -> &'static [Self] {
        use Axis::{X, Y, Z};
        use Form::{
            Normal, NormalAndPoint, Offset, Rotator, RotatorAndPoint, Target, VectorAndFloat, Whole,
        };
        match role {
            Role::AnyPlane | Role::UnitPlane => &[
                Whole,
                NormalAndPoint,
                VectorAndFloat,
                RotatorAndPoint(X),
                RotatorAndPoint(Y),
                RotatorAndPoint(Z),
            ],
            Role::Facing => &[
                Whole,
                Normal,
                Rotator(X),
                Rotator(Y),
                Rotator(Z),
                NormalAndPoint,
                VectorAndFloat,
                RotatorAndPoint(X),
            ],
            Role::Ball => &[Whole, VectorAndFloat],
            Role::Direction if first == Role::Start => &[Whole, Target, Rotator(X)],
            Role::End => &[Whole, Offset],
            _ => &[Whole],
        }
    }

    /// For a result of a helper with those inputs.
    pub fn for_result(ty: ValueType, inputs: &[Role]) -> &'static [Self] {
        match (ty, inputs) {
            (ValueType::Float, [Role::Start, Role::Direction, ..]) => {
                &[Self::Whole, Self::HitPoint]
            }
            (ValueType::Float, [Role::Start, Role::End, ..]) => &[Self::Whole, Self::PointAlong],
            (ValueType::Vector, [Role::Start, Role::End, Role::AnyPlane]) => {
                &[Self::Whole, Self::Fraction]
            }
            (ValueType::Plane, _) => &[Self::Whole, Self::VectorAndFloat],
            _ => &[Self::Whole],
        }
    }

    /// The type of each of its parts.
    pub fn types(self, whole: ValueType) -> Vec<ValueType> {
        match self {
            Self::Whole => vec![whole],
            Self::NormalAndPoint => vec![ValueType::Vector, ValueType::Vector],
            Self::RotatorAndPoint(_) => vec![ValueType::Rotator, ValueType::Vector],
            Self::VectorAndFloat => vec![ValueType::Vector, ValueType::Float],
            Self::Normal | Self::Target | Self::Offset | Self::HitPoint | Self::PointAlong => {
                vec![ValueType::Vector]
            }
            Self::Rotator(_) => vec![ValueType::Rotator],
            Self::Fraction => vec![ValueType::Float],
        }
    }

    /// The room of each of its parts, for an input of that role.
    pub fn rooms(self, role: Role) -> Vec<UsualRange> {
        let whole = match role {
            Role::Length | Role::Extent | Role::Ball => UsualRange::NOT_NEGATIVE,
            Role::Share => UsualRange::SHARE,
            Role::FieldOfView => UsualRange::FIELD_OF_VIEW,
            Role::Aspect => UsualRange::Between(0.5, 2.5),
            Role::Rotation => UsualRange::ANGLES,
            Role::UnitPlane | Role::Facing => UsualRange::Unit,
            Role::PlaneList | Role::Polygon => UsualRange::Fixed,
            _ => UsualRange::ANY,
        };
        match self {
            Self::VectorAndFloat if role == Role::Ball => vec![UsualRange::ANY, whole],
            Self::NormalAndPoint | Self::VectorAndFloat => vec![whole, UsualRange::ANY],
            Self::RotatorAndPoint(_) => vec![UsualRange::ANGLES, UsualRange::ANY],
            Self::Rotator(_) => vec![UsualRange::ANGLES],
            _ => vec![whole],
        }
    }

    /// What each part is, for a value that the helper calls `name`.
    pub fn meanings(self, name: &str, is_sphere: bool) -> Vec<String> {
        let turned = |axis| format!("a rotation whose {axis:?} axis is the way that {name} faces");
        let point = format!("a point on {name}");
        let normal = format!("the normal of {name}");
        match self {
            Self::Whole => vec![name.to_owned()],
            Self::NormalAndPoint => vec![normal, point],
            Self::RotatorAndPoint(axis) => vec![turned(axis), point],
            Self::VectorAndFloat if is_sphere => {
                vec![format!("the centre of {name}"), format!("the radius of {name}")]
            }
            Self::VectorAndFloat => vec![normal, format!("the W of {name}")],
            Self::Normal => vec![normal],
            Self::Rotator(axis) => vec![turned(axis)],
            Self::Target => vec!["Start + Dir".to_owned()],
            Self::Offset => vec!["End - Start".to_owned()],
            Self::HitPoint => vec!["Start + Dir * T".to_owned()],
            Self::PointAlong => vec!["Start + (End - Start) * T".to_owned()],
            Self::Fraction => vec![format!("how far along {name} is, from 0 to 1")],
        }
    }

    /// The parts of an input or a result. `inputs` are all of the helper's. Rounding may keep them
    /// from meaning the very same, so the helper is then given what [`Self::join`] makes of them.
    pub fn split(self, whole: &Value, inputs: &[Value]) -> Vec<Value> {
        let (start, xyz) = (inputs[0].xyz(), whole.xyz());
        let plane = || whole.planes()[0];
        match self {
            Self::Whole => vec![whole.clone()],
            Self::NormalAndPoint => vec![xyz.into(), point_on(plane()).into()],
            Self::RotatorAndPoint(axis) => vec![axis.along(xyz), point_on(plane()).into()],
            Self::VectorAndFloat => vec![xyz.into(), plane().w.into()],
            Self::Normal => vec![xyz.into()],
            Self::Rotator(axis) => vec![axis.along(xyz)],
            Self::Target => vec![(start + xyz).into()],
            Self::Offset => vec![(xyz - start).into()],
            Self::HitPoint => vec![(start + inputs[1].xyz() * whole.floats()[0]).into()],
            Self::PointAlong => {
                vec![(start + (inputs[1].xyz() - start) * whole.floats()[0]).into()]
            }
            Self::Fraction => {
                let [from, to] =
                    [start, inputs[1].xyz()].map(|end| inputs[2].planes()[0].distance_to(end));
                vec![if from == 0.0 { 0.0 } else { from / (from - to) }.into()]
            }
        }
    }

    /// The input that some parts stand for. `start` is the helper's first, if that comes earlier.
    pub fn join(self, role: Role, parts: &[Value], start: Vector) -> Value {
        let first = match (self, &parts[0]) {
            (Self::RotatorAndPoint(axis) | Self::Rotator(axis), &Value::Rotator(rotator)) => {
                axis.direction(rotator)
            }
            (_, other) => other.xyz(),
        };
        match self {
            Self::Whole | Self::HitPoint | Self::PointAlong | Self::Fraction => parts[0].clone(),
            Self::NormalAndPoint | Self::RotatorAndPoint(_) => {
                Plane::from_normal_and_point(first, parts[1].xyz()).into()
            }
            Self::VectorAndFloat => {
                Plane::new(first.x, first.y, first.z, parts[1].floats()[0]).into()
            }
            Self::Rotator(_) if role == Role::Direction => first.into(),
            Self::Normal | Self::Rotator(_) => Plane::new(first.x, first.y, first.z, 0.0).into(),
            Self::Target => (first - start).into(),
            Self::Offset => (start + first).into(),
        }
    }
}

/// Not the one nearest the origin, or a function could mistake the point for the normal times W.
/// A plane of whole numbers gets a point of them, so that its cases stay exact.
fn point_on(plane: Plane) -> Vector {
    let members = <[f32; 4]>::from(plane);
    let mut rng = Rng::with_seed(
        members.iter().fold(0, |seed, member| seed << 8 ^ u64::from(member.to_bits())),
    );
    let any = Vector::from([(); 3].map(|()| f32::from(rng.i8(-MAX_SIDESTEP..=MAX_SIDESTEP))));
    let point = plane.try_normalize().map_or(any, |unit| unit.project_point(any));
    if members.iter().all(|member| member.fract() == 0.0) {
        <[f32; 3]>::from(point).map(f32::round).into()
    } else {
        point
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_of_a_rotator_can_be_turned_along_a_normal() {
        let normal = Vector::new(0.48, -0.6, 0.64);
        for axis in [Axis::X, Axis::Y, Axis::Z] {
            let Value::Rotator(rotator) = axis.along(normal) else { panic!("it is a rotator") };
            assert!((axis.direction(rotator) - normal).length() < 0.001, "{axis:?}");
        }
    }
}
