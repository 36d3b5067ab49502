//! Chooses the section that shows the most.

use std::ops::Range;

use glam::DVec3;

use super::section::{Axis, Section};
use crate::level::floor::MIN_FLOOR_Z;
use crate::level::polygon::{Polygon, WidePlane};
use crate::level::ray::WideRay;
use crate::level::world::Layout;
use crate::record::Csg;

/// How far above a floor a plan is cut: about a player's waist.
const PLAN_HEIGHT: f64 = 48.0;
/// How many floors are tried.
const MAX_FLOORS: usize = 64;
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

/// `None` for regions.
pub fn best_section(layout: &Layout<'_>, ray: Option<WideRay>) -> Option<Section> {
    Some(match (layout, ray) {
        (Layout::Regions(_), _) => return None,
        (Layout::Planes(records), _) => {
            across(records.iter().map(|record| record.plane.into()), ray)
        }
        (_, Some(_)) => along(ray, &[]),
        (Layout::Built(bsp), None) => {
            floor_plan(bsp.polygons.iter().map(|polygon| Surface::new(polygon, 1.0)))
        }
        (Layout::Brushes(carving), None) => {
            floor_plan(carving.operations.iter().flat_map(|(csg, brush)| {
                let up = if *csg == Csg::Subtract { -1.0 } else { 1.0 };
                brush.polygons.iter().map(move |polygon| Surface::new(polygon, up))
            }))
        }
    })
}

/// The section that shows the most of some planes.
pub fn across(planes: impl Iterator<Item = WidePlane>, ray: Option<WideRay>) -> Section {
    along(ray, &planes.map(|plane| plane.normal.normalize_or_zero()).collect::<Vec<_>>())
}

/// The section that the ray, and then the normals, leave least. Side views win a tie.
fn along(ray: Option<WideRay>, normals: &[DVec3]) -> Section {
    let departure = |axis: Axis| {
        let by_ray = ray.map_or(0.0, |ray| ray.dir.normalize()[axis as usize].abs());
        // The power lets one plane that would be hidden outweigh several that are only slanted.
        let by_normals: f64 = normals.iter().map(|normal| normal[axis as usize].powi(4)).sum();
        by_ray * RAY_WEIGHT * (1 + normals.len()) as f64 + by_normals
    };
    let axes = [Axis::Y, Axis::X, Axis::Z].into_iter();
    let axis = axes.min_by(|&a, &b| departure(a).total_cmp(&departure(b))).unwrap_or(Axis::Y);
    Section { axis, at: ray.map_or(0.0, |ray| ray.start[axis as usize]) }
}

/// The plan that cuts the most walls. The lowest floor wins a tie, and any floor beats the middle.
fn floor_plan(surfaces: impl Iterator<Item = Surface>) -> Section {
    let surfaces: Vec<_> = surfaces.collect();
    let walls_cut =
        |at: &f64| surfaces.iter().filter(|surface| surface.heights.contains(at)).count();
    let heights = middle(&surfaces).into_iter().chain(above_floors(&surfaces));
    Section { axis: Axis::Z, at: heights.max_by_key(walls_cut).unwrap_or(0.0) }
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
