//! Where in a level players can be.
//!
//! The bots' paths, the starts and the weapons show where players go. The floors under those lead
//! on to every floor that is a step away. That leaves out the sky box, and roofs that would hide rooms.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;

use super::atlas::{Actor, Atlas};
use super::bounds::{Bounds, BoundsIndex};
use super::floor::{Floor, FloorKind};
use super::ground::Unread;
use super::kind::ActorKind;
use super::polygon::widened;

/// The widest gap and the highest step between two floors that lead to each other.
const STEP: f64 = 33.0;
/// How far above its floor an actor usually is, and how far it may be.
pub const USUAL_HEIGHT: f64 = 48.0;
const MAX_HEIGHT: f64 = 160.0;
/// A level with this many visited points, or this many of the bots' own, has paths all over.
const MIN_POINTS: usize = 24;
const MIN_WAYPOINTS: usize = 8;
/// How far from those a picture ends, however far the ground goes on, and how far in a level with no paths.
const MAX_REACH: f64 = 768.0;
const MAX_ROAMING: f64 = 4096.0;
/// In a level with no paths, a floor also leads to those that a player may jump or fall to.
const LEAP: Bounds =
    Bounds { low: DVec3::new(-256.0, -256.0, -2048.0), high: DVec3::new(256.0, 256.0, 128.0) };
/// The disc that stands in for a floor which is not among the polygons.
const DISC_RADIUS: f64 = 64.0;
const DISC_CORNERS: u8 = 12;

/// The flags, starts, weapons and paths of a level.
#[derive(Clone, Debug)]
pub struct Visited {
    pub points: Vec<DVec3>,
    /// What each stands on.
    supports: Vec<Support>,
    /// Whether they are all over the level, and so show how much of it is played in.
    pub has_paths: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Support {
    /// It may be something that was not read.
    Unread,
    /// Terrain, a static mesh or a mover.
    Actor,
    /// The level's brushes, or the map does not say.
    Any,
}

impl Visited {
    pub fn new(atlas: &Atlas, unread: &Unread) -> Self {
        let unread: FxHashSet<_> = unread.actors.iter().map(|actor| &*actor.name).collect();
        let visited = atlas.actors().iter().filter(|actor| ActorKind::new(actor).is_visited());
        let placed = visited.filter_map(|actor| Some((actor, widened(actor.pose?.location))));
        let (actors, points): (Vec<_>, Vec<_>) =
            placed.filter(|(_, point)| point.is_finite()).unzip();

        let stands_on_unread = |actor: &&Actor| Some(unread.contains(actor.base.as_deref()?));
        // A weapon's base does not say what it stands on.
        let does_any = actors.iter().any(|actor| stands_on_unread(actor) == Some(true));
        let support = |actor: &&Actor| match actor.base.as_deref() {
            _ if stands_on_unread(actor).unwrap_or(does_any) => Support::Unread,
            Some(base) if !base.starts_with("LevelInfo") => Support::Actor,
            _ => Support::Any,
        };
        let waypoints = actors.iter().filter(|actor| ActorKind::new(actor) == ActorKind::Waypoint);
        let has_paths = points.len() >= MIN_POINTS || waypoints.count() >= MIN_WAYPOINTS;
        Self { points, supports: actors.iter().map(support).collect(), has_paths }
    }

    /// As far as players may get from them.
    pub fn range(&self) -> Option<Bounds> {
        let reach = if self.has_paths { MAX_REACH } else { MAX_ROAMING };
        Some(Bounds::around(self.points.iter().copied())?.grown(reach))
    }

    /// Marks the floors that players reach, and adds a disc under each point that has none. With no point
    /// to show where players go, they may go anywhere. The floors of brushes come first in the list.
    pub fn mark_reached(&self, floors: &mut Vec<Floor>) {
        if self.points.is_empty() {
            return floors.iter_mut().for_each(|floor| floor.is_reached = true);
        }
        let is_ground = |floor: &Floor| matches!(floor.kind, FloorKind::Terrain | FloorKind::Mesh);
        let first_ground = floors.partition_point(|floor| !is_ground(floor));
        let [mut brushes, mut ground] = [&floors[..first_ground], &floors[first_ground..]]
            .map(|floors| BoundsIndex::new(floors.iter().map(|floor| floor.bounds)));
        // Each reach comes with whether it starts on terrain or on a mesh.
        let mut pending = Vec::new();
        for (&point, &support) in self.points.iter().zip(&self.supports) {
            let is_over = |index: &BoundsIndex| index.touching(footing(point)).next().is_some();
            let has_floor = match support {
                Support::Unread => false,
                // A mesh that only players meet is not read, and neither is a mover.
                Support::Actor => is_over(&ground),
                Support::Any => is_over(&ground) || is_over(&brushes),
            };
            if has_floor {
                pending.push((footing(point), support == Support::Actor));
            } else {
                floors.extend(disc(point));
            }
        }
        let stride = if self.has_paths { Bounds::at(DVec3::ZERO).grown(STEP) } else { LEAP };
        // Nobody falls through terrain to the bottom of the world.
        let terrain = floors.iter().filter(|floor| floor.kind == FloorKind::Terrain);
        let bottom = terrain.map(|floor| floor.bounds.low.z).reduce(f64::min).unwrap_or(f64::MIN);
        while let Some((reach, is_from_ground)) = pending.pop() {
            let mut numbers =
                Vec::from_iter(ground.take(reach).into_iter().map(|own| first_ground + own));
            // Rocks sink into the bed of a lake of lava. Where brushes are walked on, they have paths too.
            if !(is_from_ground && self.has_paths) {
                numbers.extend(brushes.take(reach));
            }
            for number in numbers {
                let Bounds { low, high } = floors[number].bounds;
                let lowest = (low.z + stride.low.z).max(bottom.min(low.z) - STEP);
                let next =
                    Bounds { low: (low + stride.low).with_z(lowest), high: high + stride.high };
                pending.push((next, number >= first_ground));
                floors[number].is_reached = true;
            }
        }
    }
}

/// Where the floor of an actor may be.
fn footing(location: DVec3) -> Bounds {
    Bounds {
        low: location - DVec3::new(STEP, STEP, MAX_HEIGHT),
        high: location + DVec3::new(STEP, STEP, 0.0),
    }
}

fn disc(location: DVec3) -> Option<Floor> {
    let turns = (0..DISC_CORNERS).map(|corner| f64::from(corner) / f64::from(DISC_CORNERS));
    let spokes = turns.map(|turn| DVec2::from_angle(turn * std::f64::consts::TAU) * DISC_RADIUS);
    let corners = spokes.map(|spoke| location + spoke.extend(-USUAL_HEIGHT));
    Some(Floor { is_reached: true, ..Floor::new(FloorKind::Disc, corners.collect())? })
}
