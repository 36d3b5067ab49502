use std::fmt;

use super::segment::crossing;
use super::{Ray, Rotator, SLACK, Vector, fmax};

/// How far a unit normal's squared length may be from 1. Four decimals can leave it 0.00018 off.
const UNIT_TOLERANCE: f32 = 0.0002;

/// A difference of products this small, relative to the products, is only their rounding error.
const CANCELLATION: f32 = 0.000001;

/// A cross product this small, relative to the products in it, has lost digits that matter.
const THIN: f32 = 0.25;

/// How far a point may be off a plane, relative to its distance from the origin, by rounding alone.
const ROUNDING: f32 = 0.0000005;

/// UnrealScript's `plane`: the points `p` with `normal · p = w`.
///
/// Any normal describes a plane, but distances, projections and reflections are right only when
/// it has unit length.
///
/// ```
/// use uplane::{Plane, Vector};
///
/// let drone = Vector::new(4.0, 0.0, 9.0);
/// let ramp = Plane::new(3.0, 0.0, 4.0, 30.0);
/// assert_eq!(ramp.distance_to(drone), 18.0); // five times too large
/// assert_eq!(ramp.normalize().distance_to(drone), 3.6000004);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "PlaneToString")]
#[repr(C)]
pub struct Plane {
    /// The normal's X.
    pub x: f32,
    /// The normal's Y.
    pub y: f32,
    /// The normal's Z.
    pub z: f32,
    /// The offset from the origin along the normal.
    pub w: f32,
}

/// Where something lies relative to a plane. `side as i32` is what the script returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Wholly behind the plane.
    Back = -1,
    /// Touching or crossing it.
    On = 0,
    /// Wholly on the side that the normal points to.
    Front = 1,
}

impl Plane {
    /// A plane from its members.
    #[doc(alias = "MakePlane")]
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    #[inline]
    pub(super) const fn with_normal(normal: Vector, w: f32) -> Self {
        Self::new(normal.x, normal.y, normal.z, w)
    }

    /// The plane through `point`. The normal is kept as given, not normalised.
    #[doc(alias = "PlaneFromPointAndNormal")]
    #[inline]
    pub fn from_normal_and_point(normal: Vector, point: Vector) -> Self {
        Self::with_normal(normal, normal.dot(point))
    }

    /// The plane through `point` that faces the way an actor with that rotation does.
    #[doc(alias = "PlaneFromRotation")]
    pub fn from_rotation(rotation: Rotator, point: Vector) -> Self {
        let [forward, ..] = rotation.axes();
        Self::from_normal_and_point(forward, point)
    }

    /// The plane through three points, with a unit normal along `(b − a) × (c − a)`.
    ///
    /// `None` if they are collinear, as far as rounding can tell. Size does not matter.
    ///
    /// ```
    /// use uplane::{Plane, Vector};
    ///
    /// let corner = Vector::new(0.0, 0.0, 2.0);
    /// let deck = Plane::from_points(corner, corner + Vector::X, corner + Vector::Y);
    /// assert_eq!(deck, Some(Plane::new(0.0, 0.0, 1.0, 2.0)));
    /// ```
    #[doc(alias = "PlaneFromPoints")]
    pub fn from_points(a: Vector, b: Vector, c: Vector) -> Option<Self> {
        let (u, v) = (b - a, c - a);
        let mut n = u.cross(v);
        let size = n.x.abs() + n.y.abs() + n.z.abs();
        let products = (u.y * v.z).abs() + (u.z * v.x).abs() + (u.x * v.y).abs();
        if size <= products * CANCELLATION {
            return None;
        }
        // Nothing cancels in a cross product with the part of `v` that is square to `u`.
        if size < products * THIN && u.dot(u) > 0.0 {
            n = u.cross(v - u * (u.dot(v) / u.dot(u)));
        }
        let unit = Self::with_normal(n, 0.0).try_normalize()?;
        Some(Self::from_normal_and_point(unit.normal(), a))
    }

    /// `x`, `y` and `z` as a vector.
    #[doc(alias = "PlaneNormal")]
    #[inline]
    pub const fn normal(self) -> Vector {
        Vector::new(self.x, self.y, self.z)
    }

    /// The same plane with a unit normal, by the legacy arithmetic: one reciprocal, four products.
    ///
    /// A zero normal gives NaN; [`try_normalize`](Self::try_normalize) does not.
    #[doc(alias = "PlaneNormalize")]
    #[inline]
    #[must_use]
    pub fn normalize(self) -> Self {
        let factor = 1.0 / self.normal().length();
        Self::with_normal(self.normal() * factor, self.w * factor)
    }

    /// The same plane with a unit normal, or `None` if the normal is zero or a member is NaN.
    ///
    /// Works for normals whose square would underflow or overflow, so its last bit can differ
    /// from that of [`normalize`](Self::normalize).
    #[doc(alias = "PlaneTryNormalize")]
    pub fn try_normalize(self) -> Option<Self> {
        let largest = fmax(self.x.abs(), fmax(self.y.abs(), self.z.abs()));
        let scaled = self.normal().divided_by(largest);
        let length = scaled.length();
        // A zero normal has become a NaN too.
        if length.is_nan() || self.w.is_nan() {
            return None;
        }
        let w = self.w / length / largest;
        Some(Self::with_normal(scaled.divided_by(length), w))
    }

    /// Whether the normal's squared length is within 0.0002 of 1.
    #[doc(alias = "PlaneIsNormalized")]
    #[inline]
    pub fn is_normalized(self) -> bool {
        (self.normal().dot(self.normal()) - 1.0).abs() <= UNIT_TOLERANCE
    }

    /// The same surface, facing the other way.
    #[doc(alias = "PlaneFlip")]
    #[inline]
    #[must_use]
    pub fn flip(self) -> Self {
        Self::with_normal(-self.normal(), -self.w)
    }

    /// The plane moved by `offset`.
    #[doc(alias = "PlaneTranslate")]
    #[inline]
    #[must_use]
    pub fn translate(self, offset: Vector) -> Self {
        Self::with_normal(self.normal(), self.w + self.normal().dot(offset))
    }

    /// The plane turned about the origin, as [`Rotator::rotate`] turns its normal.
    #[doc(alias = "PlaneRotate")]
    #[must_use]
    pub fn rotate(self, rotator: Rotator) -> Self {
        Self::with_normal(rotator.rotate(self.normal()), self.w)
    }

    /// Whether each member is within `tolerance` of the other plane's.
    #[doc(alias = "PlaneEquals")]
    pub fn approx_eq(self, other: Self, tolerance: f32) -> bool {
        let members = <[f32; 4]>::from(self).into_iter();
        members.zip(<[f32; 4]>::from(other)).all(|(a, b)| (a - b).abs() <= tolerance)
    }

    /// The signed distance, positive in front. Without a unit normal only its sign is right.
    #[doc(alias = "PlaneDistanceToPoint")]
    #[inline]
    pub fn distance_to(self, point: Vector) -> f32 {
        self.normal().dot(point) - self.w
    }

    /// The side that `point` is on, [`Side::On`] within `tolerance`. Expects a unit normal.
    #[doc(alias = "PlaneSide")]
    #[inline]
    pub fn side_of_point(self, point: Vector, tolerance: f32) -> Side {
        let distance = self.distance_to(point);
        if distance > tolerance {
            Side::Front
        } else if distance < -tolerance {
            Side::Back
        } else {
            Side::On
        }
    }

    /// The side that an actor's upright collision cylinder is on.
    #[doc(alias = "CylinderPlaneSide")]
    #[inline]
    pub fn side_of_cylinder(self, center: Vector, radius: f32, half_height: f32) -> Side {
        let level = (self.x * self.x + self.y * self.y).sqrt();
        self.side_of_point(center, radius * level + half_height * self.z.abs())
    }

    /// The side that an axis-aligned box is on. `extent` holds its half sizes.
    #[doc(alias = "BoxPlaneSide")]
    #[inline]
    pub fn side_of_box(self, center: Vector, extent: Vector) -> Side {
        self.side_of_point(center, extent.abs_dot(self.normal()))
    }

    /// The nearest point on the plane. Expects a unit normal.
    #[doc(alias = "PlaneProjectPoint")]
    #[inline]
    pub fn project_point(self, point: Vector) -> Vector {
        point - self.normal() * self.distance_to(point)
    }

    /// The point's mirror image. Expects a unit normal.
    #[doc(alias = "PlaneMirrorPoint")]
    #[inline]
    pub fn mirror_point(self, point: Vector) -> Vector {
        point - self.normal() * (2.0 * self.distance_to(point))
    }

    /// A direction or velocity after a bounce. Expects a unit normal.
    #[doc(alias = "PlaneReflectVector")]
    #[inline]
    pub fn reflect(self, dir: Vector) -> Vector {
        dir - self.normal() * (2.0 * self.normal().dot(dir))
    }

    /// The part of `dir` that runs along the plane. Expects a unit normal.
    #[doc(alias = "PlaneSlideVector")]
    #[inline]
    pub fn slide(self, dir: Vector) -> Vector {
        dir - self.normal() * self.normal().dot(dir)
    }

    /// A velocity after a bounce off the front. The part along the normal keeps `restitution` of
    /// its speed, and the rest loses `friction` of its own. A velocity that does not go into the
    /// plane is left as it is. Expects a unit normal.
    ///
    /// ```
    /// use uplane::{Plane, Vector};
    ///
    /// let deck = Plane::new(0.0, 0.0, 1.0, 2.0);
    /// let rebound = deck.bounce(Vector::new(8.0, 0.0, -4.0), 0.5, 0.25);
    /// assert_eq!(rebound, Vector::new(6.0, 0.0, 2.0));
    /// assert_eq!(deck.bounce(rebound, 0.5, 0.25), rebound);
    /// ```
    #[doc(alias = "PlaneBounceVector")]
    #[inline]
    pub fn bounce(self, velocity: Vector, restitution: f32, friction: f32) -> Vector {
        let normal = self.normal();
        let approach = normal.dot(velocity);
        if approach >= -normal.slack_of_dot(velocity) {
            return velocity;
        }
        let inward = normal * approach;
        let rebound = (velocity - inward) * (1.0 - friction) - inward * restitution;
        // A steep hit with no rebound can leave enough rounding to bounce again.
        let goes_in = normal.dot(rebound) < -normal.slack_of_dot(rebound);
        if goes_in { rebound - normal * (2.0 * normal.dot(rebound)) } else { rebound }
    }

    /// The rotation whose forward and up axes are the mirror images of this one's, each to within
    /// 0.001. Expects a unit normal.
    ///
    /// ```
    /// use uplane::{Plane, Rotator, Vector};
    ///
    /// let water = Plane::new(0.0, 0.0, 1.0, 0.0);
    /// let [forward, _, up] = water.mirror_rotator(Rotator::default()).axes();
    /// assert!((forward - Vector::X).length() < 0.001 && (up + Vector::Z).length() < 0.001);
    /// ```
    #[doc(alias = "PlaneMirrorRotator")]
    pub fn mirror_rotator(self, rotator: Rotator) -> Rotator {
        let [forward, _, up] = rotator.axes().map(|axis| self.reflect(axis));
        Rotator::from_axes([forward, up.cross(forward), up])
    }

    /// The corners of the part of a convex polygon that is behind the plane or on it. There are only
    /// one or two if it just touches the plane. One that lies in it stays whole, though rounding puts
    /// its corners on both sides.
    ///
    /// ```
    /// use uplane::{Plane, Vector};
    ///
    /// let water = Plane::new(0.0, 0.0, 1.0, 0.0);
    /// let keel = [Vector::new(-2.0, 0.0, 1.0), -Vector::Z, Vector::new(2.0, 0.0, 1.0)];
    /// assert_eq!(water.clip_polygon(&keel), [-Vector::X, -Vector::Z, Vector::X]);
    /// ```
    #[doc(alias = "PlaneClipPolygon")]
    pub fn clip_polygon(self, corners: &[Vector]) -> Vec<Vector> {
        let reach = corners.iter().map(|corner| corner.length()).fold(0.0, f32::max);
        let depths = corners.iter().map(|&corner| self.distance_to(corner).abs());
        // Only a cut that is nearly flat has to allow for rounding.
        let slack = reach * (self.normal().length() * SLACK);
        let slack = if depths.fold(0.0, f32::max) > slack * 100.0 { 0.0 } else { slack };
        let mut kept = Vec::new();
        let previous = corners.last().into_iter().chain(corners);
        for (&last, &corner) in previous.zip(corners) {
            let (from, to) = (self.distance_to(last), self.distance_to(corner));
            // Measuring from the end that is kept cuts a shared edge at the very same point.
            if from < -slack && to > slack {
                kept.push(crossing(last, from, corner, to));
            } else if from > slack && to < -slack {
                kept.push(crossing(corner, to, last, from));
            }
            if to <= slack {
                kept.push(corner);
            }
        }
        kept
    }

    /// The line where two planes meet: its point nearest the origin, and a unit direction along
    /// the cross product of the normals. `None` if they are parallel or the same.
    #[doc(alias = "PlaneIntersectPlane")]
    pub fn intersect_plane(self, other: Self) -> Option<Ray> {
        let across = Self::from_points(Vector::ZERO, self.normal(), other.normal())?;
        let point = self.intersect_planes(other, across)?;
        Some(Ray::new(point, across.normal()))
    }

    /// The point where three planes meet, or `None` if there is no single one.
    #[doc(alias = "PlaneIntersectThree")]
    pub fn intersect_planes(self, b: Self, c: Self) -> Option<Vector> {
        let (na, nb, nc) = (self.normal(), b.normal(), c.normal());
        let across = nb.cross(nc);
        let determinant = na.dot(across);
        let products = na.x.abs() * ((b.y * c.z).abs() + (b.z * c.y).abs())
            + na.y.abs() * ((b.z * c.x).abs() + (b.x * c.z).abs())
            + na.z.abs() * ((b.x * c.y).abs() + (b.y * c.x).abs());
        // Twice as many products cancel here as in a cross product's test.
        let is_single = determinant.abs() > products * (CANCELLATION / 2.0);
        if !is_single {
            return None;
        }
        let sum = across * self.w + nc.cross(na) * b.w + na.cross(nb) * c.w;
        let point = sum.divided_by(determinant);
        let rounding = point.length() * ROUNDING;
        let is_on =
            |plane: Self| plane.distance_to(point).abs() <= rounding * plane.normal().length();
        if [self, b, c].into_iter().all(is_on) { Some(point) } else { self.walk_to_corner(b, c) }
    }

    /// Goes to this plane, across it to `b`, and along their edge to `c`. Cramer's rule is exact
    /// for whole numbers, as this is not, but can miss nearly parallel planes by many units.
    fn walk_to_corner(self, b: Self, c: Self) -> Option<Vector> {
        let a = self.try_normalize()?;
        let (na, nb) = (a.normal(), b.normal());
        let edge = na.cross(nb - na * na.dot(nb));
        let mut point = na * a.w;
        for (dir, plane) in [(edge.cross(na), b), (edge, c)] {
            let approach = plane.normal().dot(dir);
            if approach == 0.0 {
                return None;
            }
            point += dir * ((plane.w - plane.normal().dot(point)) / approach);
        }
        (!point.length().is_nan()).then_some(point)
    }

    #[cfg(feature = "script")]
    pub(crate) fn is_finite(self) -> bool {
        <[f32; 4]>::from(self).iter().all(|member| member.is_finite())
    }
}

impl From<[f32; 4]> for Plane {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self::new(x, y, z, w)
    }
}

impl From<Plane> for [f32; 4] {
    fn from(Plane { x, y, z, w }: Plane) -> Self {
        [x, y, z, w]
    }
}

/// A literal for `defaultproperties` that reads back exactly. With a precision it is what the
/// script's `PlaneToString` logs.
///
/// ```
/// let ramp = uplane::Plane::new(0.6, 0.0, 0.8, 6.0);
/// assert_eq!(ramp.to_string(), "(X=0.6,Y=0.0,Z=0.8,W=6.0)");
/// assert_eq!(format!("{ramp:.2}"), "(X=0.60,Y=0.00,Z=0.80,W=6.00)");
/// ```
impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_literal(f, &[self.x, self.y, self.z, self.w])
    }
}
