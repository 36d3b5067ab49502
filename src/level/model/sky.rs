//! The sky box: a room that players see as the distance, and never enter.

use glam::DVec3;

use super::surface::{Surface, SurfaceKind};
use crate::level::atlas::{Atlas, Zone};
use crate::level::bounds::Bounds;
use crate::level::brush::Brush;
use crate::level::ground::Mesh;
use crate::level::landmark::Landmark;
use crate::level::pieces::bounds;
use crate::level::polygon::{narrowed, widened};
use crate::record::Csg;
use crate::text::CaselessStr;

/// A level has one sky, or one for each level of detail.
const MAX_SKIES: usize = 16;

#[derive(Clone, Debug)]
pub struct SkyBox {
    pub exists: bool,
    zones: Vec<u8>,
    /// Brushes know no zones, so these are the subtracted ones that hold a sky's actor.
    rooms: Vec<Bounds>,
}

impl SkyBox {
    /// A sky's actor may also have been left in a room that is played in. That is no sky box.
    pub fn new<'b>(
        atlas: &Atlas,
        brushes: impl Iterator<Item = &'b Brush>,
        landmarks: &[Landmark],
        visited: &[DVec3],
    ) -> Self {
        let skies = landmarks.iter().filter(|landmark| landmark.class.mentions("SkyZone"));
        let skies: Vec<_> = skies.map(|sky| widened(sky.location)).take(MAX_SKIES).collect();

        let zone_at = |&point: &DVec3| atlas.zone_at(narrowed(point)).map(|zone| zone.number);
        let mut zones: Vec<_> = skies.iter().filter_map(zone_at).collect();
        zones.retain(|&zone| !visited.iter().any(|point| zone_at(point) == Some(zone)));

        let hollows = brushes.filter(|brush| brush.csg == Some(Csg::Subtract));
        let rooms =
            hollows.map(|brush| bounds(brush.polygons.iter().flat_map(|face| &face.vertices)));
        let holds_any =
            |room: &Bounds, points: &[DVec3]| points.iter().any(|&point| room.contains(point));
        let rooms = rooms.filter(|room| holds_any(room, &skies)).take(MAX_SKIES);
        Self {
            exists: !skies.is_empty(),
            zones,
            rooms: rooms.filter(|room| !holds_any(room, visited)).collect(),
        }
    }

    pub fn holds(&self, mesh: &Mesh) -> bool {
        mesh.zone.is_some_and(|zone| self.zones.contains(&zone))
    }

    /// Gives a surface its zone, and says so if it is in the sky box.
    pub fn place(&self, surface: &mut Surface, atlas: &Atlas) {
        let zone = surface.points_in_front().find_map(|point| atlas.zone_at(point));
        let is_in_room = |point| self.rooms.iter().any(|room| room.contains(widened(point)));
        if zone.is_some_and(|zone| self.zones.contains(&zone.number))
            || surface.points_in_front().all(is_in_room)
        {
            surface.kind = SurfaceKind::Sky;
        }
        surface.zone = zone.map(Zone::label);
    }
}
