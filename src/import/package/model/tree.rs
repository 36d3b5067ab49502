//! A model's nodes, surfaces and vertices, and whether they make a tree.

use std::ops::Range;

use glam::{DVec3, Vec3};
use nom::Parser;
use nom::number::complete::le_f32;

use crate::Plane;
use crate::package::binary::Parsed;
use crate::package::tables::Package;

/// A link to no node.
const NONE: i32 = -1;

pub struct Model {
    pub(super) points: Vec<Vec3>,
    pub nodes: Vec<Node>,
    pub surfaces: Vec<Surface>,
    /// The index of each corner's point. Unused corners hold stale ones.
    pub(super) corners: Vec<i32>,
    /// A reference to the polygons that it was built from, or 0 if that could not be found.
    pub(super) polygons: i32,
    /// Whether space is solid where no node says otherwise.
    pub starts_solid: bool,
    /// A reference to each zone's actor, or 0, by the zone's number.
    pub zone_actors: Vec<i32>,
}

pub struct Node {
    pub plane: Plane,
    pub corners: Range<usize>,
    pub surface: usize,
    pub back: Option<usize>,
    pub front: Option<usize>,
    pub(super) coplanar: Option<usize>,
    /// The zones behind it and in front of it, where it has no child. UE3 has no zones.
    pub zones: [u8; 2],
    /// The editor can leave nodes behind that nothing links to, with stale links of their own.
    pub is_reachable: bool,
}

pub struct Surface {
    pub flags: u32,
    /// A reference to the brush that it came from.
    pub actor: i32,
}

impl Model {
    pub(super) fn check(&mut self, package: &Package) -> Result<(), String> {
        let is_missing =
            |surface: &Surface| surface.actor != 0 && package.identity(surface.actor).is_none();
        if self.surfaces.iter().any(is_missing) {
            return Err("a surface refers to a brush that does not exist".to_owned());
        }
        // Zeros read as empty arrays, but then the reference that follows them is not found.
        if self.nodes.is_empty() && self.polygons == 0 && !package.version.is_ue3() {
            return Err("the model does not end as expected".to_owned());
        }
        self.mark_reachable()?;
        let is_point = |&index: &i32| self.point(index).is_some_and(Vec3::is_finite);
        for (number, node) in self.nodes.iter().enumerate() {
            let has_corners = self
                .corners
                .get(node.corners.clone())
                .is_some_and(|corners| corners.iter().all(is_point));
            let fault = if !node.plane.is_normalized() || !node.plane.w.is_finite() {
                "has no valid plane"
            } else if node.is_reachable && node.surface >= self.surfaces.len() {
                "refers to a surface that does not exist"
            } else if node.is_reachable && !has_corners {
                "refers to a vertex that does not exist"
            } else {
                continue;
            };
            return Err(format!("node {number} {fault}"));
        }
        Ok(())
    }

    /// Also rules out loops, since no node may be reached twice.
    fn mark_reachable(&mut self) -> Result<(), String> {
        let mut pending = Vec::from_iter(self.nodes.first().map(|_| (0, 0)));
        while let Some((parent, number)) = pending.pop() {
            let Some(node) = self.nodes.get_mut(number).filter(|node| !node.is_reachable) else {
                return Err(format!("node {parent} has a child that does not fit in a tree"));
            };
            node.is_reachable = true;
            let links = [node.back, node.front, node.coplanar];
            pending.extend(links.into_iter().flatten().map(|child| (number, child)));
        }
        Ok(())
    }

    fn point(&self, index: i32) -> Option<Vec3> {
        self.points.get(usize::try_from(index).ok()?).copied()
    }

    pub fn vertices(&self, node: &Node) -> impl Iterator<Item = DVec3> {
        let corners = self.corners.get(node.corners.clone()).unwrap_or_default();
        corners.iter().filter_map(|&index| self.point(index)).map(DVec3::from)
    }
}

impl Node {
    /// `links` are to its back, its front and the next node in its plane.
    pub(super) fn new(
        plane: Plane,
        (first_corner, count): (i32, u8),
        surface: i32,
        links: [i32; 3],
    ) -> Self {
        let first = if count == 0 { 0 } else { first_corner as usize };
        let corners = first..first.saturating_add(count.into());
        let [back, front, coplanar] = links.map(|index| (index != NONE).then_some(index as usize));
        Self {
            plane,
            corners,
            surface: surface as usize,
            back,
            front,
            coplanar,
            zones: [0; 2],
            is_reachable: false,
        }
    }
}

/// Unlike a property's, this has `W` last.
pub(super) fn plane(input: &[u8]) -> Parsed<'_, Plane> {
    (le_f32, le_f32, le_f32, le_f32).map(|members| <[f32; 4]>::from(members).into()).parse(input)
}
