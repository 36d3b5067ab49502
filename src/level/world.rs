//! What a ray is traced through, and what a picture shows.

use super::atlas::Atlas;
use super::carving::Carving;
use super::region::Region;
use super::shapes::{Bsp, Level};
use crate::lang::Meaning;
use crate::record::Record;

#[derive(Debug)]
pub struct World<'a> {
    pub records: &'a [Record],
    pub layout: Layout<'a>,
    /// How many actors are static meshes or terrain, which are no part of the layout.
    pub meshes: usize,
    pub atlas: Option<&'a Atlas>,
    /// If the layout is that of a regions file, each region with its name.
    pub regions: Vec<(&'a str, &'a Region)>,
}

impl<'a> World<'a> {
    pub fn new(records: &'a [Record], level: Option<&'a Level>, atlas: Option<&'a Atlas>) -> Self {
        let brushes = level.into_iter().flat_map(Level::brushes);
        let regions =
            brushes.filter_map(|brush| Some((brush.name(), brush.given_region.as_ref()?)));
        let layout = Layout::new(records, level);
        Self { records, layout, meshes: 0, atlas, regions: regions.collect() }
    }
}

#[derive(Debug)]
pub enum Layout<'a> {
    /// Unbounded planes, with nothing solid between them.
    Planes(Vec<&'a Record>),
    Brushes(Carving<'a>),
    Built(&'a Bsp),
}

impl<'a> Layout<'a> {
    fn new(records: &'a [Record], level: Option<&'a Level>) -> Self {
        let is_plane = |record: &&Record| {
            matches!(record.meaning, Meaning::Plane | Meaning::Unknown) && record.plane.is_finite()
        };
        match level {
            None => Self::Planes(records.iter().filter(is_plane).collect()),
            Some(Level::Brushes { brushes, is_from_ue3 }) => {
                Self::Brushes(Carving::new(brushes, *is_from_ue3))
            }
            Some(Level::Built(bsp)) => Self::Built(bsp),
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Planes(records) => records.is_empty(),
            Self::Brushes(carving) => {
                carving.operations.is_empty() && carving.bystanders.is_empty()
            }
            Self::Built(bsp) => bsp.nodes.is_empty(),
        }
    }
}
