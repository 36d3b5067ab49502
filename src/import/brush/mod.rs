//! Takes a brush from its own space to the world, whatever file it is from.

mod hull;
mod placement;
pub mod transform;
mod winding;

use std::ops::Range;

use glam::{DAffine3, DVec3};

pub use self::placement::{
    MOVING_PROPERTIES, Placement, Role, TURNING_PROPERTIES, UnknownPlace, is_mover, is_moving_class,
};
use super::collector::{BrushHeading, Collector, Face};
use crate::level::shapes::{FAKE_BACKDROP, NOT_SOLID};
use crate::text::{Code, Problem, Span, abbreviated, counted};

/// The polygons of one brush, in its own space.
#[derive(Clone, Default)]
pub struct Faces {
    vertices: Vec<DVec3>,
    outlines: Vec<Outline>,
}

#[derive(Clone)]
struct Outline {
    line: Option<usize>,
    flags: u32,
    vertices: Range<usize>,
    /// A malformed face has been reported already, and only keeps its number.
    is_whole: bool,
    is_repeat: bool,
}

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.outlines.is_empty()
    }

    pub fn first_line(&self) -> Option<usize> {
        self.outlines.first()?.line
    }

    /// Keeps the memory for the next brush.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.outlines.clear();
    }

    pub fn begin_polygon(&mut self, line: Option<usize>, flags: u32) {
        let vertices = self.vertices.len()..self.vertices.len();
        self.outlines.push(Outline { line, flags, vertices, is_whole: true, is_repeat: false });
    }

    pub fn add_vertex(&mut self, vertex: DVec3) {
        self.vertices.push(vertex);
        if let Some(outline) = self.outlines.last_mut() {
            outline.vertices.end = self.vertices.len();
        }
    }

    /// Says that the last polygon is malformed.
    pub fn spoil_polygon(&mut self) {
        if let Some(outline) = self.outlines.last_mut() {
            outline.is_whole = false;
        }
    }

    fn place(&mut self, transform: DAffine3) {
        for vertex in &mut self.vertices {
            *vertex = transform.transform_point3(*vertex);
        }
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        if is_mirrored {
            for outline in &self.outlines {
                self.vertices[outline.vertices.clone()].reverse();
            }
        }
    }

    /// Turns faces to point out, and marks repeats. Returns how many were turned, without the repeats.
    fn mend(&mut self) -> usize {
        let faces = self.outlines.iter().map(|outline| &self.vertices[outline.vertices.clone()]);
        if winding::is_evidently_outward(faces.clone()) {
            return 0;
        }
        let flaws = winding::flaws(&faces.collect::<Vec<_>>()).unwrap_or_default();
        for (outline, flaws) in self.outlines.iter_mut().zip(&flaws) {
            outline.is_repeat = flaws.is_repeat;
            if flaws.points_in {
                self.vertices[outline.vertices.clone()].reverse();
            }
        }
        flaws.iter().filter(|flaws| flaws.points_in && !flaws.is_repeat).count()
    }

    /// The corners of each in the world, wound to point out.
    pub fn into_outlines(mut self, transform: DAffine3) -> Vec<Vec<DVec3>> {
        self.mend();
        self.place(transform);
        let sound = self.outlines.iter().filter(|outline| outline.is_whole && !outline.is_repeat);
        sound.map(|outline| self.vertices[outline.vertices.clone()].to_vec()).collect()
    }

    /// Moves them into the world, and adds them as a brush.
    pub fn add_to(
        &mut self,
        collector: &mut Collector<'_>,
        mut heading: BrushHeading<'_>,
        transform: DAffine3,
    ) {
        let (name, line) = (heading.name, heading.line);
        let turned = self.mend();
        if turned > 0 {
            let (brush, all) = (abbreviated(name), counted(self.outlines.len(), "face"));
            let message = format!(
                "{brush} has {turned} of its {all} wound to point in; they were turned to point out"
            );
            let warning = Problem::warning(Code::InwardFaces, Span::NOWHERE, message);
            collector.report_at_line(name, line, warning);
        }
        self.place(transform);
        if self.outlines.iter().all(|outline| outline.flags & NOT_SOLID != 0) {
            heading.flags |= NOT_SOLID;
        }
        let whole = self.outlines.iter().enumerate().filter(|(_, outline)| outline.is_whole);
        let faces = whole.map(|(number, outline)| Face {
            number,
            line: outline.line,
            is_repeat: outline.is_repeat,
            is_backdrop: outline.flags & FAKE_BACKDROP != 0,
            vertices: &self.vertices[outline.vertices.clone()],
        });
        collector.add_brush(heading, faces);
    }
}
