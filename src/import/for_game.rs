//! What goes into a game: a class, or lines of defaults. Each is whole and right, or an error.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::write::{Format, Writer};
use crate::generate::{Class, ConfigFile, DataClass, DataPlane, Identifier, MapUse};
use crate::lang::Game;
use crate::level::shapes::Brush;
use crate::level::{NotARegion, Region, Solid};
use crate::record::{Origin, Record};
use crate::text::{Caseless, Code, Diagnostic, Severity, abbreviated, counted, listed};

/// A class that holds an [`Import`](super::Import).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedClass {
    /// It has a plane for each record, with the same index, and a hull for each brush with a region.
    pub class: Class,
    /// How many hulls it has.
    pub hull_count: usize,
    /// Notes that count and name the brushes which have no inside, and so no hull.
    pub warnings: Vec<Diagnostic>,
}

/// An `.ini` file that holds an [`Import`](super::Import).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedConfig {
    /// It gives its class the planes and the hulls that an [`ImportedClass`] would have.
    pub file: ConfigFile,
    /// How many hulls it has.
    pub hull_count: usize,
    /// Notes that count and name the brushes which have no inside, and so no hull.
    pub warnings: Vec<Diagnostic>,
}

/// The brushes and the regions that give a hull, and notes about the brushes that do not.
pub struct Hulls<'b> {
    solids: Vec<Solid<'b>>,
    regions: Vec<Region>,
    notes: Vec<Diagnostic>,
}

impl<'b> Hulls<'b> {
    pub fn new(all: impl Iterator<Item = Solid<'b>>) -> Result<Self, Diagnostic> {
        let (mut solids, mut regions) = (Vec::new(), Vec::new());
        let (mut flat, mut open) = (Vec::new(), Vec::new());
        for solid in all {
            match (solid.region(), solid.brush()) {
                (Ok(region), _) => {
                    ensure_can_follow_mover(solid)?;
                    solids.push(solid);
                    regions.push(region);
                }
                (Err(reason), Some(brush))
                    if brush.is_named || reason == NotARegion::TooManyFaces =>
                {
                    return Err(missing_hull(brush, reason));
                }
                (Err(NotARegion::Flat), brush) => flat.extend(brush),
                (Err(_), brush) => open.extend(brush),
            }
        }
        let notes = [without_hull(&flat, "flat brush"), without_hull(&open, "open brush")];
        Ok(Self { solids, regions, notes: notes.into_iter().flatten().collect() })
    }

    fn map_use(&self) -> MapUse {
        let given = self.solids.iter().filter(|solid| solid.brush().is_none());
        let maps: FxHashSet<_> = given.filter_map(|solid| solid.map()).map(Caseless::new).collect();
        match maps.len() {
            0 => MapUse::Incidental,
            1 => MapUse::Optional,
            _ => MapUse::Required,
        }
    }
}

pub fn class(
    name: Identifier,
    game: Game,
    records: &[Record],
    hulls: Hulls<'_>,
) -> Result<ImportedClass, Diagnostic> {
    let file = format!("{name}.uc");
    let mut data = with_planes(name, game, records);
    let class = data
        .set_regions(&hulls.solids, &hulls.regions, hulls.map_use())
        .and_then(|()| data.class())
        .map_err(|cause| Diagnostic::refusal(Code::UnwritableClass, &file, cause))?;
    Ok(ImportedClass { class, hull_count: hulls.solids.len(), warnings: hulls.notes })
}

pub fn config_file(
    package: &Identifier,
    class: Identifier,
    game: Game,
    records: &[Record],
    hulls: Hulls<'_>,
) -> Result<ImportedConfig, Diagnostic> {
    let name = format!("{class}.ini");
    if hulls.solids.is_empty() {
        let cause =
            "there are no regions to put in it; they come from a regions file or from brushes";
        return Err(Diagnostic::refusal(Code::NoHulls, &name, cause));
    }
    let mut data = with_planes(class, game, records);
    let file = data
        .set_regions(&hulls.solids, &hulls.regions, MapUse::Required)
        .and_then(|()| data.config_file(package))
        .map_err(|cause| Diagnostic::refusal(cause.code(), &name, cause))?;
    Ok(ImportedConfig { file, hull_count: hulls.solids.len(), warnings: hulls.notes })
}

fn with_planes(name: Identifier, game: Game, records: &[Record]) -> DataClass {
    let mut data = DataClass::new(name, game);
    for Record { plane, meaning, file, owner, .. } in records {
        let (file, owner) = (Arc::clone(file), Arc::clone(owner));
        data.add(DataPlane { plane: *plane, meaning: *meaning, file, owner });
    }
    data
}

/// Whoever chooses brushes by name means to test points against them.
pub fn ensure_owners_have_hulls(records: &[Record], hulls: &Hulls<'_>) -> Result<(), Diagnostic> {
    let has = |origin| records.iter().any(|record| record.origin == origin);
    if has(Origin::Bsp) {
        let message = "a BSP has no brushes, so these owners would give no region";
        return Err(Diagnostic::new(Severity::Error, Code::OwnersInBsp, message));
    }
    if hulls.solids.is_empty() && has(Origin::Polygon) {
        let message = "the class would have no region; choose a brush that has an inside";
        return Err(Diagnostic::new(Severity::Error, Code::NoHulls, message));
    }
    Ok(())
}

pub fn defaults(array: Identifier, records: &[Record]) -> Result<String, Diagnostic> {
    let name = array.to_string();
    let mut writer = Writer::new(Vec::new(), Format::Defaults(array));
    let written = writer.write(records).and_then(|()| writer.finish());
    let lines =
        written.map_err(|cause| Diagnostic::refusal(Code::UnwritableDefaults, &name, cause))?;
    Ok(String::from_utf8_lossy(&lines).into_owned())
}

pub fn non_finite(record: &Record) -> Option<Diagnostic> {
    if record.plane.is_finite() {
        return None;
    }
    let title = record.title();
    let message = format!("{title} is not finite, and UnrealScript cannot write such a number");
    let error = Diagnostic::about_file(Severity::Error, Code::NotFinite, record.file(), message);
    Some(error.at_line(record.line))
}

fn ensure_can_follow_mover(solid: Solid<'_>) -> Result<(), Diagnostic> {
    let Some(mover) = solid.mover().filter(|mover| mover.post_scale.mirror().is_none()) else {
        return Ok(());
    };
    let (hull, mover) = (abbreviated(solid.name()), abbreviated(&mover.name));
    let message = format!(
        "{hull} can be no region: {mover} turns, and its PostScale stretches it, so the game draws it in one shape and collides with another"
    );
    let error = Diagnostic::new(Severity::Error, Code::NoHull, message);
    Err(error.with_help("use Transform Permanently on the mover in the editor"))
}

fn missing_hull(brush: &Brush, reason: NotARegion) -> Diagnostic {
    let message = format!("{} can be no region: {reason}", abbreviated(&brush.name));
    Diagnostic::about_file(Severity::Error, Code::NoHull, &brush.file, message)
        .with_help("change it in the editor")
        .at_line(brush.line)
}

fn without_hull(brushes: &[&Brush], kind: &str) -> Option<Diagnostic> {
    let names: Vec<_> = brushes.iter().map(|brush| brush.name()).collect();
    let message = format!("no region for {}: {}", counted(names.len(), kind), listed(&names));
    let file = &brushes.first()?.file;
    Some(Diagnostic::about_file(Severity::Note, Code::LeftOutHulls, file, message))
}
