//! Which stretches of an infinite line lie in solid.

use glam::{DVec2, DVec3};

use super::brush::Brush;
use super::carving::Carving;
use super::ground::Mesh;
use super::named_region::NamedRegion;
use super::polygon::{Polygon, WidePlane, edges};
use super::shapes::Bsp;
use crate::Plane;
use crate::record::Csg;

/// Solid thinner than this, between faces that lie against each other, is rounding in the file.
const SLIVER: f64 = 0.05;

/// The cosine above which two faces count as lying against each other.
const PARALLEL: f64 = 0.9999;

#[derive(Clone, Copy)]
pub struct Line {
    pub origin: DVec3,
    /// Of unit length, so that positions along the line are distances.
    pub dir: DVec3,
    /// Two unit vectors square to `dir` and to each other.
    pub across: (DVec3, DVec3),
}

/// One end of a stretch. One without a face is at infinity.
#[derive(Clone, Copy)]
pub struct Boundary<'a> {
    pub at: f64,
    pub face: Option<(WidePlane, Face<'a>)>,
}

#[derive(Clone, Copy)]
pub enum Face<'a> {
    /// An index among the records.
    Listed(usize),
    /// With its number in the mesh.
    Triangle(&'a Mesh, usize),
}

#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub enter: Boundary<'a>,
    pub leave: Boundary<'a>,
}

const BEFORE_ALL: Boundary<'static> = Boundary { at: f64::NEG_INFINITY, face: None };
pub const AFTER_ALL: Boundary<'static> = Boundary { at: f64::INFINITY, face: None };

impl Line {
    pub fn new(origin: DVec3, dir: DVec3) -> Self {
        Self { origin, dir, across: dir.any_orthonormal_pair() }
    }

    pub fn meeting<'a>(&self, plane: WidePlane, face: Face<'a>) -> Boundary<'a> {
        let at = -plane.distance_to(self.origin) / plane.normal.dot(self.dir);
        Boundary { at, face: Some((plane, face)) }
    }

    /// Whether it meets the front of the plane.
    pub fn faces(&self, plane: WidePlane) -> bool {
        plane.normal.dot(self.dir) < 0.0
    }

    /// Each polygon that the line passes through, in order, and whether it meets its front.
    fn crossings<'a>(&self, polygons: &'a [Polygon]) -> Vec<(Boundary<'a>, bool)> {
        let pierced = polygons.iter().filter(|polygon| self.pierces(&polygon.vertices));
        let crossings = pierced.map(|polygon| {
            (self.meeting(polygon.plane, Face::Listed(polygon.record)), self.faces(polygon.plane))
        });
        let mut crossings: Vec<_> =
            crossings.filter(|(boundary, _)| boundary.at.is_finite()).collect();
        crossings.sort_by(|a, b| a.0.at.total_cmp(&b.0.at));
        crossings
    }

    /// Seen along the line, whether the polygon surrounds it. Two polygons that share an edge
    /// judge it alike, so the line cannot slip between them or meet both.
    pub fn pierces(&self, polygon: &[DVec3]) -> bool {
        let seen = |vertex: DVec3| {
            DVec2::new(
                (vertex - self.origin).dot(self.across.0),
                (vertex - self.origin).dot(self.across.1),
            )
        };
        let passes_on_the_right = |&(a, b): &(DVec3, DVec3)| {
            let (a, b) = (seen(a), seen(b));
            let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
            low.y <= 0.0 && high.y > 0.0 && low.perp_dot(high) > 0.0
        };
        edges(polygon).filter(passes_on_the_right).count() % 2 == 1
    }

    /// `None` if the brush has a hole that the line goes through.
    pub fn through_brush<'a>(&self, brush: &'a Brush) -> Option<Vec<Stretch<'a>>> {
        let (mut stretches, mut depth, mut enter) = (Vec::new(), 0, BEFORE_ALL);
        for (boundary, is_front) in self.crossings(&brush.polygons) {
            if depth == 0 {
                enter = boundary;
            }
            depth += if is_front { 1 } else { -1 };
            if depth == 0 {
                stretches.push(Stretch { enter, leave: boundary });
            }
        }
        (depth == 0).then_some(stretches)
    }

    /// Applies each brush in turn. Those that had to be ignored are added to `leaky`.
    pub fn through_carving<'a>(
        &self,
        carving: &'a Carving<'_>,
        leaky: &mut Vec<&'a Brush>,
    ) -> Vec<Stretch<'a>> {
        let everything = Stretch { enter: BEFORE_ALL, leave: AFTER_ALL };
        let mut solid: Vec<_> = carving.starts_solid.then_some(everything).into_iter().collect();
        for (csg, brush) in &carving.operations {
            let Some(stretches) = self.through_brush(brush) else {
                leaky.push(brush);
                continue;
            };
            for stretch in stretches {
                apply(&mut solid, *csg, stretch);
            }
        }
        solid.retain(|stretch| !stretch.is_sliver(self.dir));
        solid
    }

    pub fn through_regions(&self, regions: &[NamedRegion]) -> Vec<Stretch<'static>> {
        let mut solid = Vec::new();
        for (planes, first_record) in regions.iter().flat_map(NamedRegion::parts) {
            if let Some(stretch) = self.behind(planes, first_record) {
                apply(&mut solid, Csg::Add, stretch);
            }
        }
        solid.retain(|stretch| !stretch.is_sliver(self.dir));
        solid
    }

    /// Where the line is behind all the planes.
    fn behind(&self, planes: &[Plane], first_record: usize) -> Option<Stretch<'static>> {
        let (mut enter, mut leave) = (BEFORE_ALL, AFTER_ALL);
        for (record, plane) in (first_record..).zip(planes.iter().copied().map(WidePlane::from)) {
            let boundary = self.meeting(plane, Face::Listed(record));
            if !boundary.at.is_finite() {
                if plane.distance_to(self.origin) > 0.0 {
                    return None;
                }
            } else if self.faces(plane) {
                enter = if boundary.at > enter.at { boundary } else { enter };
            } else {
                leave = if boundary.at < leave.at { boundary } else { leave };
            }
        }
        (enter.at < leave.at).then_some(Stretch { enter, leave })
    }

    /// The stretches from `from` on. The tree says how the line starts, and polygons where that changes.
    pub fn through_bsp<'a>(&self, bsp: &'a Bsp, from: f64) -> Vec<Stretch<'a>> {
        let start = self.origin + self.dir * from;
        let (mut next, mut is_solid) = (Some(0), bsp.starts_solid);
        while let Some(node) = next.and_then(|index| bsp.nodes.get(index)) {
            (next, is_solid) = node.side(node.plane.distance_to(start) > 0.0, is_solid);
        }
        let mut enter = is_solid.then_some(BEFORE_ALL);
        let mut stretches = Vec::new();
        for (boundary, is_front) in
            self.crossings(&bsp.polygons).into_iter().filter(|(boundary, _)| boundary.at >= from)
        {
            if is_front {
                enter.get_or_insert(boundary);
            } else {
                stretches.extend(enter.take().map(|enter| Stretch { enter, leave: boundary }));
            }
        }
        stretches.extend(enter.map(|enter| Stretch { enter, leave: AFTER_ALL }));
        stretches
    }
}

impl Stretch<'_> {
    fn is_sliver(&self, dir: DVec3) -> bool {
        self.enter.face.zip(self.leave.face).is_some_and(|((a, _), (b, _))| {
            let are_parallel = a.normal.dot(b.normal).abs() > PARALLEL;
            are_parallel && (self.leave.at - self.enter.at) * a.normal.dot(dir).abs() < SLIVER
        })
    }
}

/// Whether that position along the line is in one of the stretches.
pub fn covers(stretches: &[Stretch<'_>], at: f64) -> bool {
    stretches.iter().any(|stretch| stretch.enter.at < at && at < stretch.leave.at)
}

/// Adds a stretch to a sorted list of disjoint ones, or cuts it out of them.
pub fn apply<'a>(solid: &mut Vec<Stretch<'a>>, csg: Csg, stretch: Stretch<'a>) {
    let first = solid.partition_point(|other| other.leave.at < stretch.enter.at);
    let end = solid.partition_point(|other| other.enter.at <= stretch.leave.at);
    let touched = &solid[first..end];
    let earlier =
        touched.first().map(|other| other.enter).filter(|enter| enter.at < stretch.enter.at);
    let later = touched.last().map(|other| other.leave).filter(|leave| leave.at > stretch.leave.at);
    let replacement = match csg {
        Csg::Add => [
            Some(Stretch {
                enter: earlier.unwrap_or(stretch.enter),
                leave: later.unwrap_or(stretch.leave),
            }),
            None,
        ],
        Csg::Subtract => [
            earlier.map(|enter| Stretch { enter, leave: stretch.enter }),
            later.map(|leave| Stretch { enter: stretch.leave, leave }),
        ],
    };
    solid.splice(first..end, replacement.into_iter().flatten());
}

/// The stretches that two sorted lists share.
pub fn overlap<'a>(mut a: &[Stretch<'a>], mut b: &[Stretch<'a>]) -> Vec<Stretch<'a>> {
    let mut shared = Vec::new();
    while let (Some(in_a), Some(in_b)) = (a.first(), b.first()) {
        let enter = if in_a.enter.at >= in_b.enter.at { in_a.enter } else { in_b.enter };
        // The stretch that ends first can overlap nothing more.
        let leave = if in_a.leave.at <= in_b.leave.at {
            a = &a[1..];
            in_a.leave
        } else {
            b = &b[1..];
            in_b.leave
        };
        if enter.at < leave.at {
            shared.push(Stretch { enter, leave });
        }
    }
    shared
}
