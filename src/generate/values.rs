//! The geometry inside a [`Value`], which is how the catalogue passes arguments and results.

use crate::text::wording::Decimal;
use crate::value::Value;
use crate::{Plane, Rotator, Side, Sphere, Vector};

impl Value {
    /// Every float in the value, in order.
    pub fn floats(&self) -> Vec<f32> {
        match *self {
            Self::Float(float) => vec![float],
            Self::Vector(Vector { x, y, z }) => vec![x, y, z],
            Self::Plane(Plane { x, y, z, w }) => vec![x, y, z, w],
            Self::Array(ref items) => items.iter().flat_map(Self::floats).collect(),
            Self::Struct(ref members) => {
                members.iter().flat_map(|(_, member)| member.floats()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The same floats as [`Self::floats`], to be changed.
    pub fn floats_mut(&mut self) -> Vec<&mut f32> {
        match self {
            Self::Float(float) => vec![float],
            Self::Vector(Vector { x, y, z }) => vec![x, y, z],
            Self::Plane(Plane { x, y, z, w }) => vec![x, y, z, w],
            Self::Array(items) => items.iter_mut().flat_map(Self::floats_mut).collect(),
            Self::Struct(members) => {
                members.iter_mut().flat_map(|(_, member)| member.floats_mut()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The value as an expression of script. The language has no literal for a plane, so each is
    /// written as a call of the function `constructor`.
    ///
    /// ```
    /// use uplane::{Plane, eval::Value};
    ///
    /// let deck = Value::from(Plane::new(0.0, 0.0, 1.0, 2.0));
    /// assert_eq!(deck.to_script("MakePlane"), "MakePlane(0.0, 0.0, 1.0, 2.0)");
    /// ```
    pub fn to_script(&self, constructor: &str) -> String {
        let members = |separator| {
            let numbers: Vec<_> =
                self.floats().iter().map(|&float| Decimal(float).to_string()).collect();
            numbers.join(separator)
        };
        match self {
            Self::Vector(_) => format!("vect({})", members(",")),
            Self::Rotator(Rotator { pitch, yaw, roll }) => format!("rot({pitch},{yaw},{roll})"),
            Self::Plane(_) => format!("{constructor}({})", members(", ")),
            Self::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| item.to_script(constructor)).collect();
                format!("[{}]", items.join(", "))
            }
            other => other.to_string(),
        }
    }

    /// The items of a list. Anything else is its own only item.
    pub(crate) fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// The plane or the sphere that the value is, or the planes of a list.
    pub(crate) fn planes(&self) -> Vec<Plane> {
        let planes = self.items().iter().filter_map(|item| match item {
            Self::Plane(plane) => Some(*plane),
            _ => None,
        });
        planes.collect()
    }

    pub(crate) fn planes_mut(&mut self) -> Vec<&mut Plane> {
        match self {
            Self::Plane(plane) => vec![plane],
            Self::Array(items) => items.iter_mut().flat_map(Self::planes_mut).collect(),
            _ => Vec::new(),
        }
    }

    /// A vector, a plane's normal or a sphere's centre. Anything else gives zero.
    pub(crate) fn xyz(&self) -> Vector {
        match self {
            Self::Vector(vector) => *vector,
            Self::Plane(plane) => plane.normal(),
            _ => Vector::ZERO,
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    bool => Self::Bool,
    i32 => Self::Int,
    f32 => Self::Float,
    Vector => Self::Vector,
    Rotator => Self::Rotator,
    Plane => Self::Plane,
    Sphere => |sphere: Sphere| Self::Plane(sphere.into()),
    Side => |side| Self::Int(side as i32),
}

/// Makes an array of planes.
impl FromIterator<Plane> for Value {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> Self {
        Self::Array(planes.into_iter().map(Self::Plane).collect())
    }
}
