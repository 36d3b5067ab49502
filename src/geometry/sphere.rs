use super::{Plane, Side, Vector, fmax};

/// A solid ball. Script keeps one in a `plane`, with the radius in `W`; `From` converts both ways.
///
/// ```
/// use uplane::{Sphere, Vector};
///
/// let buoy = Sphere::new(Vector::ZERO, 2.0);
/// assert_eq!(buoy.distance_to(Vector::new(3.0, 0.0, 4.0)), 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Sphere {
    /// The centre.
    pub center: Vector,
    /// The radius, zero or more.
    pub radius: f32,
}

impl Sphere {
    /// A sphere from its centre and radius.
    #[doc(alias = "MakeSphere")]
    #[inline]
    pub const fn new(center: Vector, radius: f32) -> Self {
        Self { center, radius }
    }

    /// The distance from the surface, negative inside.
    #[doc(alias = "SphereDistanceToPoint")]
    #[inline]
    pub fn distance_to(self, point: Vector) -> f32 {
        (point - self.center).length() - self.radius
    }

    /// Whether the point is inside or on the surface.
    #[doc(alias = "SphereContainsPoint")]
    #[inline]
    pub fn contains(self, point: Vector) -> bool {
        (point - self.center).length() <= self.radius
    }

    /// Whether the two share any point.
    #[doc(alias = "SphereTouchesSphere")]
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (other.center - self.center).length() <= self.radius + other.radius
    }

    /// The smallest sphere around both.
    #[doc(alias = "SphereMerge")]
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        let offset = other.center - self.center;
        let distance = offset.length();
        if distance + other.radius <= self.radius {
            return self;
        }
        if distance + self.radius <= other.radius {
            return other;
        }
        let share = (other.radius - self.radius + distance) * 0.5 / distance;
        let center = self.center + offset * share;
        // Measuring from the rounded centre keeps both inside, however far from the origin.
        let reach = |sphere: Self| (sphere.center - center).length() + sphere.radius;
        Self::new(center, fmax(reach(self), reach(other)))
    }

    /// The side of the plane that the sphere is on. Expects a unit normal.
    #[doc(alias = "SpherePlaneSide")]
    #[inline]
    pub fn side_of(self, plane: Plane) -> Side {
        plane.side_of_point(self.center, self.radius)
    }

    /// How many lengths of `dir` the sphere moves before it touches the plane, from either side;
    /// 0 if it already does. Expects a unit normal.
    #[doc(alias = "SphereSweepPlane")]
    pub fn sweep(self, dir: Vector, plane: Plane) -> Option<f32> {
        let distance = plane.distance_to(self.center);
        let gap = distance.abs() - self.radius;
        let along = plane.normal().dot(dir);
        if gap.is_nan() || along.is_nan() {
            return None;
        }
        if gap <= 0.0 {
            return Some(0.0);
        }
        let closing = if distance > 0.0 { -along } else { along };
        (closing > 0.0).then(|| gap / closing)
    }
}

impl From<Plane> for Sphere {
    fn from(packed: Plane) -> Self {
        Self::new(packed.normal(), packed.w)
    }
}

impl From<Sphere> for Plane {
    fn from(Sphere { center, radius }: Sphere) -> Self {
        Self::new(center.x, center.y, center.z, radius)
    }
}
