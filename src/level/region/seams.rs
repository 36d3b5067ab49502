//! Whether a brush is closed: its faces run along each edge as often one way as the other.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::error::NotARegion;
use crate::level::polygon::{Polygon, edges, key};

/// The cosine above which two edges count as parallel.
const SAME_DIRECTION: f64 = 0.99;
/// An edge shorter than this many tolerances has no direction worth comparing.
const SHORTEST_EDGE: f64 = 4.0;
/// Where along an edge it is sampled. Not the midpoint, where a neighbour is likely to be split.
const SAMPLE_SHARE: f64 = 0.382;

type Edge = (DVec3, DVec3);

/// A point on an edge, and how many edges run through it each way, its own among them.
struct Sample {
    point: DVec3,
    along: DVec3,
    forward: usize,
    backward: usize,
    /// Of the edges' list.
    position: usize,
}

pub fn check(polygons: &[Polygon], tolerance: f64) -> Result<(), NotARegion> {
    // What has no exact partner may still be matched in pieces, where a neighbour was split.
    let unmatched = unmatched_edges(polygons, tolerance);
    let sample = |(position, &(from, to)): (usize, &Edge)| Sample {
        point: from.lerp(to, SAMPLE_SHARE),
        along: (to - from).normalize(),
        forward: 0,
        backward: 0,
        position,
    };
    let mut samples: Vec<_> = unmatched.iter().enumerate().map(sample).collect();
    arrange(&mut samples, 0);
    for &edge in &unmatched {
        Visit { edge, tolerance }.near(&mut samples, 0, edge);
    }

    let edge_count: usize = polygons.iter().map(|polygon| polygon.vertices.len()).sum();
    let is_alone = |sample: &Sample| sample.forward + sample.backward == 1;
    let faults = samples.iter().filter(|sample| sample.forward != sample.backward);
    match faults.min_by_key(|sample| sample.position) {
        None => Ok(()),
        // Sheets that cross, as those of a flame do.
        Some(_) if samples.len() == edge_count && samples.iter().all(is_alone) => {
            Err(NotARegion::Flat)
        }
        Some(fault) if (fault.forward + fault.backward) % 2 == 0 => Err(NotARegion::MixedWinding),
        Some(_) => Err(NotARegion::Open),
    }
}

fn unmatched_edges(polygons: &[Polygon], tolerance: f64) -> Vec<Edge> {
    let all_edges = || polygons.iter().flat_map(|polygon| edges(&polygon.vertices));
    let mut uses = FxHashMap::<_, usize>::default();
    for (from, to) in all_edges() {
        *uses.entry((key(from), key(to))).or_default() += 1;
    }
    let is_unmatched = |&(from, to): &Edge| {
        from.distance(to) > SHORTEST_EDGE * tolerance
            && uses.get(&(key(from), key(to))) != uses.get(&(key(to), key(from)))
    };
    all_edges().filter(is_unmatched).collect()
}

/// Makes a k-d tree in place: the middle sample divides the others along an axis, and so on down.
fn arrange(samples: &mut [Sample], axis: usize) {
    if samples.len() > 1 {
        let by_axis = |a: &Sample, b: &Sample| a.point[axis].total_cmp(&b.point[axis]);
        let (lower, _, higher) = samples.select_nth_unstable_by(samples.len() / 2, by_axis);
        arrange(lower, (axis + 1) % 3);
        arrange(higher, (axis + 1) % 3);
    }
}

/// Counts one edge in each sample that it passes.
struct Visit {
    edge: Edge,
    tolerance: f64,
}

impl Visit {
    /// `piece` is as much of the edge as can come near these samples.
    fn near(&self, samples: &mut [Sample], axis: usize, piece: Edge) {
        let (lower, rest) = samples.split_at_mut(samples.len() / 2);
        let Some((middle, higher)) = rest.split_first_mut() else { return };
        self.count_in(middle);
        for (half, side) in [(lower, 1.0), (higher, -1.0)] {
            let beyond = |end: DVec3| side * (end[axis] - middle.point[axis]) - self.tolerance;
            if let Some(piece) = part_within(piece, beyond) {
                self.near(half, (axis + 1) % 3, piece);
            }
        }
    }

    fn count_in(&self, sample: &mut Sample) {
        let (start, end) = self.edge;
        let (edge, offset) = (end - start, sample.point - start);
        let share = offset.dot(edge) / edge.length_squared();
        if (0.0..1.0).contains(&share) && offset.distance(edge * share) <= self.tolerance {
            let alignment = sample.along.dot(edge.normalize());
            sample.forward += usize::from(alignment > SAME_DIRECTION);
            sample.backward += usize::from(alignment < -SAME_DIRECTION);
        }
    }
}

/// The part of an edge where `beyond` is not positive.
fn part_within((from, to): Edge, beyond: impl Fn(DVec3) -> f64) -> Option<Edge> {
    let (a, b) = (beyond(from), beyond(to));
    match (a > 0.0, b > 0.0) {
        (true, true) => None,
        (false, false) => Some((from, to)),
        (true, false) => Some((from.lerp(to, a / (a - b)), to)),
        (false, true) => Some((from, from.lerp(to, a / (a - b)))),
    }
}
