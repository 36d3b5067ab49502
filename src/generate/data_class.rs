//! A self-contained class that holds imported planes, and the regions that they bound.

use std::sync::Arc;

use askama::Template;
use rustc_hash::FxHashSet;

use super::array::Array;
use super::class::{Class, sealed};
use super::error::Error;
use super::hull_arrays::{DataHull, HullArrays};
use super::hull_search::HullPart;
use super::identifier::Identifier;
use crate::lang::{Engine, Meaning};
use crate::text::{Caseless, abbreviated, file_name};
use crate::{Game, Hull, Plane};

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

#[derive(Template)]
#[template(path = "data.uc", escape = "none")]
struct DataTemplate<'a> {
    class: &'a str,
    engine: Engine,
    origins: Vec<Run>,
    holds_other_meanings: bool,
    planes: &'a Array,
    hulls: &'a HullArrays,
}

/// Planes in a row that have one file and one owner.
struct Run {
    first: usize,
    last: usize,
    file: String,
    owner: String,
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
        hull.planes.iter().for_each(|&plane| _ = self.add_plane(plane));
        self.add_hull_of(name, vec![HullPart { planes: hull.planes.to_vec(), bounds: None }])
    }

    /// Adds none of its planes to those that `GetPlane` gives.
    pub(crate) fn add_hull_of(&mut self, name: &str, parts: Vec<HullPart>) -> usize {
        self.hulls.push(DataHull { name: name.to_owned(), parts });
        self.hulls.len() - 1
    }

    /// The class as script.
    ///
    /// # Errors
    ///
    /// If a plane has a member that is not finite, or script could not find a hull by its name.
    pub fn class(&self) -> Result<Class, Error> {
        let planes = || self.planes.iter().map(|entry| entry.plane);
        if let Some(index) = planes().position(|plane| !plane.is_finite()) {
            return Err(Error::NotFinite(index));
        }
        self.check_hull_names()?;
        let name = self.name.to_string();
        let template = DataTemplate {
            class: &name,
            engine: self.engine,
            origins: self.origins(),
            holds_other_meanings: self.planes.iter().any(|entry| entry.meaning != Meaning::Plane),
            planes: &Array::new("plane", "Planes", "GetPlane", planes()),
            hulls: &HullArrays::new(&self.hulls),
        };
        Ok(Class { text: sealed("data.uc", &template), name })
    }

    fn check_hull_names(&self) -> Result<(), Error> {
        let mut seen = FxHashSet::default();
        for DataHull { name, .. } in &self.hulls {
            if inert(name) != *name {
                return Err(Error::UnwritableHullName(abbreviated(name)));
            }
            if !seen.insert(Caseless::new(name.as_str())) {
                return Err(Error::RepeatedHullName(name.clone()));
            }
        }
        Ok(())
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
    let is_safe = |c: char| c.is_ascii_alphanumeric() || " _-.+()[]".contains(c);
    text.chars().take(MAX_TEXT_LENGTH).map(|c| if is_safe(c) { c } else { '_' }).collect()
}
