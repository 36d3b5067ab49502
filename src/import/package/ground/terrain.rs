//! The triangles of a `TerrainInfo`. Its map holds their vertices in world space, so the texture that
//! they were made from is not needed.

use glam::Vec3;
use nom::Parser;
use nom::number::complete::le_i32;

use crate::level::ground::{Facet, Shape};
use crate::package::binary::{
    Parsed, VECTOR, compact, list, parse_part, skip, skip_compact_list, unsigned, vector,
};
use crate::package::properties::{Object, Property, Value, find};

const PART: &str = "its terrain";
const SECTOR_COUNTS: usize = 2 * 4;
/// From the heightmap to the world and back, as an origin and three axes each.
const FRAMES: usize = 2 * 4 * VECTOR;

pub fn read(Object { properties, body }: &Object<'_>) -> Result<Shape, String> {
    let (_, (vertices, width, height)) = parse_part(PART, body, grid)?;
    if width < 2 || height < 2 || width.checked_mul(height) != Some(vertices.len()) {
        return Err(format!("{PART} is not a grid of the size that it states"));
    }
    let last_quad = (height - 2) * width + width - 2;
    let is_visible = Bitmap::read(properties, "QuadVisibilityBitmap", last_quad)?;
    let is_turned = Bitmap::read(properties, "EdgeTurnBitmap", last_quad)?;
    // A terrain's scale may be negative, so the order of its vertices does not say which side is up.
    let runs_forward = (vertices[1].x > vertices[0].x) == (vertices[width].y > vertices[0].y);
    let is_ceiling = matches!(find(properties, "Inverted"), Some(Value::Bool(true)));

    let quads = (0..height - 1).flat_map(|y| y * width..(y + 1) * width - 1);
    let facets = quads.filter(|&quad| is_visible.get(quad).unwrap_or(true)).flat_map(|quad| {
        let [a, b, c, d] = [quad, quad + 1, quad + width + 1, quad + width].map(|at| at as u32);
        let halves = if is_turned.get(quad) == Some(true) {
            [[a, b, d], [b, c, d]]
        } else {
            [[a, b, c], [a, c, d]]
        };
        halves.map(|mut corners| {
            if runs_forward == is_ceiling {
                corners.reverse();
            }
            Facet { corners, collides: true }
        })
    });
    Shape::new(vertices, facets.collect()).map_err(|cause| format!("{PART} {cause}"))
}

/// The vertices row by row, and how many there are along each side.
fn grid(input: &[u8]) -> Parsed<'_, (Vec<Vec3>, usize, usize)> {
    let (rest, _sectors) = list(unsigned(compact), compact)(input)?;
    let (rest, vertices) = list(unsigned(compact), vector)(rest)?;
    let normals = skip_compact_list(2 * VECTOR);
    let (rest, _) = (skip(SECTOR_COUNTS), normals, skip(FRAMES)).parse(rest)?;
    let (rest, (width, height)) = (unsigned(le_i32), unsigned(le_i32)).parse(rest)?;
    Ok((rest, (vertices, width, height)))
}

/// A bit for each quad, by the number of its first vertex. It is empty if the actor has none.
struct Bitmap<'p>(&'p [Value]);

impl<'p> Bitmap<'p> {
    fn read(properties: &'p [Property], name: &str, last_quad: usize) -> Result<Self, String> {
        match find(properties, name) {
            None => Ok(Self(&[])),
            Some(Value::Array(words)) if Self(words).get(last_quad).is_some() => Ok(Self(words)),
            Some(_) => Err(format!("its {name} does not fit its terrain")),
        }
    }

    fn get(&self, quad: usize) -> Option<bool> {
        match self.0.get(quad / 32)? {
            Value::Int(word) => Some(word >> (quad % 32) & 1 == 1),
            _ => None,
        }
    }
}
