//! The entries of a regions file, and changes to its text.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::generate::check_hull_name;
use uplane::import::{self, DraftEntry, NewShape, RegionsDraft};
use uplane::level::Atlas;
use uplane::{Diagnostic, Game, Severity, Source};
use wasm_bindgen::prelude::*;

use crate::level::Levels;
use crate::message::{Made, identifier, ungenerated};

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Cuboid {
    center: [f64; 3],
    size: [f64; 3],
    yaw: i32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    name: String,
    /// There are none if it is in every map.
    maps: Vec<String>,
    /// The open maps that it is in.
    levels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// Whether that file is not open.
    lacks_file: bool,
    shape: String,
    /// Its first line and its last.
    lines: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    cuboid: Option<Cuboid>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Zone(String),
    Brush(String),
    Box(Cuboid),
    BoxAt { actor: String, size: [f64; 3] },
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Add {
        region: String,
        file: String,
        shape: Shape,
    },
    /// A wish that `is_telling`, as a zone's name is and `Brush12` is not, gets one name in every map.
    #[serde(rename_all = "camelCase")]
    Create {
        wish: String,
        is_telling: bool,
        file: String,
        shape: Shape,
    },
    Rename {
        entries: Vec<usize>,
        name: String,
    },
    Remove {
        entries: Vec<usize>,
    },
    Reshape {
        entry: usize,
        cuboid: Cuboid,
    },
    SetMaps {
        entry: usize,
        maps: Vec<String>,
    },
}

#[wasm_bindgen]
impl Levels {
    pub fn edit(&self, text: &str, edit: Ts<Edit>, game: &str) -> Result<Ts<Made>, JsError> {
        Ok(Made::new(self.edited(text, edit.to_rust()?, game.parse()?), []).into_ts()?)
    }
}

impl Levels {
    fn edited(&self, text: &str, edit: Edit, game: Game) -> Result<String, Diagnostic> {
        let before = RegionsDraft::parse(text)?;
        let mut draft = before.clone();
        let entry = |number: usize| before.entries().into_iter().nth(number);
        let region_to_vet = match edit {
            Edit::Add { region, file, shape } => {
                draft.add(&region, &before.path_of(&file), shape.into())?;
                Some(region)
            }
            Edit::Create { wish, is_telling, file, shape } => {
                let region = if is_telling {
                    before.unused_name_in(&wish, &file)
                } else {
                    before.unused_name(&wish)
                };
                draft.add(&region, &before.path_of(&file), shape.into())?;
                Some(region)
            }
            Edit::Rename { entries, name } => {
                check_hull_name(&name, game.engine()).map_err(ungenerated)?;
                draft.rename(&entries, &name)?;
                Some(name)
            }
            Edit::SetMaps { entry: number, maps } => {
                draft.set_maps(number, &maps)?;
                entry(number).map(|entry| entry.name)
            }
            Edit::Remove { entries } => {
                draft.remove(&entries)?;
                None
            }
            Edit::Reshape { entry: number, cuboid } => {
                let atlas = entry(number).and_then(|entry| self.atlas_of(&entry));
                draft.set_box(number, cuboid.into(), atlas)?;
                None
            }
        };
        if let Some(region) = region_to_vet {
            self.vet(&region, &before, &draft, game)?;
        }
        Ok(draft.to_string())
    }

    /// Refuses an edit that would keep a region out of a class. The other regions do not count, and
    /// nor do entries whose maps are closed.
    fn vet(
        &self,
        region: &str,
        before: &RegionsDraft,
        after: &RegionsDraft,
        game: Game,
    ) -> Result<(), Diagnostic> {
        let entries = after.entries();
        let counts = |number: usize, _: &DraftEntry| {
            entries.get(number).is_some_and(|entry| {
                entry.name.eq_ignore_ascii_case(region) && !self.lacks_file(entry)
            })
        };
        let class = identifier("class", "Places")?;
        let flaw = |draft| {
            let import = self.import("Regions.toml", &only(draft, counts)?);
            import.data_class(class.clone(), game).err()
        };
        match flaw(after) {
            Some(error) if flaw(before).is_none() => {
                let reasons: Vec<_> = [error.message()].into_iter().chain(error.help()).collect();
                Err(Diagnostic::new(Severity::Error, error.kind(), reasons.join("; ")))
            }
            _ => Ok(()),
        }
    }

    fn atlas_of(&self, entry: &DraftEntry) -> Option<&Atlas> {
        self.read_by(entry)?.atlas()
    }

    fn lacks_file(&self, entry: &DraftEntry) -> bool {
        entry.file.is_some() && self.read_by(entry).is_none()
    }

    /// `None` if the text is not TOML.
    pub(crate) fn entries(&self, text: &str) -> Option<Vec<Entry>> {
        let draft = RegionsDraft::parse(text).ok()?;
        let source = Source::new("", text).ok()?;
        let line_of = |byte| source.line_and_offset(byte).map_or(1, |(line, _)| line);
        let levels = || self.0.iter().map(|level| level.file.name.clone());
        let entries = draft.entries().into_iter().enumerate().map(|(number, entry)| Entry {
            cuboid: draft.box_of(number, self.atlas_of(&entry)).map(Cuboid::from),
            levels: levels().filter(|level| entry.is_in(level)).collect(),
            lacks_file: self.lacks_file(&entry),
            lines: [entry.span.start, entry.span.end].map(line_of),
            name: entry.name,
            file: entry.file,
            maps: entry.maps,
            shape: entry.shape,
        });
        Some(entries.collect())
    }
}

/// The text with only some of its entries, unless that leaves none.
pub fn only(draft: &RegionsDraft, keeps: impl Fn(usize, &DraftEntry) -> bool) -> Option<String> {
    let (entries, mut rest) = (draft.entries(), draft.clone());
    let others: Vec<_> =
        (0..entries.len()).filter(|&number| !keeps(number, &entries[number])).collect();
    // If they cannot be removed, their errors count too.
    let _ = rest.remove(&others);
    (others.len() < entries.len()).then(|| rest.to_string())
}

impl From<import::BoxShape> for Cuboid {
    fn from(import::BoxShape { center, size, yaw }: import::BoxShape) -> Self {
        Self { center, size, yaw }
    }
}

impl From<Cuboid> for import::BoxShape {
    fn from(Cuboid { center, size, yaw }: Cuboid) -> Self {
        Self { center, size, yaw }
    }
}

impl From<Shape> for NewShape {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Zone(name) => Self::Zone(name),
            Shape::Brush(name) => Self::Brush(name),
            Shape::Box(cuboid) => Self::Box(cuboid.into()),
            Shape::BoxAt { actor, size } => Self::BoxAt { actor, size },
        }
    }
}
