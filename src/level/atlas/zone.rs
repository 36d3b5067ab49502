//! The zones of a built map, which its BSP tells apart.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::level::polygon::WidePlane;

/// The number that stands for solid space.
const SOLID: u8 = 0;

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

    /// The nodes that the root leads to.
    fn parents_first(&self) -> Vec<usize> {
        let (mut found, mut waiting) = (Vec::new(), vec![self.root()]);
        while let Some(side) = waiting.pop() {
            if let Side::Node(index) = side {
                found.push(index);
                waiting.extend(self.nodes[index].sides);
            }
        }
        found
    }

    /// Those of the zones that a point can be in.
    pub fn numbers(&self) -> BTreeSet<u8> {
        let sides = self.parents_first().into_iter().flat_map(|index| self.nodes[index].sides);
        let numbers = sides.filter_map(|side| match side {
            Side::Zone(SOLID) | Side::Node(_) => None,
            Side::Zone(number) => Some(number),
        });
        numbers.collect()
    }

    /// For each node, whether any of those zones lies under it.
    pub fn leading_to(&self, zones: &[u8]) -> Vec<bool> {
        let mut leads = vec![false; self.nodes.len()];
        for index in self.parents_first().into_iter().rev() {
            leads[index] = self.nodes[index].sides.iter().any(|&side| match side {
                Side::Node(child) => leads[child],
                Side::Zone(number) => zones.contains(&number),
            });
        }
        leads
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
