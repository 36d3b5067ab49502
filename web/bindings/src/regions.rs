//! A regions file that has been read with its maps, and all that is made from it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::generate::{Identifier, config_class};
use uplane::import::{self, Import, Options, RegionsFile};
use uplane::level::Region;
use uplane::{Diagnostic, Game, Severity, Vector};
use wasm_bindgen::prelude::*;

use crate::draft::Entry;
use crate::level::Levels;
use crate::message::{Made, Message, messages, mistyped};
use crate::model::{Point, points};
use crate::progress::Progress;

#[wasm_bindgen]
pub struct Regions {
    text: String,
    import: Import,
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    /// There are none to show while the text is not TOML.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Entry>>,
    /// Those in the map that is shown. There are none while the file has an error.
    outlines: Vec<Outline>,
    messages: Vec<Message>,
}

#[derive(Serialize, Tsify)]
pub struct Outline {
    name: String,
    faces: Vec<Vec<Point>>,
}

#[derive(Deserialize, Tsify)]
pub struct Probe {
    center: Point,
    /// Half its size.
    extent: Point,
}

#[derive(Deserialize, Tsify)]
pub struct Order {
    product: Product,
    game: String,
    class: String,
    package: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Product {
    Class,
    ConfigClass,
    Ini,
    Obj,
}

#[wasm_bindgen]
impl Regions {
    #[wasm_bindgen(constructor)]
    pub fn new(levels: &Levels, name: &str, text: String) -> Self {
        let files = levels.0.iter().map(|level| &level.file);
        let maps: Vec<_> =
            files.filter_map(|file| Some((&*file.name, file.bytes.as_deref()?))).collect();
        let file = RegionsFile { name, bytes: text.as_bytes(), maps: &maps };
        let import = import::gather(&[file], &Options::default().ignore_meshes(), &Progress);
        Self { text, import }
    }

    pub fn list(&self, levels: &Levels, map: Option<String>) -> Result<Ts<Listing>, JsError> {
        let entries = levels.entries(&self.text);
        let outline = |(name, region): (&str, Region)| Outline {
            name: name.to_owned(),
            faces: region.outline().into_iter().map(points).collect(),
        };
        let outlines = map.iter().flat_map(|map| self.in_map(levels, map)).map(outline).collect();
        // To have no region yet is no mistake.
        let is_blank = entries.as_ref().is_some_and(Vec::is_empty);
        let is_shown = |found: &&Diagnostic| {
            !(is_blank && matches!(found.code(), "empty-file" | "empty-region"))
        };
        let messages = messages(self.import.diagnostics().iter().filter(is_shown));
        Ok(Listing { entries, outlines, messages }.into_ts()?)
    }

    /// The names of those that `HullTouchesBox` would be true for.
    pub fn touched(
        &self,
        levels: &Levels,
        map: &str,
        probe: Ts<Probe>,
    ) -> Result<Vec<String>, JsError> {
        let Probe { center, extent } = probe.to_rust()?;
        let touches =
            |region: &Region| region.touches_box(Vector::from(center), Vector::from(extent));
        let touched = self.in_map(levels, map).filter(|(_, region)| touches(region));
        Ok(touched.map(|(name, _)| name.to_owned()).collect())
    }

    pub fn make(&self, order: Ts<Order>) -> Result<Ts<Made>, JsError> {
        let order = order.to_rust()?;
        let made = self.made(&order, order.game.parse()?);
        Ok(made.unwrap_or_else(|error| Made::new(Err(error), [])).into_ts()?)
    }
}

impl Regions {
    fn in_map<'r>(
        &'r self,
        levels: &'r Levels,
        map: &str,
    ) -> impl Iterator<Item = (&'r str, Region)> + use<'r> {
        let level = levels.named(map).ok();
        let brushes = self.import.brushes().filter(move |brush| {
            brush.map().is_none() || level.is_some_and(|level| level.is_map(brush.map()))
        });
        brushes.filter_map(|brush| Some((brush.name(), brush.region().ok()?)))
    }

    fn made(&self, order: &Order, game: Game) -> Result<Made, Diagnostic> {
        let class = || identifier("the class's name", &order.class);
        Ok(match order.product {
            Product::Class => {
                let made = self.import.data_class(class()?, game)?;
                Made::new(Ok(made.class.text), made.warnings)
                    .named(format!("{}.uc", made.class.name))
            }
            Product::ConfigClass => {
                let made = config_class(&class()?, game)
                    .map_err(|cause| mistyped("the class's name", cause))?;
                Made::new(Ok(made.text), []).named(format!("{}.uc", made.name))
            }
            Product::Ini => {
                let package = identifier("the package's name", &order.package)?;
                let made = self.import.config_file(&package, class()?, game)?;
                Made::new(Ok(made.file.text), made.warnings).named(made.file.name)
            }
            Product::Obj => Made::new(obj(&self.import), []),
        })
    }
}

fn identifier(what: &str, typed: &str) -> Result<Identifier, Diagnostic> {
    typed.trim().parse().map_err(|cause| mistyped(what, cause))
}

/// Like the command, this gives nothing unless all of the input was read.
pub fn obj(import: &Import) -> Result<String, Diagnostic> {
    match import.diagnostics().iter().find(|found| found.severity() == Severity::Error) {
        Some(error) => Err(error.clone()),
        None => import.obj().ok_or_else(|| mistyped("OBJ", "there are no polygons to write")),
    }
}
