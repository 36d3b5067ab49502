//! The maps that are open, and questions about one of them.

use std::cell::OnceCell;
use std::io;

use serde::Serialize;
use tsify::{Ts, Tsify};
use uplane::import::{self, DraftEntry, Import, Options, RegionsFile};
use uplane::level::{Atlas, Place};
use uplane::project::{Input, likely_game};
use wasm_bindgen::prelude::*;

use crate::files::{File, Files};
use crate::mesh::MeshTriangles;
use crate::message::{Message, first_error, messages};
use crate::model::{Model, Point, points};
use crate::progress::Progress;

/// Each map is read when it is first needed, and then kept.
#[wasm_bindgen]
pub struct Levels(pub(crate) Vec<Level>);

pub struct Level {
    pub file: File,
    brushes: OnceCell<Import>,
}

impl Level {
    fn read(&self, options: &Options) -> Import {
        import::gather(std::slice::from_ref(&self.file), options, &Progress)
    }

    fn brushes(&self) -> &Import {
        self.brushes.get_or_init(|| self.read(&Options::default().brushes()))
    }

    pub fn atlas(&self) -> Option<&Atlas> {
        self.brushes().atlas()
    }
}

struct WithPackages<'f> {
    map: &'f File,
    packages: &'f Files,
}

impl Input for WithPackages<'_> {
    fn name(&self) -> &str {
        self.map.name()
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        self.map.bytes()
    }

    fn package(&self, file_name: &str) -> io::Result<Vec<u8>> {
        let is_meant = |file: &&File| file.name.to_lowercase() == file_name.to_lowercase();
        self.packages.0.iter().find(is_meant).ok_or(io::ErrorKind::NotFound)?.bytes()
    }
}

/// There is no model if the file is refused.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Viewed {
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<Model>,
    /// The game that it is likely to be for.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// Whether the map itself has no error, whatever its packages have.
    is_sound: bool,
    messages: Vec<Message>,
}

#[wasm_bindgen]
pub struct View {
    viewed: Viewed,
    meshes: Vec<MeshTriangles>,
}

#[wasm_bindgen]
impl View {
    pub fn viewed(&self) -> Result<Ts<Viewed>, JsError> {
        Ok(self.viewed.into_ts()?)
    }

    #[wasm_bindgen(js_name = intoMeshes)]
    pub fn into_meshes(self) -> Vec<MeshTriangles> {
        self.meshes
    }
}

/// What a point is in.
#[derive(Default, Serialize, Tsify)]
pub struct Surroundings {
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    /// The smallest is first.
    brushes: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Faces(pub Vec<Vec<Point>>);

#[wasm_bindgen]
impl Levels {
    #[wasm_bindgen(constructor)]
    pub fn new(files: Files) -> Self {
        Self(files.0.into_iter().map(|file| Level { file, brushes: OnceCell::new() }).collect())
    }

    /// The names of those that the map takes static meshes from.
    #[wasm_bindgen(js_name = packagesOf)]
    pub fn packages_of(&self, map: &str) -> Result<Vec<String>, JsError> {
        let level = self.named(map)?;
        // Only a map that has such actors at all is read once more.
        let has_meshes = level.brushes().unread().count() > 0;
        Ok(if has_meshes { level.read(&Options::default()).unread().missing() } else { Vec::new() })
    }

    pub fn view(&self, map: &str, packages: Files) -> Result<View, JsError> {
        let level = self.named(map)?;
        let input = WithPackages { map: &level.file, packages: &packages };
        let import = import::gather(&[input], &Options::default(), &Progress);
        let mut diagnostics = [import.diagnostics(), import.unread().faults()].concat();
        let mut meshes = Vec::new();
        let model = match import.model() {
            Ok(mut model) => {
                meshes = MeshTriangles::all(&model);
                model.add_movers(level.brushes().brushes());
                Some(Model::new(model, import.atlas(), level.brushes().brushes()))
            }
            Err(error) => {
                let is_explained = diagnostics.iter().any(|found| found.is_refusal());
                diagnostics.extend((!is_explained).then_some(error));
                None
            }
        };
        let game = level.file.bytes.as_ref().and_then(|bytes| likely_game(map, bytes));
        let viewed = Viewed {
            model,
            game: game.map(|game| game.to_string()),
            is_sound: first_error(import.diagnostics()).is_none(),
            messages: messages(&diagnostics),
        };
        Ok(View { viewed, meshes })
    }

    pub fn surroundings(
        &self,
        map: &str,
        x: f64,
        y: f64,
        z: f64,
    ) -> Result<Ts<Surroundings>, JsError> {
        let located = self.named(map)?.brushes().locate(&Place::Point([x, y, z]));
        let found = located.ok().and_then(|mut located| located.matches.pop());
        let found = found.map(|found| Surroundings {
            place: found.place,
            zone: found.zone,
            brushes: found.brushes,
        });
        Ok(found.unwrap_or_default().into_ts()?)
    }

    #[wasm_bindgen(js_name = brushFaces)]
    pub fn brush_faces(&self, map: &str, name: &str) -> Result<Ts<Faces>, JsError> {
        let brush = self.named(map)?.brushes().brushes().find(|brush| brush.name() == name);
        let outline = brush.and_then(|brush| brush.region().ok()).map(|region| region.outline());
        Ok(Faces(outline.into_iter().flatten().map(points).collect()).into_ts()?)
    }

    #[wasm_bindgen(js_name = zoneFaces)]
    pub fn zone_faces(&self, map: &str, name: &str) -> Result<Ts<Faces>, JsError> {
        let atlas = self.named(map)?.atlas();
        let region = atlas.and_then(|atlas| atlas.region_of(&atlas.zones_named(name).ok()?).ok());
        let outline = region.into_iter().flat_map(|region| region.outline());
        Ok(Faces(outline.map(points).collect()).into_ts()?)
    }
}

impl Levels {
    pub(crate) fn named(&self, name: &str) -> Result<&Level, JsError> {
        let level = self.0.iter().find(|level| level.file.name == name);
        level.ok_or_else(|| JsError::new("that map is not open"))
    }

    /// The one that is the entry's `file`.
    pub(crate) fn read_by(&self, entry: &DraftEntry) -> Option<&Level> {
        self.0.iter().find(|level| entry.reads(&level.file.name))
    }

    /// Reads a regions file with these maps.
    pub(crate) fn import(&self, name: &str, text: &str) -> Import {
        let files = self.0.iter().map(|level| &level.file);
        let maps: Vec<_> =
            files.filter_map(|file| Some((&*file.name, file.bytes.as_deref()?))).collect();
        let file = RegionsFile { name, bytes: text.as_bytes(), maps: &maps };
        import::gather(&[file], &Options::default().ignore_meshes(), &Progress)
    }
}
