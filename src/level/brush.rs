//! A brush, with its faces in world space.

use std::borrow::Cow;
use std::sync::Arc;

use super::mover::Mover;
use super::polygon::Polygon;
use super::region::{NotARegion, Region, is_open};
use crate::record::Csg;
use crate::{Rotator, Vector};

/// A polygon or brush with this flag does not block anything.
pub const NOT_SOLID: u32 = 8;

/// A brush with this flag is added after all the others.
pub const SEMI_SOLID: u32 = 32;

/// A polygon with this flag is a window on the sky box.
pub const FAKE_BACKDROP: u32 = 128;

/// An added brush with this flag blocks nothing either. On a polygon alone it has no such effect.
pub const PORTAL: u32 = 1 << 26;

/// A brush of a `.t3d` file or of a map.
#[derive(Clone, Debug)]
pub struct Brush {
    pub name: Arc<str>,
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub csg: Option<Csg>,
    pub flags: u32,
    /// It was asked for by its exact name, and not by a pattern.
    pub is_named: bool,
    pub polygons: Vec<Polygon>,
    /// `None` if it was exported alone.
    pub map: Option<Arc<str>>,
    /// The brush itself, if it is one.
    pub mover: Option<Mover>,
}

/// Where a mover is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Its `Location`.
    pub location: Vector,
    /// Its `Rotation`.
    pub rotation: Rotator,
}

impl Brush {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn region(&self) -> Result<Region, NotARegion> {
        Region::enclosed_by(&self.polygons)
    }

    /// If it is open and has a region, a brush with the faces of that region. Otherwise itself.
    pub(super) fn with_holes_closed(&self) -> Cow<'_, Self> {
        if !is_open(&self.polygons) {
            return Cow::Borrowed(self);
        }
        let Ok(region) = self.region() else { return Cow::Borrowed(self) };
        // A new face takes the record of the brush's own face that is most like it.
        let faces = region.faces().filter_map(|(plane, vertices)| {
            let gap = |own: &Polygon| {
                own.plane.normal.distance(plane.normal) + own.plane.distance_to(vertices[0]).abs()
            };
            let nearest = self.polygons.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            Some(Polygon { vertices, plane, ..*nearest })
        });
        Cow::Owned(Self { polygons: faces.collect(), ..self.clone() })
    }
}
