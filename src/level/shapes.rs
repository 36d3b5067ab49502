//! The polygons behind a level's records, in world space.

use std::sync::Arc;

use glam::DVec3;

use crate::record::Csg;

/// A polygon or brush with this flag does not block anything.
pub const NOT_SOLID: u32 = 8;

/// A brush with this flag is added after all the others.
pub const SEMI_SOLID: u32 = 32;

#[derive(Debug, Default)]
pub enum Shapes {
    #[default]
    None,
    Brushes(Vec<Brush>),
    Built(Bsp),
}

/// The points `p` with `normal · p = w`, before rounding.
#[derive(Clone, Copy, Debug)]
pub struct WidePlane {
    pub normal: DVec3,
    pub w: f64,
}

impl WidePlane {
    pub fn distance_to(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.w
    }

    pub fn rounded(self) -> crate::Plane {
        // Adding zero turns a negative zero, which is only noise here, into a plain one.
        self.normal.extend(self.w).to_array().map(|member| member as f32 + 0.0).into()
    }
}

impl From<crate::Plane> for WidePlane {
    fn from(plane: crate::Plane) -> Self {
        let [x, y, z, w] = <[f32; 4]>::from(plane).map(f64::from);
        let normal = DVec3::new(x, y, z);
        Self { normal, w }
    }
}

#[derive(Debug)]
pub struct Polygon {
    /// They wind with the normal.
    pub vertices: Vec<DVec3>,
    pub plane: WidePlane,
    /// Its index among the file's records.
    pub record: usize,
}

/// Each vertex with the one after it.
pub fn edges<T: Copy>(vertices: &[T]) -> impl Iterator<Item = (T, T)> {
    let following = vertices.iter().skip(1).chain(vertices.first());
    vertices.iter().copied().zip(following.copied())
}

#[derive(Debug)]
pub struct Brush {
    pub name: Arc<str>,
    pub line: usize,
    /// `None` for a mover, a volume, the builder brush and a brush that was exported alone.
    pub csg: Option<Csg>,
    pub flags: u32,
    /// Only UE3 can start from an empty world and subtract later.
    pub is_from_ue3: bool,
    pub polygons: Vec<Polygon>,
}

#[derive(Debug)]
pub struct Bsp {
    pub nodes: Vec<Node>,
    /// The solid ones. Their normals face open space.
    pub polygons: Vec<Polygon>,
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
