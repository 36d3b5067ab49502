//! Whether a brush is closed: its faces run along each edge as often one way as the other.

use glam::DVec3;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree, SelectionFunction};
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
}

/// The point of a sample in the search tree, with the sample's index.
type Entry = GeomWithData<[f64; 3], usize>;

pub fn check(polygons: &[Polygon], tolerance: f64) -> Result<(), NotARegion> {
    // An edge with no exact partner may still be matched in pieces, where a neighbour was split.
    let samples = sampled(&unmatched_edges(polygons, tolerance), tolerance);
    let Some(fault) = samples.iter().find(|sample| sample.forward != sample.backward) else {
        return Ok(());
    };
    let edge_count: usize = polygons.iter().map(|polygon| polygon.vertices.len()).sum();
    let no_edges_meet =
        samples.len() == edge_count && samples.iter().all(|sample| sample.edge_count() == 1);
    if no_edges_meet {
        // These are sheets that cross, as those of a flame do.
        Err(NotARegion::Flat)
    } else if fault.edge_count().is_multiple_of(2) {
        Err(NotARegion::MixedWinding)
    } else {
        Err(NotARegion::Open)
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

/// A sample of each edge, in which all the edges have been counted.
fn sampled(edges: &[Edge], tolerance: f64) -> Vec<Sample> {
    let mut samples: Vec<_> = edges.iter().copied().map(Sample::new).collect();
    let entries =
        samples.iter().enumerate().map(|(index, sample)| Entry::new(sample.point.into(), index));
    let tree = RTree::bulk_load(entries.collect());
    for &edge in edges {
        let near = NearEdge { edge, reach: 2.0 * tolerance };
        for entry in tree.locate_with_selection_function(near) {
            samples[entry.data].count(edge, tolerance);
        }
    }
    samples
}

impl Sample {
    fn new((from, to): Edge) -> Self {
        let along = (to - from).normalize();
        Self { point: from.lerp(to, SAMPLE_SHARE), along, forward: 0, backward: 0 }
    }

    fn edge_count(&self) -> usize {
        self.forward + self.backward
    }

    /// Counts the edge if it runs through the point, along the sample's own edge.
    fn count(&mut self, (from, to): Edge, tolerance: f64) {
        let (edge, offset) = (to - from, self.point - from);
        let share = offset.dot(edge) / edge.length_squared();
        if (0.0..1.0).contains(&share) && offset.distance(edge * share) <= tolerance {
            let alignment = self.along.dot(edge.normalize());
            self.forward += usize::from(alignment > SAME_DIRECTION);
            self.backward += usize::from(alignment < -SAME_DIRECTION);
        }
    }
}

/// Picks the boxes of the tree that an edge passes. The edge's own box would not do, since that of
/// a long diagonal holds most of the brush.
struct NearEdge {
    edge: Edge,
    reach: f64,
}

impl SelectionFunction<Entry> for NearEdge {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 3]>) -> bool {
        let (from, to) = self.edge;
        // How far along the edge it meets each of the box's six walls.
        let at_low = (DVec3::from(bounds.lower()) - self.reach - from) / (to - from);
        let at_high = (DVec3::from(bounds.upper()) + self.reach - from) / (to - from);
        let enter = at_low.min(at_high).max_element().max(0.0);
        let leave = at_low.max(at_high).min_element().min(1.0);
        enter <= leave
    }
}
