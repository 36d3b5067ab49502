//! Whether a brush is a convex region, and which of its planes bound it.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::level::shapes::{Brush, Polygon, edges, key};
use crate::{Hull, Plane, Vector};

/// Script would be far too slow with more, and checking convexity takes time with their square.
const MAX_FACES: usize = 4096;

/// How far a vertex may be from where it should. A small brush gets less.
const MAX_TOLERANCE: f64 = 0.1;

/// The share of a small brush's size that it gets instead.
const RELATIVE_TOLERANCE: f64 = 0.001;
/// The share of the tolerance within which points count as lying in one plane.
const FLATNESS: f64 = 0.1;
/// The cosines above which two normals, and two edges, count as parallel.
const SAME_NORMAL: f64 = 0.9999;
const SAME_DIRECTION: f64 = 0.99;
/// An edge shorter than this many tolerances has no direction worth comparing.
const SHORTEST_EDGE: f64 = 4.0;
/// Where along an edge it is sampled. Not the midpoint, where a neighbour is likely to be split.
const SAMPLE_SHARE: f64 = 0.382;

/// The space that a brush encloses.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    planes: Vec<Plane>,
}

impl Region {
    /// Whether the point is inside or on the surface, as a generated class's `HullContains` says.
    pub fn contains(&self, point: Vector) -> bool {
        self.hulls().any(|hull| hull.contains(point))
    }

    /// The convex parts that together make it up. A convex brush has one.
    pub fn hulls(&self) -> impl Iterator<Item = Hull<'_>> {
        std::iter::once(Hull::new(&self.planes))
    }
}

/// Why a brush has no [`Region`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotARegion {
    /// It has a hole.
    #[error("it is open: an edge has a face on only one side")]
    Open,
    /// Its faces disagree about which side is outside.
    #[error("it is inconsistently wound: some faces point in and some out")]
    MixedWinding,
    /// Its faces all have the outside for the inside.
    #[error("it is wound inside out: every face points in")]
    InsideOut,
    /// It has no volume.
    #[error("it is flat")]
    Flat,
    /// Its planes cut through it.
    #[error("it is concave; build the region from several convex brushes")]
    Concave,
    /// It has too many distinct planes.
    #[error("it has more than {MAX_FACES} faces")]
    TooManyFaces,
}

impl Brush {
    /// The space inside it.
    ///
    /// # Errors
    ///
    /// If it is not closed and convex.
    pub fn region(&self) -> Result<Region, NotARegion> {
        Ok(Region { planes: bounding_faces(self)?.into_iter().map(Polygon::plane).collect() })
    }

    /// The records of the planes of its region.
    pub(crate) fn bounding_records(&self) -> Result<Vec<usize>, NotARegion> {
        Ok(bounding_faces(self)?.iter().map(|face| face.record).collect())
    }
}

/// One polygon for each distinct plane.
fn bounding_faces(brush: &Brush) -> Result<Vec<&Polygon>, NotARegion> {
    let vertices = || brush.polygons.iter().flat_map(|polygon| &polygon.vertices).copied();
    let first = vertices().next().ok_or(NotARegion::Flat)?;
    let size = vertices().map(|vertex| vertex.distance(first)).fold(0.0, f64::max);
    let tolerance = MAX_TOLERANCE.min(size * RELATIVE_TOLERANCE);
    let faces = distinct_planes(&brush.polygons, tolerance * FLATNESS)?;
    check_closed(&brush.polygons, tolerance)?;
    let extremes = |face: &&Polygon| {
        let distances = vertices().map(|vertex| face.plane.distance_to(vertex));
        distances.fold((0.0_f64, 0.0_f64), |(behind, ahead), distance| {
            (behind.max(-distance), ahead.max(distance))
        })
    };
    let mut is_inside_out = false;
    for (behind, ahead) in faces.iter().map(extremes) {
        match (behind > tolerance * FLATNESS, ahead > tolerance) {
            (true, false) => {}
            (true, true) => return Err(NotARegion::Concave),
            (false, true) => is_inside_out = true,
            (false, false) => return Err(NotARegion::Flat),
        }
    }
    if is_inside_out { Err(NotARegion::InsideOut) } else { Ok(faces) }
}

fn distinct_planes(polygons: &[Polygon], tolerance: f64) -> Result<Vec<&Polygon>, NotARegion> {
    let mut faces: Vec<&Polygon> = Vec::new();
    for polygon in polygons {
        let holds_it = |face: &&Polygon| {
            face.plane.normal.dot(polygon.plane.normal) > SAME_NORMAL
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
    let all_edges = || polygons.iter().flat_map(|polygon| edges(&polygon.vertices));
    let mut uses = FxHashMap::<_, usize>::default();
    for (from, to) in all_edges() {
        *uses.entry((key(from), key(to))).or_default() += 1;
    }
    // What has no exact partner may still be matched in pieces, where a neighbour was split.
    let is_unmatched = |&(from, to): &(DVec3, DVec3)| {
        from.distance(to) > SHORTEST_EDGE * tolerance
            && uses.get(&(key(from), key(to))) != uses.get(&(key(to), key(from)))
    };
    let unmatched: Vec<_> = all_edges().filter(is_unmatched).collect();
    for &(from, to) in &unmatched {
        let (sample, along) = (from.lerp(to, SAMPLE_SHARE), (to - from).normalize());
        let (mut forward, mut backward) = (0, 0);
        for &(start, end) in &unmatched {
            let (edge, offset) = (end - start, sample - start);
            let share = offset.dot(edge) / edge.length_squared();
            if (0.0..1.0).contains(&share) && offset.distance(edge * share) <= tolerance {
                let alignment = along.dot(edge.normalize());
                forward += usize::from(alignment > SAME_DIRECTION);
                backward += usize::from(alignment < -SAME_DIRECTION);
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
