//! The space of a volume, which may give a place its name.

use std::sync::OnceLock;

use glam::DVec3;

use crate::Vector;
use crate::level::bounds::Bounds;
use crate::level::pieces::bounds;
use crate::level::polygon::{Polygon, WidePlane, widened};
use crate::level::region::Region;
use crate::text::CaselessStr;

#[derive(Clone, Debug)]
pub struct Volume {
    /// The name of its actor.
    pub actor: String,
    pub bounds: Bounds,
    polygons: Vec<Polygon>,
    /// It may take long to find, and is seldom asked for.
    region: OnceLock<Option<Region>>,
}

impl Volume {
    /// Whether a player can be inside an actor of that class.
    pub fn is_entered(class: &str) -> bool {
        class.ends_in("Volume") && !class.ends_in("BlockingVolume")
    }

    /// The faces wind with their outward normals.
    pub fn new(actor: &str, faces: impl Iterator<Item = Vec<DVec3>>) -> Self {
        let polygon = |vertices: Vec<_>| {
            let plane =
                WidePlane::through(&vertices).filter(|plane| plane.rounded().is_finite())?;
            Some(Polygon { vertices, plane, record: 0, is_backdrop: false })
        };
        let polygons: Vec<_> = faces.filter_map(polygon).collect();
        Self {
            actor: actor.to_owned(),
            bounds: bounds(polygons.iter().flat_map(|polygon| &polygon.vertices)),
            polygons,
            region: OnceLock::new(),
        }
    }

    pub fn contains(&self, point: Vector) -> bool {
        let region = || self.region.get_or_init(|| Region::enclosed_by(&self.polygons).ok());
        self.bounds.contains(widened(point))
            && region().as_ref().is_some_and(|own| own.contains(point))
    }
}
