//! The script's own names and argument order, for porting old code line by line.

#![expect(non_snake_case, reason = "these are the UnrealScript names")]

use super::{Plane, Vector};

/// The plane through `point`. **The normal comes first**, despite the name, and is not normalised.
///
/// ```
/// use uplane::{PlaneDistanceToPoint, PlaneFromPointAndNormal, PlaneNormalize, Vector};
///
/// let ramp = PlaneFromPointAndNormal(Vector::new(3.0, 0.0, 4.0), Vector::new(10.0, 0.0, 0.0));
/// assert_eq!(ramp.w, 30.0);
/// let drone = Vector::new(4.0, 0.0, 9.0);
/// assert_eq!(PlaneDistanceToPoint(PlaneNormalize(ramp), drone), 3.6000004);
/// ```
#[inline]
pub fn PlaneFromPointAndNormal(normal: Vector, point: Vector) -> Plane {
    Plane::from_normal_and_point(normal, point)
}

/// [`Plane::normalize`]. A zero normal gives NaN.
#[inline]
pub fn PlaneNormalize(plane: Plane) -> Plane {
    plane.normalize()
}

/// [`Plane::distance_to`]. Without a unit normal only its sign is right.
#[inline]
pub fn PlaneDistanceToPoint(plane: Plane, point: Vector) -> f32 {
    plane.distance_to(point)
}

/// [`Plane::new`].
#[inline]
pub const fn MakePlane(x: f32, y: f32, z: f32, w: f32) -> Plane {
    Plane::new(x, y, z, w)
}

/// [`Plane::normal`].
#[inline]
pub const fn PlaneNormal(plane: Plane) -> Vector {
    plane.normal()
}
