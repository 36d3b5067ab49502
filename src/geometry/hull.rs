use super::view::half_angle;
use super::{Plane, Rotator, Sphere, Vector, fmax};

/// A view's aspect counts as at least this, so that its top and bottom always have a normal.
const LEAST_ASPECT: f32 = 0.001;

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

    /// The faces of a box that is turned about its centre: front, back, right, left, top and bottom,
    /// with unit normals. `extent` holds its half sizes.
    ///
    /// ```
    /// use uplane::{Hull, Rotator, Vector};
    ///
    /// let quarter_turn = Rotator::new(0, 16_384, 0);
    /// let plank = Hull::box_planes(Vector::ZERO, Vector::new(9.0, 1.0, 1.0), quarter_turn);
    /// assert!(Hull::new(&plank).contains(Vector::new(0.0, 8.0, 0.0)));
    /// ```
    #[doc(alias = "HullFromBox")]
    pub fn box_planes(center: Vector, extent: Vector, rotation: Rotator) -> [Plane; 6] {
        let [forward, right, up] = rotation.axes();
        let along = |axis: Vector, reach: f32| Plane::with_normal(axis, reach + axis.dot(center));
        let against =
            |axis: Vector, reach: f32| Plane::with_normal(-axis, reach - axis.dot(center));
        [
            along(forward, extent.x),
            against(forward, extent.x),
            along(right, extent.y),
            against(right, extent.y),
            along(up, extent.z),
            against(up, extent.z),
        ]
    }

    /// The sides of a view: right, left, top and bottom, with unit normals. `fov_degrees` is the
    /// whole angle from left to right, from 0 to 180, and `aspect` is the width over the height.
    ///
    /// ```
    /// use uplane::{Hull, Rotator, Vector};
    ///
    /// let sides = Hull::view_planes(Vector::ZERO, Rotator::default(), 90.0, 2.0);
    /// assert!(Hull::new(&sides).contains(Vector::new(100.0, 99.0, 49.0)));
    /// assert!(!Hull::new(&sides).contains(Vector::new(100.0, 0.0, 51.0)));
    /// ```
    #[doc(alias = "HullFromView")]
    pub fn view_planes(
        eye: Vector,
        rotation: Rotator,
        fov_degrees: f32,
        aspect: f32,
    ) -> [Plane; 4] {
        let [forward, right, up] = rotation.axes();
        let half_angle = half_angle(fov_degrees);
        let (back, outward) = (-half_angle.sin() as f32, half_angle.cos() as f32);
        let upward = outward * fmax(aspect, LEAST_ASPECT);
        let size = (back * back + upward * upward).sqrt();
        let normals = [
            forward * back + right * outward,
            forward * back - right * outward,
            forward * (back / size) + up * (upward / size),
            forward * (back / size) - up * (upward / size),
        ];
        normals.map(|normal| Plane::from_normal_and_point(normal, eye))
    }

    /// Whether the sphere is wholly in front of one plane, and so surely outside. One that is just
    /// outside an edge or a corner may not be culled.
    ///
    /// ```
    /// use uplane::{Hull, Plane, Sphere, Vector};
    ///
    /// let sea = [Plane::new(0.0, 0.0, 1.0, 0.0)];
    /// assert!(Hull::new(&sea).culls_sphere(Sphere::new(Vector::Z, 0.5)));
    /// assert!(!Hull::new(&sea).culls_sphere(Sphere::new(Vector::Z, 1.0)));
    /// ```
    #[doc(alias = "HullCullsSphere")]
    pub fn culls_sphere(self, sphere: Sphere) -> bool {
        let Sphere { center, radius } = sphere;
        self.planes.iter().any(|plane| plane.distance_to(center) > radius * plane.normal().length())
    }

    /// Whether the point is inside or on the surface.
    #[doc(alias = "HullContainsPoint")]
    pub fn contains(self, point: Vector) -> bool {
        self.planes.iter().all(|plane| plane.normal().dot(point) <= plane.w)
    }
}
