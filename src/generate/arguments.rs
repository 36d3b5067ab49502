//! Turns the values that a helper is called with into the types that its Rust twin takes.

use crate::lang::Engine;
use crate::value::Value;
use crate::{Plane, Ray, Rotator, Segment, Sphere, Vector};

/// Hands out a helper's arguments in order. Their types have been checked already.
pub struct Arguments<'a> {
    pub engine: Engine,
    pub remaining: std::slice::Iter<'a, Value>,
}

macro_rules! takers {
    ($($name:ident: $variant:ident -> $result:ty),*) => {$(
        pub fn $name(&mut self) -> $result {
            match self.remaining.next() {
                Some(Value::$variant(value)) => *value,
                other => unreachable!("the catalogue lists {other:?} where it takes a {}", stringify!($name)),
            }
        }
    )*};
}

impl Arguments<'_> {
    takers!(float: Float -> f32, vector: Vector -> Vector, rotator: Rotator -> Rotator, plane: Plane -> Plane);

    pub fn planes(&mut self) -> Vec<Plane> {
        self.remaining.next().expect("the catalogue lists the planes that it takes").planes()
    }

    pub fn points(&mut self) -> Vec<Vector> {
        let list = self.remaining.next().expect("the catalogue lists the points that it takes");
        list.items().iter().map(Value::xyz).collect()
    }

    pub fn sphere(&mut self) -> Sphere {
        self.plane().into()
    }

    pub fn ray(&mut self) -> Ray {
        Ray::new(self.vector(), self.vector())
    }

    pub fn segment(&mut self) -> Segment {
        Segment::new(self.vector(), self.vector())
    }
}
