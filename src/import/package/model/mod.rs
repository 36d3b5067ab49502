//! Reads a model, in whichever layout its package has.

mod older;
mod polygons;
mod tree;
mod ue3;

use self::polygons::Polygon;
pub use self::tree::Model;
use crate::package::properties::Decoder;

/// The level's own model, as a tree.
pub fn read_world(decoder: &Decoder<'_>, reference: i32) -> Result<Model, String> {
    read(decoder, reference, |model| model.check(decoder.package))
}

/// The polygons that a brush's model was drawn with.
pub fn polygons(decoder: &Decoder<'_>, reference: i32) -> Result<Vec<Polygon>, String> {
    let package = decoder.package;
    let polygons_of = |model: &Model| {
        package.instance(model.polygons, "Polys").ok_or("its model has no polygons".to_owned())
    };
    let model = read(decoder, reference, |model| polygons_of(model).map(drop))?;
    let body = decoder.object("the polygon list", polygons_of(&model)?)?.body;
    polygons::read(package.version, body)
}

/// Tries each layout that the version may have, until `accept` takes one.
fn read(
    decoder: &Decoder<'_>,
    reference: i32,
    accept: impl Fn(&mut Model) -> Result<(), String>,
) -> Result<Model, String> {
    let package = decoder.package;
    let export = package.instance(reference, "Model").ok_or("the model is missing")?;
    let body = decoder.object("the model", export)?.body;
    let accepted = |mut model: Model| accept(&mut model).map(|()| model);
    if package.version.is_ue3() {
        return ue3::model(package, body).and_then(accepted);
    }
    let attempt = |layout| older::model(layout, decoder, body).and_then(accepted);
    let [likeliest, others @ ..] = older::layouts(package.version);
    attempt(likeliest)
        .or_else(|cause| others.into_iter().find_map(|layout| attempt(layout).ok()).ok_or(cause))
}
