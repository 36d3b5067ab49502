//! The solid surfaces around a point, which is what an emitter's `CollisionPlanes` needs.

use glam::DVec3;

use super::bounds::Bounds;
use super::brush::Brush;
use super::carving::Carving;
use super::polygon::{Polygon, WidePlane, clipped, edges};
use super::shapes::Level;
use super::stretches::Line;
use super::triangles::convex_faces;

/// Surfaces that are this near to each other are one.
const SAME_PLACE: f64 = 0.05;
/// So are normals that are this near.
const SAME_NORMAL: f64 = 1e-3;

pub struct Surface {
    /// It faces the point, or open space if the point is on it.
    pub plane: WidePlane,
    /// Its index among the records.
    pub record: usize,
    distance: f64,
}

/// Each distinct plane once, the nearest first. An error has the name of a brush that has no inside,
/// and so leaves it unknown which faces are solid.
pub fn surfaces(level: &Level, point: DVec3, radius: f64) -> Result<Vec<Surface>, String> {
    let is_near =
        |vertices: &[DVec3], plane| nearest(vertices, plane, point).distance(point) <= radius;
    let mut surfaces = Vec::new();
    let mut add = |vertices: &[DVec3], facing_open: WidePlane, record| {
        let is_behind = facing_open.distance_to(point) < -SAME_PLACE;
        let plane = if is_behind { facing_open.flipped() } else { facing_open };
        surfaces.push(Surface {
            plane,
            record,
            distance: nearest(vertices, plane, point).distance(point),
        });
    };
    match level {
        Level::Built(bsp) => {
            let near = bsp.polygons.iter().filter(|face| is_near(&face.vertices, face.plane));
            near.for_each(|face| add(&face.vertices, face.plane, face.record));
        }
        Level::Brushes { brushes, is_from_ue3 } => {
            let mut carving = Carving::new(brushes, *is_from_ue3);
            carving.operations.retain(|(_, brush)| may_reach(brush, point, radius));
            let all = carving.operations.iter().flat_map(|(_, brush)| &brush.polygons);
            let near: Vec<_> = all.filter(|face| is_near(&face.vertices, face.plane)).collect();
            for &face in &near {
                for piece in pieces(face, &near, |piece| is_near(piece, face.plane)) {
                    if let Some(plane) = facing_open_space(&carving, face, &piece, point)? {
                        add(&piece, plane, face.record);
                    }
                }
            }
        }
    }
    surfaces.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    Ok(distinct(surfaces, point))
}

fn distinct(surfaces: Vec<Surface>, point: DVec3) -> Vec<Surface> {
    let mut kept = Vec::<Surface>::new();
    for surface in surfaces {
        let is_same = |other: &Surface| {
            let gap = other.plane.distance_to(point) - surface.plane.distance_to(point);
            other.plane.normal.distance(surface.plane.normal) < SAME_NORMAL
                && gap.abs() < SAME_PLACE
        };
        if !kept.iter().any(is_same) {
            kept.push(surface);
        }
    }
    kept
}

/// The nearest point of a polygon, which may be concave.
fn nearest(vertices: &[DVec3], plane: WidePlane, point: DVec3) -> DVec3 {
    if line_along(plane.normal, point).pierces(vertices) {
        return point - plane.normal * plane.distance_to(point);
    }
    let on_edges = edges(vertices).map(|(from, to)| {
        let share =
            (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0))
    });
    on_edges
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
        .unwrap_or(DVec3::INFINITY)
}

fn line_along(dir: DVec3, origin: DVec3) -> Line {
    Line { origin, dir, across: dir.any_orthonormal_pair() }
}

/// With room for surfaces that only just touch.
fn bounds<'v>(vertices: impl IntoIterator<Item = &'v DVec3>) -> Bounds {
    Bounds::around(vertices.into_iter().copied())
        .unwrap_or(Bounds::at(DVec3::NAN))
        .grown(SAME_PLACE)
}

fn may_reach(brush: &Brush, point: DVec3, radius: f64) -> bool {
    bounds(brush.polygons.iter().flat_map(|face| &face.vertices)).grown(radius).contains(point)
}

/// Cuts a face wherever another meets it. Other brushes then cover all of a piece or none of it, as
/// a doorway takes away only a part of a wall.
fn pieces(
    face: &Polygon,
    others: &[&Polygon],
    is_wanted: impl Fn(&[DVec3]) -> bool,
) -> Vec<Vec<DVec3>> {
    let (mut pieces, whole) = (convex_faces(face), bounds(&face.vertices));
    for other in others {
        let reach = bounds(&other.vertices);
        if !whole.touches(reach) {
            continue;
        }
        for piece in std::mem::take(&mut pieces) {
            let halves = [other.plane, other.plane.flipped()];
            let crosses = |side: &WidePlane| {
                piece.iter().any(|&corner| side.distance_to(corner) > SAME_PLACE)
            };
            if !bounds(&piece).touches(reach) || !halves.iter().all(crosses) {
                pieces.push(piece);
                continue;
            }
            let cut = halves.map(|side| clipped(&piece, |corner| side.distance_to(corner), 0.0));
            pieces.extend(cut.into_iter().filter(|half| is_wanted(half)));
        }
    }
    pieces.retain(|piece| is_wanted(piece));
    pieces
}

/// The plane of a piece that has solid on one side and open space on the other.
fn facing_open_space(
    carving: &Carving<'_>,
    face: &Polygon,
    piece: &[DVec3],
    point: DVec3,
) -> Result<Option<WidePlane>, String> {
    let middle = piece.iter().sum::<DVec3>() / piece.len() as f64;
    // Only faces within the radius have cut it, so it is tried at its near end.
    let spot = nearest(piece, face.plane, point).move_towards(middle, 1.0);
    let mut leaky = Vec::new();
    let solid = line_along(face.plane.normal, spot).through_carving(carving, &mut leaky);
    if let Some(brush) = leaky.first() {
        return Err(brush.name().to_owned());
    }
    let is_solid_at =
        |at: f64| solid.iter().any(|stretch| stretch.enter.at < at && at < stretch.leave.at);
    Ok(match (is_solid_at(-SAME_PLACE), is_solid_at(SAME_PLACE)) {
        (true, false) => Some(face.plane),
        (false, true) => Some(face.plane.flipped()),
        _ => None,
    })
}
