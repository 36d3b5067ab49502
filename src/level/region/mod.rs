//! The space inside a brush, as convex parts.

mod bevels;
pub(super) mod cell;
mod convex;
mod error;
mod outline;
mod piece;
mod seams;
mod search;
mod split;

use glam::DVec3;

use self::bevels::{bevels, box_reaches};
use self::cell::Cell;
pub use self::error::{MAX_FACES, NotARegion};
use self::search::SearchTree;
use self::split::InsideTest;
use super::polygon::{Polygon, WidePlane, vector_area};
use crate::{Hull, Plane, Segment, Vector};

/// How far a vertex may be from where it should. A small brush gets less.
const MAX_TOLERANCE: f64 = 0.1;
/// The share of a small brush's size that it gets instead.
const RELATIVE_TOLERANCE: f64 = 0.001;

/// Two ways of finding one volume agree to within this share.
const VOLUME_ROUNDING: f64 = 1e-6;
/// A brush with no more than this share of its volume in doubt has only cracks, and no holes.
const MAX_DOUBT: f64 = 0.01;

/// The space that a brush encloses. Its answers are those of a generated class, to the bit.
///
/// ```
/// use uplane::{Segment, Vector};
///
/// # let t3d = include_bytes!("../../../examples/Arena.t3d").to_vec();
/// let arena = uplane::import::read("Arena.t3d", t3d)?;
/// let vault = arena.brushes().find(|brush| brush.name() == "Vault").unwrap().region()?;
/// let run = Segment::new(Vector::new(0.0, 0.0, 40.0), Vector::new(2048.0, 0.0, 40.0));
/// assert_eq!(vault.first_contact(run), Some(0.375));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    parts: Vec<Vec<Plane>>,
}

impl Region {
    /// All that is behind every plane of some part. Each plane has a unit normal.
    pub(crate) fn from_parts(parts: Vec<Vec<Plane>>) -> Self {
        Self { parts }
    }

    /// The space inside the faces of a brush.
    pub(super) fn enclosed_by(polygons: &[Polygon]) -> Result<Self, NotARegion> {
        let tolerance = tolerance(polygons);
        if convex::is_flat(polygons, tolerance) {
            return Err(NotARegion::Flat);
        }
        let faces = convex::distinct_planes(polygons, tolerance)?;
        let parts = match seams::check(polygons, tolerance) {
            Ok(()) if convex::enclose(&faces, polygons, tolerance) => {
                vec![faces.into_iter().map(WidePlane::rounded).collect()]
            }
            Ok(()) => split_closed(polygons)?,
            Err(NotARegion::Open) => split_open(polygons)?,
            Err(reason) => return Err(reason),
        };
        if parts.is_empty() { Err(NotARegion::Flat) } else { Ok(Self { parts }) }
    }

    /// Whether the point is inside or on the surface.
    #[doc(alias = "HullContains")]
    pub fn contains(&self, point: Vector) -> bool {
        self.hulls().any(|hull| hull.contains(point))
    }

    /// How far along the segment it first touches the region, from 0 to 1. That is 0 from inside.
    #[doc(alias = "SegmentHitsHull")]
    pub fn first_contact(&self, segment: Segment) -> Option<f32> {
        self.hulls().filter_map(|hull| segment.hit_hull(hull)).reduce(f32::min)
    }

    /// Whether an upright box touches it, to within 0.1 units. `extent` is half the box's size.
    ///
    /// ```
    /// use uplane::Vector;
    ///
    /// # let t3d = include_bytes!("../../../examples/Arena.t3d").to_vec();
    /// let arena = uplane::import::read("Arena.t3d", t3d)?;
    /// let vault = arena.brushes().find(|brush| brush.name() == "Vault").unwrap().region()?;
    /// let pawn = Vector::new(17.0, 17.0, 39.0);
    /// assert!(vault.touches_box(Vector::new(760.0, 0.0, 40.0), pawn));
    /// assert!(!vault.touches_box(Vector::new(750.0, 0.0, 40.0), pawn));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "HullTouchesBox")]
    pub fn touches_box(&self, center: Vector, extent: Vector) -> bool {
        let reaches_all =
            |planes: &[Plane]| planes.iter().all(|&plane| box_reaches(plane, center, extent));
        self.parts.iter().any(|faces| reaches_all(faces) && reaches_all(&bevels(faces)))
    }

    /// The convex parts that together make it up. A convex brush has one.
    pub fn hulls(&self) -> impl Iterator<Item = Hull<'_>> {
        self.parts.iter().map(|planes| Hull::new(planes))
    }

    /// Its surface, as convex polygons that are wound like a [`Surface`](super::Surface) and face
    /// out. Faces where two parts meet are left out, unless there are far more parts than a real
    /// zone has. A region that has no end is cut off 524,288 units from the origin.
    ///
    /// ```
    /// # let t3d = include_bytes!("../../../examples/Arena.t3d").to_vec();
    /// let arena = uplane::import::read("Arena.t3d", t3d)?;
    /// let vault = arena.brushes().find(|brush| brush.name() == "Vault").unwrap().region()?;
    /// assert!(vault.outline().iter().flatten().all(|corner| corner.x >= 768.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outline(&self) -> Vec<Vec<Vector>> {
        outline::outline(&self.parts)
    }

    /// The faces and the bevels of each part.
    pub(crate) fn bevelled_parts(&self) -> impl Iterator<Item = (&[Plane], Vec<Plane>)> {
        self.parts.iter().map(|faces| (faces.as_slice(), bevels(faces)))
    }

    /// A tree for each list of regions. Their parts are numbered right through all the regions.
    pub(crate) fn search(
        regions: &[Self],
        lists: &[Vec<usize>],
        max_cuts: usize,
        max_candidates: usize,
    ) -> SearchTree {
        let parts: Vec<_> = regions.iter().map(|region| region.parts.as_slice()).collect();
        SearchTree::new(&parts, lists, max_cuts, max_candidates)
    }

    /// The plane and the corners of each face of each part.
    pub(super) fn faces(&self) -> impl Iterator<Item = (WidePlane, Vec<DVec3>)> {
        self.parts.iter().flat_map(|planes| {
            Cell::behind(planes.iter().copied().map(WidePlane::from), 0.0).into_faces()
        })
    }
}

/// Whether the faces of a brush leave a hole between them.
pub fn is_open(polygons: &[Polygon]) -> bool {
    seams::check(polygons, tolerance(polygons)) == Err(NotARegion::Open)
}

fn tolerance(polygons: &[Polygon]) -> f64 {
    let mut vertices = polygons.iter().flat_map(|polygon| &polygon.vertices);
    let first = vertices.next().copied().unwrap_or_default();
    let size = vertices.map(|vertex| vertex.distance(first)).fold(0.0, f64::max);
    MAX_TOLERANCE.min(size * RELATIVE_TOLERANCE)
}

/// The quick [`InsideTest::BehindFace`] is trusted if it finds the volume that the faces enclose.
fn split_closed(polygons: &[Polygon]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let origin = polygons[0].vertices[0];
    let pyramid = |face: &Polygon| vector_area(&face.vertices).dot(face.vertices[0] - origin) / 3.0;
    let volume: f64 = polygons.iter().map(pyramid).sum();
    match split::convex_parts(polygons, InsideTest::BehindFace) {
        Ok(parts) if (parts.volumes.inside - volume).abs() < volume * VOLUME_ROUNDING => {
            Ok(parts.planes)
        }
        Err(NotARegion::TooManyFaces) => Err(NotARegion::TooManyFaces),
        _ => Ok(split::convex_parts(polygons, InsideTest::WoundAround)?.planes),
    }
}

/// Mere cracks are ignored. A real hole is closed by the planes around it, if they meet.
fn split_open(polygons: &[Polygon]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let wound = split::convex_parts(polygons, InsideTest::WoundAround)?;
    if wound.volumes.in_doubt < wound.volumes.inside * MAX_DOUBT {
        return Ok(wound.planes);
    }
    let parts = split::convex_parts(polygons, InsideTest::BehindFace)?.planes;
    if parts.is_empty() { Err(NotARegion::Open) } else { Ok(parts) }
}
