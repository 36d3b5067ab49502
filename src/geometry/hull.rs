use super::{Plane, Vector};

/// A convex region: everything on or behind all of its planes. With no planes it is all of space.
///
/// ```
/// use uplane::{Hull, Plane, Vector};
///
/// let between_water_and_deck = [Plane::new(0.0, 0.0, -1.0, 0.0), Plane::new(0.0, 0.0, 1.0, 2.0)];
/// let hull = Hull::new(&between_water_and_deck);
/// assert!(hull.contains(Vector::Z));
/// assert!(!hull.contains(-Vector::Z));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hull<'a> {
    /// The faces, with normals of any length that point outward.
    pub planes: &'a [Plane],
}

impl<'a> Hull<'a> {
    /// A hull from its faces.
    #[inline]
    pub const fn new(planes: &'a [Plane]) -> Self {
        Self { planes }
    }

    /// Whether the point is inside or on the surface.
    #[doc(alias = "HullContainsPoint")]
    pub fn contains(self, point: Vector) -> bool {
        self.planes.iter().all(|plane| plane.normal().dot(point) <= plane.w)
    }
}
