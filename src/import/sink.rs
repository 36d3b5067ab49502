//! What reading a file gives, a part at a time, so that no file needs all its records in memory.

use std::collections::BTreeMap;

use super::{Diagnostic, Meaning, Outcome, Record};
use crate::level::shapes::Level;

/// Takes the parts of a file in order. The last has its [`Part::end`].
pub type Sink<'s> = dyn FnMut(Part) + 's;

#[derive(Default)]
pub struct Part {
    pub records: Vec<Record>,
    pub diagnostics: Vec<Diagnostic>,
    /// An error means that the file as a whole cannot be read, whatever came before.
    pub end: Option<Result<Summary, Diagnostic>>,
}

impl Part {
    pub(super) fn refusal(cause: Diagnostic) -> Self {
        Self { end: Some(Err(cause)), ..Self::default() }
    }
}

/// What is known of a file once all of it has been read.
#[derive(Default)]
pub struct Summary {
    pub record_count: usize,
    pub has_errors: bool,
    /// Its polygons count the file's own records.
    pub level: Option<Level>,
    /// How many of each kind of thing were seen but not listed.
    pub left_out: BTreeMap<LeftOut, usize>,
    /// For each pattern of owners in the options.
    pub owners: Vec<Outcome>,
    /// Why there would be no records, where the file shows it.
    pub emptiness: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    Meaning(Meaning),
    BuilderBrush,
    /// It is no part of the BSP of its map.
    MoverOrVolume,
    /// An actor that is a static mesh or terrain, whose surfaces are not read.
    Mesh,
    Lookalike,
    /// A value in a package that has room for a plane, and whose layout is not known.
    UndeclaredValue,
    /// A value that another line replaces or removes, or that `+` would add a second time.
    Overridden,
    OtherOwner,
}
