//! A model's nodes, surfaces and vertices, with every index checked.

use std::ops::Range;

use glam::{DVec3, Vec3};
use nom::Parser;
use nom::number::complete::{le_f32, le_u8, le_u32};
use nom::sequence::{delimited, preceded, terminated};

use super::Unreadable;
use super::binary::{
    Damage, Parsed, compact, count_and_capacity, items, parse_part, skip, unsigned,
};
use super::tables::Package;
use crate::Plane;

/// Up to this version, each of a model's arrays is an object of its own.
const LAST_VERSION_WITH_ARRAY_OBJECTS: u16 = 61;

const FIRST_UE2_VERSION: u16 = 100;

// The sizes in bytes of what is skipped.
const VECTOR: usize = 12;
const SPHERE: usize = 16;
/// Two corners, and whether it is valid.
const BOX: usize = 2 * VECTOR + 1;
const ZONE_MASK_AND_FLAGS: usize = 8 + 1;
/// Each of these has one for a node's back and one for its front.
const ZONES: usize = 2;
const LEAVES: usize = 2 * 4;
/// What UE2 adds after a node's leaves, and after a surface's actor.
const UE2_NODE_TAIL: usize = 12;
const UE2_SURFACE_TAIL: usize = 20;
const TEXTURE_PAN: usize = 4;

/// A link to no node.
const NONE: i32 = -1;

/// What differs between the versions of a node and a surface.
#[derive(Clone, Copy)]
struct Layout {
    /// How many bounding spheres a node has before its zones.
    node_spheres: usize,
    is_ue2: bool,
}

const UE1: Layout = Layout { node_spheres: 0, is_ue2: false };

/// Nothing known in the header tells these apart, so each is tried until one makes sense.
const UE2: [Layout; 2] =
    [Layout { node_spheres: 1, is_ue2: true }, Layout { node_spheres: 2, is_ue2: true }];

pub struct Model {
    points: Vec<Vec3>,
    pub nodes: Vec<Node>,
    pub surfaces: Vec<Surface>,
    /// The index of each corner's point. Unused corners hold stale ones.
    corners: Vec<i32>,
}

pub struct Node {
    pub plane: Plane,
    pub corners: Range<usize>,
    pub surface: usize,
    pub back: Option<usize>,
    pub front: Option<usize>,
    coplanar: Option<usize>,
}

pub struct Surface {
    pub flags: u32,
    /// A reference to the brush that it came from.
    pub actor: i32,
}

impl Model {
    pub fn read(package: &Package<'_>, reference: i32) -> Result<Self, Unreadable> {
        let unknown = |cause: String| Unreadable::Layout(package.version, cause);
        let export =
            package.export(reference).filter(|export| package.is_instance(export, "Model"));
        let export =
            export.ok_or_else(|| unknown("the level does not refer to a model".to_owned()))?;
        let body = package.body("the model", export).map_err(Unreadable::Damaged)?;
        let layouts = if package.version < FIRST_UE2_VERSION {
            [UE1, UE2[0], UE2[1]]
        } else {
            [UE2[0], UE2[1], UE1]
        };
        let [likeliest, others @ ..] = layouts;
        let attempt = |layout| Self::read_as(layout, package, body);
        attempt(likeliest).or_else(|cause| {
            others.into_iter().find_map(|layout| attempt(layout).ok()).ok_or_else(|| unknown(cause))
        })
    }

    fn read_as<'a>(layout: Layout, package: &Package<'a>, body: &'a [u8]) -> Result<Self, String> {
        // The oldest models have a sphere with no radius.
        let sphere =
            if package.version > LAST_VERSION_WITH_ARRAY_OBJECTS { SPHERE } else { VECTOR };
        let (rest, ()) = parse_part("the model", body, skip(BOX + sphere))?;
        let mut arrays = Arrays { package, rest };
        arrays.next("the vector list", skip(VECTOR))?;
        let model = Self {
            points: arrays.next("the point list", (le_f32, le_f32, le_f32).map(Vec3::from))?,
            nodes: arrays.next("the node list", |input| node(layout, input))?,
            surfaces: arrays.next("the surface list", |input| surface(layout, input))?,
            corners: arrays.next("the vertex list", terminated(compact, compact))?,
        };
        model.check(package)?;
        Ok(model)
    }

    fn check(&self, package: &Package<'_>) -> Result<(), String> {
        if self
            .surfaces
            .iter()
            .any(|surface| surface.actor != 0 && package.object_name(surface.actor).is_none())
        {
            return Err("a surface refers to a brush that does not exist".to_owned());
        }
        let is_point = |&index: &i32| self.point(index).is_some_and(Vec3::is_finite);
        // With the root counted as taken, one parent for each node rules out loops.
        let mut has_parent: Vec<_> = (0..self.nodes.len()).map(|index| index == 0).collect();
        for (number, node) in self.nodes.iter().enumerate() {
            let mut adopt = |child: usize| {
                has_parent.get_mut(child).is_some_and(|taken| !std::mem::replace(taken, true))
            };
            let fault = if !node.plane.is_normalized() || !node.plane.w.is_finite() {
                "has no valid plane"
            } else if node.surface >= self.surfaces.len() {
                "refers to a surface that does not exist"
            } else if !self
                .corners
                .get(node.corners.clone())
                .is_some_and(|corners| corners.iter().all(is_point))
            {
                "refers to a vertex that does not exist"
            } else if node.coplanar >= Some(self.nodes.len())
                || !node.back.into_iter().chain(node.front).all(&mut adopt)
            {
                "has a child that does not fit in a tree"
            } else {
                continue;
            };
            return Err(format!("node {number} {fault}"));
        }
        Ok(())
    }

    fn point(&self, index: i32) -> Option<Vec3> {
        self.points.get(usize::try_from(index).ok()?).copied()
    }

    pub fn vertices(&self, node: &Node) -> impl Iterator<Item = DVec3> {
        self.corners[node.corners.clone()]
            .iter()
            .filter_map(|&index| self.point(index))
            .map(DVec3::from)
    }
}

/// Reads a model's arrays in turn, wherever its version keeps them.
struct Arrays<'p, 'a> {
    package: &'p Package<'a>,
    rest: &'a [u8],
}

impl<'a> Arrays<'_, 'a> {
    fn next<T>(
        &mut self,
        part: &str,
        mut item: impl Parser<&'a [u8], Output = T, Error = Damage>,
    ) -> Result<Vec<T>, String> {
        let mut read = |(input, count)| {
            parse_part(part, input, |input| items(count, input, |input| item.parse(input)))
        };
        let (rest, items) = if self.package.version > LAST_VERSION_WITH_ARRAY_OBJECTS {
            read(parse_part(part, self.rest, unsigned(compact))?)?
        } else {
            let (rest, reference) = parse_part(part, self.rest, compact)?;
            let export =
                self.package.export(reference).ok_or_else(|| format!("{part} is missing"))?;
            (rest, read(parse_part(part, self.package.body(part, export)?, count_and_capacity)?)?.1)
        };
        self.rest = rest;
        Ok(items)
    }
}

fn node(layout: Layout, input: &[u8]) -> Parsed<'_, Node> {
    let before_count = skip(layout.node_spheres * SPHERE + ZONES);
    let after_count = skip(LEAVES + if layout.is_ue2 { UE2_NODE_TAIL } else { 0 });
    let plane = (le_f32, le_f32, le_f32, le_f32).map(|members| <[f32; 4]>::from(members).into());
    let link = || compact.map(|index| (index != NONE).then_some(index as usize));
    let collision_and_render_bounds = (compact, compact);
    let (rest, (plane, (), first_corner, surface)) =
        (plane, skip(ZONE_MASK_AND_FLAGS), compact, unsigned(compact)).parse(input)?;
    let (rest, (back, front, coplanar)) =
        terminated((link(), link(), link()), collision_and_render_bounds).parse(rest)?;
    let (rest, count) = delimited(before_count, le_u8, after_count).parse(rest)?;
    let first = if count == 0 { 0 } else { first_corner as usize };
    let corners = first..first.saturating_add(count.into());
    Ok((rest, Node { plane, corners, surface, back, front, coplanar }))
}

fn surface(layout: Layout, input: &[u8]) -> Parsed<'_, Surface> {
    let (texture, base_normal_u_and_v) = (compact, (compact, compact, compact, compact));
    let (rest, flags) = delimited(texture, le_u32, base_normal_u_and_v).parse(input)?;
    let (light_map, brush_polygon, actor) = (compact, compact, compact);
    let (rest, actor) = if layout.is_ue2 {
        delimited(brush_polygon, actor, skip(UE2_SURFACE_TAIL)).parse(rest)?
    } else {
        preceded((light_map, brush_polygon, skip(TEXTURE_PAN)), actor).parse(rest)?
    };
    Ok((rest, Surface { flags, actor }))
}
