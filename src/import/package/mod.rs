//! The planes in a compiled package: a map's BSP or brushes, and the values of its objects.

mod atlas;
mod brushes;
mod bsp;
pub mod ground;
mod level;
mod model;
mod objects;
mod planes;
mod soundness;

use self::level::Level;
use self::objects::Survey;
use super::collector::Collector;
use crate::lang::literals::Finder;
use crate::package::PackageFile;
use crate::package::declarations::Declarations;
use crate::package::properties::Decoder;
use crate::package::refusal::Unreadable;
use crate::package::tables::Export;
use crate::project::Input;

/// A map's geometry comes before the values of the objects, so that node 0 is record 0.
pub fn read<'p>(
    file: &PackageFile,
    input: &dyn Input,
    shared: &Declarations,
    finder: &Finder<'p>,
    collector: &mut Collector<'p>,
) -> Result<(), Unreadable> {
    let (package, decoder) = (&file.package, file.decoder(shared));
    collector.explain_emptiness("no class or object in it has one among its properties");
    match package.level() {
        Some(export) => read_level(&decoder, export, input, collector)?,
        None => soundness::check_is_no_map(&file.name, package).map_err(Unreadable::Damaged)?,
    }
    file.script.remarks.iter().for_each(|remark| collector.pass_on(remark.clone()));
    Survey::new(file, &decoder, finder, collector).run()
}

fn read_level(
    decoder: &Decoder<'_>,
    export: &Export,
    input: &dyn Input,
    collector: &mut Collector<'_>,
) -> Result<(), Unreadable> {
    let package = decoder.package;
    let level = Level::read(decoder, export).map_err(|cause| package.unknown_layout(cause))?;
    let world = model::read_world(decoder, level.model);
    soundness::check_map(decoder, &level, world.as_ref().ok()).map_err(Unreadable::Damaged)?;
    ground::read(decoder, &level, input, collector);
    if collector.wants_atlas() {
        atlas::read(package, &level, world.as_ref().ok(), collector);
        brushes::read_volumes(decoder, &level, collector);
    }
    // Brushes can be read where the BSP is in a layout of its game's own.
    if collector.wants_brushes() {
        brushes::read(decoder, &level, collector);
    } else {
        brushes::leave_out(&level, collector);
        bsp::read(package, &world.map_err(|cause| package.unknown_layout(cause))?, collector);
    }
    Ok(())
}
