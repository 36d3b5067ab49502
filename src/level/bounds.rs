//! An upright box around some points, and a search among many such boxes.

use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    /// `None` if no point is finite.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        let each = points.into_iter().filter(|point| point.is_finite()).map(Self::at);
        each.reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    pub fn at(point: DVec3) -> Self {
        Self { low: point, high: point }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn corners(self) -> [DVec3; 2] {
        [self.low, self.high]
    }

    pub fn middle(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn size(self) -> DVec3 {
        self.high - self.low
    }

    pub fn contains(self, point: DVec3) -> bool {
        self.touches(Self::at(point))
    }

    /// The nearest point that it contains.
    pub fn clamp(self, point: DVec3) -> DVec3 {
        point.max(self.low).min(self.high)
    }

    pub fn touches(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// The search tree multiplies sizes, which must not overflow.
    fn envelope(self) -> AABB<[f64; 3]> {
        let limit = DVec3::splat(f32::MAX.into());
        let [low, high] = self.corners().map(|corner| corner.max(-limit).min(limit).into());
        AABB::from_corners(low, high)
    }
}

/// Finds boxes by where they are, and gives their positions in the list that it was made from.
pub struct BoundsIndex(RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>);

impl BoundsIndex {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let entry =
            |(number, bounds): (usize, Bounds)| GeomWithData::new(bounds.envelope().into(), number);
        Self(RTree::bulk_load(boxes.enumerate().map(entry).collect()))
    }

    /// In no particular order.
    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        self.0.locate_in_envelope_intersecting(bounds.envelope()).map(|entry| entry.data)
    }

    /// Removes those that touch the box, and gives them in order.
    pub fn take(&mut self, bounds: Bounds) -> Vec<usize> {
        let taken = self.0.drain_in_envelope_intersecting(bounds.envelope());
        let mut numbers: Vec<_> = taken.map(|entry| entry.data).collect();
        numbers.sort_unstable();
        numbers
    }
}
