//! A region of a regions file.

use std::sync::Arc;

use glam::DVec3;

use super::mover::Mover;
use super::polygon::{Polygon, WORLD_REACH, WidePlane, vector_area};
use super::region::Region;
use super::region::cell::Cell;
use crate::Plane;

#[derive(Debug)]
pub struct NamedRegion {
    pub name: Arc<str>,
    /// `None` if it is in every map.
    pub map: Option<Arc<str>>,
    pub mover: Option<Mover>,
    pub region: Region,
    /// From this one on, it has a record for each plane of each part.
    pub first_record: usize,
}

impl NamedRegion {
    /// The planes of each convex part, with the index of the first one's record.
    pub fn parts(&self) -> impl Iterator<Item = (&[Plane], usize)> {
        self.region.hulls().scan(self.first_record, |next, hull| {
            let first = std::mem::replace(next, *next + hull.planes.len());
            Some((hull.planes, first))
        })
    }

    /// The faces of all its parts. A part that has no end is cut off where the world ends.
    pub fn polygons(&self) -> Vec<Polygon> {
        let faces = self.parts().flat_map(|(planes, record)| {
            let mut cell = Cell::cuboid(DVec3::splat(-WORLD_REACH), DVec3::splat(WORLD_REACH));
            planes.iter().for_each(|&plane| cell.cut(WidePlane::from(plane)));
            cell.into_faces().map(move |(plane, mut vertices)| {
                if vector_area(&vertices).dot(plane.normal) < 0.0 {
                    vertices.reverse();
                }
                Polygon { vertices, plane, record, is_backdrop: false }
            })
        });
        faces.collect()
    }
}
