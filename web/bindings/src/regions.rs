//! A regions file that has been read with its maps, and all that is made from it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::generate::{Package, config_class, starter_mutator};
use uplane::import::{Import, RegionsDraft};
use uplane::level::Region;
use uplane::{Code, Diagnostic, Game, Vector};
use wasm_bindgen::prelude::*;

use crate::draft::{Entry, only};
use crate::helpers::PackageSources;
use crate::level::Levels;
use crate::message::{Made, Message, first_error, identifier, messages, mistyped, ungenerated};
use crate::model::{Point, points};

#[wasm_bindgen]
pub struct Regions {
    name: String,
    text: String,
    import: Import,
}

/// The regions of one map, which an error in another map's entries does not touch.
#[wasm_bindgen]
pub struct RegionsInMap(Vec<(String, Region)>);

#[derive(Serialize, Tsify)]
pub struct Listing {
    /// There are none to show while the text is not TOML.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Entry>>,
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
    game: String,
    class: String,
    package: String,
}

#[derive(Serialize, Tsify)]
pub struct Starter {
    /// Absent if there is an error among the messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    package: Option<PackageSources>,
    messages: Vec<Message>,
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
    pub fn new(levels: &Levels, name: String, text: String) -> Self {
        Self { import: levels.import(&name, &text), name, text }
    }

    pub fn list(&self, levels: &Levels) -> Result<Ts<Listing>, JsError> {
        let diagnostics = self.import.diagnostics().iter();
        let messages = messages(diagnostics.filter(|found| !says_it_is_blank(found)));
        Ok(Listing { entries: levels.entries(&self.text), messages }.into_ts()?)
    }

    /// `None` if an error could touch them.
    #[wasm_bindgen(js_name = inMap)]
    pub fn in_map(&self, levels: &Levels, map: &str) -> Option<RegionsInMap> {
        let Some(error) = first_error(self.import.diagnostics()) else {
            return Some(RegionsInMap::new(&self.import, map));
        };
        let draft = RegionsDraft::parse(&self.text).ok()?;
        if draft.entries().is_empty() && !says_it_is_blank(error) {
            return None;
        }
        let text = only(&draft, |_, entry| entry.is_in(map) || entry.reads(map));
        let import = text.map(|text| levels.import(&self.name, &text)).unwrap_or_default();
        first_error(import.diagnostics()).is_none().then(|| RegionsInMap::new(&import, map))
    }

    pub fn make(&self, product: Ts<Product>, order: Ts<Order>) -> Result<Ts<Made>, JsError> {
        let order = order.to_rust()?;
        let made = self.made(product.to_rust()?, &order, order.game.parse()?);
        Ok(made.unwrap_or_else(|error| Made::new(Err(error), [])).into_ts()?)
    }

    /// The class and a mutator that uses it, as a package.
    pub fn starter(&self, order: Ts<Order>) -> Result<Ts<Starter>, JsError> {
        let order = order.to_rust()?;
        let package = self.starter_package(&order, order.game.parse()?);
        let messages = messages(package.as_ref().err());
        Ok(Starter { package: package.ok(), messages }.into_ts()?)
    }
}

impl Regions {
    fn made(&self, product: Product, order: &Order, game: Game) -> Result<Made, Diagnostic> {
        let class = || identifier("class", &order.class);
        Ok(match product {
            Product::Class => {
                let made = self.import.data_class(class()?, game)?;
                Made::new(Ok(made.class.text), made.warnings)
                    .named(format!("{}.uc", made.class.name))
            }
            Product::ConfigClass => {
                let made = config_class(&class()?, game).map_err(ungenerated)?;
                Made::new(Ok(made.text), []).named(format!("{}.uc", made.name))
            }
            Product::Ini => {
                let package = identifier("package", &order.package)?;
                let made = self.import.config_file(&package, class()?, game)?;
                Made::new(Ok(made.file.text), made.warnings).named(made.file.name)
            }
            Product::Obj => Made::new(obj(&self.import), []),
        })
    }

    fn starter_package(&self, order: &Order, game: Game) -> Result<PackageSources, Diagnostic> {
        let class = identifier("class", &order.class)?;
        let package = Package::new(game).named(identifier("package", &order.package)?);
        let mutator = starter_mutator(&class, game).map_err(ungenerated)?;
        let steps = package.mutator_steps(&mutator).map_err(ungenerated)?;
        let regions = self.import.data_class(class, game)?.class;
        Ok(PackageSources::new(&package, vec![regions, mutator], steps))
    }
}

impl RegionsInMap {
    fn new(import: &Import, map: &str) -> Self {
        let solids = import.brushes().filter(|solid| solid.is_in(map));
        Self(solids.filter_map(|own| Some((own.name().to_owned(), own.region().ok()?))).collect())
    }
}

#[wasm_bindgen]
impl RegionsInMap {
    pub fn outlines(&self) -> Result<Vec<Ts<Outline>>, JsError> {
        let outline = |(name, region): &(String, Region)| Outline {
            name: name.clone(),
            faces: region.outline().into_iter().map(points).collect(),
        };
        self.0.iter().map(|region| Ok(outline(region).into_ts()?)).collect()
    }

    /// The names of those that `HullTouchesBox` would be true for.
    pub fn touched(&self, probe: Ts<Probe>) -> Result<Vec<String>, JsError> {
        let Probe { center, extent } = probe.to_rust()?;
        let (center, extent) = (Vector::from(center), Vector::from(extent));
        let touched = self.0.iter().filter(|(_, region)| region.touches_box(center, extent));
        Ok(touched.map(|(name, _)| name.clone()).collect())
    }
}

/// To have no region yet is no mistake.
fn says_it_is_blank(message: &Diagnostic) -> bool {
    message.line().is_none() && matches!(message.kind(), Code::EmptyFile | Code::EmptyRegion)
}

/// Like the command, this gives nothing unless all of the input was read.
pub fn obj(import: &Import) -> Result<String, Diagnostic> {
    match first_error(import.diagnostics()) {
        Some(error) => Err(error.clone()),
        None => import.obj().ok_or_else(|| mistyped("OBJ", "there are no polygons to write")),
    }
}
