//! The ray that a scene is traced with.

use glam::DVec3;

use super::polygon::{narrowed, widened};
use crate::Ray;

/// A ray in 64 bits. Levels are traced in 64 bits, so a ray that was typed as text need not be
/// rounded to the floats of a [`Ray`] first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WideRay {
    pub(super) start: DVec3,
    pub(super) dir: DVec3,
}

impl WideRay {
    /// The direction may have any length.
    pub fn new(start: [f64; 3], dir: [f64; 3]) -> Self {
        Self { start: start.into(), dir: dir.into() }
    }

    pub(super) fn goes_somewhere(self) -> bool {
        self.start.is_finite() && self.dir.try_normalize().is_some()
    }

    pub(super) fn at(self, t: f64) -> DVec3 {
        self.start + self.dir * t
    }

    pub(super) fn rounded(self) -> Ray {
        Ray::new(narrowed(self.start), narrowed(self.dir))
    }
}

impl From<Ray> for WideRay {
    fn from(ray: Ray) -> Self {
        Self { start: widened(ray.start), dir: widened(ray.dir) }
    }
}
