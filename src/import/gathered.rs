//! All that some files hold, and what can be made of it.

use std::sync::Arc;

use super::sink::Part;
use super::{Diagnostic, Record, Severity};
use crate::Game;
use crate::generate::{Class, DataClass, DataPlane, Identifier};
use crate::level::shapes::Level;
use crate::level::{Brush, Scene};
use crate::text::abbreviated;

/// What one or more files hold.
#[derive(Debug, Default)]
pub struct Import {
    records: Vec<Record>,
    diagnostics: Vec<Diagnostic>,
    levels: Vec<Level>,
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
    /// One for each brush that has no hull.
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
            0 | 1 => Ok(Scene::new(&self.records, self.levels.first())),
            several => Err(SeveralLevels(several)),
        }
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
        let mut warnings = Vec::new();
        let mut brushes: Vec<_> = self.brushes().collect();
        // Script may hold the index of a hull from a version that gave these none.
        brushes.sort_by_key(|brush| brush.is_rewound);
        for brush in brushes {
            match brush.bounding_records() {
                Ok(faces) => _ = data.add_hull_of(&brush.name, faces),
                Err(reason) => {
                    let message = format!("{} gets no hull: {reason}", abbreviated(&brush.name));
                    let warning = Diagnostic::about_file(Severity::Warning, &brush.file, message);
                    warnings.push(warning.at_line(brush.line).with_cause(reason as u8));
                }
            }
        }
        let class =
            data.class().map_err(|cause| Diagnostic::refusal(&format!("{name}.uc"), cause))?;
        Ok(ImportedClass { class, warnings })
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
