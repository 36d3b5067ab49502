//! A brush's vertices, from its own space to the world.

use std::ops::Range;

use glam::DVec3;

use super::actor::{Actor, Placement};
use super::evidence::Evidence;
use crate::import::collector::{BrushHeading, Collector, Face};
use crate::level::shapes::NOT_SOLID;
use crate::text::{Problem, Span, abbreviated};

/// The polygons of the brush being read, in its own space.
#[derive(Default)]
pub struct Faces {
    vertices: Vec<DVec3>,
    outlines: Vec<Outline>,
    is_in_polygon: bool,
}

struct Outline {
    line: usize,
    flags: u32,
    vertices: Range<usize>,
    /// A malformed face has been reported already, and only keeps its number.
    is_whole: bool,
}

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.outlines.is_empty()
    }

    pub fn is_in_polygon(&self) -> bool {
        self.is_in_polygon
    }

    pub fn begin_polygon(&mut self, line: usize, flags: u32) {
        let vertices = self.vertices.len()..self.vertices.len();
        self.outlines.push(Outline { line, flags, vertices, is_whole: true });
        self.is_in_polygon = true;
    }

    /// `None` stands for a vertex that could not be read.
    pub fn add_vertex(&mut self, vertex: Option<DVec3>) {
        self.vertices.extend(vertex);
        if let Some(outline) = self.outlines.last_mut() {
            outline.vertices.end = self.vertices.len();
            outline.is_whole &= vertex.is_some();
        }
    }

    fn place(&mut self, placement: &Placement) {
        for vertex in &mut self.vertices {
            *vertex = placement.transform.transform_point3(*vertex);
        }
        let is_mirrored = placement.transform.matrix3.determinant() < 0.0;
        if is_mirrored {
            for outline in &self.outlines {
                self.vertices[outline.vertices.clone()].reverse();
            }
        }
    }

    pub fn end_polygon(&mut self, has_end: bool) {
        self.is_in_polygon = false;
        if let Some(outline) = self.outlines.last_mut() {
            outline.is_whole &= has_end;
        }
    }
}

/// A brush that has been read to its end.
pub struct Draft<'a> {
    pub name: &'a str,
    /// `None` if it was exported alone.
    pub actor: Option<Actor<'a>>,
    pub faces: Faces,
}

impl<'a> Draft<'a> {
    /// Adds the brush, and hands back its emptied buffers for the next one.
    pub fn build(mut self, collector: &mut Collector<'_>, evidence: &mut Evidence<'a>) -> Faces {
        match self.actor.as_ref().map_or_else(|| Ok(Placement::default()), Actor::placement) {
            Ok(placement) => self.add(&placement, collector, evidence),
            Err(problem) => {
                let message =
                    format!("{} cannot be placed: {}", abbreviated(self.name), problem.message);
                collector.report_about(self.name, Problem { message, ..problem });
            }
        }
        self.faces.vertices.clear();
        self.faces.outlines.clear();
        self.faces
    }

    fn add(
        &mut self,
        placement: &Placement,
        collector: &mut Collector<'_>,
        evidence: &mut Evidence<'a>,
    ) {
        self.faces.place(placement);
        let Faces { vertices, outlines, .. } = &self.faces;
        let are_all_passable = outlines.iter().all(|outline| outline.flags & NOT_SOLID != 0);
        let heading = BrushHeading {
            name: self.name,
            line: self.actor.as_ref().map_or(outlines[0].line, |actor| actor.line),
            csg: self.actor.as_ref().and_then(Actor::csg),
            flags: placement.flags | if are_all_passable { NOT_SOLID } else { 0 },
            is_placed: self.actor.is_some(),
        };
        if placement.has_draw_scale {
            let name = abbreviated(self.name);
            let message = format!(
                "{name} has a draw scale, which is not applied, so its planes may be wrong"
            );
            collector.report_at_line(
                self.name,
                heading.line,
                Problem::warning(Span::NOWHERE, message),
            );
        }
        evidence.see_brush(self.name, heading.line, placement);

        let whole = outlines.iter().enumerate().filter(|(_, outline)| outline.is_whole);
        let faces = whole.map(|(number, outline)| Face {
            number,
            line: outline.line,
            vertices: &vertices[outline.vertices.clone()],
        });
        collector.add_brush(&heading, faces);
    }
}
