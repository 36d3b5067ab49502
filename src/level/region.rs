//! Whether a brush is a convex region, and which of its planes bound it.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::level::shapes::{Brush, Polygon, edges};

/// Script would be far too slow with more, and checking convexity takes time with their square.
const MAX_FACES: usize = 4096;

/// How far a vertex may be from where it should. A small brush gets less.
const MAX_TOLERANCE: f64 = 0.1;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotARegion {
    #[error("it is open: an edge has a face on only one side")]
    Open,
    #[error("it is inconsistently wound: some faces point in and some out")]
    MixedWinding,
    #[error("it is wound inside out: every face points in")]
    InsideOut,
    #[error("it is flat")]
    Flat,
    #[error("it is concave; build the region from several convex brushes")]
    Concave,
    #[error("it has more than {MAX_FACES} faces")]
    TooManyFaces,
}

/// The record of one polygon for each distinct plane.
pub fn faces_of_region(brush: &Brush) -> Result<Vec<usize>, NotARegion> {
    let vertices = || brush.polygons.iter().flat_map(|polygon| &polygon.vertices).copied();
    let first = vertices().next().ok_or(NotARegion::Flat)?;
    let size = vertices().map(|vertex| vertex.distance(first)).fold(0.0, f64::max);
    let tolerance = MAX_TOLERANCE.min(size / 1000.0);
    let faces = distinct_planes(&brush.polygons, tolerance / 10.0)?;
    check_closed(&brush.polygons, tolerance)?;
    let extremes = |face: &&Polygon| {
        let distances = vertices().map(|vertex| face.plane.distance_to(vertex));
        distances.fold((0.0_f64, 0.0_f64), |(behind, ahead), distance| {
            (behind.max(-distance), ahead.max(distance))
        })
    };
    let mut fault = None;
    for (behind, ahead) in faces.iter().map(extremes) {
        match (behind > tolerance / 10.0, ahead > tolerance) {
            (true, false) => {}
            (true, true) => return Err(NotARegion::Concave),
            (false, true) => fault = Some(NotARegion::InsideOut),
            (false, false) => return Err(NotARegion::Flat),
        }
    }
    fault.map_or_else(|| Ok(faces.iter().map(|face| face.record).collect()), Err)
}

fn distinct_planes(polygons: &[Polygon], tolerance: f64) -> Result<Vec<&Polygon>, NotARegion> {
    let mut faces: Vec<&Polygon> = Vec::new();
    for polygon in polygons {
        let holds_it = |face: &&Polygon| {
            face.plane.normal.dot(polygon.plane.normal) > 0.9999
                && polygon
                    .vertices
                    .iter()
                    .all(|&vertex| face.plane.distance_to(vertex).abs() <= tolerance)
        };
        if !faces.iter().any(holds_it) {
            faces.push(polygon);
        }
        if faces.len() > MAX_FACES {
            return Err(NotARegion::TooManyFaces);
        }
    }
    Ok(faces)
}

/// A closed surface runs along each edge as often one way as the other.
fn check_closed(polygons: &[Polygon], tolerance: f64) -> Result<(), NotARegion> {
    let key = |vertex: DVec3| vertex.to_array().map(|member| (member + 0.0).to_bits());
    let all_edges = || polygons.iter().flat_map(|polygon| edges(&polygon.vertices));
    let mut uses = FxHashMap::<_, usize>::default();
    for (from, to) in all_edges() {
        *uses.entry((key(from), key(to))).or_default() += 1;
    }
    // What has no exact partner may still be matched in pieces, where a neighbour was split.
    let is_unmatched = |&(from, to): &(DVec3, DVec3)| {
        from.distance(to) > 4.0 * tolerance
            && uses.get(&(key(from), key(to))) != uses.get(&(key(to), key(from)))
    };
    let unmatched: Vec<_> = all_edges().filter(is_unmatched).collect();
    for &(from, to) in &unmatched {
        // Not the midpoint, which is just where a neighbour is likely to be split.
        let (sample, along) = (from.lerp(to, 0.382), (to - from).normalize());
        let (mut forward, mut backward) = (0, 0);
        for &(start, end) in &unmatched {
            let (edge, offset) = (end - start, sample - start);
            let share = offset.dot(edge) / edge.length_squared();
            if (0.0..1.0).contains(&share) && offset.distance(edge * share) <= tolerance {
                let alignment = along.dot(edge.normalize());
                forward += usize::from(alignment > 0.99);
                backward += usize::from(alignment < -0.99);
            }
        }
        match (forward + backward) % 2 {
            _ if forward == backward => {}
            0 => return Err(NotARegion::MixedWinding),
            _ => return Err(NotARegion::Open),
        }
    }
    Ok(())
}
