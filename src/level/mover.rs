//! Takes a point from beside a mover to where the map saved that mover.

use glam::{DMat3, DVec3};

use super::brush::Pose;
use super::polygon::narrowed;
use crate::Vector;

/// The actor that a brush is, or that a region is tied to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The name of the actor.
    pub name: String,
    /// Where the map saved it.
    pub rest: Pose,
    pub(crate) post_scale: PostScale,
}

/// UE1 scales a mover once more after turning it, so a mirrored door swings the other way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PostScale {
    /// It makes no difference to how the mover goes.
    Harmless,
    /// Each member is 1 or -1.
    Mirror(Vector),
    /// It would change the mover's shape as that turns. UT99 lets such a mover collide in another shape
    /// than the editor draws, so there is no one place for a hull to be.
    Distorting,
}

impl PostScale {
    pub fn new(matrix: DMat3, can_turn: bool) -> Self {
        let factors = matrix.diagonal();
        let is_even = factors.abs() == DVec3::splat(factors.x.abs());
        if !is_even || matrix != DMat3::from_diagonal(factors) {
            if can_turn { Self::Distorting } else { Self::Harmless }
        } else if factors == DVec3::splat(factors.x) {
            Self::Harmless
        } else {
            Self::Mirror(narrowed(factors.signum()))
        }
    }

    pub fn mirror(self) -> Option<Vector> {
        match self {
            Self::Harmless => Some(Vector::new(1.0, 1.0, 1.0)),
            Self::Mirror(signs) => Some(signs),
            Self::Distorting => None,
        }
    }
}

impl Mover {
    /// Where `point` would be if the mover, which is at `now`, went back to its rest and took it along.
    /// It has the bits that a generated class gives. `None` if the mover turns and its `PostScale`
    /// stretches it, for which no class is made either.
    #[doc(alias = "PointAtRest")]
    pub fn point_at_rest(&self, point: Vector, now: Pose) -> Option<Vector> {
        let signs = self.post_scale.mirror()?;
        let mirrored = |Vector { x, y, z }| Vector::new(x * signs.x, y * signs.y, z * signs.z);
        let offset = self.rest.turned_back(mirrored(point - now.location), now);
        Some(self.rest.location + mirrored(offset))
    }
}

impl Pose {
    /// Where `point` would be if an actor that is at `now` went back to this pose and took it along.
    /// [`Mover::point_at_rest`] is also right for a mover that is mirrored.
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
    pub fn point_at_rest(self, point: Vector, now: Self) -> Vector {
        self.location + self.turned_back(point - now.location, now)
    }

    fn turned_back(self, offset: Vector, now: Self) -> Vector {
        let own =
            [Vector::X, Vector::Y, Vector::Z].map(|axis| offset.dot(now.rotation.rotate(axis)));
        self.rotation.rotate(own.into())
    }
}
