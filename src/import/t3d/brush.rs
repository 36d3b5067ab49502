//! From a brush's vertices to its planes in the world.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::actor::{Actor, Placement};
use crate::import::collector::Collector;
use crate::import::{LeftOut, Origin, Record, Severity};
use crate::level::shapes::{Brush, NOT_SOLID, Polygon, Shapes, WidePlane};
use crate::record::Name;
use crate::text::number::rounded;
use crate::text::{CaselessStr, Problem, abbreviated};

/// A vertex further than this from its polygon's plane makes the polygon bent.
const FLATNESS: f64 = 0.1;

/// A polygon is degenerate if its area is below this share of its longest span's square.
const THINNESS: f64 = 1e-9;

/// The polygons of the brush being read, in its own space.
#[derive(Default)]
pub struct Faces {
    vertices: Vec<DVec3>,
    faces: Vec<Face>,
    is_in_polygon: bool,
}

struct Face {
    line: usize,
    flags: u32,
    vertices: Range<usize>,
    /// A malformed face has been reported already, and only keeps its number.
    is_whole: bool,
}

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    pub fn is_in_polygon(&self) -> bool {
        self.is_in_polygon
    }

    pub fn begin_polygon(&mut self, line: usize, flags: u32) {
        let vertices = self.vertices.len()..self.vertices.len();
        self.faces.push(Face { line, flags, vertices, is_whole: true });
        self.is_in_polygon = true;
    }

    /// `None` stands for a vertex that could not be read.
    pub fn add_vertex(&mut self, vertex: Option<DVec3>) {
        self.vertices.extend(vertex);
        if let Some(face) = self.faces.last_mut() {
            face.vertices.end = self.vertices.len();
            face.is_whole &= vertex.is_some();
        }
    }

    pub fn end_polygon(&mut self, has_end: bool) {
        self.is_in_polygon = false;
        if let Some(face) = self.faces.last_mut() {
            face.is_whole &= has_end;
        }
    }
}

/// A `.t3d` file does not name its engine, but often gives it away.
#[derive(Default)]
pub struct Evidence {
    pub has_blocks: bool,
    pub is_ue3: bool,
    is_past_ue1: bool,
    emptiness: Option<&'static str>,
    /// The line and name of each brush whose place rests on a rule that is measured only for UE1,
    /// and what was done to it.
    placed_as_ue1: Vec<(usize, Arc<str>, &'static str)>,
}

impl Evidence {
    pub fn see_block(&mut self, kind: &str, class: Option<&str>) {
        let class = class.unwrap_or_default();
        self.has_blocks = true;
        self.is_ue3 |= kind.is("Level") || class.is("WorldInfo");
        self.is_past_ue1 |= self.is_ue3
            || kind.is("Object")
            || class.ends_in("Volume")
            || class.is("StaticMeshActor");
        if kind.is("StaticMesh") {
            self.emptiness = Some("it is a static mesh, which has no brush polygons");
        } else if kind.is("Terrain") || class.is("TerrainInfo") {
            self.emptiness = Some("it holds terrain, which has no brush polygons");
        }
    }

    pub fn see_property(&mut self, key: &str) {
        self.is_past_ue1 |=
            key.is_any(&["PhysicsVolume", "CameraLocationDynamic", "ObjectArchetype"]);
    }

    pub fn conclude(&self, collector: &mut Collector<'_>) {
        collector.import.emptiness = self.emptiness.or(Some("it has no brush with polygons"));
        for (line, name, change) in self.placed_as_ue1.iter().filter(|_| self.is_past_ue1) {
            let name = abbreviated(name);
            let message = format!(
                "{name} is {change}, in a UE2 or UE3 file; UE1's rule is applied, and its planes may be wrong"
            );
            collector.report_at_line(Severity::Warning, *line, message);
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

impl Draft<'_> {
    /// Adds the brush's records, and hands back its emptied buffers for the next one.
    pub fn build(mut self, collector: &mut Collector<'_>, evidence: &mut Evidence) -> Faces {
        if collector.wants(self.name) {
            match self.actor.as_ref().map_or_else(|| Ok(Placement::default()), Actor::placement) {
                Ok(placement) => self.place(&placement, collector, evidence),
                Err(problem) => {
                    let message =
                        format!("{} cannot be placed: {}", abbreviated(self.name), problem.message);
                    collector.report(Problem { message, ..problem });
                }
            }
        } else {
            collector.leave_out(LeftOut::OtherOwner, self.faces.faces.len());
        }
        self.faces.vertices.clear();
        self.faces.faces.clear();
        self.faces
    }

    fn place(
        &mut self,
        placement: &Placement,
        collector: &mut Collector<'_>,
        evidence: &mut Evidence,
    ) {
        let faces = &self.faces.faces;
        let are_all_passable = faces.iter().all(|face| face.flags & NOT_SOLID != 0);
        let mut brush = Brush {
            name: self.name.into(),
            line: self.actor.as_ref().map_or(faces[0].line, |actor| actor.line),
            csg: self.actor.as_ref().and_then(Actor::csg),
            flags: placement.flags | if are_all_passable { NOT_SOLID } else { 0 },
            is_from_ue3: false,
            polygons: Vec::new(),
        };
        self.state_doubts(&brush, placement, collector);
        if placement.is_rotated || placement.is_sheered {
            let change = if placement.is_rotated { "rotated" } else { "sheered" };
            evidence.placed_as_ue1.push((brush.line, Arc::clone(&brush.name), change));
        }
        let offset = collector.options.offset.unwrap_or_default();
        let is_mirrored = placement.transform.matrix3.determinant() < 0.0;
        for (number, face) in faces.iter().enumerate().filter(|(_, face)| face.is_whole) {
            let vertices = &mut self.faces.vertices[face.vertices.clone()];
            for vertex in &mut *vertices {
                *vertex = placement.transform.transform_point3(*vertex) + offset;
            }
            if is_mirrored {
                vertices.reverse();
            }
            let plane = fit_plane(vertices);
            if let Some(flaw) = flaw(plane, vertices) {
                let message = format!("{}.Polygon({number}) {flaw}", abbreviated(self.name));
                collector.report_at_line(Severity::Warning, face.line, message);
            }
            let Some(plane) = plane else { continue };
            let record = collector.record(
                Origin::Polygon,
                &brush.name,
                Name::Numbered("Polygon", number),
                plane.rounded(),
            );
            if collector.options.shapes && record.plane.is_finite() {
                let record = collector.import.records.len();
                brush.polygons.push(Polygon { vertices: vertices.to_vec(), plane, record });
            }
            collector.import.records.push(Record {
                line: Some(face.line),
                csg: brush.csg,
                ..record
            });
        }
        match &mut collector.import.shapes {
            _ if !collector.options.shapes => {}
            Shapes::Brushes(brushes) => brushes.push(brush),
            none => *none = Shapes::Brushes(vec![brush]),
        }
    }

    fn state_doubts(&self, brush: &Brush, placement: &Placement, collector: &mut Collector<'_>) {
        let is_unplaced = self.actor.is_none() && collector.options.offset.is_none();
        let doubts = [
            (
                placement.has_draw_scale,
                Severity::Warning,
                "has a draw scale, which is not applied, so its planes may be wrong",
            ),
            (
                is_unplaced,
                Severity::Note,
                "was exported alone and has lost its place in the level; `uplane import --at X,Y,Z` puts it back",
            ),
        ];
        for (_, severity, doubt) in doubts.into_iter().filter(|&(applies, ..)| applies) {
            collector.report_at_line(
                severity,
                brush.line,
                format!("{} {doubt}", abbreviated(self.name)),
            );
        }
    }
}

/// Newell's normal, which is right for concave polygons too, through the mean of the vertices.
/// The file's own `Normal` has only six decimals, and its `Origin` is often off the plane.
fn fit_plane(vertices: &[DVec3]) -> Option<WidePlane> {
    let (&first, others) = vertices.split_first()?;
    let (mut twice_area, mut sum, mut span, mut previous) =
        (DVec3::ZERO, DVec3::ZERO, 0.0_f64, DVec3::ZERO);
    for &vertex in others {
        let spoke = vertex - first;
        twice_area += previous.cross(spoke);
        sum += spoke;
        span = span.max(spoke.length_squared());
        previous = spoke;
    }
    let length = twice_area.length();
    if length.is_finite() && length <= span * THINNESS {
        return None;
    }
    let normal = twice_area / length;
    let w = normal.dot(first + sum / vertices.len() as f64);
    Some(WidePlane { normal, w })
}

fn flaw(plane: Option<WidePlane>, vertices: &[DVec3]) -> Option<String> {
    let Some(plane) = plane else {
        return Some(
            "is degenerate: it has no area, so it has no plane and is not listed".to_owned(),
        );
    };
    if !(plane.w as f32).is_finite() {
        return Some("has a vertex that is not a finite number".to_owned());
    }
    let bend = vertices.iter().map(|&vertex| plane.distance_to(vertex).abs()).fold(0.0, f64::max);
    (bend > FLATNESS).then(|| format!("is bent: a vertex is {} units off its plane", rounded(bend)))
}
