//! Where a ray first lands.
//!
//! Levels are built on a grid, so rays often run exactly along faces and through edges, where
//! "inside" has no answer. Four parallel lines are cast instead, just around the ray, and it is in
//! solid where all four are. So it slides along a floor and crosses the seam between two rooms,
//! but cannot slip between two blocks that touch.

use serde::Serialize;

use super::json;
use super::polygon::{Polygon, WidePlane, narrowed};
use super::ray::WideRay;
use super::stretches::{Line, Stretch, overlap};
use super::world::{Layout, World};
use crate::Vector;
use crate::record::Record;
use crate::text::{Diagnostic, counted, listed};

/// How far the four lines are from the ray: above the rounding in a map, and far below any detail.
const SPREAD: f64 = 1.0 / 256.0;

/// Turns the four lines away from the grid's planes and diagonals, in radians.
const TWIST: f64 = 0.5;

/// What a ray met.
///
/// It serializes as `{"start_solid":false,"meshes":0,"hit":…}`, where `hit` is null if there is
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
    /// How many static meshes and terrains the level has, none of which was traced.
    pub meshes: usize,
    /// Where it first lands.
    pub hit: Option<Hit>,
    /// The names of the brushes on its line that have no inside. If there are any, the rest of the
    /// answer is only what it would be without them.
    #[serde(skip)]
    pub leaky: Vec<String>,
    #[serde(skip)]
    pub(super) ray: WideRay,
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
    /// The plane, polygon or node there.
    #[serde(rename = "plane")]
    pub record: Record,
}

impl Trace {
    pub(super) fn new(world: &World<'_>, ray: WideRay) -> Self {
        let mut trace = Self { meshes: world.meshes, ray, ..Self::default() };
        if !ray.goes_somewhere() {
            return trace;
        }
        let mut leaky = Vec::new();
        let stretches = match &world.layout {
            Layout::Planes(records) => {
                return Self { hit: Hit::among_planes(records, ray), ..trace };
            }
            Layout::Brushes(carving) => {
                four_lines(ray).map(|line| line.through_carving(carving, &mut leaky))
            }
            Layout::Built(bsp) => four_lines(ray).map(|line| line.through_bsp(bsp, -2.0 * SPREAD)),
        };
        // Their addresses are in the order of the file.
        leaky.sort_by_key(|&brush| std::ptr::from_ref(brush));
        leaky.dedup_by_key(|&mut brush| std::ptr::from_ref(brush));
        trace.leaky = leaky.iter().map(|brush| brush.name().to_owned()).collect();

        // A ray that starts on a surface is not inside it: it either leaves, or hits at once.
        let is_ahead = |stretch: &Stretch<'_>| stretch.leave.at > SPREAD || stretch.enter.at > 0.0;
        let solid = stretches.into_iter().reduce(|a, b| overlap(&a, &b)).unwrap_or_default();
        if let Some(Stretch { enter, .. }) = solid.into_iter().find(is_ahead) {
            if enter.at < -SPREAD {
                trace.starts_solid = true;
                let holding =
                    world.regions.iter().filter(|(_, region)| region.contains(narrowed(ray.start)));
                trace.start_regions = holding.map(|&(name, _)| name.to_owned()).collect();
            } else {
                trace.hit = enter.polygon.map(|face| Hit::on_polygon(face, world.records, ray));
            }
        }
        trace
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
        Err(Diagnostic::refusal("leaky-brush", file, message)
            .with_help("trace the built map, or read only the other brushes"))
    }

    /// An error about `file` if a ray in the game could land sooner, on a static mesh or terrain.
    /// Its code is `untraced-meshes`. The hit is still right as the first brush surface.
    pub fn doubt(&self, file: &str) -> Option<Diagnostic> {
        if self.meshes == 0 || self.starts_solid {
            return None;
        }
        let message = format!(
            "only brush surfaces were traced, and this level also has {} with a static mesh or terrain, which the ray may hit first",
            counted(self.meshes, "actor")
        );
        Some(Diagnostic::refusal("untraced-meshes", file, message))
    }
}

impl Hit {
    /// The ray's own meeting with the polygon's plane, free of the four lines' offsets.
    fn on_polygon(polygon: &Polygon, records: &[Record], ray: WideRay) -> Self {
        let approach = polygon.plane.normal.dot(ray.dir);
        let t = (-polygon.plane.distance_to(ray.start) / approach).max(0.0);
        Self {
            t: t as f32 + 0.0,
            point: narrowed(ray.at(t)),
            normal: normal_facing(ray, polygon.plane),
            record: records[polygon.record].clone(),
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
