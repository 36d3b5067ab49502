//! The triangles of a `StaticMesh` of UE2.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use nom::Parser;
use nom::number::complete::le_u16;
use nom::sequence::{preceded, terminated};

use crate::import::package::model;
use crate::level::ground::{Facet, Shape};
use crate::package::binary::{
    Parsed, VECTOR, compact, list, parse_part, skip, skip_compact_list, unsigned, vector,
};
use crate::package::properties::{Decoder, Object, Property, Value, find};
use crate::package::tables::Export;

const PART: &str = "it";

// The sizes in bytes of what is skipped.
/// Two corners, and whether it is valid.
const BOX: usize = 2 * VECTOR + 1;
const SPHERE: usize = 16;
const COLOR: usize = 4;
const UV: usize = 8;
const INDEX: usize = 2;
/// A counter that follows each stream.
const REVISION: usize = 4;

#[derive(Clone)]
pub struct StaticMesh {
    pub drawn: Arc<Shape>,
    /// The simpler shape that shots meet in its place, if it has one for them.
    pub for_shots: Option<Arc<Shape>>,
}

struct Streams {
    /// For each material, its part of the indices.
    sections: Vec<Range<usize>>,
    vertices: Vec<Vec3>,
    indices: Vec<u16>,
    /// A reference.
    collision_model: i32,
}

pub fn read(decoder: &Decoder<'_>, export: &Export) -> Result<StaticMesh, String> {
    let Object { properties, body } = decoder.object(PART, export)?;
    let (_, Streams { sections, vertices, indices, collision_model }) =
        parse_part(PART, body, streams)?;
    // This also bounds the memory, since sections could overlap.
    let is_whole = sections.iter().all(|section| section.end <= indices.len())
        && sections.iter().map(|section| section.len()).sum::<usize>() == indices.len();
    if !is_whole || (collision_model != 0 && !decoder.package.is_of_class(collision_model, "Model"))
    {
        return Err("its parts do not fit together".to_owned());
    }
    let mut facets = Vec::new();
    for (number, section) in sections.into_iter().enumerate() {
        let collides = collides(&properties, number)?;
        // A mesh is wound the other way round from a brush.
        let facet = |&[a, b, c]: &[u16; 3]| Facet { corners: [c, b, a].map(u32::from), collides };
        facets.extend(indices[section].as_chunks().0.iter().map(facet));
    }
    let is_simple = matches!(find(&properties, "UseSimpleLineCollision"), Some(Value::Bool(true)));
    let for_shots =
        (is_simple && collision_model != 0).then(|| model_shape(decoder, collision_model));
    Ok(StaticMesh { drawn: shared(vertices, facets)?, for_shots: for_shots.transpose()? })
}

fn shared(vertices: Vec<Vec3>, facets: Vec<Facet>) -> Result<Arc<Shape>, String> {
    Shape::new(vertices, facets).map(Arc::new).map_err(|cause| format!("{PART} {cause}"))
}

fn collides(properties: &[Property], section: usize) -> Result<bool, String> {
    match find(properties, "Materials") {
        Some(Value::Array(materials)) if section < materials.len() => {
            Ok(matches!(materials[section].member("EnableCollision"), Some(Value::Bool(true))))
        }
        _ => Err("it does not say which of its sections collide".to_owned()),
    }
}

fn model_shape(decoder: &Decoder<'_>, reference: i32) -> Result<Arc<Shape>, String> {
    let model = model::read_world(decoder, reference)?;
    let (mut vertices, mut facets) = (Vec::new(), Vec::new());
    for node in model.nodes.iter().filter(|node| node.is_reachable) {
        let first = vertices.len() as u32;
        vertices.extend(model.vertices(node).map(|vertex| vertex.as_vec3()));
        let fan = (first + 2..vertices.len() as u32).map(|last| [first, last - 1, last]);
        facets.extend(fan.map(|corners| Facet { corners, collides: true }));
    }
    shared(vertices, facets)
}

fn streams(input: &[u8]) -> Parsed<'_, Streams> {
    let count = || unsigned(compact);
    let stream = |item_size| (skip_compact_list(item_size), skip(REVISION));
    let (rest, sections) = preceded(skip(BOX + SPHERE), list(count(), section)).parse(input)?;
    let position = terminated(vector, skip(VECTOR));
    let (rest, vertices) = preceded(skip(BOX), list(count(), position)).parse(rest)?;
    let uv_streams = list(count(), (stream(UV), skip(4)));
    let (rest, _) = (skip(REVISION), stream(COLOR), stream(COLOR), uv_streams).parse(rest)?;
    let (rest, indices) = terminated(list(count(), le_u16), skip(REVISION)).parse(rest)?;
    let wireframe = stream(INDEX);
    let (rest, collision_model) = preceded(wireframe, compact).parse(rest)?;
    Ok((rest, Streams { sections, vertices, indices, collision_model }))
}

fn section(input: &[u8]) -> Parsed<'_, Range<usize>> {
    let (rest, ((), first, (), triangles)) = (skip(4), le_u16, skip(6), le_u16).parse(input)?;
    Ok((rest, first.into()..usize::from(first) + 3 * usize::from(triangles)))
}
