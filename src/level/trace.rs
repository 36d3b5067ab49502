//! Where a ray first lands.
//!
//! Levels are built on a grid, so rays often run exactly along faces and through edges, where
//! "inside" has no answer. Four parallel lines are cast instead, just around the ray, and it is in
//! solid where all four are. So it slides along a floor and crosses the seam between two rooms,
//! but cannot slip between two blocks that touch. Terrain and meshes have no inside, so for a line
//! all that lies past its first triangle counts as solid.

use serde::Serialize;

use super::ground::{Ground, Mesh, with_cause};
use super::json;
use super::pieces::SAME_PLACE;
use super::polygon::{WidePlane, narrowed, without_noise};
use super::ray::WideRay;
use super::stretches::{AFTER_ALL, Boundary, Face, Line, Stretch, apply, overlap};
use super::world::{Layout, World};
use crate::Vector;
use crate::record::{Csg, Record};
use crate::text::{Code, Diagnostic, abbreviated, listed};

/// How far the four lines are from the ray: above the rounding in a map, and far below any detail.
const SPREAD: f64 = 1.0 / 256.0;

/// Turns the four lines away from the grid's planes and diagonals, in radians.
const TWIST: f64 = 0.5;

/// What a ray met.
///
/// It serializes as `{"start_solid":false,"meshes":0,"missing":[],"hit":…}`, where `hit` is null if there is
/// none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// It starts inside solid, and so has no hit.
    #[serde(rename = "start_solid")]
    pub starts_solid: bool,
    /// If it starts inside regions of a regions file, their names. JSON has this only then.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub start_regions: Vec<String>,
    /// How many static meshes and terrains could stop a shot, but were not read.
    pub meshes: usize,
    /// The names of their packages that were not found.
    pub missing: Vec<String>,
    /// It lands on the back of a triangle, which the game does not show. JSON has this only then.
    #[serde(rename = "back_face", skip_serializing_if = "std::ops::Not::not")]
    pub hits_a_back: bool,
    /// Where it first lands.
    pub hit: Option<Hit>,
    /// The names of the brushes on its line that have no inside. If there are any, the rest of the
    /// answer is only what it would be without them.
    #[serde(skip)]
    pub leaky: Vec<String>,
    #[serde(skip)]
    pub(super) ray: WideRay,
    /// What was not read and why, unless the options left it out.
    #[serde(skip)]
    pub(super) unread: Option<String>,
}

/// Where a ray lands.
///
/// It serializes as `{"t":…,"point":{"x":…,"y":…,"z":…},"normal":{…},"plane":…}`, where `plane` is
/// the record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray, in lengths of its direction.
    #[serde(serialize_with = "json::number")]
    pub t: f32,
    /// The place.
    #[serde(serialize_with = "json::vector")]
    pub point: Vector,
    /// The surface's unit normal, on the side that the ray came from. That of the record may be the
    /// opposite, as it is for a subtracted brush.
    #[serde(serialize_with = "json::vector")]
    pub normal: Vector,
    /// The plane, polygon, node or triangle there.
    #[serde(rename = "plane")]
    pub record: Record,
}

impl Trace {
    pub(super) fn new(world: &World<'_>, ray: WideRay) -> Self {
        let unread = world.ground.unread.obstacles();
        let (meshes, missing) = (unread.count(), unread.missing());
        let mut trace = Self { meshes, missing, ray, unread: unread.doubt(), ..Self::default() };
        if !ray.goes_somewhere() {
            return trace;
        }
        let (lines, mut leaky) = (four_lines(ray), Vec::new());
        let mut stretches = match &world.layout {
            Layout::Planes(records) => {
                return Self { hit: Hit::among_planes(records, ray), ..trace };
            }
            Layout::Brushes(carving) => lines.map(|line| line.through_carving(carving, &mut leaky)),
            Layout::Built(bsp) => lines.map(|line| line.through_bsp(bsp, -2.0 * SPREAD)),
            Layout::Regions(regions) => lines.map(|line| line.through_regions(regions)),
        };
        // Their addresses are in the order of the file.
        leaky.sort_by_key(|&brush| std::ptr::from_ref(brush));
        leaky.dedup_by_key(|&mut brush| std::ptr::from_ref(brush));
        trace.leaky = leaky.iter().map(|brush| brush.name().to_owned()).collect();

        for (solid, enter) in stretches.iter_mut().zip(first_triangles(world.ground, ray, &lines)) {
            if enter.face.is_some() {
                apply(solid, Csg::Add, Stretch { enter, leave: AFTER_ALL });
            }
        }

        // A ray that starts on a surface is not inside it: it either leaves, or hits at once.
        let is_ahead = |stretch: &Stretch<'_>| stretch.leave.at > SPREAD || stretch.enter.at > 0.0;
        let solid = stretches.into_iter().reduce(|a, b| overlap(&a, &b)).unwrap_or_default();
        let end = solid.into_iter().find(is_ahead).map_or(AFTER_ALL, |stretch| stretch.enter);
        if end.at < -SPREAD {
            let regions = world.regions().iter();
            let holding = regions.filter(|named| named.region.contains(narrowed(ray.start)));
            let start_regions = holding.map(|named| named.name.to_string()).collect();
            return Self { starts_solid: true, start_regions, ..trace };
        }
        trace.hits_a_back =
            matches!(end.face, Some((plane, Face::Triangle(..))) if !lines[0].faces(plane));
        let hit = end.face.map(|(plane, face)| Hit::on_face(plane, face, world.records, ray));
        Self { hit, ..trace }
    }

    /// Refuses a trace that had to pass over a [leaky](Self::leaky) brush.
    ///
    /// # Errors
    ///
    /// With the code `leaky-brush`, as a message about `file`.
    pub fn ensure_no_leaks(&self, file: &str) -> Result<(), Diagnostic> {
        if self.leaky.is_empty() {
            return Ok(());
        }
        let message = format!(
            "the ray cannot be traced past {}: a solid brush that is flat or open has no inside",
            listed(&self.leaky)
        );
        Err(Diagnostic::refusal(Code::LeakyBrush, file, message)
            .with_help("trace the built map, or read only the other brushes"))
    }

    /// An error about `file` if a ray in the game could land elsewhere. Its code is `untraced-meshes` if
    /// that could be on something that was not read, and `back-face` if it [hits a back](Self::hits_a_back).
    pub fn doubt(&self, file: &str) -> Option<Diagnostic> {
        if self.starts_solid {
            return None;
        }
        self.lack_of_meshes(file, "the ray may land sooner").or_else(|| {
            let hit = self.hit.as_ref().filter(|_| self.hits_a_back)?;
            let message = format!(
                "the ray meets {} from behind, and it is not known whether the game stops a shot there",
                abbreviated(hit.record.owner())
            );
            let help = "it may start inside a static mesh, or under terrain";
            Some(Diagnostic::refusal(Code::BackFace, file, message).with_help(help))
        })
    }

    /// An error that starts with the `risk`, if any mesh that could stop the ray was not read.
    pub(super) fn lack_of_meshes(&self, file: &str, risk: &str) -> Option<Diagnostic> {
        let message = format!("{risk}: {}", self.unread.as_ref()?);
        Some(with_cause(Diagnostic::refusal(Code::UntracedMeshes, file, message), &self.missing))
    }
}

/// For each of the four lines, where it first meets a triangle ahead.
fn first_triangles<'g>(ground: &'g Ground, ray: WideRay, lines: &[Line; 4]) -> [Boundary<'g>; 4] {
    let is_on_the_way = |mesh: &&Mesh| {
        let bounds = mesh.bounds().grown(SAME_PLACE);
        (bounds.middle() - ray.start).cross(lines[0].dir).length() <= bounds.size().length() / 2.0
    };
    let mut first = [AFTER_ALL; 4];
    for mesh in ground.meshes.iter().filter(|mesh| mesh.stops_shots).filter(is_on_the_way) {
        for triangle in mesh.triangles().filter(|triangle| triangle.stops_shots) {
            let height = triangle.plane.distance_to(ray.start);
            // A sheet that is seen from both sides has a back in the very place of its front.
            let handicap = match lines[0].faces(triangle.plane) {
                true if height >= -SPREAD => 0.0,
                false if height < -SAME_PLACE => SAME_PLACE,
                _ => continue,
            };
            for (line, nearest) in lines.iter().zip(&mut first) {
                let met = line.meeting(triangle.plane, Face::Triangle(mesh, triangle.number));
                let at = met.at + handicap;
                if at.is_finite() && at < nearest.at && line.pierces(&triangle.corners) {
                    *nearest = Boundary { at: at.max(0.0), ..met };
                }
            }
        }
    }
    first
}

impl Hit {
    /// The ray's own meeting with the plane, free of the four lines' offsets.
    fn on_face(plane: WidePlane, face: Face<'_>, records: &[Record], ray: WideRay) -> Self {
        let t = (-without_noise(plane.distance_to(ray.start)) / plane.normal.dot(ray.dir)).max(0.0);
        Self {
            t: t as f32 + 0.0,
            point: narrowed(ray.at(t)),
            normal: normal_facing(ray, plane),
            record: match face {
                Face::Listed(index) => records[index].clone(),
                Face::Triangle(mesh, number) => mesh.record(number, plane),
            },
        }
    }

    /// This works in `f32`, so that the answer is the one that `RayFirstHit` gives in script.
    fn among_planes(records: &[&Record], ray: WideRay) -> Option<Self> {
        let planes: Vec<_> = records.iter().map(|record| record.plane).collect();
        let (index, t) = ray.rounded().first_hit(&planes)?;
        Some(Self {
            t: t + 0.0,
            point: ray.rounded().at(t),
            normal: normal_facing(ray, planes[index].into()),
            record: records[index].clone(),
        })
    }
}

fn normal_facing(ray: WideRay, plane: WidePlane) -> Vector {
    let normal = plane.normal.normalize_or_zero();
    let facing = if normal.dot(ray.dir) > 0.0 { -normal } else { normal };
    // Adding zero turns a negative zero into a plain one.
    narrowed(facing + 0.0)
}

fn four_lines(ray: WideRay) -> [Line; 4] {
    let dir = ray.dir.normalize();
    let across = dir.any_orthonormal_pair();
    std::array::from_fn(|quarter| {
        let (sin, cos) = (TWIST + quarter as f64 * std::f64::consts::FRAC_PI_2).sin_cos();
        let origin = ray.start + (across.0 * cos + across.1 * sin) * SPREAD;
        Line { origin, dir, across }
    })
}
