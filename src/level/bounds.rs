//! An upright box around some points.

use glam::DVec3;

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

    pub fn touches(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }
}
