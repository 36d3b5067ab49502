//! One value of a list in a generated class.

use std::fmt;

use crate::text::wording::Decimal;
use crate::{Plane, Rotator, Vector};

pub enum Element {
    Int(i32),
    Float(f32),
    Vector(Vector),
    Plane(Plane),
    Rotator(Rotator),
    /// It needs no escapes.
    Text(String),
}

/// As both `defaultproperties` and an `.ini` file spell it.
impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => Decimal(*float).fmt(f),
            Self::Vector(vector) => vector.fmt(f),
            Self::Plane(plane) => plane.fmt(f),
            Self::Rotator(Rotator { pitch, yaw, roll }) => {
                write!(f, "(Pitch={pitch},Yaw={yaw},Roll={roll})")
            }
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}

impl From<usize> for Element {
    fn from(index: usize) -> Self {
        Self::Int(index as i32)
    }
}
