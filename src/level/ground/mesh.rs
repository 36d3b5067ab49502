//! The triangles of one actor.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};

use crate::lang::Meaning;
use crate::level::bounds::Bounds;
use crate::level::polygon::{WidePlane, narrowed};
use crate::record::{Name, Origin, Record};
use crate::{Plane, Vector};

/// Triangles in a space of their own, which any number of actors may share.
#[derive(Debug)]
pub struct Shape {
    vertices: Vec<Vec3>,
    facets: Vec<Facet>,
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// Numbers of vertices, wound like the polygon of a brush.
    pub corners: [u32; 3],
    pub collides: bool,
}

impl Shape {
    /// An error is worded to follow the name of the mesh.
    pub fn new(vertices: Vec<Vec3>, facets: Vec<Facet>) -> Result<Self, &'static str> {
        let used = facets.iter().flat_map(|facet| facet.corners);
        let mut used = used.map(|number| vertices.get(number as usize));
        if !used.all(|vertex| vertex.is_some_and(|vertex| vertex.is_finite())) {
            return Err("has a triangle with a corner that is missing or not a number");
        }
        let bounds = Bounds::around(vertices.iter().copied().map(DVec3::from));
        Ok(Self { bounds: bounds.unwrap_or(Bounds::at(DVec3::ZERO)), vertices, facets })
    }

    pub fn triangle_count(&self) -> usize {
        self.facets.len()
    }
}

/// The terrain or the static mesh of one actor, in its place in the level.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// That of the level.
    pub(crate) file: Arc<str>,
    pub(crate) owner: Arc<str>,
    pub(crate) origin: Origin,
    pub(crate) shape: Arc<Shape>,
    pub(crate) transform: DAffine3,
    /// The number of the zone that the editor found its actor in.
    pub(crate) zone: Option<u8>,
    pub(crate) is_shown: bool,
    pub(crate) stops_shots: bool,
}

/// One triangle of a [`Mesh`].
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub(crate) number: usize,
    pub(crate) corners: [DVec3; 3],
    pub(crate) plane: WidePlane,
    pub(crate) stops_shots: bool,
}

impl Triangle {
    /// They are wound like those of a [`Surface`](crate::level::Surface).
    pub fn corners(&self) -> [Vector; 3] {
        self.corners.map(narrowed)
    }

    /// It has a unit normal, which faces the side that the game shows.
    pub fn plane(&self) -> Plane {
        self.plane.rounded()
    }
}

impl Mesh {
    /// The name of its actor.
    pub fn name(&self) -> &str {
        &self.owner
    }

    /// If not, it is a static mesh.
    pub fn is_terrain(&self) -> bool {
        self.origin == Origin::Terrain
    }

    /// Those that have an area.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let is_mirrored = self.transform.matrix3.determinant() < 0.0;
        self.shape.facets.iter().enumerate().filter_map(move |(number, facet)| {
            let mut corners = facet.corners.map(|corner| {
                self.transform.transform_point3(self.shape.vertices[corner as usize].into())
            });
            if is_mirrored {
                corners.reverse();
            }
            let stops_shots = self.stops_shots && facet.collides;
            Some(Triangle { number, corners, plane: WidePlane::through(&corners)?, stops_shots })
        })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let middle = self.transform.transform_point3(self.shape.bounds.middle());
        let half = self.transform.matrix3.abs() * self.shape.bounds.size() / 2.0;
        Bounds { low: middle - half, high: middle + half }
    }

    pub(crate) fn record(&self, number: usize, plane: WidePlane) -> Record {
        Record {
            file: Arc::clone(&self.file),
            line: None,
            origin: self.origin,
            owner: Arc::clone(&self.owner),
            name: Name::Numbered("Triangle", number),
            meaning: Meaning::Plane,
            plane: plane.rounded(),
            omitted: [false; 4],
            csg: None,
        }
    }
}
