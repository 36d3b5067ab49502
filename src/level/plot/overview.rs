//! A level from above: the floors that players can reach, and what is on them.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::actors::Marks;
use super::canvas::Canvas;
use super::legend::Symbol;
use super::regions::{self, Shape};
use super::section::Section;
use super::{floors, ground};
use crate::level::bounds::Bounds;
use crate::level::floor::{Floor, FloorKind, plan, within};
use crate::level::model::Model;
use crate::level::polygon::edges;
use crate::level::reach::USUAL_HEIGHT;

/// One visited point in this many, at the top and at the bottom, has no say in the shades.
const POINTS_PER_OUTLIER: usize = 40;
/// The share of the level's extent that is left free around it.
const MARGIN: f64 = 0.03;
/// A floor that is further than this under all that players reach is the bottom of the world.
const MAX_DEPTH: f64 = 256.0;

/// Regions may have no level behind them.
pub fn draw(model: Option<&Model>, marks: &Marks, shapes: &[Shape<'_>]) -> Canvas {
    let frame = with_regions(model.iter().flat_map(|own| own.bounds().corners()).collect(), shapes);
    let visited = model.map_or(&[][..], |model| &model.visited.points);
    let [_, median, _] = heights(if visited.is_empty() { &frame } else { visited });
    let section = Section::z(median.round() as f32);
    let mut canvas = Canvas::large(section, frame.iter().map(|point| point.xy()), MARGIN);
    canvas.is_muted = !shapes.is_empty();
    if let Some(model) = model {
        draw_level(model, &mut canvas);
    }
    regions::draw_from_above(shapes, &mut canvas);
    marks.draw_landmarks(&mut canvas);
    name_brushes(model.map_or(&[], |model| &model.floors), &mut canvas);
    canvas
}

fn draw_level(model: &Model, canvas: &mut Canvas) {
    let (frame, view) = (model.bounds(), canvas.column());
    let view = Bounds { low: view.low.with_z(frame.low.z - MAX_DEPTH), ..view };
    let is_of_brush = |floor: &&Floor| matches!(floor.kind, FloorKind::Bsp | FloorKind::Brush(_));
    let unreached = model.floors.iter().filter(|floor| !floor.is_reached).filter(is_of_brush);
    let unreached = unreached.filter_map(|floor| within(&floor.corners, view));
    if canvas.merged_area("unreached", unreached.map(|corners| plan(&corners))) {
        canvas.key("unreached", Symbol::Swatch, "off the paths");
    }
    ground::draw_hills(model, canvas);

    let corners = frame.corners();
    let [lowest, _, highest] =
        heights(if model.visited.has_paths { &model.visited.points } else { &corners });
    let reached = model.floors.iter().filter(|floor| floor.is_reached);
    floors::shade(reached.clone(), [lowest - USUAL_HEIGHT, highest], f64::MAX, canvas);
    ground::draw_props(model, canvas);
    if reached.clone().next().is_some() {
        canvas.caption(
            "Floors are shaded by height, and lower ones show faintly through those above.",
        );
    }
    if reached.clone().any(|floor| floor.kind == FloorKind::Disc) {
        canvas.caption("A small disc is a point of the paths with no known floor under it, as on a lift or in water.");
    }
}

/// Adds the regions to the points that the picture must hold.
fn with_regions(mut points: Vec<DVec3>, shapes: &[Shape<'_>]) -> Vec<DVec3> {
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
fn name_brushes(floors: &[Floor], canvas: &mut Canvas) {
    let reached = floors.iter().filter(|floor| floor.is_reached);
    let of_brushes = reached.filter_map(|floor| match &floor.kind {
        FloorKind::Brush(name) => Some((name, floor)),
        _ => None,
    });
    let mut floors: Vec<_> = of_brushes.collect();
    floors.sort_by(|(_, a), (_, b)| a.bounds.high.z.total_cmp(&b.bounds.high.z));
    let outline = |floor: &Floor| canvas.outline(edges(&plan(&floor.corners)).map(Into::into));
    let outlines: Vec<_> = floors.iter().map(|(_, floor)| outline(floor)).collect();
    let mut named = FxHashSet::default();
    for (number, (name, _)) in floors.into_iter().enumerate() {
        canvas.name("brush", name, |size| {
            let places = outlines[number].room_for(size, &outlines[number + 1..]);
            if !places.is_empty() && named.insert(name) { places } else { Vec::new() }
        });
    }
}
