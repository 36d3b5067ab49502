//! Whether the parts of a map agree with each other.
//!
//! A package has no checksum, and damage often leaves bytes that still parse: a zero ends a list
//! of properties, or counts no nodes. But a map says most things twice, and that shows the loss.

use rustc_hash::FxHashSet;

use super::level::{Actor, Level};
use super::model::Model;
use crate::import::brush::Role;
use crate::package::properties::Decoder;
use crate::package::tables::{Export, Package};
use crate::project::FileKind;
use crate::text::{CaselessStr, abbreviated};

/// In later versions other things have models too, such as static meshes. No earlier map was seen.
const VERSIONS_WITH_ONLY_BRUSH_MODELS: [u16; 2] = [68, 69];

/// For a package in which no level was found. Any other kind may well have no planes.
pub fn check_is_no_map(file: &str, package: &Package) -> Result<(), String> {
    let is_of_level = |export: &Export| {
        export.has_stack && package.class_name(export).is_any(&["LevelInfo", "WorldInfo"])
    };
    if FileKind::from_name(file) == Some(FileKind::Map) || package.exports.iter().any(is_of_level) {
        return Err("it is a map, but has no level".to_owned());
    }
    Ok(())
}

/// `world` is `None` if the BSP cannot be read.
pub fn check_map(
    decoder: &Decoder<'_>,
    level: &Level<'_>,
    world: Option<&Model>,
) -> Result<(), String> {
    let package = decoder.package;
    if level.actors.is_empty() && world.is_none() {
        return Err("its level has no actors and no BSP".to_owned());
    }
    for actor in &level.actors {
        check_actor(package, actor)?;
    }
    let deleted = deleted_brushes(decoder, level)?;
    let brushes: Vec<_> = level.brushes().chain(&deleted).collect();
    check_models(package, level.model, &brushes)?;
    world.map_or(Ok(()), |world| check_surfaces(package, world, &brushes))
}

fn check_actor(package: &Package, actor: &Actor<'_>) -> Result<(), String> {
    let has_model = actor.model().is_some_and(|model| package.is_of_class(model, "Model"));
    if has_model && actor.has_body {
        return Err(format!("the properties of {} end early", abbreviated(actor.name())));
    }
    // The editor does save brushes with no model at all. If one had surfaces, the BSP shows the loss.
    if !has_model && actor.model().is_some() && actor.role() != Role::Other {
        return Err(format!("the model of {} is something else", abbreviated(actor.name())));
    }
    Ok(())
}

/// A brush that was deleted is still saved while something refers to it. Any other must be listed.
fn deleted_brushes<'p>(decoder: &Decoder<'p>, level: &Level<'_>) -> Result<Vec<Actor<'p>>, String> {
    let listed: FxHashSet<_> = level.actors.iter().map(|actor| actor.export.reference).collect();
    let holder = level.actors.first().map(|actor| actor.export.id.outer);
    let unlisted = decoder.package.exports.iter().filter(|export| {
        export.has_stack && Some(export.id.outer) == holder && !listed.contains(&export.reference)
    });
    let actors = unlisted.filter_map(|export| Actor::read(decoder, export));
    let brushes: Vec<_> = actors.filter(|actor| actor.model().is_some()).collect();
    match brushes.iter().find(|brush| !brush.is_deleted()) {
        Some(brush) => Err(format!("its list of actors lacks {}", abbreviated(brush.name()))),
        None => Ok(brushes),
    }
}

/// Only what something refers to is saved, so each model is the world's or a brush's.
fn check_models(package: &Package, world: i32, brushes: &[&Actor<'_>]) -> Result<(), String> {
    if !VERSIONS_WITH_ONLY_BRUSH_MODELS.contains(&package.version.number) {
        return Ok(());
    }
    let in_use: FxHashSet<_> =
        brushes.iter().filter_map(|brush| brush.model()).chain([world]).collect();
    let mut models = package.exports.iter().filter(|export| package.is_instance(export, "Model"));
    match models.find(|model| !in_use.contains(&model.reference)) {
        Some(model) => Err(format!("the brush of {} is gone", abbreviated(&model.id.name))),
        None => Ok(()),
    }
}

fn check_surfaces(package: &Package, world: &Model, brushes: &[&Actor<'_>]) -> Result<(), String> {
    let of_world = brushes.iter().filter(|brush| brush.role().csg().is_some());
    let owners: FxHashSet<_> = of_world.map(|brush| brush.export.reference).chain([0]).collect();
    match world.surfaces.iter().find(|surface| !owners.contains(&surface.actor)) {
        Some(surface) => {
            let name = package.object_name(surface.actor).map_or("", |name| name);
            Err(format!("its BSP has a surface of {}, but that brush is gone", abbreviated(name)))
        }
        None => Ok(()),
    }
}
