//! What a ray is traced through, and what a picture shows.

use glam::DVec3;

use super::atlas::Atlas;
use super::carving::Carving;
use super::csg::{SolidFace, solid_faces};
use super::ground::Ground;
use super::named_region::NamedRegion;
use super::polygon::WidePlane;
use super::shapes::{Bsp, Level};
use crate::lang::Meaning;
use crate::record::Record;
use crate::text::{Code, Diagnostic, Severity};

#[derive(Debug)]
pub struct World<'a> {
    pub records: &'a [Record],
    pub layout: Layout<'a>,
    pub ground: &'a Ground,
    pub atlas: Option<&'a Atlas>,
}

#[derive(Debug)]
pub enum Layout<'a> {
    /// Unbounded planes, with nothing solid between them.
    Planes(Vec<&'a Record>),
    Brushes(Carving<'a>),
    Built(&'a Bsp),
    Regions(&'a [NamedRegion]),
}

impl<'a> World<'a> {
    pub fn new(
        records: &'a [Record],
        level: Option<&'a Level>,
        ground: &'a Ground,
        atlas: Option<&'a Atlas>,
    ) -> Self {
        let is_plane = |record: &&Record| {
            matches!(record.meaning, Meaning::Plane | Meaning::Unknown) && record.plane.is_finite()
        };
        let planes = || records.iter().filter(is_plane);
        let layout = match level {
            Some(Level::Brushes { brushes, is_from_ue3 }) => {
                Layout::Brushes(Carving::new(brushes, *is_from_ue3))
            }
            Some(Level::Built(bsp)) => Layout::Built(bsp),
            Some(Level::Regions(regions)) => Layout::Regions(regions),
            // A level may be made of meshes alone.
            None if ground.unread.count() > 0 && planes().next().is_none() => {
                Layout::Brushes(Carving::new(&[], false))
            }
            None => Layout::Planes(planes().collect()),
        };
        Self { records, layout, ground, atlas }
    }

    pub fn is_level(&self) -> bool {
        matches!(self.layout, Layout::Brushes(_) | Layout::Built(_))
    }

    pub fn has_ground(&self) -> bool {
        !self.ground.meshes.is_empty() || self.ground.unread.count() > 0
    }

    pub fn regions(&self) -> &'a [NamedRegion] {
        if let Layout::Regions(regions) = self.layout { regions } else { &[] }
    }

    /// The surfaces of its brushes, of those that are wanted. Pictures, the page and the search for
    /// what is near all take theirs from here.
    pub fn solid_faces(
        &self,
        is_wanted: impl Fn(&[DVec3], WidePlane) -> bool,
    ) -> Result<Vec<SolidFace<'_>>, Diagnostic> {
        match &self.layout {
            Layout::Planes(_) | Layout::Regions(_) => Ok(Vec::new()),
            Layout::Built(bsp) => {
                let wanted = bsp.polygons.iter().filter(|own| is_wanted(&own.vertices, own.plane));
                Ok(wanted.map(SolidFace::whole).collect())
            }
            Layout::Brushes(carving) => solid_faces(carving, is_wanted).ok_or_else(|| {
                let message = "its brushes cross each other too often to work out what is left";
                let file = &carving.operations[0].1.file;
                Diagnostic::about_file(Severity::Error, Code::IntricateLevel, file, message)
                    .with_help("use the built map")
            }),
        }
    }
}

impl Layout<'_> {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Planes(records) => records.is_empty(),
            Self::Brushes(carving) => {
                carving.operations.is_empty() && carving.bystanders.is_empty()
            }
            Self::Built(bsp) => bsp.nodes.is_empty(),
            Self::Regions(regions) => regions.is_empty(),
        }
    }
}
