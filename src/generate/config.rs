//! A class that holds no data, and the `.ini` file that it reads its hulls from.

use askama::Template;

use super::array::Array;
use super::class::{Class, class_name, sealed};
use super::data_templates::{Config, Heading, HullsTemplate};
use super::element::Element;
use super::error::Error;
use super::hull::DataSearchTree;
use super::hull_arrays::HullArrays;
use super::hull_maps::{MapUse, Maps};
use super::identifier::Identifier;
use crate::Game;
use crate::lang::Engine;
use crate::lang::dialect::MAX_ARRAY_SIZE;

/// Raise this if a required array or its room changes, so that no class misreads another's file.
const LAYOUT: i32 = 1;

// The two largest zones of each of ten stock maps of UT99 have 9,891 parts and 115,905 planes.
const MAPS: usize = 127;
const HULLS: usize = MAX_ARRAY_SIZE - 1;
const PARTS: usize = 8 * MAX_ARRAY_SIZE - 1;
const PLANES: usize = 64 * MAX_ARRAY_SIZE;
pub const CANDIDATES: usize = 16 * MAX_ARRAY_SIZE;

/// The `.ini` file that a [`config_class`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConfigFile {
    /// What the file must be named, such as `Zones.ini`, or in UE3 `DefaultZones.ini`.
    pub name: String,
    /// All of the file: ASCII, with CRLF line ends.
    pub text: String,
}

#[derive(Template)]
#[template(path = "data.ini", escape = "none")]
struct IniTemplate<'a> {
    package: &'a Identifier,
    class: &'a Identifier,
    plane_count: usize,
    arrays: Vec<&'a Array>,
    checksum: i32,
    mover_checksum: i32,
}

/// A class with the functions of a [`DataClass`](super::DataClass) and no data. It reads its hulls
/// from a [`ConfigFile`], so they can change with no compiler.
///
/// ```
/// use uplane::Game;
///
/// let class = uplane::generate::config_class(&"Zones".parse()?, Game::Ut99)?;
/// assert!(class.text.contains("config(Zones)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the name is that of one of the engine's classes.
pub fn config_class(name: &Identifier, game: Game) -> Result<Class, Error> {
    let class = class_name(name)?;
    let mut hulls =
        HullArrays::new(&[], &[], &Maps::new(&[], MapUse::Required), &DataSearchTree::default());
    for (array, room, _) in rooms(&mut hulls) {
        (array.values, array.room) = (Vec::new(), Some(room));
    }
    let room =
        vec![(MAPS, "maps"), (HULLS, "regions"), (PARTS, "convex parts"), (PLANES, "planes")];
    let template = HullsTemplate {
        heading: &Heading { class: class.clone(), engine: game.engine(), origins: Vec::new() },
        plane_count: 0,
        hulls: &hulls,
        sole_map: None,
        map_use: MapUse::Required,
        has_bevels: true,
        config: Some(Config { file: file_name(name, game.engine()), layout: LAYOUT, room }),
    };
    Ok(Class { text: sealed("data_hulls.uc", &template), name: class })
}

pub fn config_file(
    package: &Identifier,
    class: &Identifier,
    engine: Engine,
    plane_count: usize,
    mut hulls: HullArrays,
) -> Result<ConfigFile, Error> {
    for (array, room, things) in rooms(&mut hulls) {
        if array.values.len() > room {
            return Err(Error::NoRoom { things, needed: array.values.len(), room });
        }
        array.room = Some(room);
    }
    let template = IniTemplate {
        package,
        class,
        plane_count,
        arrays: hulls.all(),
        checksum: checksum(plane_count as i32, &hulls.required()),
        mover_checksum: checksum(0, &hulls.mover_arrays()),
    };
    Ok(ConfigFile { name: file_name(class, engine), text: sealed("data.ini", &template) })
}

/// UE3 makes the file that it reads, such as `UDKZones.ini`, from one with this name.
fn file_name(class: &Identifier, engine: Engine) -> String {
    let prefix = if engine == Engine::Ue3 { "Default" } else { "" };
    format!("{prefix}{class}.ini")
}

/// Each array, how long it may be, and what it counts. Those that users know come first.
fn rooms(hulls: &mut HullArrays) -> [(&mut Array, usize, &'static str); 25] {
    const SEARCH: &str = "entries in the search tree";
    [
        (&mut hulls.map_names, MAPS, "maps"),
        (&mut hulls.names, HULLS, "regions"),
        (&mut hulls.part_hulls, PARTS, "convex parts"),
        (&mut hulls.normals, PLANES, "planes"),
        (&mut hulls.offsets, PLANES, "planes"),
        (&mut hulls.first_faces, PARTS, "convex parts"),
        (&mut hulls.face_ends, PARTS, "convex parts"),
        (&mut hulls.first_bevels, PARTS + 1, "convex parts"),
        (&mut hulls.first_parts, HULLS + 1, "regions"),
        (&mut hulls.hull_rests, HULLS, "regions"),
        (&mut hulls.rest_locations, HULLS, "regions"),
        (&mut hulls.rest_rotations, HULLS, "regions"),
        (&mut hulls.mover_names, HULLS, "regions"),
        (&mut hulls.mover_hulls, HULLS, "regions"),
        (&mut hulls.rest_mirrors, HULLS, "regions"),
        (&mut hulls.hull_maps, HULLS, "regions"),
        (&mut hulls.roots, MAPS + 1, "maps"),
        (&mut hulls.cut_normals, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.cut_backs, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.cut_fronts, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.behind, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.in_front, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.leaf_hulls, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.first_candidates, MAX_ARRAY_SIZE, SEARCH),
        (&mut hulls.candidates, CANDIDATES, SEARCH),
    ]
}

fn checksum(start: i32, arrays: &[&Array]) -> i32 {
    arrays.iter().fold(start, |sum, array| {
        array.values.iter().fold(mix(sum, array.values.len() as i32), mix_element)
    })
}

fn mix(sum: i32, word: i32) -> i32 {
    sum.wrapping_mul(31).wrapping_add(word)
}

/// The twin of the `Mix` functions in `data_config.uc`. Scaling by a power of two is exact, so every
/// engine gets the same words.
fn mix_element(sum: i32, element: &Element) -> i32 {
    let mix_float = |sum, float: f32| {
        let whole = mix(sum, float.clamp(-1e9, 1e9) as i32);
        mix(whole, (float * 65536.0).clamp(-1e9, 1e9) as i32)
    };
    match element {
        Element::Int(int) => mix(sum, *int),
        Element::Float(float) => mix_float(sum, *float),
        Element::Vector(vector) => <[f32; 3]>::from(*vector)
            .into_iter()
            .fold(sum, |sum, member| mix_float(sum, member * 256.0)),
        Element::Plane(plane) => <[f32; 4]>::from(*plane).into_iter().fold(sum, mix_float),
        Element::Rotator(turn) => [turn.pitch, turn.yaw, turn.roll].into_iter().fold(sum, mix),
        Element::Text(text) => text.bytes().map(i32::from).fold(sum, mix),
    }
}
