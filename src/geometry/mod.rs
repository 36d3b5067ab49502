//! The Rust port of the helpers. Pure, `Copy`, no I/O and no dependencies.
//!
//! Each function performs the same `f32` operations in the same order as its template in
//! `templates/helpers/`. Reordering a sum here changes results, and the proof will say so.

mod classic;
mod hull;
#[cfg(feature = "mint")]
mod mint;
mod plane;
mod ray;
mod rotator;
mod segment;
mod sphere;
mod vector;
mod view;

use std::fmt;

pub use classic::{
    MakePlane, PlaneDistanceToPoint, PlaneFromPointAndNormal, PlaneNormal, PlaneNormalize,
};
pub use hull::Hull;
pub use plane::{Plane, Side};
pub use ray::{HullHit, PlaneHit, Ray};
pub use rotator::Rotator;
pub use segment::Segment;
pub use sphere::Sphere;
pub use vector::Vector;
pub use view::View;

/// A share of some numbers that is more than rounding can make of their sum.
const SLACK: f32 = 0.000_001;

/// The script's `FMax`. `f32::max` may return either of two equal zeros, and drops NaN.
#[inline]
fn fmax(a: f32, b: f32) -> f32 {
    if a >= b { a } else { b }
}

/// The script's `FMin`.
#[inline]
fn fmin(a: f32, b: f32) -> f32 {
    if a <= b { a } else { b }
}

/// Writes `(X=..,Y=..)` in plain decimals, honouring the formatter's precision.
fn write_literal(f: &mut fmt::Formatter<'_>, members: &[f32]) -> fmt::Result {
    for (prefix, &value) in ["(X=", ",Y=", ",Z=", ",W="].into_iter().zip(members) {
        match f.precision() {
            Some(decimals) => write!(f, "{prefix}{value:.decimals$}")?,
            None if value.fract() == 0.0 => write!(f, "{prefix}{value}.0")?,
            None => write!(f, "{prefix}{value}")?,
        }
    }
    f.write_str(")")
}
