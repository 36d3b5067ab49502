//! A self-contained class that holds imported planes, and the regions that they bound.

use askama::Template;

use super::{render, seal};
use crate::Plane;
use crate::script::{Engine, Meaning};
use crate::text::file_name;

const MAX_ARRAY_SIZE: usize = 2048;
const MIN_ARRAY_SIZE: usize = 2;

/// How long a line old compilers can read is not known, so text from input is kept short.
const MAX_TEXT_LENGTH: usize = 100;

pub struct DataClass<'a> {
    pub class: &'a str,
    pub engine: Engine,
    /// All must be finite.
    pub planes: Vec<DataPlane<'a>>,
    pub regions: Vec<Region<'a>>,
}

pub struct DataPlane<'a> {
    pub plane: Plane,
    pub meaning: Meaning,
    pub file: &'a str,
    pub owner: &'a str,
}

pub struct Region<'a> {
    pub name: &'a str,
    /// Indices into [`DataClass::planes`].
    pub faces: &'a [usize],
}

#[derive(Template)]
#[template(path = "data.uc", escape = "none")]
struct DataTemplate<'a> {
    class: &'a str,
    engine: Engine,
    origins: Vec<String>,
    holds_other_meanings: bool,
    planes: &'a Array,
    hull_faces: &'a Array,
    first_faces: &'a Array,
    hull_names: &'a Array,
}

/// A list of any length, kept in as many static arrays as it needs.
struct Array {
    name: &'static str,
    /// The function that reads across the parts.
    getter: &'static str,
    values: Vec<String>,
}

struct Chunk<'a> {
    name: String,
    size: usize,
    start: usize,
    end: usize,
    values: &'a [String],
}

impl Array {
    fn new(
        name: &'static str,
        getter: &'static str,
        values: impl Iterator<Item = impl ToString>,
    ) -> Self {
        let values = values.map(|value| value.to_string()).collect();
        Self { name, getter, values }
    }

    fn len(&self) -> usize {
        self.values.len()
    }

    fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn is_split(&self) -> bool {
        self.len() > MAX_ARRAY_SIZE
    }

    fn chunks(&self) -> impl Iterator<Item = Chunk<'_>> {
        self.values.chunks(MAX_ARRAY_SIZE).enumerate().map(|(number, values)| Chunk {
            name: if self.is_split() {
                format!("{}{number}", self.name)
            } else {
                self.name.to_owned()
            },
            size: values.len().max(MIN_ARRAY_SIZE),
            start: number * MAX_ARRAY_SIZE,
            end: number * MAX_ARRAY_SIZE + values.len(),
            values,
        })
    }

    /// The expression for one element, without a call if it can be.
    fn element(&self, index: &str) -> String {
        match self.is_split() {
            true => format!("{}({index})", self.getter),
            false => format!("default.{}[{index}]", self.name),
        }
    }
}

impl DataClass<'_> {
    pub fn render(&self) -> String {
        let regions = &self.regions;
        let ends = regions.iter().scan(0, |end, region| {
            *end += region.faces.len();
            Some(*end)
        });
        let first_faces = regions.first().map(|_| 0).into_iter().chain(ends);
        let names = regions.iter().map(|region| format!("\"{}\"", inert(region.name)));
        let template = DataTemplate {
            class: self.class,
            engine: self.engine,
            origins: self.origins(),
            holds_other_meanings: self.planes.iter().any(|entry| entry.meaning != Meaning::Plane),
            planes: &Array::new("Planes", "GetPlane", self.planes.iter().map(|entry| entry.plane)),
            hull_faces: &Array::new(
                "HullFaces",
                "GetHullFace",
                regions.iter().flat_map(|region| region.faces),
            ),
            first_faces: &Array::new("FirstFaces", "GetFirstFace", first_faces),
            hull_names: &Array::new("HullNames", "HullName", names),
        };
        seal::sealed("data.uc", &render(&template))
    }

    /// Which indices came from which owner.
    fn origins(&self) -> Vec<String> {
        let mut next = 0;
        let runs = self.planes.chunk_by(|a, b| (a.file, a.owner) == (b.file, b.owner));
        let origins = runs.map(|run| {
            let (first, last) = (next, next + run.len() - 1);
            next = last + 1;
            let range = if first == last {
                format!("Plane {first}")
            } else {
                format!("Planes {first} to {last}")
            };
            let (owner, file) = (inert(run[0].owner), inert(file_name(run[0].file)));
            if owner.is_empty() {
                format!("{range}: {file}")
            } else {
                format!("{range}: {owner} in {file}")
            }
        });
        origins.collect()
    }
}

/// Text that cannot end a string or a comment, start a macro or confuse a compiler.
fn inert(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || " _-.+".contains(c);
    text.chars().take(MAX_TEXT_LENGTH).map(|c| if is_safe(c) { c } else { '_' }).collect()
}
