use super::{Hull, Plane, Sphere, Vector, fmax};

/// The points `start + dir * t` for `t >= 0`. Every `t` counts lengths of `dir`.
///
/// ```
/// use uplane::{Plane, Ray, Vector};
///
/// let water = Plane::new(0.0, 0.0, 1.0, 0.0);
/// let ramp = Plane::new(0.6, 0.0, 0.8, 6.0);
/// let drop = Ray::new(Vector::new(4.0, 0.0, 9.0), -Vector::Z);
/// assert_eq!(drop.first_hit(&[water, ramp]), Some((1, 4.5000005)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ray {
    /// Where it begins.
    pub start: Vector,
    /// Its direction, of any length.
    pub dir: Vector,
}

/// Where a ray meets a plane, and how far from the plane it began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaneHit {
    /// The position along the ray.
    pub t: f32,
    /// The start's signed distance, as [`Plane::distance_to`] gives it.
    pub start_distance: f32,
}

/// Where a ray enters a hull.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HullHit {
    /// The position along the ray; 0 from inside.
    pub t: f32,
    /// The index of the plane that it enters through; `None` from inside.
    pub face: Option<usize>,
}

impl Ray {
    /// A ray from its start and direction.
    #[inline]
    pub const fn new(start: Vector, dir: Vector) -> Self {
        Self { start, dir }
    }

    /// The point at `t`.
    #[inline]
    pub fn at(self, t: f32) -> Vector {
        self.start + self.dir * t
    }

    /// The `t` at which the ray meets either face of the plane.
    ///
    /// `None` if the plane is behind, or the ray is exactly parallel to it or lies in it.
    #[doc(alias = "RayHitPlane")]
    #[inline]
    pub fn hit_plane(self, plane: Plane) -> Option<f32> {
        self.hit_plane_with_distance(plane).map(|hit| hit.t)
    }

    /// [`hit_plane`](Self::hit_plane) and the start's signed distance, from the same two dot
    /// products.
    #[inline]
    pub fn hit_plane_with_distance(self, plane: Plane) -> Option<PlaneHit> {
        let approach = plane.normal().dot(self.dir);
        let height = plane.normal().dot(self.start);
        let t = (plane.w - height) / approach;
        (approach != 0.0 && t >= 0.0).then_some(PlaneHit { t, start_distance: height - plane.w })
    }

    /// The index and `t` of the nearest plane hit. The lowest index wins a tie.
    #[doc(alias = "RayFirstHit")]
    pub fn first_hit(self, planes: &[Plane]) -> Option<(usize, f32)> {
        let indexed = planes.iter().enumerate();
        nearest_hit(indexed.filter_map(|(index, &plane)| Some((index, self.hit_plane(plane)?))))
    }

    /// The `t` at which the ray first touches the sphere; 0 from inside.
    #[doc(alias = "RayHitSphere")]
    pub fn hit_sphere(self, sphere: Sphere) -> Option<f32> {
        let offset = sphere.center - self.start;
        let dir_squared = self.dir.dot(self.dir);
        if offset.length() <= sphere.radius && !dir_squared.is_nan() {
            return Some(0.0);
        }
        let along = offset.dot(self.dir);
        if along <= 0.0 || dir_squared == 0.0 {
            return None;
        }
        // The textbook discriminant subtracts two huge squares, and loses a small, far sphere.
        let nearest = along / dir_squared;
        let gap = (offset - self.dir * nearest).length();
        (gap <= sphere.radius).then(|| {
            let half_chord = ((sphere.radius - gap) * (sphere.radius + gap)).sqrt();
            fmax(nearest - half_chord / dir_squared.sqrt(), 0.0)
        })
    }

    /// The index and `t` of the plane through which the ray leaves the hull. It sees only planes that
    /// it moves towards, and `t` is never negative, so a shot that has just bounced goes on.
    ///
    /// ```
    /// use uplane::{Hull, Plane, Ray, Vector};
    ///
    /// let floor_and_ceiling = [Plane::new(0.0, 0.0, -1.0, 0.0), Plane::new(0.0, 0.0, 1.0, 2.0)];
    /// let off_the_floor = Ray::new(Vector::ZERO, Vector::Z);
    /// assert_eq!(off_the_floor.leave_hull(Hull::new(&floor_and_ceiling)), Some((1, 2.0)));
    /// ```
    #[doc(alias = "RayLeaveHull")]
    pub fn leave_hull(self, hull: Hull<'_>) -> Option<(usize, f32)> {
        let exits = hull.planes.iter().enumerate().filter_map(|(index, plane)| {
            let approach = plane.normal().dot(self.dir);
            let t = (plane.w - plane.normal().dot(self.start)) / approach;
            let is_ahead = approach > plane.normal().slack_of_dot(self.dir) && !t.is_nan();
            is_ahead.then_some((index, if t <= 0.0 { 0.0 } else { t }))
        });
        nearest_hit(exits)
    }

    /// Where the ray enters the hull. Touching an edge or sliding along a face counts.
    #[doc(alias = "RayHitHull")]
    pub fn hit_hull(self, hull: Hull<'_>) -> Option<HullHit> {
        let mut entry = HullHit { t: 0.0, face: None };
        let mut exit = None;
        for (index, plane) in hull.planes.iter().enumerate() {
            let depth = plane.w - plane.normal().dot(self.start);
            let approach = plane.normal().dot(self.dir);
            if depth.is_nan() || approach.is_nan() {
                return None;
            }
            if depth < 0.0 {
                if approach >= 0.0 {
                    return None;
                }
                let t = depth / approach;
                if entry.face.is_none() || t > entry.t {
                    let face = Some(index);
                    entry = HullHit { t, face };
                }
            } else if approach > 0.0 {
                let t = depth / approach;
                if exit.is_none_or(|exit| t < exit) {
                    exit = Some(t);
                }
            }
        }
        match exit {
            Some(exit) if exit < entry.t => None,
            _ => Some(entry),
        }
    }
}

/// Of some indices with their `t`, the one with the least. The first wins a tie.
fn nearest_hit(hits: impl Iterator<Item = (usize, f32)>) -> Option<(usize, f32)> {
    hits.reduce(|best, hit| if hit.1 < best.1 { hit } else { best })
}
