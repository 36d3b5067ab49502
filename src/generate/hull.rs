//! A hull as a data class takes it, and the tree of cuts that finds one.

use std::sync::Arc;

use crate::{Plane, Rotator, Vector};

#[derive(Clone, Debug)]
pub struct DataHull {
    pub name: String,
    /// `None` if it is in every map.
    pub map: Option<Arc<str>>,
    pub mover: Option<HullMover>,
    pub parts: Vec<HullPart>,
}

/// A hull's mover, as the map saved it.
#[derive(Clone, Debug)]
pub struct HullMover {
    pub name: String,
    pub location: Vector,
    pub rotation: Rotator,
    /// It is -1 along each axis that is mirrored after the turn, and 1 along the others.
    pub mirror: Vector,
}

/// How large the trees of a class may be, all together.
pub struct SearchRoom {
    pub cuts: usize,
    /// A part counts once for each leaf that lists it.
    pub candidates: usize,
}

/// A convex piece of a hull.
#[derive(Clone, Debug)]
pub struct HullPart {
    pub faces: Vec<Plane>,
    /// The other planes that a box must reach behind to touch it. `None` if they are not known.
    pub bevels: Option<Vec<Plane>>,
}

/// A link is the number of a cut, or else -1 minus the number of a leaf.
#[derive(Clone, Debug, Default)]
pub struct DataSearchTree {
    /// A link for each of the [views](super::hull_maps::Maps::views).
    pub roots: Vec<i32>,
    pub cuts: Vec<Cut>,
    pub leaves: Vec<Leaf>,
}

#[derive(Clone, Debug)]
pub struct Cut {
    pub normal: Vector,
    /// A point is behind it below the first, and in front above the second. Between, it is both.
    pub band: [f32; 2],
    pub links: [i32; 2],
}

#[derive(Clone, Debug)]
pub struct Leaf {
    /// In order.
    pub parts: Vec<usize>,
    /// The first part holds every point that comes here through no band.
    pub is_filled: bool,
}
