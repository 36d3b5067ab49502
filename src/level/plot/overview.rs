//! A level from above: the floors that players can reach, and what is on them.
//!
//! The bots' paths, the starts and the weapons show where players go. The floors under those lead
//! on to every floor that is a step away. That leaves out the sky box, and roofs that would hide rooms.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::actors::{self, Marker};
use super::canvas::Canvas;
use super::floors::{self, Floor};
use super::legend::Symbol;
use super::regions::{self, Shape};
use super::section::Section;
use crate::level::atlas::Atlas;
use crate::level::bounds::Bounds;
use crate::level::polygon::{edges, narrowed};
use crate::level::world::{Layout, World};

/// The widest gap and the highest step between two floors that lead to each other.
const STEP: f64 = 33.0;
/// How far above its floor an actor usually is, and how far it may be.
const USUAL_HEIGHT: f64 = 48.0;
const MAX_HEIGHT: f64 = 160.0;
/// A level with this many visited points has paths all over. Its picture then ends at `MAX_REACH`
/// from them, however far its ground goes on.
const MIN_FOR_PATHS: usize = 24;
const MAX_REACH: f64 = 768.0;
/// In a level with no paths, a floor also leads to those that a player may jump or fall to.
const LEAP: Bounds =
    Bounds { low: DVec3::new(-256.0, -256.0, -2048.0), high: DVec3::new(256.0, 256.0, 128.0) };
/// One visited point in this many, at the top and at the bottom, has no say in the shades.
const POINTS_PER_OUTLIER: usize = 40;
/// The disc that stands in for a floor which is not among the polygons.
const DISC_RADIUS: f64 = 64.0;
const DISC_CORNERS: u8 = 12;
/// The share of the level's extent that is left free around it.
const MARGIN: f64 = 0.03;

pub fn draw(world: Option<&World<'_>>, markers: &[Marker<'_>], shapes: &[Shape<'_>]) -> Canvas {
    let visited = markers.iter().filter(|marker| marker.kind.is_visited());
    let visited: Vec<_> = visited.map(|marker| marker.location).collect();
    let mut unreached = match world.map(|world| &world.layout) {
        Some(Layout::Built(bsp)) => floors::built(bsp),
        Some(Layout::Brushes(carving)) => floors::carved(carving),
        _ => Vec::new(),
    };
    let has_floor = |point| unreached.iter().any(|floor| floor.bounds.touches(footing(point)));
    let discs: Vec<_> =
        visited.iter().copied().filter(|&point| !has_floor(point)).filter_map(disc).collect();
    let has_discs = !discs.is_empty();
    let mut reached = take_reached(&mut unreached, &visited);
    reached.extend(discs);

    if let Some(atlas) = world.and_then(|world| world.atlas) {
        keep_visited_zones(&mut unreached, &visited, atlas);
    }

    let frame = frame(&reached, &visited, shapes);
    let [lowest, _, highest] = heights(if has_paths(&visited) { &visited } else { &frame });
    let [_, middle, _] = heights(if visited.is_empty() { &frame } else { &visited });
    let section = Section::z(middle.round() as f32);
    let mut canvas = Canvas::large(section, frame.iter().map(|point| point.xy()), MARGIN);
    canvas.is_muted = !shapes.is_empty();
    let [reached, unreached] =
        [reached, unreached].map(|floors| floors::in_view(floors, &canvas, f64::MAX));
    canvas.area("unreached", &unreached.iter().map(Floor::plan).collect::<Vec<_>>());
    floors::shade(&reached, [lowest - USUAL_HEIGHT, highest], &mut canvas);
    if !unreached.is_empty() {
        canvas.key("unreached", Symbol::Swatch, "off the paths");
    }
    if !reached.is_empty() {
        canvas.caption(
            "Floors are shaded by height, and lower ones show faintly through those above.",
        );
    }
    if has_discs {
        canvas.caption("A small disc is a point of the paths with no brush under it, as on a mesh or in water.");
    }
    regions::draw_from_above(shapes, &mut canvas);
    actors::draw_landmarks(markers, &mut canvas);
    name_brushes(reached, &mut canvas);
    canvas
}

fn has_paths(visited: &[DVec3]) -> bool {
    visited.len() >= MIN_FOR_PATHS
}

/// Where the floor of an actor may be.
fn footing(location: DVec3) -> Bounds {
    Bounds {
        low: location - DVec3::new(STEP, STEP, MAX_HEIGHT),
        high: location + DVec3::new(STEP, STEP, 0.0),
    }
}

fn disc(location: DVec3) -> Option<Floor<'static>> {
    let turns = (0..DISC_CORNERS).map(|corner| f64::from(corner) / f64::from(DISC_CORNERS));
    let spokes = turns.map(|turn| DVec2::from_angle(turn * std::f64::consts::TAU) * DISC_RADIUS);
    Floor::new(None, spokes.map(|spoke| location + spoke.extend(-USUAL_HEIGHT)).collect())
}

/// With nothing to show where players go, they may go anywhere.
fn take_reached<'l>(floors: &mut Vec<Floor<'l>>, visited: &[DVec3]) -> Vec<Floor<'l>> {
    if visited.is_empty() {
        return std::mem::take(floors);
    }
    let stride = if has_paths(visited) { Bounds::at(DVec3::ZERO).grown(STEP) } else { LEAP };
    let mut reached = Vec::new();
    let mut pending: Vec<_> = visited.iter().copied().map(footing).collect();
    while let Some(reach) = pending.pop() {
        for floor in floors.extract_if(.., |floor| floor.bounds.touches(reach)) {
            let Bounds { low, high } = floor.bounds;
            pending.push(Bounds { low: low + stride.low, high: high + stride.high });
            reached.push(floor);
        }
    }
    reached
}

/// The floor of a sky box may lie within the picture.
fn keep_visited_zones(floors: &mut Vec<Floor<'_>>, visited: &[DVec3], atlas: &Atlas) {
    let zone_at = |point| atlas.zone_at(narrowed(point)).map(|zone| zone.number);
    let zones: FxHashSet<_> = visited.iter().copied().map(zone_at).collect();
    floors.retain(|floor| zones.contains(&zone_at(floor.middle() + DVec3::Z)));
}

/// The points that the picture must hold.
fn frame(reached: &[Floor<'_>], visited: &[DVec3], shapes: &[Shape<'_>]) -> Vec<DVec3> {
    let mut points: Vec<_> = reached.iter().flat_map(|floor| floor.bounds.corners()).collect();
    if has_paths(visited)
        && let Some(paths) = Bounds::around(visited.iter().copied())
    {
        let Bounds { low, high } = paths.grown(MAX_REACH);
        points.iter_mut().for_each(|point| *point = point.clamp(low, high));
    }
    // A region that dwarfs the level, such as the zone of its sky, would leave it too small to read.
    let level = Bounds::around(points.iter().copied());
    let span = |bounds: Bounds| bounds.size().xy().max_element();
    let regions = shapes.iter().filter_map(|shape| shape.bounds);
    let regions =
        regions.filter(|&region| level.is_none_or(|level| span(region) < 2.0 * span(level)));
    points.extend(regions.flat_map(Bounds::corners));
    points
}

/// The lowest, the middle and the highest, but for a few outliers.
fn heights(points: &[DVec3]) -> [f64; 3] {
    let mut heights: Vec<_> = points.iter().map(|point| point.z).collect();
    heights.sort_by(f64::total_cmp);
    let (count, outliers) = (heights.len(), heights.len() / POINTS_PER_OUTLIER);
    let ranks = [outliers, count / 2, count.saturating_sub(outliers + 1)];
    ranks.map(|rank| heights.get(rank).copied().unwrap_or_default())
}

/// Each brush is named once, on a floor of its own where no higher one hides it.
fn name_brushes(mut floors: Vec<Floor<'_>>, canvas: &mut Canvas) {
    floors.retain(|floor| floor.brush.is_some());
    floors.sort_by(|a, b| a.bounds.high.z.total_cmp(&b.bounds.high.z));
    let outline = |floor: &Floor<'_>| canvas.outline(edges(&floor.plan()).map(Into::into));
    let outlines: Vec<_> = floors.iter().map(outline).collect();
    let mut named = FxHashSet::default();
    for (number, name) in floors.iter().filter_map(|floor| floor.brush).enumerate() {
        canvas.name("brush", name, |size| {
            let places = outlines[number].room_for(size, &outlines[number + 1..]);
            if !places.is_empty() && named.insert(name) { places } else { Vec::new() }
        });
    }
}
