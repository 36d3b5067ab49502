//! What goes into a game: a class, or lines of defaults. Each is whole and right, or an error.

use std::sync::Arc;

use super::{Diagnostic, Format, Import, Record, Severity, Writer};
use crate::Game;
use crate::generate::{Class, DataClass, DataPlane, Identifier};
use crate::level::{Brush, NotARegion};
use crate::text::{Problem, Span, abbreviated, counted, listed};

/// A class that holds an [`Import`].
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

impl Import {
    /// A class of script with the planes, and a hull for each brush that has a region.
    ///
    /// # Errors
    ///
    /// As for [`Self::defaults`]; or if a brush that was asked for by its exact name has no hull, a
    /// brush is too intricate for one, or script could not find each hull by its name.
    pub fn data_class(&self, name: Identifier, game: Game) -> Result<ImportedClass, Diagnostic> {
        let file = format!("{name}.uc");
        let mut data = DataClass::new(name, game);
        for Record { plane, meaning, file, owner, .. } in self.whole_records(&file)? {
            let (file, owner) = (Arc::clone(file), Arc::clone(owner));
            data.add(DataPlane { plane: *plane, meaning: *meaning, file, owner });
        }
        let (mut hull_count, mut flat, mut open) = (0, Vec::new(), Vec::new());
        for brush in self.brushes() {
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
        let class = data.class().map_err(|cause| Diagnostic::refusal("unnamed", &file, cause))?;
        Ok(ImportedClass { class, hull_count, warnings: notes.into_iter().flatten().collect() })
    }

    /// Lines for `defaultproperties`, as [`Format::Defaults`] describes them.
    ///
    /// # Errors
    ///
    /// If there is no record, or one could not be read or is not finite. Script finds planes by
    /// index, so a list with a gap in it would be quietly wrong.
    pub fn defaults(&self, array: Identifier) -> Result<String, Diagnostic> {
        let name = array.to_string();
        let mut writer = Writer::new(Vec::new(), Format::Defaults(array));
        let written = writer.write(self.whole_records(&name)?).and_then(|()| writer.finish());
        let lines = written.map_err(|cause| Diagnostic::refusal("unnamed", &name, cause))?;
        Ok(String::from_utf8_lossy(&lines).into_owned())
    }

    /// The records, if they are all that the files hold and script can write each.
    fn whole_records(&self, output: &str) -> Result<&[Record], Diagnostic> {
        let errors = self.diagnostics().iter().filter(|found| found.severity == Severity::Error);
        if let Some(error) = errors.cloned().chain(self.non_finite()).next() {
            return Err(error);
        }
        if self.records().is_empty() {
            return Err(Diagnostic::refusal("unnamed", output, "there are no planes to put in it"));
        }
        Ok(self.records())
    }

    /// An error for each record that script has no way to write.
    pub(crate) fn non_finite(&self) -> impl Iterator<Item = Diagnostic> {
        self.records().iter().filter(|record| !record.plane.is_finite()).map(|record| {
            let message = format!(
                "{} is not finite, and UnrealScript cannot write such a number",
                record.title()
            );
            Diagnostic::about_file(Severity::Error, "unnamed", record.file(), message)
                .at_line(record.line)
        })
    }
}

fn missing_hull(brush: &Brush, reason: NotARegion) -> Diagnostic {
    let message = format!("{} can have no hull: {reason}", abbreviated(&brush.name));
    let problem = Problem::error("unnamed", Span::NOWHERE, message)
        .with_help("change it in the editor, or choose only other brushes with --owner");
    Diagnostic::of(problem, Arc::clone(&brush.file), None).at_line(brush.line)
}

fn without_hull(brushes: &[&Brush], kind: &str) -> Option<Diagnostic> {
    let names: Vec<_> = brushes.iter().map(|brush| brush.name()).collect();
    let message = format!("no hull for {}: {}", counted(names.len(), kind), listed(&names));
    Some(Diagnostic::about_file(Severity::Note, "unnamed", &brushes.first()?.file, message))
}
