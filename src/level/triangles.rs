//! Faces that every program draws alike, however it makes triangles of them.

use earcut::Earcut;
use glam::DVec3;

use super::polygon::{Polygon, edges};

/// A vertex may be this far off the plane, or outside the line of an edge.
const TOLERANCE: f64 = 0.01;

/// The polygon itself if it is flat and convex, and otherwise triangles that cover it.
pub fn convex_faces(polygon: &Polygon) -> Vec<Vec<DVec3>> {
    let Polygon { vertices, plane, .. } = polygon;
    let is_flat = vertices.iter().all(|&vertex| plane.distance_to(vertex).abs() <= TOLERANCE);
    let sides: Vec<_> = edges(vertices)
        .map(|(from, to)| to - from)
        .filter(|side| side.length() > TOLERANCE)
        .collect();
    let is_convex = edges(&sides)
        .all(|(side, next)| side.normalize().cross(next).dot(plane.normal) >= -TOLERANCE);
    if is_convex && is_flat {
        return vec![vertices.clone()];
    }
    if is_convex {
        // A region takes a bent face for the same fan.
        return polygon.fan().map(Vec::from).collect();
    }
    let (across, up) = plane.normal.any_orthonormal_pair();
    let flattened = vertices.iter().map(|vertex| [vertex.dot(across), vertex.dot(up)]);
    let mut numbers = Vec::<usize>::new();
    Earcut::new().earcut(flattened, &[], &mut numbers);
    let triangle = |&numbers: &[usize; 3]| {
        let [a, b, c] = numbers.map(|number| vertices[number]);
        if (b - a).cross(c - a).dot(plane.normal) < 0.0 { vec![a, c, b] } else { vec![a, b, c] }
    };
    numbers.as_chunks().0.iter().map(triangle).collect()
}
