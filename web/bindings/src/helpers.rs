//! The helpers, and their package.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::generate::{CATALOGUE, Class, Helper, Package};
use uplane::{Diagnostic, Game};
use wasm_bindgen::prelude::*;

use crate::message::{Message, identifier, messages, ungenerated};

#[derive(Serialize, Tsify)]
pub struct ListedHelper {
    name: &'static str,
    group: &'static str,
    declaration: String,
    description: String,
    /// The other helpers that come along with it.
    calls: Vec<&'static str>,
}

#[wasm_bindgen(js_name = listHelpers)]
pub fn list_helpers(game: &str) -> Result<Vec<Ts<ListedHelper>>, JsError> {
    let game: Game = game.parse()?;
    let listed = |helper: &Helper| {
        let package = Package::new(game).only(&[helper.name])?;
        let names = package.helpers().iter().map(|needed| needed.name);
        let listed = ListedHelper {
            name: helper.name,
            group: helper.group,
            declaration: helper.declaration(game.engine()),
            description: helper.description(game.engine()),
            calls: names.filter(|name| *name != helper.name).collect(),
        };
        Ok(listed.into_ts()?)
    };
    CATALOGUE.iter().map(listed).collect()
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackageOrder {
    game: String,
    /// An empty list stands for them all.
    helpers: Vec<String>,
    package_name: String,
    class_name: String,
    has_self_test: bool,
}

#[derive(Serialize, Tsify)]
pub struct HelperScript {
    /// The bare functions, which need no names.
    functions: String,
    /// Absent if a name is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    package: Option<PackageSources>,
    messages: Vec<Message>,
}

#[derive(Serialize, Tsify)]
pub struct PackageSources {
    name: String,
    /// The helpers and then any self-test, or the regions and then their mutator.
    classes: Vec<ClassSource>,
    /// Numbered, with one on each line.
    steps: String,
}

impl PackageSources {
    pub fn new(package: &Package, classes: Vec<Class>, steps: String) -> Self {
        let source = |class: Class| ClassSource {
            path: package.path_of(&class).join("/"),
            text: class.text,
        };
        let [name, ..] = package.path_of_self_test();
        Self { name, classes: classes.into_iter().map(source).collect(), steps }
    }
}

#[derive(Serialize, Tsify)]
pub struct ClassSource {
    path: String,
    text: String,
}

#[wasm_bindgen(js_name = writeHelpers)]
pub fn write_helpers(order: Ts<PackageOrder>) -> Result<Ts<HelperScript>, JsError> {
    let order = order.to_rust()?;
    let package = Package::new(order.game.parse()?).only(&order.helpers)?;
    let functions = package.functions();
    let sources = sources(package, &order);
    let messages = messages(sources.as_ref().err());
    Ok(HelperScript { functions, package: sources.ok(), messages }.into_ts()?)
}

fn sources(package: Package, order: &PackageOrder) -> Result<PackageSources, Diagnostic> {
    let package = package
        .named(identifier("package", &order.package_name)?)
        .with_class(identifier("class", &order.class_name)?);
    let package = if order.has_self_test { package.with_self_test() } else { package };
    let classes = package.classes().map_err(ungenerated)?;
    Ok(PackageSources::new(&package, classes, package.build_steps()))
}
