//! The part of a level that a view of it shows.

use glam::DVec3;

use super::surface::SurfaceKind;
use super::{Model, Surface};
use crate::level::bounds::Bounds;
use crate::level::floor::FloorKind;
use crate::level::ground::Mesh;
use crate::level::polygon::widened;

/// How far the frame reaches above the highest floor.
const HEADROOM: f64 = 128.0;
/// The room around actors, where there is no floor to frame.
const ELBOW_ROOM: f64 = 256.0;

/// The core of a level leaves out one corner in this many, on each side.
const POINTS_PER_OUTLIER: usize = 8;
const MIN_OUTLIERS: usize = 8;
/// The share of its size that is left free around the core.
const CORE_MARGIN: f64 = 0.75;
/// The core is shown alone only if that enlarges it this much.
const MIN_ZOOM: f64 = 6.0;

/// Around the floors that players reach, or if those are not known, around the whole level.
pub fn frame(model: &Model) -> Bounds {
    let visited = || model.visited.points.iter().copied();
    let has_discs = model.floors.iter().any(|floor| floor.kind == FloorKind::Disc);
    let frame = if model.visited.points.is_empty() {
        let corners: Vec<_> = corners(model).collect();
        Bounds::around(corners.iter().copied()).map(|whole| core(&corners, whole).unwrap_or(whole))
    } else if model.visited.has_paths || !has_discs {
        let reached = model.floors.iter().filter(|floor| floor.is_reached);
        let corners = reached.flat_map(|floor| floor.bounds.corners());
        // Brushes with no paths are framed whole, but a landscape may go on and on.
        let limit =
            model.visited.range().filter(|_| model.visited.has_paths || !model.ground.is_empty());
        let floors = corners.map(|corner| limit.map_or(corner, |limit| limit.clamp(corner)));
        Bounds::around(floors.flat_map(|own| [own, own + DVec3::Z * HEADROOM]).chain(visited()))
    } else {
        // A few starts that stand on no known floor say nothing of where players go from there.
        let limit = model.visited.range().filter(|_| !model.ground.iter().any(Mesh::is_terrain));
        let near = corners(model).map(|corner| limit.map_or(corner, |limit| limit.clamp(corner)));
        let starts = visited().flat_map(|point| Bounds::at(point).grown(ELBOW_ROOM).corners());
        Bounds::around(near.chain(starts))
    };
    frame.unwrap_or_else(|| {
        let actors = model.landmarks.iter().map(|landmark| widened(landmark.location));
        Bounds::around(actors).unwrap_or(Bounds::at(DVec3::ZERO)).grown(ELBOW_ROOM)
    })
}

/// Those of all that is not sky. A mesh gives those of its box, or if it was not read, its place.
fn corners(model: &Model) -> impl Iterator<Item = DVec3> {
    let shown = model.surfaces.iter().filter(|surface| surface.kind != SurfaceKind::Sky);
    let meshes = model.ground.iter().flat_map(|mesh| mesh.bounds().corners());
    let unread = model.unread_landmarks().map(|landmark| widened(landmark.location));
    shown.flat_map(Surface::wide_corners).chain(meshes).chain(unread)
}

/// If nearly all the corners are in one small part, as in a map inside a huge sky, that part.
fn core(corners: &[DVec3], whole: Bounds) -> Option<Bounds> {
    let outliers =
        Some(corners.len() / POINTS_PER_OUTLIER).filter(|&count| count >= MIN_OUTLIERS)?;
    let sorted = [0, 1, 2].map(|axis| {
        let mut values: Vec<_> = corners.iter().map(|corner| corner[axis]).collect();
        values.sort_by(f64::total_cmp);
        values
    });
    let ranks = [outliers, corners.len() - 1 - outliers];
    let [low, high] = ranks.map(|rank| DVec3::from(sorted.each_ref().map(|values| values[rank])));
    let margin = (high - low) * CORE_MARGIN;
    let core = Bounds { low: low - margin, high: high + margin };
    (core.size().length() * MIN_ZOOM < whole.size().length()).then_some(core)
}
