//! Cuts a face wherever another meets it. Other brushes then cover all of a piece or none of it, as
//! a doorway takes away only a part of a wall.

use glam::DVec3;

use super::bounds::Bounds;
use super::polygon::{Polygon, WidePlane, clipped};

/// Surfaces that are this near to each other are one.
pub const SAME_PLACE: f64 = 0.05;

/// With room for surfaces that only just touch.
pub fn bounds<'v>(vertices: impl IntoIterator<Item = &'v DVec3>) -> Bounds {
    Bounds::around(vertices.into_iter().copied())
        .unwrap_or(Bounds::at(DVec3::NAN))
        .grown(SAME_PLACE)
}

/// A face, as something that cuts others.
#[derive(Clone, Copy)]
pub struct CuttingFace {
    plane: WidePlane,
    pub bounds: Bounds,
}

impl CuttingFace {
    pub fn new(face: &Polygon) -> Self {
        Self { plane: face.plane, bounds: bounds(&face.vertices) }
    }

    fn sides(&self) -> [WidePlane; 2] {
        [self.plane, self.plane.flipped()]
    }

    fn crosses(&self, corners: &[DVec3]) -> bool {
        let is_reached =
            |side: WidePlane| corners.iter().any(|&corner| side.distance_to(corner) > SAME_PLACE);
        self.sides().into_iter().all(is_reached)
    }
}

/// The cutters cut in their order. `is_wanted` is asked about every piece along the way, and is told
/// how many cutters it is to be tried against.
pub fn pieces(
    convex_face: Vec<DVec3>,
    cutters: Vec<&CuttingFace>,
    mut is_wanted: impl FnMut(&[DVec3], usize) -> bool,
) -> Vec<Vec<DVec3>> {
    let (mut pieces, mut pending) = (Vec::new(), vec![(convex_face, cutters)]);
    while let Some((piece, mut cutters)) = pending.pop() {
        if !is_wanted(&piece, cutters.len()) {
            continue;
        }
        let reach = bounds(&piece);
        cutters.retain(|cutter| cutter.bounds.touches(reach) && cutter.crosses(&piece));
        let Some((first, others)) = cutters.split_first() else {
            pieces.push(piece);
            continue;
        };
        for side in first.sides().into_iter().rev() {
            let half = clipped(&piece, |corner| side.distance_to(corner), 0.0);
            pending.push((half, others.to_vec()));
        }
    }
    pieces
}
