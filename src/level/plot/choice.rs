//! Chooses the section that shows the most.

use std::ops::Range;

use glam::DVec3;

use super::section::{Axis, Section};
use crate::level::polygon::{Polygon, WidePlane};
use crate::level::{Probe, Scene, World};
use crate::record::Csg;

/// How far above a floor a plan is cut: about a player's waist.
const PLAN_HEIGHT: f64 = 48.0;
/// How many floors are tried.
const MAX_FLOORS: usize = 64;
/// The Z of the steepest normal that the games let a player stand on.
const MIN_FLOOR_Z: f64 = 0.7;
/// How much more the ray counts than all the normals together.
const RAY_WEIGHT: f64 = 1000.0;

/// What matters about a polygon in choosing a plan.
struct Surface {
    heights: Range<f64>,
    is_floor: bool,
}

impl Surface {
    /// `up` is -1 for a polygon whose normal points into solid.
    fn new(polygon: &Polygon, up: f64) -> Self {
        let heights = || polygon.vertices.iter().map(|vertex| vertex.z);
        Self {
            heights: heights().fold(f64::INFINITY, f64::min)
                ..heights().fold(f64::NEG_INFINITY, f64::max),
            is_floor: polygon.plane.normal.z * up > MIN_FLOOR_Z,
        }
    }
}

impl Section {
    pub(super) fn choose(scene: &Scene<'_>, probe: Option<Probe>) -> Self {
        let mut surfaces = Vec::new();
        match &scene.world {
            World::Planes(records) => {
                let normals = records
                    .iter()
                    .map(|record| WidePlane::from(record.plane).normal.normalize_or_zero());
                return along(probe, &normals.collect::<Vec<_>>());
            }
            _ if probe.is_some() => return along(probe, &[]),
            World::Built(bsp) => {
                surfaces.extend(bsp.polygons.iter().map(|polygon| Surface::new(polygon, 1.0)))
            }
            World::Brushes(carving) => {
                for &(csg, ref brush) in &carving.operations {
                    let up = if csg == Csg::Subtract { -1.0 } else { 1.0 };
                    surfaces.extend(brush.polygons.iter().map(|polygon| Surface::new(polygon, up)));
                }
            }
        }
        Self { axis: Axis::Z, at: best_height(&surfaces) }
    }
}

/// The section that the ray, and then the normals, leave least. Side views win a tie.
fn along(probe: Option<Probe>, normals: &[DVec3]) -> Section {
    let departure = |axis: &Axis| {
        let of_ray = probe.map_or(0.0, |probe| probe.dir.normalize()[*axis as usize].abs());
        // The power lets one plane that would be hidden outweigh several that are only slanted.
        let of_normals: f64 = normals.iter().map(|normal| normal[*axis as usize].powi(4)).sum();
        of_ray * RAY_WEIGHT * (1 + normals.len()) as f64 + of_normals
    };
    let axes = [Axis::Y, Axis::X, Axis::Z].into_iter();
    let axis = axes.min_by(|a, b| departure(a).total_cmp(&departure(b))).unwrap_or(Axis::Y);
    Section { axis, at: probe.map_or(0.0, |probe| probe.start[axis as usize]) }
}

/// The height that cuts the most walls. The lowest floor wins a tie, and any floor beats the middle.
fn best_height(surfaces: &[Surface]) -> f64 {
    let walls_cut =
        |at: &f64| surfaces.iter().filter(|surface| surface.heights.contains(at)).count();
    let candidates = middle(surfaces).into_iter().chain(above_floors(surfaces));
    candidates.max_by_key(walls_cut).unwrap_or(0.0)
}

fn middle(surfaces: &[Surface]) -> Option<f64> {
    let bottom = surfaces.iter().map(|surface| surface.heights.start).reduce(f64::min)?;
    let top = surfaces.iter().map(|surface| surface.heights.end).reduce(f64::max)?;
    Some(bottom.midpoint(top)).filter(|middle| middle.is_finite())
}

/// A height just above each floor, from the top down, thinned evenly if there are many.
fn above_floors(surfaces: &[Surface]) -> impl Iterator<Item = f64> {
    let floors = surfaces.iter().filter(|surface| surface.is_floor);
    let mut heights: Vec<_> =
        floors.map(|floor| floor.heights.start.round() + PLAN_HEIGHT).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.dedup();
    let stride = heights.len().div_ceil(MAX_FLOORS).max(1);
    heights.into_iter().step_by(stride)
}
