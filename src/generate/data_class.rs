//! A self-contained class that holds imported planes, and the regions that they bound.

use std::sync::Arc;

use askama::Template;

use super::{Class, Error, Identifier, render, seal};
use crate::script::{Engine, Meaning};
use crate::text::file_name;
use crate::{Game, Hull, Plane};

const MAX_ARRAY_SIZE: usize = 2048;
const MIN_ARRAY_SIZE: usize = 2;

/// How long a line old compilers can read is not known, so text from input is kept short.
const MAX_TEXT_LENGTH: usize = 100;

/// A class that holds planes and the regions that they bound, and needs no other class.
///
/// ```
/// use uplane::generate::DataClass;
/// use uplane::{Game, Plane};
///
/// let mut data = DataClass::new("Harbour".parse()?, Game::Ut99);
/// data.add_plane(Plane::new(0.0, 0.0, 1.0, 2.0));
/// assert!(data.class()?.text.contains("Planes(0)=(X=0.0,Y=0.0,Z=1.0,W=2.0)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DataClass {
    name: Identifier,
    engine: Engine,
    planes: Vec<DataPlane>,
    hulls: Vec<DataHull>,
}

/// A plane, and what the class's comment says of it.
#[derive(Clone, Debug)]
pub struct DataPlane {
    pub plane: Plane,
    pub meaning: Meaning,
    pub file: Arc<str>,
    pub owner: Arc<str>,
}

#[derive(Clone, Debug)]
struct DataHull {
    name: String,
    /// Indices into the class's planes.
    faces: Vec<usize>,
}

#[derive(Template)]
#[template(path = "data.uc", escape = "none")]
struct DataTemplate<'a> {
    class: &'a str,
    engine: Engine,
    origins: Vec<Run>,
    holds_other_meanings: bool,
    planes: &'a Array,
    hull_faces: &'a Array,
    first_faces: &'a Array,
    hull_names: &'a Array,
}

/// Planes in a row that have one file and one owner.
struct Run {
    first: usize,
    last: usize,
    file: String,
    owner: String,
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
}

impl DataClass {
    /// A class with no planes yet.
    pub fn new(name: Identifier, game: Game) -> Self {
        Self { name, engine: game.engine(), planes: Vec::new(), hulls: Vec::new() }
    }

    /// Returns the plane's index, which the class's `GetPlane` takes.
    pub fn add_plane(&mut self, plane: Plane) -> usize {
        self.add(DataPlane {
            plane,
            meaning: Meaning::Plane,
            file: Arc::default(),
            owner: Arc::default(),
        })
    }

    pub(crate) fn add(&mut self, plane: DataPlane) -> usize {
        self.planes.push(plane);
        self.planes.len() - 1
    }

    /// Adds the hull's planes, and returns its index, which the class's `HullContains` takes.
    pub fn add_hull(&mut self, name: &str, hull: Hull<'_>) -> usize {
        let faces = hull.planes.iter().map(|&plane| self.add_plane(plane)).collect();
        self.add_hull_of(name, faces)
    }

    /// For faces that are among the planes already.
    pub(crate) fn add_hull_of(&mut self, name: &str, faces: Vec<usize>) -> usize {
        self.hulls.push(DataHull { name: name.to_owned(), faces });
        self.hulls.len() - 1
    }

    /// The class as script.
    ///
    /// # Errors
    ///
    /// If a plane has a member that is not finite.
    pub fn class(&self) -> Result<Class, Error> {
        let planes = || self.planes.iter().map(|entry| entry.plane);
        if let Some(index) = planes().position(|plane| !plane.is_finite()) {
            return Err(Error::NotFinite(index));
        }
        let name = self.name.to_string();
        let template = DataTemplate {
            class: &name,
            engine: self.engine,
            origins: self.origins(),
            holds_other_meanings: self.planes.iter().any(|entry| entry.meaning != Meaning::Plane),
            planes: &Array::new("Planes", "GetPlane", planes()),
            hull_faces: &Array::new(
                "HullFaces",
                "GetHullFace",
                self.hulls.iter().flat_map(|hull| &hull.faces),
            ),
            first_faces: &Array::new("FirstFaces", "GetFirstFace", self.first_faces().into_iter()),
            hull_names: &Array::new(
                "HullNames",
                "HullName",
                self.hulls.iter().map(|hull| inert(&hull.name)),
            ),
        };
        Ok(Class { text: seal::sealed("data.uc", &render(&template)), name })
    }

    /// Where each hull's faces start, and then where the last one's end.
    fn first_faces(&self) -> Vec<usize> {
        if self.hulls.is_empty() {
            return Vec::new();
        }
        let mut firsts = vec![0];
        for (number, hull) in self.hulls.iter().enumerate() {
            firsts.push(firsts[number] + hull.faces.len());
        }
        firsts
    }

    /// Which indices came from which file and owner.
    fn origins(&self) -> Vec<Run> {
        let (mut origins, mut first) = (Vec::new(), 0);
        for run in self.planes.chunk_by(|a, b| (&a.file, &a.owner) == (&b.file, &b.owner)) {
            let DataPlane { file, owner, .. } = &run[0];
            if !file.is_empty() {
                let (file, owner) = (inert(file_name(file)), inert(owner));
                origins.push(Run { first, last: first + run.len() - 1, file, owner });
            }
            first += run.len();
        }
        origins
    }
}

/// Text that cannot end a string or a comment, start a macro or confuse a compiler.
pub fn inert(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || " _-.+".contains(c);
    text.chars().take(MAX_TEXT_LENGTH).map(|c| if is_safe(c) { c } else { '_' }).collect()
}
