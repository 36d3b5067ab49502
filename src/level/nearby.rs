//! The solid surfaces around a point, which is what an emitter's `CollisionPlanes` needs.

use glam::DVec3;

use super::csg::SolidFace;
use super::pieces::SAME_PLACE;
use super::place::Spot;
use super::polygon::{WidePlane, edges, narrowed};
use super::ray::WideRay;
use super::stretches::Line;
use super::trace::{Hit, Trace};
use super::world::World;
use crate::record::{Origin, Record};
use crate::text::{Code, Diagnostic, Severity, abbreviated, counted};

/// Normals that are this near to each other are one.
const SAME_NORMAL: f64 = 1e-3;

pub struct Nearby {
    /// Each distinct plane once, the nearest first. The centre of the spot is in front of each.
    pub records: Vec<Record>,
    /// What the user might expect among them, but is not.
    pub remarks: Vec<Diagnostic>,
}

struct Surface {
    /// It faces open space.
    plane: WidePlane,
    record: Record,
    distance: f64,
}

impl Nearby {
    pub fn new(world: &World<'_>, file: &str, spot: Spot) -> Result<Self, Diagnostic> {
        let point = DVec3::from(spot.center);
        let down = Trace::new(world, WideRay::new(spot.center, DVec3::NEG_Z.into()));
        if let Some(doubt) = down.lack_of_meshes(file, "the ground there is not known") {
            return Err(doubt);
        }
        let is_triangle = |hit: &&Hit| matches!(hit.record.origin, Origin::Terrain | Origin::Mesh);
        let below = down.hit.as_ref().filter(is_triangle).filter(|_| !down.hits_a_back);
        let is_over_terrain = below.is_some_and(|hit| hit.record.origin == Origin::Terrain);

        let mut surfaces = faces(world, spot, is_over_terrain)?;
        surfaces.extend(below.filter(|hit| f64::from(hit.t) <= spot.radius).map(|hit| Surface {
            plane: hit.record.plane.into(),
            record: hit.record.clone(),
            distance: hit.t.into(),
        }));
        surfaces.sort_by(|a, b| a.distance.total_cmp(&b.distance));

        let enclosure = match &down.hit {
            Some(hit) if down.hits_a_back => {
                Some(format!("inside or behind {}", abbreviated(hit.record.owner())))
            }
            _ if down.starts_solid => Some("inside solid".to_owned()),
            _ => terrain_above(world, spot).map(|terrain| format!("under {terrain}")),
        };
        let enclosure = enclosure.map(|enclosure| format!("{} is {enclosure}", narrowed(point)));
        if surfaces.is_empty() {
            let (radius, point) = (spot.radius, narrowed(point));
            let message = format!("no solid surface is within {radius} units of {point}");
            let error = Diagnostic::new(Severity::Error, Code::NothingNear, message);
            return Err(enclosure.into_iter().fold(error, Diagnostic::with_help));
        }
        let buried = enclosure.map(|enclosure| {
            let message = format!("{enclosure}, and each surface that it is behind is left out");
            Diagnostic::about_file(Severity::Warning, Code::BuriedPoint, file, message)
        });
        let records = distinct(surfaces, point).into_iter().map(|surface| surface.record);
        let remarks = buried.into_iter().chain(triangles_left_out(world));
        Ok(Self { records: records.collect(), remarks: remarks.collect() })
    }
}

/// The name of the terrain whose underside is the first thing straight above.
fn terrain_above(world: &World<'_>, spot: Spot) -> Option<String> {
    let up = Trace::new(world, WideRay::new(spot.center, DVec3::Z.into()));
    let hit = up.hit.filter(|hit| up.hits_a_back && hit.record.origin == Origin::Terrain)?;
    Some(abbreviated(hit.record.owner()))
}

/// Those of brushes.
fn faces(world: &World<'_>, spot: Spot, is_over_terrain: bool) -> Result<Vec<Surface>, Diagnostic> {
    let point = DVec3::from(spot.center);
    let distance = |corners: &[DVec3], plane| nearest(corners, plane, point).distance(point);
    let near = world.solid_faces(|corners, plane| distance(corners, plane) <= spot.radius)?;
    if let Some(brush) = near.iter().find_map(|face| face.leak) {
        let message = format!(
            "{} is solid but has no inside, so the surfaces near it are not known",
            abbreviated(brush.name())
        );
        let error = Diagnostic::new(Severity::Error, Code::LeakyBrush, message);
        return Err(error.with_help("use the built map"));
    }
    // What lies under the terrain, as the bottom of the world does, is no floor.
    let plumb = Line::new(point, DVec3::NEG_Z);
    let is_under = |face: &&SolidFace<'_>| plumb.faces(face.plane) && plumb.pierces(&face.corners);
    let buried = near.iter().filter(|_| is_over_terrain).filter(is_under);
    let buried: Vec<_> = buried.map(|face| face.plane).collect();

    let is_kept =
        |plane: WidePlane| plane.distance_to(point) >= -SAME_PLACE && !buried.contains(&plane);
    let surfaces = near.iter().filter(|face| is_kept(face.plane)).map(|face| Surface {
        plane: face.plane,
        record: Record {
            plane: face.plane.rounded(),
            ..world.records[face.polygon.record].clone()
        },
        distance: distance(&face.corners, face.plane),
    });
    Ok(surfaces.collect())
}

fn triangles_left_out(world: &World<'_>) -> Option<Diagnostic> {
    let message = match world.ground.unread.obstacles().count() {
        _ if !world.has_ground() => return None,
        0 => "of terrain and static meshes, only a triangle that is straight below is kept".into(),
        count => format!(
            "left out {} whose static mesh or terrain was not read",
            counted(count, "actor")
        ),
    };
    Some(Diagnostic::new(Severity::Note, Code::LeftOutMeshes, message))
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
    if Line::new(point, plane.normal).pierces(vertices) {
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
