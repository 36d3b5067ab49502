//! A level as a floor plan or side view: solid is dark, and open space light.

use glam::DVec2;

use super::canvas::Canvas;
use super::names::room_by_walls;
use super::outlines::joined;
use super::section::{Axis, Section};
use super::view::View;
use super::{floors, ground};
use crate::level::bounds::Bounds;
use crate::level::carving::Carving;
use crate::level::model::{Model, SurfaceKind};
use crate::level::polygon::{Polygon, clipped};
use crate::level::shapes::Bsp;
use crate::record::{Csg, Record};

/// The share of their extent that is left free around the walls.
const MARGIN: f64 = 0.05;
/// How far past the level's frame a section goes on, to take in ceilings and the rock under floors. It
/// is this share of the frame's length, or else the least.
const OVERHANG: f64 = 0.15;
const MIN_OVERHANG: f64 = 1024.0;

fn cuts(polygons: &[Polygon], section: Section) -> Vec<[DVec2; 2]> {
    polygons.iter().flat_map(|polygon| section.nudged().cut(polygon)).collect()
}

/// A view of what the section cuts where players can be, or if that is nothing, of all the walls.
fn framing<'a>(view: &View, model: &Model, walls: impl Iterator<Item = &'a [DVec2; 2]>) -> Canvas {
    if let Some(canvas) = view.canvas_at_spot() {
        return canvas;
    }
    let (section, frame) = (view.section, model.bounds());
    let Bounds { low, high } = frame.grown(MIN_OVERHANG.max(frame.size().max_element() * OVERHANG));
    let surfaces = model.surfaces.iter().filter(|surface| surface.kind != SurfaceKind::Sky);
    let played = surfaces
        .flat_map(|own| section.nudged().cut_corners(&own.wide_corners(), own.plane.into()))
        .chain(model.ground.iter().flat_map(|mesh| ground::cuts(mesh, section)));
    let [low, high] = [low, high].map(|corner| section.project(corner));
    let is_near = |&[a, b]: &[DVec2; 2]| a.min(b).cmple(high).all() && a.max(b).cmpge(low).all();
    let near: Vec<_> = played.filter(is_near).flatten().map(|end| end.max(low).min(high)).collect();

    let all: Vec<_> = walls.flatten().copied().collect();
    let shown = if near.is_empty() { &all } else { &near };
    let mut canvas = Canvas::around(section, shown.iter().chain(&view.ray_points).copied(), MARGIN);
    if !all.iter().all(|&end| canvas.shows(end)) {
        canvas.caption("This is the part that is played in. The level reaches further.");
    }
    canvas
}

/// Paints the brushes over one another in order, which is all that building a level does in 2D.
/// Gives the picture, and whether it is blank.
pub fn draw_carving(carving: &Carving<'_>, model: &Model, view: &View) -> (Canvas, bool) {
    let section = view.section;
    let operations: Vec<_> = carving
        .operations
        .iter()
        .map(|(csg, brush)| (*csg, cuts(&brush.polygons, section)))
        .collect();
    let by_bystander: Vec<_> =
        carving.bystanders.iter().map(|brush| cuts(&brush.polygons, section)).collect();
    let bystanders = by_bystander.concat();
    let segments = || operations.iter().flat_map(|(_, segments)| segments).chain(&bystanders);
    let mut canvas = framing(view, model, segments());
    canvas.area(if carving.starts_solid { "solid" } else { "open" }, &[canvas.window()]);
    for (csg, segments) in &operations {
        canvas.area(if *csg == Csg::Add { "added" } else { "open" }, &joined(segments));
    }
    canvas.segments("bystander", &bystanders);
    for (brush, segments) in carving.bystanders.iter().zip(&by_bystander) {
        let outline = canvas.outline(segments.iter().copied());
        canvas.name("brush of-bystander", brush.name(), |size| outline.room_for(size, &[]));
    }
    let painted: Vec<_> =
        operations.iter().map(|(_, segments)| canvas.outline(segments.iter().copied())).collect();
    for (number, (csg, brush)) in carving.operations.iter().enumerate() {
        let class = if *csg == Csg::Add { "brush of-added" } else { "brush" };
        canvas.name(class, brush.name(), |size| {
            painted[number].room_for(size, &painted[number + 1..])
        });
    }
    canvas.caption("Grey is solid, and darker where a brush was added. White is open space.");
    if !bystanders.is_empty() {
        canvas.caption(
            "Dashed outlines are movers, volumes and non-solid brushes, which rays pass through.",
        );
    }
    (canvas, segments().next().is_none())
}

/// Splits the view down the tree, and paints the cells that end up open. Gives the picture, and
/// whether it is blank.
pub fn draw_bsp(bsp: &Bsp, records: &[Record], model: &Model, view: &View) -> (Canvas, bool) {
    let section = view.section;
    let walls = cuts(&bsp.polygons, section);
    let mut canvas = framing(view, model, walls.iter());
    let (mut open_cells, mut solid_cells) = (Vec::new(), Vec::new());
    let mut pending = vec![(Some(0), bsp.starts_solid, canvas.window())];
    while let Some((next, is_solid, cell)) = pending.pop() {
        let Some(node) = next.and_then(|index| bsp.nodes.get(index)) else {
            let cells = if is_solid { &mut solid_cells } else { &mut open_cells };
            cells.push(cell);
            continue;
        };
        let (normal, offset) = section.nudged().line_of(node.plane);
        for (is_front, normal, offset) in [(false, normal, offset), (true, -normal, -offset)] {
            let part = clipped(&cell, |corner| normal.dot(corner) - offset, 0.0);
            let (child, is_solid) = node.side(is_front, is_solid);
            let has_area = part.len() > 2;
            if has_area {
                pending.push((child, is_solid, part));
            }
        }
    }
    let caption = if let Some(spot) = view.spot.filter(|_| section.axis == Axis::Z) {
        let heights = [section.at - spot.radius, section.at];
        ground::draw_hills(model, &mut canvas);
        floors::shade(model.floors.iter(), heights, section.at, &mut canvas);
        canvas.area("solid", &solid_cells);
        "Grey is solid. In open space, the floors below the section are shaded by height."
    } else {
        canvas.area("solid", &[canvas.window()]);
        canvas.area("open", &open_cells);
        "Grey is solid, and white is open space."
    };
    canvas.segments("wall", &walls);
    for (owner, polygons) in bsp.by_owner(records) {
        let walls = polygons.into_iter().flat_map(|polygon| {
            let (canvas, segments) = (&canvas, section.nudged().cut(polygon));
            let front = canvas.pixel_direction(section.project(polygon.plane.normal));
            segments.into_iter().map(move |ends| (ends.map(|end| canvas.pixel(end)), front))
        });
        let walls = walls.collect();
        canvas.name("brush", owner, |size| room_by_walls(size, walls));
    }
    canvas.caption(caption);
    (canvas, walls.is_empty())
}
