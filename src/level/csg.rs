//! What is left of the faces of a level's brushes, once all have been added and subtracted.

use std::cell::Cell;

use glam::DVec3;

use super::bounds::{Bounds, BoundsIndex};
use super::brush::Brush;
use super::carving::Carving;
use super::pieces::{CuttingFace, SAME_PLACE, bounds, pieces};
use super::polygon::{Polygon, WidePlane, middle};
use super::stretches::{Line, covers};
use super::triangles::convex_faces;
use crate::record::Csg;

/// The most work that a level may take, counted in tests of one face against another.
const MAX_WORK: usize = 400_000_000;
/// Making a piece, or trying one, counts for this many tests, which also bounds the memory that pieces take.
const WORK_PER_PIECE: usize = 100;
/// Finding a face or a brush in an index, and sorting it among the others, counts for this many.
const WORK_PER_FIND: usize = 30;

/// A convex part of a face, with solid behind it and open space in front.
pub struct SolidFace<'c> {
    /// A BSP has none.
    pub brush: Option<&'c Brush>,
    pub polygon: &'c Polygon,
    pub corners: Vec<DVec3>,
    /// It faces open space.
    pub plane: WidePlane,
    /// A brush here that has no inside, and so leaves it unknown what is solid.
    pub leak: Option<&'c Brush>,
}

impl<'c> SolidFace<'c> {
    pub fn whole(polygon: &'c Polygon) -> Self {
        let Polygon { vertices, plane, .. } = polygon;
        Self { brush: None, polygon, corners: vertices.clone(), plane: *plane, leak: None }
    }
}

/// `is_wanted` is asked about each face, and about its parts. `None` if the brushes cross each other
/// too often.
pub fn solid_faces<'c>(
    carving: &'c Carving<'_>,
    is_wanted: impl Fn(&[DVec3], WidePlane) -> bool,
) -> Option<Vec<SolidFace<'c>>> {
    let (carver, mut faces) = (Carver::new(carving), Vec::new());
    for (number, (_, brush)) in carving.operations.iter().enumerate() {
        for face in &brush.polygons {
            let is_wanted = |corners: &[DVec3]| is_wanted(corners, face.plane);
            for whole in convex_faces(face).into_iter().filter(|whole| is_wanted(whole)) {
                faces.extend(carver.carve(number, face, whole, is_wanted)?);
            }
        }
    }
    (carver.work.get() <= MAX_WORK).then_some(faces)
}

struct Carver<'c> {
    carving: &'c Carving<'c>,
    brush_index: BoundsIndex,
    /// Every face, with the number of its brush.
    faces: Vec<(usize, &'c Polygon, CuttingFace)>,
    face_index: BoundsIndex,
    work: Cell<usize>,
}

impl<'c> Carver<'c> {
    fn new(carving: &'c Carving<'_>) -> Self {
        let brushes = || carving.operations.iter().map(|(_, brush)| &brush.polygons);
        let faces = brushes().enumerate().flat_map(|(number, faces)| {
            faces.iter().map(move |face| (number, face, CuttingFace::new(face)))
        });
        let faces: Vec<_> = faces.collect();
        let around = |faces: &Vec<Polygon>| bounds(faces.iter().flat_map(|face| &face.vertices));
        Self {
            carving,
            brush_index: BoundsIndex::new(brushes().map(around)),
            face_index: BoundsIndex::new(faces.iter().map(|(_, _, cutter)| cutter.bounds)),
            faces,
            work: Cell::new(0),
        }
    }

    /// Counts some work. `None` once there has been too much.
    fn spend(&self, work: usize) -> Option<()> {
        self.work.set(self.work.get().saturating_add(work));
        (self.work.get() <= MAX_WORK).then_some(())
    }

    /// What is left of a convex part of a face.
    fn carve(
        &self,
        brush: usize,
        polygon: &'c Polygon,
        whole: Vec<DVec3>,
        is_wanted: impl Fn(&[DVec3]) -> bool,
    ) -> Option<Vec<SolidFace<'c>>> {
        let cutters = self.cutters(brush, polygon.plane, bounds(&whole))?;
        let pieces = pieces(whole.clone(), cutters, |piece, cutters| {
            self.spend(WORK_PER_PIECE + cutters * piece.len() / 2).is_some() && is_wanted(piece)
        });
        let (count, mut left) = (pieces.len(), Vec::new());
        for corners in pieces {
            self.spend(WORK_PER_PIECE)?;
            left.extend(self.surface(brush, polygon, corners));
        }
        // Most faces are only touched by others, and so need not be in pieces.
        let is_like_first = |own: &SolidFace<'_>| own.plane == left[0].plane && own.leak.is_none();
        if count > 0 && left.len() == count && left.iter().all(is_like_first) {
            left.truncate(1);
            left[0].corners = whole;
        }
        Some(left)
    }

    /// The faces of other brushes that reach the plane there. The largest make the fewest pieces, so
    /// they come first.
    fn cutters(&self, brush: usize, plane: WidePlane, within: Bounds) -> Option<Vec<&CuttingFace>> {
        let mut cutters = Vec::new();
        for (owner, face, cutter) in self.face_index.touching(within).map(|at| &self.faces[at]) {
            self.spend(WORK_PER_FIND + face.vertices.len())?;
            let reaches = |side: WidePlane| {
                face.vertices.iter().any(|&vertex| side.distance_to(vertex) <= SAME_PLACE)
            };
            if *owner != brush && reaches(plane) && reaches(plane.flipped()) {
                cutters.push(cutter);
            }
        }
        let size = |cutter: &CuttingFace| cutter.bounds.size().length_squared();
        cutters.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Some(cutters)
    }

    /// `None` unless that brush made a surface of the piece. Where the faces of several lie in one
    /// place, the surface belongs to the last that changed anything.
    fn surface(
        &self,
        own: usize,
        polygon: &'c Polygon,
        corners: Vec<DVec3>,
    ) -> Option<SolidFace<'c>> {
        let (plane, point) = (polygon.plane, middle(&corners));
        let line = Line::new(point, plane.normal);
        let mut near: Vec<_> = self.brush_index.touching(Bounds::at(point)).collect();
        near.sort_unstable();
        // Behind the plane, and in front of it.
        let mut is_solid = [self.carving.starts_solid; 2];
        let (mut maker, mut leak) = (None, None);
        for number in near {
            let (csg, brush) = &self.carving.operations[number];
            let edges: usize = brush.polygons.iter().map(|face| face.vertices.len()).sum();
            self.spend(WORK_PER_FIND + edges)?;
            let is_inside = match line.through_brush(brush) {
                Some(inside) => [-SAME_PLACE, SAME_PLACE].map(|at| covers(&inside, at)),
                // A brush with no inside shows its own faces, and hides no others.
                None => {
                    leak = Some(&**brush);
                    [number == own, false]
                }
            };
            for side in 0..2 {
                if is_inside[side] && is_solid[side] != (*csg == Csg::Add) {
                    (is_solid[side], maker) = (*csg == Csg::Add, Some(number));
                }
            }
        }
        let plane = match is_solid {
            [true, false] => plane,
            [false, true] => plane.flipped(),
            _ => return None,
        };
        let brush = Some(&*self.carving.operations[own].1);
        (maker == Some(own)).then_some(SolidFace { brush, polygon, corners, plane, leak })
    }
}
