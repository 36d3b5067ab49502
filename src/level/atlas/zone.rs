//! The zones of a built map, which its BSP tells apart.

use glam::DVec3;

use crate::level::polygon::WidePlane;

/// The number that stands for solid space.
pub const SOLID: u8 = 0;

/// A part of a map's open space that walls and zone portals close off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// From 1. Building the map again may change it.
    pub number: u8,
    /// The `ZoneName` that players see, or in UE2 the `LocationName`.
    pub name: Option<String>,
    /// The name of its `ZoneInfo`.
    pub actor: Option<String>,
}

impl Zone {
    /// Its name, or else that of its actor, or else its number.
    pub fn label(&self) -> String {
        self.name.clone().or_else(|| self.actor.clone()).unwrap_or_else(|| self.number.to_string())
    }
}

/// No node has two parents, and none has the root as a child.
#[derive(Clone, Debug, Default)]
pub struct ZoneTree {
    pub nodes: Vec<ZoneNode>,
    /// The lowest and the highest corner of a box around the level.
    pub bounds: [DVec3; 2],
}

#[derive(Clone, Debug)]
pub struct ZoneNode {
    pub plane: WidePlane,
    /// Behind it, and in front of it.
    pub sides: [Side; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Side {
    Node(usize),
    Zone(u8),
}

impl ZoneTree {
    pub fn root(&self) -> Side {
        if self.nodes.is_empty() { Side::Zone(SOLID) } else { Side::Node(0) }
    }

    /// A point on a plane counts as in front of it, as it does in the zones that actors have saved.
    pub fn zone_at(&self, point: DVec3) -> u8 {
        let mut side = self.root();
        loop {
            match side {
                Side::Zone(number) => return number,
                Side::Node(index) => {
                    let node = &self.nodes[index];
                    side = node.sides[usize::from(node.plane.distance_to(point) >= 0.0)];
                }
            }
        }
    }
}
