//! All that some files hold, and what can be made of it.

use super::sink::{LeftOut, Part};
use super::{Diagnostic, Record};
use crate::level::shapes::Level;
use crate::level::{Brush, Scene};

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
