//! The entries of a regions file, and changes to its text.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::Diagnostic;
use uplane::import::{self, NewShape, RegionsDraft};
use uplane::level::Atlas;
use wasm_bindgen::prelude::*;

use crate::level::{Level, Levels};
use crate::message::Made;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Cuboid {
    center: [f64; 3],
    size: [f64; 3],
    yaw: i32,
}

#[derive(Serialize, Tsify)]
pub struct Entry {
    name: String,
    /// There are none if it is in every map.
    maps: Vec<String>,
    /// The open maps that it is in.
    levels: Vec<String>,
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
    Add { region: String, file: String, shape: Shape },
    Create { wish: String, file: String, shape: Shape },
    Rename { entries: Vec<usize>, name: String },
    Remove { entries: Vec<usize> },
    Reshape { entry: usize, cuboid: Cuboid },
}

#[wasm_bindgen]
impl Levels {
    pub fn edit(&self, text: &str, edit: Ts<Edit>) -> Result<Ts<Made>, JsError> {
        Ok(Made::new(self.edited(text, edit.to_rust()?), []).into_ts()?)
    }
}

impl Levels {
    fn edited(&self, text: &str, edit: Edit) -> Result<String, Diagnostic> {
        let mut draft = RegionsDraft::parse(text)?;
        match edit {
            Edit::Add { region, file, shape } => draft.add(&region, &file, shape.into())?,
            Edit::Create { wish, file, shape } => {
                draft.add(&draft.unused_name(&wish), &file, shape.into())?
            }
            Edit::Rename { entries, name } => draft.rename(&entries, &name)?,
            Edit::Remove { entries } => draft.remove(&entries)?,
            Edit::Reshape { entry, cuboid } => {
                let file = draft.entries().into_iter().nth(entry).and_then(|entry| entry.file);
                draft.set_box(entry, cuboid.into(), self.atlas_at(file.as_deref()))?;
            }
        }
        Ok(draft.to_string())
    }

    fn atlas_at(&self, file: Option<&str>) -> Option<&Atlas> {
        self.at_path(file?).and_then(Level::atlas)
    }

    /// `None` if the text is not TOML.
    pub(crate) fn entries(&self, text: &str) -> Option<Vec<Entry>> {
        let draft = RegionsDraft::parse(text).ok()?;
        let line_of = |offset: usize| text[..offset].matches('\n').count() + 1;
        let entries = draft.entries().into_iter().enumerate().map(|(number, entry)| Entry {
            cuboid: draft.box_of(number, self.atlas_at(entry.file.as_deref())).map(Cuboid::from),
            levels: self
                .0
                .iter()
                .filter(|level| entry.maps.iter().any(|map| level.is_map(Some(map))))
                .map(|level| level.file.name.clone())
                .collect(),
            lines: [entry.span.start, entry.span.end].map(line_of),
            name: entry.name,
            maps: entry.maps,
            shape: entry.shape,
        });
        Some(entries.collect())
    }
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
