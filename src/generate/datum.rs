//! A helper's arguments and results, in a form that both the Rust port and script can take.

use std::borrow::Cow;

use crate::text::wording::Decimal;
use crate::{Plane, Ray, Rotator, Segment, Side, Sphere, Vector};

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Bool(bool),
    Int(i32),
    Float(f32),
    Vector(Vector),
    Rotator(Rotator),
    /// Also a sphere.
    Plane(Plane),
    Planes(Cow<'static, [Plane]>),
    /// A plane as text, whose digits depend on the engine.
    Printed(Plane),
    String(String),
}

impl Datum {
    /// Every float in it.
    pub fn floats(&self) -> Vec<f32> {
        let mut copy = self.clone();
        copy.floats_mut().into_iter().map(|float| *float).collect()
    }

    pub fn floats_mut(&mut self) -> Vec<&mut f32> {
        fn members(Plane { x, y, z, w }: &mut Plane) -> [&mut f32; 4] {
            [x, y, z, w]
        }
        match self {
            Self::Float(float) => vec![float],
            Self::Vector(Vector { x, y, z }) => vec![x, y, z],
            Self::Plane(plane) => members(plane).into(),
            Self::Planes(planes) => planes.to_mut().iter_mut().flat_map(members).collect(),
            _ => Vec::new(),
        }
    }

    /// The planes or the sphere in it.
    pub fn planes(&self) -> &[Plane] {
        match self {
            Self::Plane(plane) => std::slice::from_ref(plane),
            Self::Planes(planes) => planes,
            _ => &[],
        }
    }

    pub fn planes_mut(&mut self) -> &mut [Plane] {
        match self {
            Self::Plane(plane) => std::slice::from_mut(plane),
            Self::Planes(planes) => planes.to_mut(),
            _ => &mut [],
        }
    }

    /// A vector, a plane's normal or a sphere's centre. Anything else gives zero.
    pub fn xyz(&self) -> Vector {
        match self {
            Self::Vector(vector) => *vector,
            Self::Plane(plane) => plane.normal(),
            _ => Vector::ZERO,
        }
    }

    /// As a script expression. The language has no plane literal, so `constructor` makes those.
    pub fn to_script(&self, constructor: &str) -> String {
        let listed = |floats: &[f32], separator| {
            let numbers: Vec<_> = floats.iter().map(|&float| Decimal(float).to_string()).collect();
            numbers.join(separator)
        };
        let made =
            |&plane: &Plane| format!("{constructor}({})", listed(&<[f32; 4]>::from(plane), ", "));
        match self {
            Self::Bool(truth) => truth.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => Decimal(*number).to_string(),
            Self::Vector(_) => format!("vect({})", listed(&self.floats(), ",")),
            Self::Rotator(Rotator { pitch, yaw, roll }) => format!("rot({pitch},{yaw},{roll})"),
            Self::Plane(plane) | Self::Printed(plane) => made(plane),
            Self::Planes(planes) => {
                format!("[{}]", planes.iter().map(made).collect::<Vec<_>>().join(", "))
            }
            Self::String(text) => format!("{text:?}"),
        }
    }
}

macro_rules! datum_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Datum {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

datum_from! {
    bool => Self::Bool,
    i32 => Self::Int,
    f32 => Self::Float,
    Vector => Self::Vector,
    Plane => Self::Plane,
    Sphere => |sphere: Sphere| Self::Plane(sphere.into()),
    Side => |side| Self::Int(side as i32),
}

/// What a call gives: its result, then each `out` parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub value: Datum,
    pub outs: Vec<Datum>,
}

impl Answer {
    pub(super) fn of(value: impl Into<Datum>) -> Self {
        Self { value: value.into(), outs: Vec::new() }
    }

    pub(super) fn with(mut self, out: impl Into<Datum>) -> Self {
        self.outs.push(out.into());
        self
    }

    /// A bool, and one `out` parameter that is zero when the bool is false.
    pub(super) fn found<T: Into<Datum> + Default>(found: Option<T>) -> Self {
        Self::of(found.is_some()).with(found.unwrap_or_default())
    }

    /// Whether it is a false or a -1 that makes its `out` parameters meaningless.
    pub fn is_miss(&self) -> bool {
        matches!(self.value, Datum::Bool(false) | Datum::Int(-1))
    }

    /// Whether the bools, ints and strings are equal.
    pub fn decides_as(&self, other: &Self) -> bool {
        let is_decision =
            |datum: &Datum| matches!(datum, Datum::Bool(_) | Datum::Int(_) | Datum::String(_));
        self.outs.len() == other.outs.len()
            && self.parts().zip(other.parts()).all(|(a, b)| !is_decision(a) || a == b)
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Datum> {
        std::iter::once(&mut self.value).chain(&mut self.outs)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Datum> {
        std::iter::once(&self.value).chain(&self.outs)
    }
}

/// Hands out a helper's arguments in order. The catalogue's tests check the types.
pub struct Arguments<'a>(pub(super) std::slice::Iter<'a, Datum>);

macro_rules! takers {
    ($($name:ident: $variant:ident -> $result:ty),*) => {$(
        pub(super) fn $name(&mut self) -> $result {
            match self.0.next() {
                Some(Datum::$variant(value)) => *value,
                other => unreachable!("the catalogue lists {other:?} where it takes a {}", stringify!($name)),
            }
        }
    )*};
}

impl<'a> Arguments<'a> {
    takers!(float: Float -> f32, vector: Vector -> Vector, rotator: Rotator -> Rotator, plane: Plane -> Plane);

    pub(super) fn planes(&mut self) -> &'a [Plane] {
        match self.0.next() {
            Some(Datum::Planes(planes)) => planes,
            other => unreachable!("the catalogue lists {other:?} where it takes planes"),
        }
    }

    pub(super) fn sphere(&mut self) -> Sphere {
        self.plane().into()
    }

    pub(super) fn ray(&mut self) -> Ray {
        Ray::new(self.vector(), self.vector())
    }

    pub(super) fn segment(&mut self) -> Segment {
        Segment::new(self.vector(), self.vector())
    }
}
