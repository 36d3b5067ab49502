//! The surfaces that a player can stand on.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::bounds::Bounds;
use super::polygon::{clipped, vector_area};

/// The Z of the steepest normal that the games let a player stand on.
pub const MIN_FLOOR_Z: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Floor {
    pub corners: Vec<DVec3>,
    pub bounds: Bounds,
    pub kind: FloorKind,
    /// Whether players can get there.
    pub is_reached: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FloorKind {
    Bsp,
    /// With the brush's name.
    Brush(Arc<str>),
    Terrain,
    Mesh,
    /// It stands in for a floor that is not known.
    Disc,
}

impl Floor {
    pub fn new(kind: FloorKind, corners: Vec<DVec3>) -> Option<Self> {
        let bounds = Bounds::around(corners.iter().copied()).filter(|_| corners.len() > 2)?;
        Some(Self { corners, bounds, kind, is_reached: false })
    }
}

/// A polygon as it is seen from above. All wind the same way, so that those which overlap fill one
/// outline.
pub fn plan(corners: &[DVec3]) -> Vec<DVec2> {
    let mut plan: Vec<_> = corners.iter().map(|corner| corner.xy()).collect();
    if vector_area(corners).z < 0.0 {
        plan.reverse();
    }
    plan
}

/// The part of a polygon that is in a box, if there is one.
pub fn within(corners: &[DVec3], bounds: Bounds) -> Option<Vec<DVec3>> {
    if corners.iter().all(|&corner| bounds.contains(corner)) {
        return Some(corners.to_vec());
    }
    let part = (0..3).fold(corners.to_vec(), |corners, axis| {
        let corners = clipped(&corners, |corner| bounds.low[axis] - corner[axis], 0.0);
        clipped(&corners, |corner| corner[axis] - bounds.high[axis], 0.0)
    });
    (part.len() > 2).then_some(part)
}
