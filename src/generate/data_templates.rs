//! What each template of a data class is filled from.

use askama::Template;

use super::array::Array;
use super::hull_arrays::HullArrays;
use super::hull_maps::MapUse;
use crate::lang::Engine;

/// Planes in a row that have one file and one owner.
pub struct Run {
    pub first: usize,
    pub last: usize,
    pub file: String,
    pub owner: String,
}

/// What the comment at the top of a data class says.
pub struct Heading {
    pub class: String,
    pub engine: Engine,
    pub origins: Vec<Run>,
}

#[derive(Template)]
#[template(path = "data.uc", escape = "none")]
pub struct PlanesTemplate<'a> {
    pub heading: &'a Heading,
    pub holds_other_meanings: bool,
    pub planes: &'a Array,
}

#[derive(Template)]
#[template(path = "data_hulls.uc", escape = "none")]
pub struct HullsTemplate<'a> {
    pub heading: &'a Heading,
    pub plane_count: usize,
    pub hulls: &'a HullArrays,
    /// The map that every hull is in.
    pub sole_map: Option<&'a str>,
    pub map_use: MapUse,
    pub has_bevels: bool,
    pub config: Option<Config>,
}

/// What only a class that reads an `.ini` file has.
pub struct Config {
    pub file: String,
    pub layout: i32,
    /// How many of each thing it can hold.
    pub room: Vec<(usize, &'static str)>,
}
