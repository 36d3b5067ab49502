use super::{Hull, Plane, Vector};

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
fn crossing(a: Vector, a_distance: f32, b: Vector, b_distance: f32) -> Vector {
    a + (b - a) * (a_distance / (a_distance - b_distance))
}
