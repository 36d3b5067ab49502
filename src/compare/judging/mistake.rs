//! The usual mistakes. Each can be made in the reference, to see whether it then agrees.

use crate::eval::Value;

#[derive(Clone, Copy)]
pub enum Mistake {
    OppositeW,
    /// Of the reference's inputs at these positions.
    Swap(usize, usize),
    LongResult,
    UnscaledW,
    NormalisedInput(usize),
    Negated,
    Unsigned,
}

impl Mistake {
    pub fn describe(self) -> &'static str {
        match self {
            Self::OppositeW => {
                "it uses the opposite sign of W: its planes are N·p + W = 0, and the reference's are N·p = W"
            }
            Self::Swap(..) => "two of its arguments are swapped",
            Self::LongResult => {
                "a normalisation is missing: the reference's result has a unit normal, and this one does not"
            }
            Self::UnscaledW => "a normalisation is missing: it scales the normal but not W",
            Self::NormalisedInput(_) => {
                "it normalises an argument, and the reference has no such normalisation"
            }
            Self::Negated => "its result has the opposite sign, as if front and back were swapped",
            Self::Unsigned => "its result has no sign, so it does not tell front from back",
        }
    }

    /// Takes out of a result that part of the mistake which the reference cannot make.
    pub fn undo(self, result: &mut Value) {
        if matches!(self, Self::LongResult) {
            normalize(result);
        }
    }
}

pub fn negate_w(value: &mut Value) {
    value.planes_mut().into_iter().for_each(|plane| plane.w = -plane.w);
}

pub fn normalize(value: &mut Value) {
    match value {
        Value::Plane(plane) => *plane = plane.try_normalize().unwrap_or(*plane),
        Value::Vector(vector) if vector.length() > 0.0 => *vector /= vector.length(),
        Value::Array(_) => {
            let planes = value.planes_mut().into_iter();
            planes.for_each(|plane| *plane = plane.try_normalize().unwrap_or(*plane));
        }
        _ => {}
    }
}
