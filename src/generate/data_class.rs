//! A self-contained class that holds imported planes, and the regions that they bound.

use std::sync::Arc;

use super::array::Array;
use super::class::{Class, class_name, sealed};
use super::data_templates::{Heading, HullsTemplate, PlanesTemplate, Run};
use super::element::Element;
use super::error::Error;
use super::hull::{DataHull, DataSearchTree, HullPart};
use super::hull_arrays::HullArrays;
use super::hull_maps::{MapUse, Maps};
use super::hull_names::{check_names, inert};
use super::identifier::Identifier;
use crate::lang::{Engine, Meaning};
use crate::text::file_name;
use crate::{Game, Hull, Plane};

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
    map_use: MapUse,
    search: DataSearchTree,
}

/// A plane, and what the class's comment says of it.
#[derive(Clone, Debug)]
pub struct DataPlane {
    pub plane: Plane,
    pub meaning: Meaning,
    pub file: Arc<str>,
    pub owner: Arc<str>,
}

impl DataClass {
    /// A class with no planes yet.
    pub fn new(name: Identifier, game: Game) -> Self {
        Self {
            name,
            engine: game.engine(),
            planes: Vec::new(),
            hulls: Vec::new(),
            map_use: MapUse::Optional,
            search: DataSearchTree::default(),
        }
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
    ///
    /// Such a hull is in every map and has no mover. Its edges are not known, so the class gets no
    /// `HullTouchesBox` and no tests of actors. One from `Import::data_class` has those.
    pub fn add_hull(&mut self, name: &str, hull: Hull<'_>) -> usize {
        hull.planes.iter().for_each(|&plane| _ = self.add_plane(plane));
        let parts = vec![HullPart { faces: hull.planes.to_vec(), bevels: None }];
        self.hulls.push(DataHull { name: name.to_owned(), map: None, mover: None, parts });
        self.hulls.len() - 1
    }

    /// Gives the class all of its hulls, and adds none of their planes to those that `GetPlane`
    /// gives. `search` makes a tree for each list of hulls.
    pub(crate) fn set_hulls(
        &mut self,
        hulls: Vec<DataHull>,
        map_use: MapUse,
        search: impl FnOnce(&[Vec<usize>], super::SearchRoom) -> DataSearchTree,
    ) -> Result<(), Error> {
        /// With no more parts than this, trying each is about as quick.
        const MAX_PARTS_WITHOUT_SEARCH: usize = 8;
        /// These keep the class in proportion. Parts that overlap would be listed in ever more leaves.
        const MAX_CUTS_PER_PART: usize = 5;
        const MAX_CANDIDATES_PER_PART: usize = 2;
        const MAX_PARTS: usize = 100_000;

        let (maps, parts) = (Maps::new(&hulls, map_use), part_count(&hulls));
        let seen = maps.seen_parts(&hulls);
        if seen > MAX_PARTS {
            return Err(Error::NoRoom { things: "convex parts", needed: seen, room: MAX_PARTS });
        }
        if maps.divide_hulls() || parts > MAX_PARTS_WITHOUT_SEARCH {
            let views = maps.views();
            // Then each array of the tree is one array in script, and is read with no call.
            let cuts = crate::lang::dialect::MAX_ARRAY_SIZE.saturating_sub(views.len() + 1);
            let room = super::SearchRoom {
                cuts: cuts.min(MAX_CUTS_PER_PART * parts),
                candidates: super::config::CANDIDATES.max(MAX_CANDIDATES_PER_PART * parts),
            };
            let search = search(&views, room);
            if maps.divide_hulls() || !search.cuts.is_empty() {
                self.search = search;
            }
        }
        (self.hulls, self.map_use) = (hulls, map_use);
        Ok(())
    }

    /// The class as script.
    ///
    /// # Errors
    ///
    /// If a plane has a member that is not finite, or script could not find the class or a hull by
    /// its name.
    pub fn class(&self) -> Result<Class, Error> {
        let (planes, maps) = self.checked()?;
        let heading =
            &Heading { class: self.name.to_string(), engine: self.engine, origins: self.origins() };
        let text = if self.hulls.is_empty() {
            let template = PlanesTemplate {
                heading,
                holds_other_meanings: self
                    .planes
                    .iter()
                    .any(|entry| entry.meaning != Meaning::Plane),
                planes: &Array::new("plane", "Planes", planes.into_iter().map(Element::Plane)),
            };
            sealed("data.uc", &template)
        } else {
            self.with_hulls(heading, &planes, &maps)
        };
        Ok(Class { text, name: self.name.to_string() })
    }

    fn with_hulls(&self, heading: &Heading, planes: &[Plane], maps: &Maps) -> String {
        let mut parts = self.hulls.iter().flat_map(|hull| &hull.parts);
        let template = HullsTemplate {
            heading,
            plane_count: planes.len(),
            hulls: &HullArrays::new(planes, &self.hulls, maps, &self.search),
            sole_map: maps.names.first().filter(|_| !maps.divide_hulls()).map(String::as_str),
            map_use: self.map_use,
            has_bevels: parts.all(|part| part.bevels.is_some()),
            config: None,
        };
        sealed("data_hulls.uc", &template)
    }

    /// The same data for a config class of this name. The hulls must require a map's name.
    pub(crate) fn config_file(
        &self,
        package: &Identifier,
    ) -> Result<super::config::ConfigFile, Error> {
        let (planes, maps) = self.checked()?;
        let hulls = HullArrays::new(&planes, &self.hulls, &maps, &self.search);
        super::config::config_file(package, &self.name, self.engine, planes.len(), hulls)
    }

    /// The planes and the maps, if script can hold all of it.
    fn checked(&self) -> Result<(Vec<Plane>, Maps), Error> {
        class_name(&self.name)?;
        let planes: Vec<_> = self.planes.iter().map(|entry| entry.plane).collect();
        if let Some(index) = planes.iter().position(|plane| !plane.is_finite()) {
            return Err(Error::NotFinite(index));
        }
        let maps = Maps::new(&self.hulls, self.map_use);
        check_names(&self.hulls, &maps, self.engine)?;
        Ok((planes, maps))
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

fn part_count(hulls: &[DataHull]) -> usize {
    hulls.iter().map(|hull| hull.parts.len()).sum()
}
