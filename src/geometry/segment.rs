use super::{Hull, Plane, Vector, fmax, fmin};

/// The straight path between two points, both included.
///
/// ```
/// use uplane::{Plane, Segment, Vector};
///
/// let water = Plane::new(0.0, 0.0, 1.0, 0.0);
/// let dive = Segment::new(Vector::new(0.0, 0.0, 3.0), Vector::new(8.0, 0.0, -1.0));
/// assert_eq!(dive.hit_plane(water), Some(Vector::new(6.0, 0.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// The first point.
    pub start: Vector,
    /// The last point.
    pub end: Vector,
}

impl Segment {
    /// A segment from its ends.
    #[inline]
    pub const fn new(start: Vector, end: Vector) -> Self {
        Self { start, end }
    }

    /// The first point that it shares with the plane: `start`, if it lies in the plane.
    #[doc(alias = "SegmentHitPlane")]
    pub fn hit_plane(self, plane: Plane) -> Option<Vector> {
        let (from, to) = (plane.distance_to(self.start), plane.distance_to(self.end));
        if from.is_nan() || to.is_nan() {
            None
        } else if from == 0.0 {
            Some(self.start)
        } else if to == 0.0 {
            Some(self.end)
        } else if (from < 0.0 && to > 0.0) || (from > 0.0 && to < 0.0) {
            Some(crossing(self.start, from, self.end, to))
        } else {
            None
        }
    }

    /// How far along it first touches the hull, from 0 to 1. That is 0 from inside.
    #[doc(alias = "SegmentHitsHull")]
    pub fn hit_hull(self, hull: Hull<'_>) -> Option<f32> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for plane in hull.planes {
            let (from, to) = (plane.distance_to(self.start), plane.distance_to(self.end));
            if from > 0.0 && to <= 0.0 {
                enter = enter.max(from / (from - to));
            } else if from <= 0.0 && to > 0.0 {
                leave = leave.min(from / (from - to));
            } else if !(from <= 0.0 && to <= 0.0) {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }

    /// How far along it first touches an upright cylinder, from 0 to 1. That is 0 from inside.
    ///
    /// ```
    /// use uplane::{Segment, Vector};
    ///
    /// let wire = Segment::new(Vector::ZERO, Vector::new(100.0, 0.0, 0.0));
    /// assert_eq!(wire.hit_cylinder(Vector::new(42.0, 0.0, 20.0), 17.0, 39.0), Some(0.25));
    /// ```
    #[doc(alias = "SegmentHitCylinder")]
    pub fn hit_cylinder(self, center: Vector, radius: f32, half_height: f32) -> Option<f32> {
        let (offset, path) = (center - self.start, self.end - self.start);
        if !(half_height >= 0.0 && offset.length() + path.length() >= 0.0) {
            return None;
        }
        let is_within_height = offset.z.abs() <= half_height;
        let is_within_radius = (offset.x * offset.x + offset.y * offset.y).sqrt() <= radius;
        if is_within_height && is_within_radius {
            return Some(0.0);
        }

        let (mut enter, mut leave) = (0.0, 1.0);
        if path.z != 0.0 {
            let bottom = (offset.z - half_height) / path.z;
            let top = (offset.z + half_height) / path.z;
            enter = fmax(enter, fmin(bottom, top));
            leave = fmin(leave, fmax(bottom, top));
        } else if !is_within_height {
            return None;
        }

        // The textbook discriminant subtracts two huge squares, and loses a small, far circle.
        let run = (path.x * path.x + path.y * path.y).sqrt();
        if run > 0.0 {
            let gap = (offset.x * path.y - offset.y * path.x).abs() / run;
            let half_chord = (gap <= radius).then(|| ((radius - gap) * (radius + gap)).sqrt())?;
            let nearest = (offset.x * path.x + offset.y * path.y) / run;
            enter = fmax(enter, (nearest - half_chord) / run);
            leave = fmin(leave, (nearest + half_chord) / run);
        } else if !is_within_radius {
            return None;
        }
        (enter <= leave).then_some(enter)
    }

    /// Its point that is nearest to `point`.
    ///
    /// ```
    /// use uplane::{Segment, Vector};
    ///
    /// let rail = Segment::new(Vector::ZERO, Vector::new(4.0, 0.0, 0.0));
    /// assert_eq!(rail.closest_point(Vector::new(1.0, 7.0, 0.0)), Vector::X);
    /// assert_eq!(rail.closest_point(Vector::new(9.0, 7.0, 0.0)), rail.end);
    /// ```
    #[doc(alias = "SegmentClosestPoint")]
    pub fn closest_point(self, point: Vector) -> Vector {
        let path = self.end - self.start;
        let (along, path_squared) = (path.dot(point - self.start), path.dot(path));
        if along <= 0.0 {
            self.start
        } else if along >= path_squared {
            self.end
        } else {
            self.start + path * (along / path_squared)
        }
    }

    /// The part in front of the plane or on it, which may be a single point.
    #[doc(alias = "SegmentClip")]
    pub fn clip(self, plane: Plane) -> Option<Self> {
        let Self { start, end } = self;
        let (from, to) = (plane.distance_to(start), plane.distance_to(end));
        if from.is_nan() || to.is_nan() {
            return None;
        }
        match (from < 0.0, to < 0.0) {
            (true, true) => None,
            (true, false) => Some(Self::new(crossing(end, to, start, from), end)),
            (false, true) => Some(Self::new(start, crossing(start, from, end, to))),
            (false, false) => Some(self),
        }
    }
}

/// The point between `a` and `b` where the signed distance passes zero.
pub(super) fn crossing(a: Vector, a_distance: f32, b: Vector, b_distance: f32) -> Vector {
    a + (b - a) * (a_distance / (a_distance - b_distance))
}
