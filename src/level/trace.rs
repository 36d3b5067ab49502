//! Where a ray first lands.
//!
//! Levels are built on a grid, so rays often run exactly along faces and through edges, where
//! "inside" has no answer. Four parallel lines are cast instead, just around the ray, and it is in
//! solid where all four are. So it slides along a floor and crosses the seam between two rooms,
//! but cannot slip between two blocks that touch.

use glam::DVec3;

use super::stretches::{Line, Stretch};
use super::{Scene, World};
use crate::level::shapes::{Brush, Polygon};
use crate::record::Record;
use crate::{Ray, Vector};

/// How far the four lines are from the ray: above the rounding in a map, and far below any detail.
const SPREAD: f64 = 1.0 / 256.0;

/// Turns the four lines away from the grid's planes and diagonals, in radians.
const TWIST: f64 = 0.5;

/// A ray whose direction is not zero.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub start: DVec3,
    pub dir: DVec3,
}

#[derive(Default)]
pub struct Trace<'a> {
    pub starts_solid: bool,
    pub hit: Option<Hit<'a>>,
    /// Brushes that are not closed where the ray meets them, and so were ignored.
    pub leaky: Vec<&'a Brush>,
}

pub struct Hit<'a> {
    /// In lengths of the ray's direction.
    pub t: f32,
    pub point: Vector,
    pub record: &'a Record,
}

fn narrowed(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

impl<'a> Scene<'a> {
    pub fn trace(&self, probe: Probe) -> Trace<'a> {
        let mut trace = Trace::default();
        let stretches = match &self.world {
            World::Planes(records) => {
                // In `f32`, so that the answer is the one that `RayFirstHit` gives in script.
                let ray = Ray::new(narrowed(probe.start), narrowed(probe.dir));
                let planes: Vec<_> = records.iter().map(|record| record.plane).collect();
                trace.hit = ray.first_hit(&planes).map(|(index, t)| Hit {
                    t: t + 0.0,
                    point: ray.at(t),
                    record: records[index],
                });
                return trace;
            }
            World::Brushes(carving) => {
                bundle(probe).map(|line| line.through_carving(carving, &mut trace.leaky))
            }
            World::Built(bsp) => bundle(probe).map(|line| line.through_bsp(bsp, -2.0 * SPREAD)),
        };
        trace.leaky.sort_by_key(|brush| brush.line);
        trace.leaky.dedup_by_key(|brush| brush.line);
        // A ray that starts on a surface is not inside it: it either leaves, or hits at once.
        let common = stretches.into_iter().reduce(|a, b| overlap(&a, &b)).unwrap_or_default();
        if let Some(Stretch { enter, .. }) =
            common.into_iter().find(|stretch| stretch.leave.at > SPREAD || (stretch.enter.at > 0.0))
        {
            trace.starts_solid = enter.at < -SPREAD;
            trace.hit = enter
                .polygon
                .filter(|_| !trace.starts_solid)
                .map(|polygon| self.hit(probe, polygon));
        }
        trace
    }

    /// The ray's own meeting with the polygon's plane, free of the four lines' offsets.
    fn hit(&self, probe: Probe, polygon: &Polygon) -> Hit<'a> {
        let t = (-polygon.plane.distance_to(probe.start) / polygon.plane.normal.dot(probe.dir))
            .max(0.0);
        Hit {
            t: t as f32 + 0.0,
            point: narrowed(probe.start + probe.dir * t),
            record: &self.records[polygon.record],
        }
    }
}

fn bundle(probe: Probe) -> [Line; 4] {
    let dir = probe.dir.normalize();
    let across = dir.any_orthonormal_pair();
    std::array::from_fn(|quarter| {
        let (sin, cos) = (TWIST + quarter as f64 * std::f64::consts::FRAC_PI_2).sin_cos();
        let origin = probe.start + (across.0 * cos + across.1 * sin) * SPREAD;
        Line { origin, dir, across }
    })
}

/// The stretches that two sorted lists share.
fn overlap<'a>(mut a: &[Stretch<'a>], mut b: &[Stretch<'a>]) -> Vec<Stretch<'a>> {
    let mut shared = Vec::new();
    while let ([first_a, rest_a @ ..], [first_b, rest_b @ ..]) = (a, b) {
        let enter =
            if first_a.enter.at >= first_b.enter.at { first_a.enter } else { first_b.enter };
        let leave;
        (leave, a, b) = if first_a.leave.at <= first_b.leave.at {
            (first_a.leave, rest_a, b)
        } else {
            (first_b.leave, a, rest_b)
        };
        if enter.at < leave.at {
            shared.push(Stretch { enter, leave });
        }
    }
    shared
}
