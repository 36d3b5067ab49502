//! The layouts of a model in UE1 and UE2.

use nom::Parser;
use nom::number::complete::{le_i32, le_u8, le_u32};
use nom::sequence::{delimited, preceded, terminated};

use super::tree::{Model, Node, Surface, plane};
use crate::package::binary::{
    Damage, Parsed, VECTOR, compact, count_and_capacity, list, parse_part, skip, unsigned, vector,
};
use crate::package::properties::Decoder;
use crate::package::version::Version;

/// Up to this version, each of a model's arrays is an object of its own.
const LAST_VERSION_WITH_ARRAY_OBJECTS: u16 = 61;

// The sizes in bytes of what is skipped.
const SPHERE: usize = 16;
/// Two corners, and whether it is valid.
const BOX: usize = 2 * VECTOR + 1;
const ZONE_MASK_AND_FLAGS: usize = 8 + 1;
/// One for a node's back and one for its front.
const LEAVES: usize = 2 * 4;
/// What UE2 adds after a node's leaves, and after a surface's actor.
const UE2_NODE_TAIL: usize = 12;
const UE2_SURFACE_TAIL: usize = 20;
const TEXTURE_PAN: usize = 4;
const SHARED_SIDES: usize = 4;
/// After a zone's actor: two masks, and in some versions a time.
const ZONE_TAILS: [usize; 2] = [16, 20];

/// What differs between the versions of a node and a surface.
#[derive(Clone, Copy)]
pub struct Layout {
    /// How many bounding spheres a node has before its zones.
    node_spheres: usize,
    is_ue2: bool,
}

const UE1: Layout = Layout { node_spheres: 0, is_ue2: false };

/// Nothing known in the header tells these apart, so each is tried until one makes sense.
const UE2: [Layout; 2] =
    [Layout { node_spheres: 1, is_ue2: true }, Layout { node_spheres: 2, is_ue2: true }];

/// The likeliest comes first.
pub fn layouts(version: Version) -> [Layout; 3] {
    if version.is_ue1() { [UE1, UE2[0], UE2[1]] } else { [UE2[0], UE2[1], UE1] }
}

pub fn model<'a>(layout: Layout, decoder: &Decoder<'a>, body: &'a [u8]) -> Result<Model, String> {
    let has_array_objects = decoder.package.version.number <= LAST_VERSION_WITH_ARRAY_OBJECTS;
    // The oldest models have a sphere with no radius.
    let sphere = if has_array_objects { VECTOR } else { SPHERE };
    let (rest, ()) = parse_part("the model", body, skip(BOX + sphere))?;
    let mut arrays = Arrays { decoder, has_array_objects, rest };
    arrays.next("the vector list", skip(VECTOR))?;
    let points = arrays.next("the point list", vector)?;
    let nodes = arrays.next("the node list", |input| node(layout, input))?;
    let surfaces = arrays.next("the surface list", |input| surface(layout, input))?;
    let corners = arrays.next("the vertex list", terminated(compact, compact))?;
    let (zone_actors, polygons) = arrays.zones_and_polygons().unwrap_or_default();
    Ok(Model { points, nodes, surfaces, corners, polygons, starts_solid: true, zone_actors })
}

/// Reads a model's arrays in turn, wherever its version keeps them.
struct Arrays<'d, 'a> {
    decoder: &'d Decoder<'a>,
    has_array_objects: bool,
    rest: &'a [u8],
}

impl<'a> Arrays<'_, 'a> {
    fn next<T>(
        &mut self,
        part: &str,
        item: impl Parser<&'a [u8], Output = T, Error = Damage>,
    ) -> Result<Vec<T>, String> {
        if !self.has_array_objects {
            let items;
            (self.rest, items) = parse_part(part, self.rest, list(unsigned(compact), item))?;
            return Ok(items);
        }
        let reference;
        (self.rest, reference) = parse_part(part, self.rest, compact)?;
        let export = self.decoder.package.export(reference);
        let export = export.ok_or_else(|| format!("{part} is missing"))?;
        let body = self.decoder.object(part, export)?.body;
        let (_, items) = parse_part(part, body, list(count_and_capacity, item))?;
        Ok(items)
    }

    /// The references that follow the arrays: to each zone's actor, and to the polygons. The oldest
    /// models keep their zones elsewhere.
    fn zones_and_polygons(&self) -> Option<(Vec<i32>, i32)> {
        if self.has_array_objects {
            return Some((Vec::new(), compact(self.rest).ok()?.1));
        }
        let mut attempts = ZONE_TAILS.into_iter().filter_map(|tail| {
            let zones = list(unsigned(le_i32), terminated(compact, skip(tail)));
            Some(preceded(skip(SHARED_SIDES), (zones, compact)).parse(self.rest).ok()?.1)
        });
        attempts.find(|&(_, polygons)| self.decoder.package.is_of_class(polygons, "Polys"))
    }
}

fn node(layout: Layout, input: &[u8]) -> Parsed<'_, Node> {
    let spheres = skip(layout.node_spheres * SPHERE);
    let after_count = skip(LEAVES + if layout.is_ue2 { UE2_NODE_TAIL } else { 0 });
    let collision_and_render_bounds = (compact, compact);
    let (rest, (plane, (), first_corner, surface)) =
        (plane, skip(ZONE_MASK_AND_FLAGS), compact, compact).parse(input)?;
    let (rest, links) =
        terminated((compact, compact, compact), collision_and_render_bounds).parse(rest)?;
    let (rest, (zones, count)) =
        delimited(spheres, ((le_u8, le_u8), le_u8), after_count).parse(rest)?;
    let node = Node::new(plane, (first_corner, count), surface, links.into());
    Ok((rest, Node { zones: zones.into(), ..node }))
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
