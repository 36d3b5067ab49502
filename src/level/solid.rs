//! What a generated class can have a hull for.

use super::brush::Brush;
use super::mover::Mover;
use super::named_region::NamedRegion;
use super::polygon::Polygon;
use super::region::{NotARegion, Region};
use crate::record::Csg;
use crate::text::{CaselessStr, file_stem};

/// A brush of a level, or a region of a regions file. The planes of a brush bound a
/// [`Hull`](crate::Hull) only if it is convex, so ask for its [`region`](Self::region).
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a>(pub(crate) Body<'a>);

#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Brush(&'a Brush),
    Region(&'a NamedRegion),
}

impl<'a> Solid<'a> {
    /// The name of the brush's actor or of the region, which is the owner of its records.
    pub fn name(self) -> &'a str {
        match self.0 {
            Body::Brush(brush) => &brush.name,
            Body::Region(region) => &region.name,
        }
    }

    /// The name of the map that it is in, which is that of the map's file without its extension.
    /// `None` for a region that is in every map, and for a brush that was exported alone.
    pub fn map(self) -> Option<&'a str> {
        match self.0 {
            Body::Brush(brush) => brush.map.as_deref(),
            Body::Region(region) => region.map.as_deref(),
        }
    }

    /// Whether it is in the map of that file, as a region that is in every map is.
    pub fn is_in(self, map_file: &str) -> bool {
        self.map().is_none_or(|map| map.is(file_stem(map_file)))
    }

    /// The mover that it is, or that it moves with.
    pub fn mover(self) -> Option<&'a Mover> {
        match self.0 {
            Body::Brush(brush) => brush.mover.as_ref(),
            Body::Region(region) => region.mover.as_ref(),
        }
    }

    /// The space inside it. If a brush lacks a face, that is the space which its planes enclose.
    ///
    /// # Errors
    ///
    /// If it is a brush that has no inside, or is too intricate.
    pub fn region(self) -> Result<Region, NotARegion> {
        match self.0 {
            Body::Brush(brush) => brush.region(),
            Body::Region(named) => Ok(named.region.clone()),
        }
    }

    /// `None` for a mover, a volume, the builder brush, a brush that was exported alone and a region.
    pub fn csg(self) -> Option<Csg> {
        self.brush()?.csg
    }

    /// A brush's faces, without any that have no area or that repeat another. A region has none, but
    /// it has an [outline](Region::outline).
    pub fn polygons(self) -> &'a [Polygon] {
        self.brush().map_or(&[], |brush| &brush.polygons)
    }

    pub(crate) fn brush(self) -> Option<&'a Brush> {
        match self.0 {
            Body::Brush(brush) => Some(brush),
            Body::Region(_) => None,
        }
    }
}
