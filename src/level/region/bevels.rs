//! Whether an upright box touches a convex part.
//!
//! A box that reaches behind every face may still pass by an edge or a corner. Bevels are the other
//! planes that can separate the two: those square to an axis, and those along an edge and an axis.

use std::collections::BTreeSet;

use glam::DVec3;

use super::cell::{Cell, ENDLESS};
use crate::level::polygon::{WidePlane, edges};
use crate::{Plane, Vector};

/// A bevel stands this far off, so that rounding does not make it cut into its part.
const CLEARANCE: f64 = 0.01;
/// Normals that are this near differ only by rounding.
const SAME_NORMAL: f64 = 3e-7;
/// What a part with no volume is given, so that it has edges.
const THICKNESS: f64 = 0.001;

/// Whether some of the box is on or behind the plane, in the script's own arithmetic.
pub fn box_reaches(plane: Plane, center: Vector, extent: Vector) -> bool {
    let distance = plane.distance_to(center);
    distance <= 0.0 || distance <= plane.normal().abs_dot(extent)
}

/// The bevels that are not among the faces already. An upright box has none.
pub fn bevels(faces: &[Plane]) -> Vec<Plane> {
    let mut planes: Vec<_> = faces.iter().copied().map(WidePlane::from).collect();
    let mut cells =
        [0.0, THICKNESS].into_iter().map(|margin| Cell::behind(planes.iter().copied(), margin));
    let Some((bounds, cell)) = cells.find_map(|cell| Some((cell.bounds()?, cell))) else {
        // The part is empty, and nothing is behind this.
        return vec![Plane::new(0.0, 0.0, 0.0, -1.0)];
    };
    let along_edges = meeting_faces(cell)
        .into_iter()
        .flat_map(|pair| (0..3).filter_map(move |axis| between(pair, axis)));
    for bevel in square_to_axes(bounds).chain(along_edges) {
        let stands_in = |known: &WidePlane| {
            known.normal.abs_diff_eq(bevel.normal, SAME_NORMAL)
                && known.w <= bevel.w + 2.0 * CLEARANCE
        };
        if !planes.iter().any(stands_in) {
            planes.push(WidePlane { w: bevel.w + CLEARANCE, ..bevel });
        }
    }
    planes.drain(faces.len()..).map(WidePlane::rounded).collect()
}

fn square_to_axes([low, high]: [DVec3; 2]) -> impl Iterator<Item = WidePlane> {
    let walls = DVec3::AXES.into_iter().flat_map(move |axis| [(axis, high), (-axis, low)]);
    walls
        .map(|(normal, corner)| WidePlane { normal, w: normal.dot(corner) })
        .filter(|wall| wall.w < ENDLESS / 2.0)
}

/// The two planes at each edge of the cell.
fn meeting_faces(cell: Cell) -> Vec<[WidePlane; 2]> {
    let faces: Vec<_> = cell.into_faces().collect();
    let mut pairs = BTreeSet::new();
    for (own, (_, corners)) in faces.iter().enumerate() {
        for (from, to) in edges(corners) {
            let middle = from.midpoint(to);
            let others = faces.iter().enumerate().filter(|&(other, _)| other != own);
            let heights = others.map(|(other, (plane, _))| (other, plane.distance_to(middle)));
            let nearest = heights.max_by(|a, b| a.1.total_cmp(&b.1));
            pairs.extend(nearest.map(|(other, _)| [own.min(other), own.max(other)]));
        }
    }
    // An endless cell has walls that are none of the part's.
    let pairs = pairs.into_iter().map(|pair| pair.map(|face| faces[face].0));
    pairs.filter(|pair| pair.iter().all(|face| face.w < ENDLESS)).collect()
}

/// The blend of two faces that is parallel to the axis. What is behind both is behind that too.
fn between([a, b]: [WidePlane; 2], axis: usize) -> Option<WidePlane> {
    if a.normal[axis] * b.normal[axis] >= 0.0 {
        return None;
    }
    let (share_of_a, share_of_b) = (b.normal[axis].abs(), a.normal[axis].abs());
    let blend = a.normal * share_of_a + b.normal * share_of_b;
    let w = (a.w * share_of_a + b.w * share_of_b) / blend.length();
    (w.abs() < ENDLESS).then(|| WidePlane { normal: blend.normalize(), w })
}
