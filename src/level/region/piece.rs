//! What a convex part has within one branch of the search, with room for every rounding error.

use std::rc::Rc;

use glam::DVec3;

use super::cell::Cell;
use crate::Plane;
use crate::level::polygon::WidePlane;

/// A 32-bit `dot` with a unit normal is off by less than this share of the largest coordinate.
const ROUNDING: f64 = 4e-7;
/// Half the width of the band around a cut, in rounding errors.
const BAND: f64 = 12.0;
/// How far out parts are expected, as a multiple of the furthest plane, and at least and at most.
const REACH: f64 = 4.0;
const MIN_REACH: f64 = 4096.0;
const MAX_REACH: f64 = 4e6;

/// How exact script is, out to some distance from the origin.
#[derive(Clone, Copy)]
pub struct Precision {
    reach: f64,
    pub error: f64,
    /// A point this near to a cut goes down both sides. So a part that only touches the cut need
    /// not be listed on the other side.
    pub band: f64,
}

impl Precision {
    pub fn for_planes<'p>(planes: impl Iterator<Item = &'p Plane>) -> Self {
        let furthest = planes.map(|plane| f64::from(plane.w.abs())).fold(0.0, f64::max);
        let reach = (furthest * REACH).clamp(MIN_REACH, MAX_REACH);
        Self { reach, error: reach * ROUNDING, band: reach * ROUNDING * BAND }
    }
}

#[derive(Clone)]
pub struct Piece<'p> {
    pub part: usize,
    /// Its region has so many parts that script searches for them, even under another region's.
    pub is_one_of_many: bool,
    faces: &'p [Plane],
    /// `None` if it may reach anywhere, and so is on both sides of every cut.
    shape: Option<Rc<Shape>>,
}

struct Shape {
    cell: Cell,
    /// Each only once, since they are measured against many planes.
    corners: Vec<DVec3>,
}

impl Shape {
    fn new(cell: Cell) -> Option<Rc<Self>> {
        let mut corners: Vec<DVec3> = Vec::new();
        for corner in cell.corners() {
            if !corners.iter().any(|known| known.abs_diff_eq(corner, 1e-6)) {
                corners.push(corner);
            }
        }
        (!corners.is_empty()).then(|| Rc::new(Self { cell, corners }))
    }
}

impl<'p> Piece<'p> {
    /// Every point that script could find behind all of the faces.
    pub fn whole(
        part: usize,
        is_one_of_many: bool,
        faces: &'p [Plane],
        precision: Precision,
    ) -> Self {
        let cell = Cell::behind(faces.iter().copied().map(WidePlane::from), precision.error);
        let is_near = cell.corners().all(|corner| corner.abs().max_element() < precision.reach);
        Self { part, is_one_of_many, faces, shape: Shape::new(cell).filter(|_| is_near) }
    }

    pub fn bounds(&self) -> Option<[DVec3; 2]> {
        let corners = || self.shape.iter().flat_map(|shape| &shape.corners).copied();
        Some([corners().reduce(DVec3::min)?, corners().reduce(DVec3::max)?])
    }

    pub fn holds(&self, point: DVec3) -> bool {
        self.faces.iter().all(|&face| WidePlane::from(face).distance_to(point) <= 0.0)
    }

    /// Whether it must be listed behind the cut, and whether in front.
    pub fn sides(&self, cut: WidePlane, precision: Precision) -> [bool; 2] {
        let Some(shape) = &self.shape else { return [true; 2] };
        let limit = precision.band - 2.0 * precision.error;
        let (mut is_behind, mut is_in_front) = (false, false);
        for &corner in &shape.corners {
            let height = cut.distance_to(corner);
            is_behind |= height < -limit;
            is_in_front |= height > limit;
        }
        [is_behind || !is_in_front, is_in_front]
    }

    /// What is behind the cut and what is in front, each with all that is in the band.
    pub fn halves(self, cut: WidePlane, precision: Precision) -> [Option<Self>; 2] {
        match (self.sides(cut, precision), &self.shape) {
            ([true, true], Some(shape)) => [cut, cut.flipped()].map(|side| {
                let mut cell = shape.cell.clone();
                cell.cut(WidePlane { w: side.w + precision.band + 2.0 * precision.error, ..side });
                Some(Self { shape: Shape::new(cell), ..self })
            }),
            (sides, _) => sides.map(|is_there| is_there.then(|| self.clone())),
        }
    }

    /// Whether script finds every point of the cell behind all of the faces.
    pub fn covers(&self, cell: &Cell, precision: Precision) -> bool {
        self.shape.is_some()
            && self.faces.iter().all(|&face| cell.reach_past(face.into()) < -precision.error)
    }

    /// Its own faces, and the walls of a box around it.
    pub fn likely_cuts(&self, precision: Precision) -> impl Iterator<Item = Plane> {
        const MAX_FACES: usize = 32;
        let faces = self.faces.iter().copied().step_by(self.faces.len().div_ceil(MAX_FACES).max(1));
        let ends = self.bounds().into_iter().flat_map(move |[low, high]| {
            [(low + precision.band).floor(), (high - precision.band).ceil()]
        });
        let walls = ends.flat_map(|end| {
            DVec3::AXES.map(|normal| WidePlane { normal, w: normal.dot(end) }.rounded())
        });
        faces.chain(walls).filter(|_| self.shape.is_some())
    }
}
