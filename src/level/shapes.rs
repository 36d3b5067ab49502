//! The geometry behind a level's records, in world space. `import` builds it from these types.

use super::atlas::Atlas;
pub use super::brush::{Brush, FAKE_BACKDROP, NOT_SOLID};
use super::ground::Ground;
pub use super::named_region::NamedRegion;
pub use super::polygon::{
    Polygon, WORLD_REACH, WidePlane, edges, key, narrowed, vector_area, widened,
};
pub use super::region::MAX_FACES;
pub use super::region::cell::Cell;
use super::solid::{Body, Solid};
use crate::record::{Record, grouped};

/// The geometry of one file.
#[derive(Debug)]
pub enum Level {
    Brushes {
        brushes: Vec<Brush>,
        /// Only UE3 can start from an empty world and subtract later.
        is_from_ue3: bool,
    },
    Built(Bsp),
    /// Those of a regions file.
    Regions(Vec<NamedRegion>),
}

impl Level {
    pub fn solids(&self) -> impl Iterator<Item = Solid<'_>> {
        let (brushes, regions): (&[_], &[_]) = match self {
            Self::Brushes { brushes, .. } => (brushes, &[]),
            Self::Built(_) => (&[], &[]),
            Self::Regions(regions) => (&[], regions),
        };
        brushes.iter().map(Body::Brush).chain(regions.iter().map(Body::Region)).map(Solid)
    }

    /// Renumbers its records, for when that many records of other files come before them.
    pub fn shift_records(&mut self, by: usize) {
        let shift = |polygon: &mut Polygon| polygon.record += by;
        match self {
            Self::Brushes { brushes, .. } => {
                brushes.iter_mut().flat_map(|brush| &mut brush.polygons).for_each(shift)
            }
            Self::Built(bsp) => bsp.polygons.iter_mut().for_each(shift),
            Self::Regions(regions) => regions.iter_mut().for_each(|own| own.first_record += by),
        }
    }
}

/// The level that the regions of a regions file are in.
#[derive(Debug)]
pub struct Backdrop {
    pub records: Vec<Record>,
    /// `None` if it has no brush.
    pub level: Option<Level>,
    pub atlas: Atlas,
    pub ground: Ground,
}

/// The tree of a built map.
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
