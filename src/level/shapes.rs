//! The polygons behind a level's records, in world space.

use std::sync::Arc;

use glam::DVec3;

use crate::record::{Csg, Record, grouped};
use crate::{Plane, Vector};

/// A polygon or brush with this flag does not block anything.
pub const NOT_SOLID: u32 = 8;

/// A brush with this flag is added after all the others.
pub const SEMI_SOLID: u32 = 32;

/// An added brush with this flag blocks nothing either. On a polygon alone it has no such effect.
pub const PORTAL: u32 = 1 << 26;

/// A polygon is degenerate if its area is below this share of its longest spoke's square.
const THINNESS: f64 = 1e-9;

/// A member of a plane that is smaller than this is what rounding left of a zero. Beside the 1 of a
/// unit normal, a float could not hold it.
const NOISE: f64 = 1e-7;

/// The geometry of one file.
#[derive(Debug)]
pub enum Level {
    Brushes {
        brushes: Vec<Brush>,
        /// Only UE3 can start from an empty world and subtract later.
        is_from_ue3: bool,
    },
    Built(Bsp),
}

impl Level {
    pub fn brushes(&self) -> &[Brush] {
        match self {
            Self::Brushes { brushes, .. } => brushes,
            Self::Built(_) => &[],
        }
    }

    /// For when the file's records come to follow that many of other files.
    pub fn shift_records(&mut self, by: usize) {
        let shift = |polygon: &mut Polygon| polygon.record += by;
        match self {
            Self::Brushes { brushes, .. } => {
                brushes.iter_mut().flat_map(|brush| &mut brush.polygons).for_each(shift)
            }
            Self::Built(bsp) => bsp.polygons.iter_mut().for_each(shift),
        }
    }
}

/// The points `p` with `normal · p = w`, before rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WidePlane {
    pub normal: DVec3,
    pub w: f64,
}

impl WidePlane {
    /// Newell's normal, which is right for concave polygons too, through the mean of the vertices.
    /// `None` if they enclose no area.
    pub fn through(vertices: &[DVec3]) -> Option<Self> {
        let (&first, others) = vertices.split_first()?;
        let (mut twice_area, mut sum, mut previous) = (DVec3::ZERO, DVec3::ZERO, DVec3::ZERO);
        let mut longest_squared = 0.0_f64;
        for &vertex in others {
            let spoke = vertex - first;
            twice_area += previous.cross(spoke);
            sum += spoke;
            longest_squared = longest_squared.max(spoke.length_squared());
            previous = spoke;
        }
        let length = twice_area.length();
        if length.is_finite() && length <= longest_squared * THINNESS {
            return None;
        }
        let normal = (twice_area / length).map(without_noise);
        let w = without_noise(normal.dot(first + sum / vertices.len() as f64));
        Some(Self { normal, w })
    }

    pub fn distance_to(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.w
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, w: -self.w }
    }

    pub fn rounded(self) -> Plane {
        // Adding zero turns a negative zero, which is only noise here, into a plain one.
        self.normal.extend(self.w).to_array().map(|member| member as f32 + 0.0).into()
    }
}

fn without_noise(member: f64) -> f64 {
    if member.abs() < NOISE { 0.0 } else { member }
}

impl From<Plane> for WidePlane {
    fn from(plane: Plane) -> Self {
        let [x, y, z, w] = <[f32; 4]>::from(plane).map(f64::from);
        let normal = DVec3::new(x, y, z);
        Self { normal, w }
    }
}

pub fn narrowed(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

pub fn widened(vector: Vector) -> DVec3 {
    <[f32; 3]>::from(vector).map(f64::from).into()
}

/// One face of a brush, in the world.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) plane: WidePlane,
    /// Its index among the records.
    pub(crate) record: usize,
}

impl Polygon {
    /// The corners, in the order that [`Plane::from_points`] takes for the same normal.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vector> {
        self.vertices.iter().copied().map(narrowed)
    }

    /// Its plane, which faces out of the brush.
    pub fn plane(&self) -> Plane {
        self.plane.rounded()
    }
}

/// Along the polygon's normal, and as long as its area is large.
pub fn vector_area(vertices: &[DVec3]) -> DVec3 {
    edges(vertices).map(|(from, to)| (from - vertices[0]).cross(to - vertices[0])).sum::<DVec3>()
        / 2.0
}

/// Equal for equal points, and fit for a hash map.
pub fn key(vertex: DVec3) -> [u64; 3] {
    vertex.to_array().map(|member| (member + 0.0).to_bits())
}

/// Each vertex with the one after it.
pub fn edges<T: Copy>(vertices: &[T]) -> impl Iterator<Item = (T, T)> {
    let following = vertices.iter().skip(1).chain(vertices.first());
    vertices.iter().copied().zip(following.copied())
}

/// A brush of a `.t3d` file or of a map. Its planes bound a [`Hull`](crate::Hull) only if it is
/// convex, so ask for its [`region`](Self::region).
#[derive(Clone, Debug)]
pub struct Brush {
    pub(crate) name: Arc<str>,
    pub(crate) file: Arc<str>,
    pub(crate) line: Option<usize>,
    pub(crate) csg: Option<Csg>,
    pub(crate) flags: u32,
    /// It was asked for by its exact name, and not by a pattern.
    pub(crate) is_named: bool,
    pub(crate) polygons: Vec<Polygon>,
}

impl Brush {
    /// The name of its actor, which is the owner of its records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` for a mover, a volume, the builder brush and a brush that was exported alone.
    pub fn csg(&self) -> Option<Csg> {
        self.csg
    }

    /// Its faces, without any that have no area or that repeat another.
    pub fn polygons(&self) -> &[Polygon] {
        &self.polygons
    }
}

#[derive(Debug, Default)]
pub struct Bsp {
    /// Whether space is solid where no node says otherwise.
    pub starts_solid: bool,
    pub nodes: Vec<Node>,
    /// The solid ones. Their normals face open space.
    pub polygons: Vec<Polygon>,
}

impl Bsp {
    /// The polygons of each brush, in the order that the brushes first appear.
    pub fn by_owner<'l>(&'l self, records: &'l [Record]) -> Vec<(&'l str, Vec<&'l Polygon>)> {
        grouped(&self.polygons, |polygon| records[polygon.record].owner())
    }
}

/// No node has two parents, and none has the root as a child.
#[derive(Debug)]
pub struct Node {
    pub plane: WidePlane,
    pub back: Option<usize>,
    pub front: Option<usize>,
    /// It is open in front and solid behind. Any other node only divides space.
    pub is_solid: bool,
}

impl Node {
    /// The child on one side, and whether that side is solid, given that of the node's own cell.
    pub fn side(&self, is_front: bool, is_in_solid: bool) -> (Option<usize>, bool) {
        let child = if is_front { self.front } else { self.back };
        (child, if self.is_solid { !is_front } else { is_in_solid })
    }
}
