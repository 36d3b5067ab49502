//! What reading a file gives, a part at a time, so that no file needs all its records in memory.

use std::collections::BTreeMap;

use super::owner::OwnerSearch;
use crate::lang::Meaning;
use crate::level::Atlas;
use crate::level::ground::Ground;
use crate::level::shapes::{Backdrop, Level};
use crate::record::Record;
use crate::text::Diagnostic;

/// Takes the parts of a file in order. The last has its [`Batch::end`].
pub type Sink<'s> = dyn FnMut(Batch) + 's;

#[derive(Default)]
pub struct Batch {
    pub records: Vec<Record>,
    pub diagnostics: Vec<Diagnostic>,
    /// An error means that the file as a whole cannot be read, whatever came before.
    pub end: Option<Result<Summary, Diagnostic>>,
}

impl Batch {
    pub(super) fn refusal(cause: Diagnostic) -> Self {
        Self { end: Some(Err(cause.into_refusal())), ..Self::default() }
    }
}

/// What is known of a file once all of it has been read.
#[derive(Default)]
pub struct Summary {
    pub record_count: usize,
    pub has_errors: bool,
    pub is_from_bsp: bool,
    /// Its polygons count the file's own records.
    pub level: Option<Level>,
    pub ground: Ground,
    pub atlas: Option<Atlas>,
    pub backdrop: Option<Box<Backdrop>>,
    /// How many of each kind of thing were seen but not listed.
    pub left_out: BTreeMap<LeftOut, usize>,
    /// For each pattern of owners in the options.
    pub owners: Vec<OwnerSearch>,
    /// Why there would be no records, where the file shows it.
    pub emptiness: Option<&'static str>,
}

/// A kind of thing that was seen but not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LeftOut {
    /// A colour, a row of a matrix or a packed value.
    Meaning(Meaning),
    /// The brush that the editor builds with.
    BuilderBrush,
    /// A mover or a volume, which is no part of the BSP of its map.
    MoverOrVolume,
    /// An actor that is a static mesh or terrain, whose triangles are not listed.
    Mesh,
    /// A value of another type that also has a `W`, such as a quaternion.
    Lookalike,
    /// A value in a package that has room for a plane, and whose layout is not known.
    UndeclaredValue,
    /// A value that another line replaces or removes, or that `+` would add a second time.
    Overridden,
    /// Anything of an owner that was not asked for.
    OtherOwner,
}
