//! The polygons that a brush was drawn with, in its own space.

use glam::Vec3;
use nom::Parser;
use nom::combinator::{all_consuming, cond};
use nom::number::complete::le_u32;
use nom::sequence::{preceded, terminated};

use crate::package::binary::{
    Parsed, VECTOR, compact, count_and_capacity, items, list, skip, vector,
};
use crate::package::version::Version;

const ORIGIN_NORMAL_U_AND_V: usize = 4 * VECTOR;

/// Polygons end in a part of fixed size, which differs by version and by game. These are the
/// sizes that have been seen: UE1's pan or UE2's light map scale, and UE3's material and lighting.
const USUAL_TAILS: [usize; 3] = [4, 76, 32];
const MAX_TAIL: usize = 128;

pub struct Polygon {
    pub vertices: Vec<Vec3>,
    pub flags: u32,
}

/// Takes the body of a `Polys` object.
pub fn read(version: Version, body: &[u8]) -> Result<Vec<Polygon>, String> {
    // The right size is the one that ends with the object.
    let mut tails = USUAL_TAILS.into_iter().chain((0..=MAX_TAIL).step_by(4));
    let read = |tail| all_consuming(|input| polygon_list(version, tail, input)).parse(body).ok();
    Ok(tails.find_map(read).ok_or("its polygons are damaged, or in a layout that is not known")?.1)
}

fn polygon_list(version: Version, tail: usize, input: &[u8]) -> Parsed<'_, Vec<Polygon>> {
    let owner = cond(version.is_ue3(), version.reference());
    let (rest, count) = terminated(count_and_capacity, owner).parse(input)?;
    let read = if version.is_ue3() { ue3_polygon } else { older_polygon };
    items(count, rest, terminated(|input| read(version, input), skip(tail)))
}

fn older_polygon(version: Version, input: &[u8]) -> Parsed<'_, Polygon> {
    let (rest, count) = terminated(version.count(), skip(ORIGIN_NORMAL_U_AND_V)).parse(input)?;
    let (rest, vertices) = items(count, rest, vector)?;
    let actor_texture_item_and_links = (compact, compact, compact, compact, compact);
    let (rest, flags) = terminated(le_u32, actor_texture_item_and_links).parse(rest)?;
    Ok((rest, Polygon { vertices, flags }))
}

fn ue3_polygon(version: Version, input: &[u8]) -> Parsed<'_, Polygon> {
    let parts = preceded(skip(ORIGIN_NORMAL_U_AND_V), (list(version.count(), vector), le_u32));
    parts.map(|(vertices, flags)| Polygon { vertices, flags }).parse(input)
}
