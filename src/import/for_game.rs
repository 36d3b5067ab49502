//! What goes into a game: a class, or lines of defaults. Each is whole and right, or an error.

use std::sync::Arc;

use super::write::{Format, Writer};
use crate::generate::{Class, DataClass, DataPlane, Identifier};
use crate::lang::Game;
use crate::level::{Brush, NotARegion};
use crate::record::{Origin, Record};
use crate::text::{Diagnostic, Severity, abbreviated, counted, listed};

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

pub fn class<'b>(
    name: Identifier,
    game: Game,
    records: &[Record],
    brushes: impl Iterator<Item = &'b Brush>,
) -> Result<ImportedClass, Diagnostic> {
    let file = format!("{name}.uc");
    let mut data = DataClass::new(name, game);
    for Record { plane, meaning, file, owner, .. } in records {
        let (file, owner) = (Arc::clone(file), Arc::clone(owner));
        data.add(DataPlane { plane: *plane, meaning: *meaning, file, owner });
    }
    let (mut hull_count, mut flat, mut open) = (0, Vec::new(), Vec::new());
    for brush in brushes {
        match brush.region() {
            Ok(region) => {
                data.add_hull_of(&brush.name, region.into_parts());
                hull_count += 1;
            }
            Err(reason) if brush.is_named || reason == NotARegion::TooManyFaces => {
                return Err(missing_hull(brush, reason));
            }
            Err(NotARegion::Flat) => flat.push(brush),
            Err(_) => open.push(brush),
        }
    }
    let notes = [without_hull(&flat, "flat brush"), without_hull(&open, "open brush")];
    let class =
        data.class().map_err(|cause| Diagnostic::refusal("unwritable-class", &file, cause))?;
    Ok(ImportedClass { class, hull_count, warnings: notes.into_iter().flatten().collect() })
}

/// Whoever chooses brushes by name means to test points against them.
pub fn ensure_owners_have_hulls(
    records: &[Record],
    made: &ImportedClass,
) -> Result<(), Diagnostic> {
    let has = |origin| records.iter().any(|record| record.origin == origin);
    if has(Origin::Bsp) {
        let message = "a BSP has no brushes, so these owners would have no hull";
        return Err(Diagnostic::new(Severity::Error, "owners-in-bsp", message));
    }
    if made.hull_count == 0 && has(Origin::Polygon) {
        let message = "the class would have no hull; choose a brush that has an inside";
        return Err(Diagnostic::new(Severity::Error, "no-hulls", message));
    }
    Ok(())
}

pub fn defaults(array: Identifier, records: &[Record]) -> Result<String, Diagnostic> {
    let name = array.to_string();
    let mut writer = Writer::new(Vec::new(), Format::Defaults(array));
    let written = writer.write(records).and_then(|()| writer.finish());
    let lines =
        written.map_err(|cause| Diagnostic::refusal("unwritable-defaults", &name, cause))?;
    Ok(String::from_utf8_lossy(&lines).into_owned())
}

pub fn non_finite(record: &Record) -> Option<Diagnostic> {
    if record.plane.is_finite() {
        return None;
    }
    let title = record.title();
    let message = format!("{title} is not finite, and UnrealScript cannot write such a number");
    let error = Diagnostic::about_file(Severity::Error, "not-finite", record.file(), message);
    Some(error.at_line(record.line))
}

fn missing_hull(brush: &Brush, reason: NotARegion) -> Diagnostic {
    let message = format!("{} can have no hull: {reason}", abbreviated(&brush.name));
    Diagnostic::about_file(Severity::Error, "no-hull", &brush.file, message)
        .with_help("change it in the editor")
        .at_line(brush.line)
}

fn without_hull(brushes: &[&Brush], kind: &str) -> Option<Diagnostic> {
    let names: Vec<_> = brushes.iter().map(|brush| brush.name()).collect();
    let message = format!("no hull for {}: {}", counted(names.len(), kind), listed(&names));
    let file = &brushes.first()?.file;
    Some(Diagnostic::about_file(Severity::Note, "left-out-hulls", file, message))
}
