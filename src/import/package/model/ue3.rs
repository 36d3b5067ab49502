//! The layout of a model in UE3.

use nom::Parser;
use nom::bytes::complete::take;
use nom::combinator::map_parser;
use nom::number::complete::{le_i32, le_u8, le_u32};
use nom::sequence::{delimited, preceded, terminated};

use super::tree::{Model, Node, Surface, plane};
use crate::package::binary::{
    Damage, Parsed, damaged, list, parse_part, skip, skip_list, unsigned, vector,
};
use crate::package::tables::Package;

// The sizes in bytes of what is skipped.
const BOUNDS: usize = 28;
const OWNER: usize = 4;
const SHARED_SIDES: usize = 4;
const ZONE: usize = 24;
/// Between a node's surface and its links, and between those and its number of corners.
const VERTEX_AND_COMPONENT: usize = 12;
const COLLISION_BOUND_AND_ZONES: usize = 6;
const MATERIAL: usize = 4;
const BASE_NORMAL_U_V_AND_BRUSH_POLYGON: usize = 20;

/// What follows a surface's actor: its plane, and lighting that grew somewhere between versions 512
/// and 684.
const SURFACE_TAILS: [usize; 2] = [16 + 12, 16 + 8];

pub fn model(package: &Package, body: &[u8]) -> Result<Model, String> {
    let (rest, _) = parse_part("the vector list", body, (skip(BOUNDS), bulk(skip(0))))?;
    let (rest, points) = parse_part("the point list", rest, bulk(vector))?;
    let (rest, nodes) = parse_part("the node list", rest, bulk(node))?;
    let attempt = |tail: usize| {
        let surfaces = preceded(skip(OWNER), list(unsigned(le_i32), |input| surface(tail, input)));
        let zones = (skip(SHARED_SIDES), skip_list(ZONE));
        let leaves = (bulk(skip(0)), bulk(skip(0)));
        let parts = (surfaces, terminated(bulk(le_i32), zones), terminated(le_i32, leaves), le_i32);
        let (_, (surfaces, corners, polygons, is_outside)) =
            parse_part("the surface list", rest, parts)?;
        let refers_to_polygons = polygons == 0 || package.is_of_class(polygons, "Polys");
        if !refers_to_polygons || !matches!(is_outside, 0 | 1) {
            return Err("the model does not end as expected".to_owned());
        }
        Ok((surfaces, corners, polygons, is_outside))
    };
    let (surfaces, corners, polygons, is_outside) =
        attempt(SURFACE_TAILS[0]).or_else(|_| attempt(SURFACE_TAILS[1]))?;
    Ok(Model {
        points,
        nodes,
        surfaces,
        corners,
        polygons,
        starts_solid: is_outside == 0,
        zone_actors: Vec::new(),
    })
}

/// An array that states the size of its elements. `item` need not read all of one.
fn bulk<'a, T>(
    mut item: impl Parser<&'a [u8], Output = T, Error = Damage>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, Vec<T>> {
    move |input| match unsigned(le_i32)(input)? {
        (_, 0) => damaged("has elements of no size"),
        (rest, size) => {
            list(unsigned(le_i32), map_parser(take(size), |element| item.parse(element)))(rest)
        }
    }
}

fn node(input: &[u8]) -> Parsed<'_, Node> {
    let (rest, (plane, first_corner, surface)) = (plane, le_i32, le_i32).parse(input)?;
    let links = delimited(
        skip(VERTEX_AND_COMPONENT),
        (le_i32, le_i32, le_i32),
        skip(COLLISION_BOUND_AND_ZONES),
    );
    let (rest, (links, count)) = (links, le_u8).parse(rest)?;
    Ok((rest, Node::new(plane, (first_corner, count), surface, links.into())))
}

fn surface(tail: usize, input: &[u8]) -> Parsed<'_, Surface> {
    let (rest, flags) =
        delimited(skip(MATERIAL), le_u32, skip(BASE_NORMAL_U_V_AND_BRUSH_POLYGON)).parse(input)?;
    let (rest, actor) = terminated(le_i32, skip(tail)).parse(rest)?;
    Ok((rest, Surface { flags, actor }))
}
