//! Where a ray first lands.
//!
//! Levels are built on a grid, so rays often run exactly along faces and through edges, where
//! "inside" has no answer. Four parallel lines are cast instead, just around the ray, and it is in
//! solid where all four are. So it slides along a floor and crosses the seam between two rooms,
//! but cannot slip between two blocks that touch.

use glam::DVec3;

use super::polygon::{Polygon, WidePlane, narrowed, widened};
use super::stretches::{Line, Stretch};
use super::{Scene, World};
use crate::record::Record;
use crate::{Ray, Vector};

/// How far the four lines are from the ray: above the rounding in a map, and far below any detail.
const SPREAD: f64 = 1.0 / 256.0;

/// Turns the four lines away from the grid's planes and diagonals, in radians.
const TWIST: f64 = 0.5;

/// A ray in 64 bits, so that the command does not round the numbers that it is given.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub start: DVec3,
    pub dir: DVec3,
}

impl From<Ray> for Probe {
    fn from(ray: Ray) -> Self {
        Self { start: widened(ray.start), dir: widened(ray.dir) }
    }
}

impl Probe {
    pub(super) fn goes_somewhere(self) -> bool {
        self.start.is_finite() && self.dir.try_normalize().is_some()
    }
}

/// What a ray met.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// It starts inside solid, and so has no hit.
    pub starts_solid: bool,
    /// Where it first lands.
    pub hit: Option<Hit>,
    /// The names of the brushes on its line that have no inside. If there are any, the rest of the
    /// answer is only what it would be without them.
    pub leaky: Vec<String>,
}

/// Where a ray lands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray, in lengths of its direction.
    pub t: f32,
    /// The place.
    pub point: Vector,
    /// The surface's unit normal, on the side that the ray came from. That of the record may be the
    /// opposite, as it is for a subtracted brush.
    pub normal: Vector,
    /// The plane, polygon or node there.
    pub record: Record,
}

impl Scene<'_> {
    /// Where the ray first lands. One with no direction, or that is not finite, hits nothing.
    pub fn trace(&self, ray: Ray) -> Trace {
        self.trace_probe(ray.into())
    }

    pub(crate) fn trace_probe(&self, probe: Probe) -> Trace {
        if !probe.goes_somewhere() {
            return Trace::default();
        }
        let mut leaky = Vec::new();
        let stretches = match &self.world {
            World::Planes(records) => {
                return Trace { hit: first_plane(records, probe), ..Trace::default() };
            }
            World::Brushes(carving) => {
                bundle(probe).map(|line| line.through_carving(carving, &mut leaky))
            }
            World::Built(bsp) => bundle(probe).map(|line| line.through_bsp(bsp, -2.0 * SPREAD)),
        };
        // Their addresses are in the order of the file.
        leaky.sort_by_key(|&brush| std::ptr::from_ref(brush));
        leaky.dedup_by_key(|&mut brush| std::ptr::from_ref(brush));
        let leaky = leaky.iter().map(|brush| brush.name().to_owned()).collect();

        // A ray that starts on a surface is not inside it: it either leaves, or hits at once.
        let is_ahead = |stretch: &Stretch<'_>| stretch.leave.at > SPREAD || stretch.enter.at > 0.0;
        let common = stretches.into_iter().reduce(|a, b| overlap(&a, &b)).unwrap_or_default();
        let (starts_solid, polygon) = match common.into_iter().find(is_ahead) {
            Some(Stretch { enter, .. }) if enter.at < -SPREAD => (true, None),
            Some(Stretch { enter, .. }) => (false, enter.polygon),
            None => (false, None),
        };
        Trace { starts_solid, hit: polygon.map(|polygon| self.hit(probe, polygon)), leaky }
    }

    /// The ray's own meeting with the polygon's plane, free of the four lines' offsets.
    fn hit(&self, probe: Probe, polygon: &Polygon) -> Hit {
        let approach = polygon.plane.normal.dot(probe.dir);
        let t = (-polygon.plane.distance_to(probe.start) / approach).max(0.0);
        let point = narrowed(probe.start + probe.dir * t);
        Hit {
            t: t as f32 + 0.0,
            point,
            normal: facing(polygon.plane, probe),
            record: self.records[polygon.record].clone(),
        }
    }
}

/// In `f32`, so that the answer is the one that `RayFirstHit` gives in script.
fn first_plane(records: &[&Record], probe: Probe) -> Option<Hit> {
    let ray = Ray::new(narrowed(probe.start), narrowed(probe.dir));
    let planes: Vec<_> = records.iter().map(|record| record.plane).collect();
    let (index, t) = ray.first_hit(&planes)?;
    Some(Hit {
        t: t + 0.0,
        point: ray.at(t),
        normal: facing(planes[index].into(), probe),
        record: records[index].clone(),
    })
}

fn facing(plane: WidePlane, probe: Probe) -> Vector {
    let normal = plane.normal.normalize_or_zero();
    let facing = if normal.dot(probe.dir) > 0.0 { -normal } else { normal };
    // Adding zero turns a negative zero into a plain one.
    narrowed(facing + 0.0)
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
