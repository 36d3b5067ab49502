//! A collision cylinder as triangles.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::Vec3;

use crate::level::ground::{Facet, Shape};

/// With this many sides, a prism is within a ten-thousandth of its radius from its cylinder.
const SIDES: u32 = 256;

/// Its radius and its half height are 1.
pub static UNIT_CYLINDER: LazyLock<Arc<Shape>> = LazyLock::new(|| {
    let rims = (0..SIDES).flat_map(|side| {
        // No edge lies on an axis, so a ray along one meets a face squarely.
        let (sin, cos) = libm::sincosf(TAU * (side as f32 + 0.5) / SIDES as f32);
        [Vec3::new(cos, sin, -1.0), Vec3::new(cos, sin, 1.0)]
    });
    let (bottom, top) = (2 * SIDES, 2 * SIDES + 1);
    let facets = (0..SIDES).flat_map(|side| {
        let [a, b] = [2 * side, 2 * ((side + 1) % SIDES)];
        [[a, b, b + 1], [a, b + 1, a + 1], [b, a, bottom], [a + 1, b + 1, top]]
    });
    let facets = facets.map(|corners| Facet { corners, collides: true });
    let shape = Shape::new(rims.chain([Vec3::NEG_Z, Vec3::Z]).collect(), facets.collect());
    Arc::new(shape.expect("each corner is a vertex"))
});
