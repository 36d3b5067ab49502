//! Reads planes out of `.uc`, `.ini` and `.t3d` files, built maps, and `uplane`'s own JSON and CSV.
//!
//! ```
//! use uplane::Plane;
//!
//! let ini = b"[Harbour]\nCollisionPlanes(0)=(W=2.000000,Z=1.000000)\n";
//! let import = uplane::import::read("Harbour.ini", ini.to_vec())?;
//! assert_eq!(import.records()[0].plane(), Plane::new(0.0, 0.0, 1.0, 2.0));
//! assert!(import.diagnostics().is_empty());
//! # Ok::<(), uplane::import::Diagnostic>(())
//! ```

mod collector;
mod csv;
mod document;
mod ini;
mod json;
mod package;
mod row;
mod t3d;
mod uc;
pub(crate) mod write;

use std::collections::BTreeMap;

pub(crate) use self::document::Document;
use crate::level::shapes::Shapes;
pub use crate::record::{Csg, Origin, Record};
pub use crate::script::Meaning;
use crate::script::{Includes, Program};
pub use crate::text::{Diagnostic, Severity};

/// What one file holds.
#[derive(Debug, Default)]
pub struct Import {
    pub(crate) records: Vec<Record>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) shapes: Shapes,
    /// How many of each kind of thing were seen but not listed.
    pub(crate) left_out: BTreeMap<LeftOut, usize>,
    /// Why there are no records, where the file shows it.
    pub(crate) emptiness: Option<&'static str>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LeftOut {
    Meaning(Meaning),
    BuilderBrush,
    Lookalike,
    OtherOwner,
}

#[derive(Default)]
pub(crate) struct Options {
    /// List colours, matrix rows and packed values too.
    pub all_meanings: bool,
    pub builder_brush: bool,
    /// What to take records of unknown meaning for.
    pub unknown_as: Option<Meaning>,
    pub normalize: bool,
    pub offset: Option<glam::DVec3>,
    pub owner: Option<glob::Pattern>,
    /// Keep the polygons as well as their planes.
    pub shapes: bool,
}

/// Reads one file. `name` labels the records, and its extension helps to tell the format.
///
/// Every [`Meaning`] is listed, so check it before taking a record for a plane. The editor's
/// builder brush is left out unless it is the only one.
///
/// # Errors
///
/// If the file as a whole cannot be read: it is binary, damaged or of an unsupported kind.
pub fn read(name: &str, bytes: Vec<u8>) -> Result<Import, Diagnostic> {
    let document = Document::open(name, bytes, &Includes::default())?;
    let options = Options { all_meanings: true, ..Options::default() };
    document.read(&Program::new(document.script()), &options)
}
