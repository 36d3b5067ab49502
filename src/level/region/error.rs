//! Why a brush may have no region.

/// Script would be far too slow with more distinct planes, and the work on a brush grows with their square.
pub const MAX_FACES: usize = 4096;

pub const MAX_CUTS: usize = 20_000;

/// Why a brush has no [`Region`](super::Region).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotARegion {
    /// It has a hole that its planes do not close.
    #[error("it is open, and its planes do not close it")]
    Open,
    /// Its faces disagree about which side is outside, in a way that turning some does not mend.
    #[error("it is inconsistently wound: some faces point in and some out")]
    MixedWinding,
    /// It is a sheet, or several, and has no volume.
    #[error("it is flat")]
    Flat,
    /// It has too many distinct planes, or would fall into too many parts.
    #[error("it is too intricate: it has over {MAX_FACES} faces, or needs over {MAX_CUTS} cuts")]
    TooManyFaces,
}
