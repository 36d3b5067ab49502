//! All that some files hold, and what can be made of it.

use std::sync::Arc;

use super::sink::{LeftOut, Part};
use super::{Diagnostic, Record, Severity};
use crate::Game;
use crate::generate::{Class, DataClass, DataPlane, Identifier};
use crate::level::shapes::Level;
use crate::level::{Brush, NotARegion, Region, Scene};
use crate::text::{abbreviated, counted, listed};

/// What one or more files hold.
#[derive(Debug, Default)]
pub struct Import {
    records: Vec<Record>,
    diagnostics: Vec<Diagnostic>,
    levels: Vec<Level>,
    /// How many actors of the levels are static meshes or terrain.
    meshes: usize,
    /// How many of the records are from files that have been read to their end.
    settled: usize,
}

/// The files hold that many levels, and a [`Scene`] has room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these files hold {0} levels, and not one")]
pub struct SeveralLevels(pub(crate) usize);

/// A class that holds an [`Import`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedClass {
    /// It has a plane for each record, with the same index, and a hull for each brush with a region.
    pub class: Class,
    /// How many hulls it has.
    pub hull_count: usize,
    /// One for each brush that has no hull, but only one for all the flat ones.
    pub warnings: Vec<Diagnostic>,
}

impl Import {
    /// One record for each value of type `Plane`, each polygon and each BSP node.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// An error for each record that could not be read, and warnings about those that could.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The brushes of every `.t3d` file, and with [`Options::brushes`](super::Options::brushes) of every map.
    ///
    /// ```
    /// use uplane::Vector;
    ///
    /// # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
    /// let arena = uplane::import::read("Arena.t3d", t3d)?;
    /// let vault = arena.brushes().find(|brush| brush.name() == "Vault").unwrap();
    /// assert!(vault.region()?.contains(Vector::new(1200.0, 0.0, 40.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn brushes(&self) -> impl Iterator<Item = &Brush> {
        self.levels.iter().flat_map(Level::brushes)
    }

    /// The level, or if there is none the planes, to trace and to draw.
    ///
    /// # Errors
    ///
    /// If more than one file holds a level.
    pub fn scene(&self) -> Result<Scene<'_>, SeveralLevels> {
        match self.levels.len() {
            0 | 1 => Ok(Scene::new(&self.records, self.levels.first(), self.meshes)),
            several => Err(SeveralLevels(several)),
        }
    }

    /// The brushes, or a BSP's solid polygons, as a Wavefront OBJ file with an object for each brush.
    /// It is right-handed with Y up, so that Blender and Godot show it unmirrored. `None` if there
    /// is no polygon.
    pub fn obj(&self) -> Option<String> {
        crate::level::obj(&self.levels, &self.records)
    }

    /// A class of script with the planes, and a hull for each brush that has a region.
    ///
    /// # Errors
    ///
    /// If a record could not be read, or is not finite. Script finds planes by index, so a list
    /// with a gap in it would be quietly wrong.
    pub fn data_class(&self, name: Identifier, game: Game) -> Result<ImportedClass, Diagnostic> {
        let errors = self.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        if let Some(error) = errors.cloned().chain(self.non_finite()).next() {
            return Err(error);
        }
        let mut data = DataClass::new(name.clone(), game);
        for Record { plane, meaning, file, owner, .. } in &self.records {
            data.add(DataPlane {
                plane: *plane,
                meaning: *meaning,
                file: Arc::clone(file),
                owner: Arc::clone(owner),
            });
        }
        let (regions, warnings) = self.regions();
        let hull_count = regions.len();
        for (brush, region) in regions {
            data.add_hull_of(&brush.name, region.into_parts());
        }
        let class =
            data.class().map_err(|cause| Diagnostic::refusal(&format!("{name}.uc"), cause))?;
        Ok(ImportedClass { class, hull_count, warnings })
    }

    /// Each brush that has a region, in the order of the hulls; and what to say of the others.
    fn regions(&self) -> (Vec<(&Brush, Region)>, Vec<Diagnostic>) {
        let (mut regions, mut sheets, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for brush in self.brushes() {
            match brush.region() {
                Ok(region) => regions.push((brush, region)),
                Err(NotARegion::Flat) => sheets.push(brush),
                Err(reason) => {
                    let message = format!("{} gets no hull: {reason}", abbreviated(&brush.name));
                    let warning = Diagnostic::about_file(Severity::Warning, &brush.file, message);
                    warnings.push(warning.at_line(brush.line).with_cause(reason as u8));
                }
            }
        }
        if let Some(first) = sheets.first() {
            let names: Vec<_> = sheets.iter().map(|sheet| sheet.name()).collect();
            let message =
                format!("no hull for {}: {}", counted(names.len(), "flat brush"), listed(&names));
            warnings.push(Diagnostic::about_file(Severity::Note, &first.file, message));
        }
        (regions, warnings)
    }

    /// An error for each record that script has no way to write.
    pub(crate) fn non_finite(&self) -> impl Iterator<Item = Diagnostic> {
        self.records.iter().filter(|record| !record.plane.is_finite()).map(|record| {
            let message = format!(
                "{} is not finite, and UnrealScript cannot write such a number",
                record.title()
            );
            Diagnostic::about_file(Severity::Error, record.file(), message).at_line(record.line)
        })
    }

    /// Takes in the next part of a file. If the file is refused, none of its records stays.
    pub(crate) fn absorb(&mut self, part: Part) -> Result<(), Diagnostic> {
        self.records.extend(part.records);
        self.diagnostics.extend(part.diagnostics);
        match part.end {
            None => {}
            Some(Ok(summary)) => {
                if let Some(mut level) = summary.level {
                    level.shift_records(self.settled);
                    self.levels.push(level);
                }
                self.meshes += summary.left_out.get(&LeftOut::Mesh).unwrap_or(&0);
                self.settled = self.records.len();
            }
            Some(Err(refusal)) => {
                self.records.truncate(self.settled);
                return Err(refusal);
            }
        }
        Ok(())
    }
}
