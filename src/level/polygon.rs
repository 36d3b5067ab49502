//! Planes and polygons in 64 bits.

use std::ops::{Add, Mul};

use glam::DVec3;

use crate::{Plane, Vector};

/// No engine's world reaches further from the origin.
pub const WORLD_REACH: f64 = 524_288.0;

/// A polygon is degenerate if its area is below this share of its longest spoke's square.
const THINNESS: f64 = 1e-9;

/// A member of a plane that is smaller than this is what rounding left of a zero. Beside the 1 of a
/// unit normal, a float could not hold it.
const NOISE: f64 = 1e-7;

/// A corner that is nearer than this to the line between its neighbours lies on that line.
const MIN_BEND: f64 = 0.005;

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

pub fn without_noise(member: f64) -> f64 {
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
    /// The game shows the sky box in its place, if the level has one.
    pub(crate) is_backdrop: bool,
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

    /// The triangles around its first vertex. A bent face is taken for these.
    pub(super) fn fan(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let corners = &self.vertices;
        corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
    }
}

/// A vector along the polygon's normal, whose length is the polygon's area.
pub fn vector_area(vertices: &[DVec3]) -> DVec3 {
    edges(vertices).map(|(from, to)| (from - vertices[0]).cross(to - vertices[0])).sum::<DVec3>()
        / 2.0
}

/// The mean of the corners, which is inside a convex polygon.
pub fn middle(corners: &[DVec3]) -> DVec3 {
    corners.iter().sum::<DVec3>() / corners.len() as f64
}

/// The corners of a convex polygon as floats, wound so that the first three give the normal. Those
/// that lie on an edge are left out. `None` if it has no area to speak of.
pub fn drawable(corners: &[DVec3], normal: DVec3) -> Option<Vec<Vector>> {
    let mut corners: Vec<_> = corners.iter().map(|&corner| widened(narrowed(corner))).collect();
    if vector_area(&corners).dot(normal) < 0.0 {
        corners.reverse();
    }
    let turns = |a: DVec3, b: DVec3, c: DVec3| {
        (b - a).cross(c - a).dot(normal) > MIN_BEND * a.distance(c).max(MIN_BEND)
    };
    let mut kept = Vec::new();
    for corner in corners {
        while matches!(kept[..], [.., a, b] if !turns(a, b, corner)) {
            kept.pop();
        }
        kept.push(corner);
    }
    // The same goes for the two corners where the list ends and begins.
    let mut left = &kept[..];
    while let [first, second, ..] = *left
        && let [_, .., before, last] = *left
    {
        if !turns(before, last, first) {
            left = &left[..left.len() - 1];
        } else if !turns(last, first, second) {
            left = &left[1..];
        } else {
            return Some(left.iter().copied().map(narrowed).collect());
        }
    }
    None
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

/// What is left of a polygon, in two dimensions or three, where `height` is not positive. Corners
/// within `tolerance` of the cut stay as they are.
pub fn clipped<P>(polygon: &[P], height: impl Fn(P) -> f64, tolerance: f64) -> Vec<P>
where
    P: Copy + Add<Output = P> + Mul<f64, Output = P>,
{
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = (height(a), height(b));
        if from <= tolerance {
            kept.push(a);
        }
        if from.min(to) < -tolerance && from.max(to) > tolerance {
            let share = from / (from - to);
            kept.push(a * (1.0 - share) + b * share);
        }
    }
    kept
}
