//! Takes a point from beside a mover to where the map saved that mover.

use super::brush::Pose;
use crate::Vector;

impl Pose {
    /// Where `point` would be if a mover that is at `now` went back to this pose and took it along.
    /// It has the bits that a generated class gives.
    ///
    /// ```
    /// use uplane::Vector;
    /// use uplane::level::Pose;
    ///
    /// let saved = Pose::default();
    /// let raised = Pose { location: Vector::new(0.0, 0.0, 100.0), ..saved };
    /// let rider = Vector::new(8.0, 0.0, 140.0);
    /// assert_eq!(saved.point_at_rest(rider, raised), Vector::new(8.0, 0.0, 40.0));
    /// ```
    #[doc(alias = "PointAtRest")]
    pub fn point_at_rest(self, point: Vector, now: Self) -> Vector {
        let offset = point - now.location;
        let own =
            [Vector::X, Vector::Y, Vector::Z].map(|axis| offset.dot(now.rotation.rotate(axis)));
        self.location + self.rotation.rotate(own.into())
    }
}
