//! Whether a brush's own planes are enough to bound it.

use super::error::{MAX_FACES, NotARegion};
use crate::level::polygon::{Polygon, WidePlane};

/// The share of the tolerance within which points count as lying in one plane.
const FLATNESS: f64 = 0.1;
/// The cosine above which two normals count as parallel.
const SAME_NORMAL: f64 = 0.9999;

fn lies_in(plane: WidePlane, polygon: &Polygon, tolerance: f64) -> bool {
    polygon.vertices.iter().all(|&vertex| plane.distance_to(vertex).abs() <= tolerance * FLATNESS)
}

pub fn is_flat(polygons: &[Polygon], tolerance: f64) -> bool {
    // A lone sheet may be bent.
    polygons.iter().skip(1).all(|polygon| lies_in(polygons[0].plane, polygon, tolerance))
}

/// The plane of each polygon that does not lie in an earlier one's.
pub fn distinct_planes(polygons: &[Polygon], tolerance: f64) -> Result<Vec<WidePlane>, NotARegion> {
    let mut planes: Vec<WidePlane> = Vec::new();
    for polygon in polygons {
        let holds_it = |&plane: &WidePlane| {
            plane.normal.dot(polygon.plane.normal) > SAME_NORMAL
                && lies_in(plane, polygon, tolerance)
        };
        if !planes.iter().any(holds_it) {
            planes.push(polygon.plane);
        }
        if planes.len() > MAX_FACES {
            return Err(NotARegion::TooManyFaces);
        }
    }
    Ok(planes)
}

/// Whether each plane has some of the brush behind it, and none in front.
pub fn enclose(planes: &[WidePlane], polygons: &[Polygon], tolerance: f64) -> bool {
    planes.iter().all(|plane| {
        let vertices = polygons.iter().flat_map(|polygon| &polygon.vertices);
        let mut heights = vertices.map(|&vertex| plane.distance_to(vertex));
        heights.clone().all(|height| height <= tolerance)
            && heights.any(|height| -height > tolerance * FLATNESS)
    })
}
