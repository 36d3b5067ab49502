//! What a ray is traced through, and what a picture shows.

use super::carving::Carving;
use super::shapes::{Bsp, Level};
use crate::lang::Meaning;
use crate::record::Record;

#[derive(Debug)]
pub struct World<'a> {
    pub records: &'a [Record],
    pub layout: Layout<'a>,
    /// How many actors are static meshes or terrain, which are no part of the layout.
    pub meshes: usize,
}

#[derive(Debug)]
pub enum Layout<'a> {
    /// Unbounded planes, with nothing solid between them.
    Planes(Vec<&'a Record>),
    Brushes(Carving<'a>),
    Built(&'a Bsp),
}

impl<'a> Layout<'a> {
    pub fn new(records: &'a [Record], level: Option<&'a Level>) -> Self {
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
