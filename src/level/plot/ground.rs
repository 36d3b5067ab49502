//! Terrain and static meshes, from above and in a section.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::legend::Symbol;
use super::section::Section;
use crate::level::bounds::Bounds;
use crate::level::floor::{FloorKind, MIN_FLOOR_Z, plan, within};
use crate::level::ground::Mesh;
use crate::level::model::Model;

/// Hills are lit from the top left of the picture, as they are in an atlas.
const SUN: DVec3 = DVec3::new(-0.5, -0.5, std::f64::consts::FRAC_1_SQRT_2);
/// How many shades of terrain the template has.
const SHADES: usize = 6;

/// All the terrain, in light and shade. The floors that players reach are painted over it.
pub fn draw_hills(model: &Model, canvas: &mut Canvas) {
    let (view, mut is_shown) = (canvas.column(), false);
    for shade in 0..SHADES {
        let terrains = model.ground.iter().filter(|mesh| mesh.is_terrain());
        let triangles = terrains.flat_map(Mesh::triangles).filter(|triangle| {
            let (normal, shades) = (triangle.plane.normal, SHADES as f64);
            normal.z > 0.0 && (normal.dot(SUN) * shades).clamp(0.0, shades - 1.0) as usize == shade
        });
        let parts = triangles.filter_map(|triangle| within(&triangle.corners, view));
        is_shown |= canvas.merged_area(&format!("hill hill-{shade}"), parts.map(|own| plan(&own)));
    }
    if is_shown {
        canvas.key("hill hill-3", Symbol::Swatch, "other terrain");
    }
}

/// The parts of static meshes that players do not walk on, as a veil over the floors.
pub fn draw_props(model: &Model, canvas: &mut Canvas) {
    let meshes = model.ground.iter().filter(|mesh| !mesh.is_terrain());
    let steep = meshes
        .flat_map(Mesh::triangles)
        .filter(|triangle| triangle.plane.normal.z > 0.0 && triangle.plane.normal.z <= MIN_FLOOR_Z);
    let tops = model.floors.iter().filter(|own| own.kind == FloorKind::Mesh && !own.is_reached);
    // Clouds above a level, or a sea below it, would veil all of it.
    let (column, frame) = (canvas.column(), model.bounds());
    let view =
        Bounds { low: column.low.with_z(frame.low.z), high: column.high.with_z(frame.high.z) };
    let parts = steep
        .filter_map(|triangle| within(&triangle.corners, view))
        .chain(tops.filter_map(|floor| within(&floor.corners, view)));
    if canvas.merged_area("prop", parts.map(|corners| plan(&corners))) {
        canvas.key("prop", Symbol::Swatch, "static mesh off the paths");
    }
}

pub fn cuts(mesh: &Mesh, section: Section) -> impl Iterator<Item = [DVec2; 2]> {
    let section = section.nudged();
    let [low, high] = mesh.bounds().corners().map(|corner| section.plane().distance_to(corner));
    let triangles = (low <= 0.0 && high >= 0.0).then(|| mesh.triangles()).into_iter().flatten();
    triangles.flat_map(move |triangle| section.cut_corners(&triangle.corners, triangle.plane))
}

/// Whether the section cuts any.
pub fn draw_cut(model: &Model, canvas: &mut Canvas) -> bool {
    let mut is_shown = false;
    for (is_terrain, class, noun) in [(false, "mesh", "static mesh"), (true, "terrain", "terrain")]
    {
        let meshes = model.ground.iter().chain(&model.sky);
        let segments = meshes
            .filter(|mesh| mesh.is_terrain() == is_terrain)
            .flat_map(|mesh| cuts(mesh, canvas.section))
            .filter(|&ends| canvas.may_show(ends));
        let segments: Vec<_> = segments.collect();
        if !segments.is_empty() {
            canvas.segments(class, &segments);
            canvas.key(class, Symbol::Line, noun);
            is_shown = true;
        }
    }
    is_shown
}
