//! The space inside a brush, as convex parts.

mod cell;
mod convex;
mod seams;
mod split;

use std::borrow::Cow;

use self::cell::Cell;
use self::split::Test;
use crate::generate::{Bounds, HullPart};
use crate::level::shapes::{Brush, Polygon, WidePlane, vector_area};
use crate::{Hull, Plane, Segment, Vector};

/// Script would be far too slow with more, and the work on a brush grows with their square.
const MAX_FACES: usize = 4096;

/// How far a vertex may be from where it should. A small brush gets less.
const MAX_TOLERANCE: f64 = 0.1;
/// The share of a small brush's size that it gets instead.
const RELATIVE_TOLERANCE: f64 = 0.001;

/// Two ways of finding one volume agree to within this share.
const VOLUME_ROUNDING: f64 = 1e-6;
/// A brush with no more than this share of its volume in doubt has only cracks, and no holes.
const MAX_DOUBT: f64 = 0.01;

/// More than 32-bit arithmetic can misplace a plane by: this much, and this share of its offset.
const BOUNDS_MARGIN: f64 = 0.1;
const RELATIVE_BOUNDS_MARGIN: f64 = 1e-6;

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

    /// The convex parts that together make it up. A convex brush has one.
    pub fn hulls(&self) -> impl Iterator<Item = Hull<'_>> {
        self.parts.iter().map(|planes| Hull::new(planes))
    }

    pub(crate) fn into_parts(self) -> Vec<HullPart> {
        self.parts.into_iter().map(|planes| HullPart { bounds: bounds(&planes), planes }).collect()
    }
}

/// A box around every point that script could find behind all of the planes.
fn bounds(planes: &[Plane]) -> Option<Bounds> {
    let planes = || planes.iter().copied().map(WidePlane::from);
    let furthest = planes().map(|plane| plane.w.abs()).fold(0.0, f64::max);
    let cell = Cell::behind(planes(), BOUNDS_MARGIN + furthest * RELATIVE_BOUNDS_MARGIN);
    let [low, high] = cell.bounds().filter(|_| !cell.is_endless())?;
    Some(Bounds { low: low.into(), high: high.into() })
}

/// Why a brush has no [`Region`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotARegion {
    /// It has a hole that its planes do not close.
    #[error("it is open, and its planes do not close it")]
    Open,
    /// Its faces disagree about which side is outside, in a way that turning some does not mend.
    #[error("it is inconsistently wound: some faces point in and some out")]
    MixedWinding,
    /// It is a sheet, or several, and has no volume.
    #[error("it is flat")]
    Flat,
    /// It has too many distinct planes, or would fall into too many parts.
    #[error(
        "it is too intricate: it has over {MAX_FACES} faces, or needs over {} cuts",
        split::MAX_CUTS
    )]
    TooManyFaces,
}

impl Brush {
    /// The space inside it. If a face is missing, that is the space which its planes enclose.
    ///
    /// # Errors
    ///
    /// If it has no inside, or is too intricate.
    pub fn region(&self) -> Result<Region, NotARegion> {
        let (polygons, tolerance) = (&self.polygons, self.tolerance());
        if convex::is_flat(polygons, tolerance) {
            return Err(NotARegion::Flat);
        }
        let faces = convex::distinct_planes(polygons, tolerance)?;
        let parts = match seams::check(polygons, tolerance) {
            Ok(()) if convex::enclose(&faces, polygons, tolerance) => {
                vec![faces.into_iter().map(WidePlane::rounded).collect()]
            }
            Ok(()) => parts_of_closed(polygons)?,
            Err(NotARegion::Open) => parts_of_open(polygons)?,
            Err(reason) => return Err(reason),
        };
        if parts.is_empty() { Err(NotARegion::Flat) } else { Ok(Region { parts }) }
    }

    fn tolerance(&self) -> f64 {
        let mut vertices = self.polygons.iter().flat_map(|polygon| &polygon.vertices);
        let first = vertices.next().copied().unwrap_or_default();
        let size = vertices.map(|vertex| vertex.distance(first)).fold(0.0, f64::max);
        MAX_TOLERANCE.min(size * RELATIVE_TOLERANCE)
    }

    /// If it is open and has a region, a brush with the faces of that region. Otherwise itself.
    pub(super) fn with_holes_closed(&self) -> Cow<'_, Self> {
        let is_open = seams::check(&self.polygons, self.tolerance()) == Err(NotARegion::Open);
        let Some(Ok(region)) = is_open.then(|| self.region()) else { return Cow::Borrowed(self) };
        let cells = region
            .parts
            .into_iter()
            .map(|planes| Cell::behind(planes.into_iter().map(WidePlane::from), 0.0));
        let faces = cells.flat_map(Cell::into_faces).filter_map(|(plane, vertices)| {
            let gap = |own: &Polygon| {
                own.plane.normal.distance(plane.normal) + own.plane.distance_to(vertices[0]).abs()
            };
            let nearest = self.polygons.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            Some(Polygon { vertices, plane, record: nearest.record })
        });
        Cow::Owned(Self { polygons: faces.collect(), ..self.clone() })
    }
}

/// The quick test is trusted if it finds the volume that the faces enclose.
fn parts_of_closed(polygons: &[Polygon]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let origin = polygons[0].vertices[0];
    let pyramid = |face: &Polygon| vector_area(&face.vertices).dot(face.vertices[0] - origin) / 3.0;
    let volume: f64 = polygons.iter().map(pyramid).sum();
    match split::convex_parts(polygons, Test::BehindFace) {
        Ok(parts) if (parts.volumes.inside - volume).abs() < volume * VOLUME_ROUNDING => {
            Ok(parts.planes)
        }
        Err(NotARegion::TooManyFaces) => Err(NotARegion::TooManyFaces),
        _ => Ok(split::convex_parts(polygons, Test::WoundAround)?.planes),
    }
}

fn parts_of_open(polygons: &[Polygon]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let wound = split::convex_parts(polygons, Test::WoundAround)?;
    if wound.volumes.in_doubt < wound.volumes.inside * MAX_DOUBT {
        return Ok(wound.planes);
    }
    let parts = split::convex_parts(polygons, Test::BehindFace)?.planes;
    if parts.is_empty() { Err(NotARegion::Open) } else { Ok(parts) }
}
