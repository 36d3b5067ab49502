//! Questions about imported geometry: where a ray lands, what a brush encloses, how it looks.
//!
//! ```
//! use uplane::{Ray, Vector};
//!
//! # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
//! let arena = uplane::import::read("Arena.t3d", t3d)?;
//! let ray = Ray::new(Vector::new(0.0, 0.0, 40.0), Vector::X);
//! let hit = arena.scene()?.trace(ray).hit.expect("the arena is closed");
//! assert_eq!((hit.record.owner(), hit.t), ("Vault", 1280.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brush;
mod carving;
mod obj;
mod plot;
mod polygon;
mod region;
pub(crate) mod shapes;
mod stretches;
mod trace;
mod triangles;

use self::carving::Carving;
pub(crate) use self::obj::obj;
pub use self::plot::{Plot, Section};
pub use self::region::{NotARegion, Region};
pub use self::shapes::{Brush, Polygon};
use self::shapes::{Bsp, Level};
pub(crate) use self::trace::Probe;
pub use self::trace::{Hit, Trace};
use crate::lang::Meaning;
use crate::record::Record;

/// A level, or else some planes, as something to trace and to draw.
#[derive(Debug)]
pub struct Scene<'a> {
    records: &'a [Record],
    world: World<'a>,
    meshes: usize,
}

#[derive(Debug)]
enum World<'a> {
    /// Unbounded planes, with nothing solid between them.
    Planes(Vec<&'a Record>),
    Brushes(Carving<'a>),
    Built(&'a Bsp),
}

impl<'a> Scene<'a> {
    pub(crate) fn new(records: &'a [Record], level: Option<&'a Level>, meshes: usize) -> Self {
        let is_plane = |record: &&Record| {
            matches!(record.meaning, Meaning::Plane | Meaning::Unknown) && record.plane.is_finite()
        };
        let world = match level {
            None => World::Planes(records.iter().filter(is_plane).collect()),
            Some(Level::Brushes { brushes, is_from_ue3 }) => {
                World::Brushes(Carving::new(brushes, *is_from_ue3))
            }
            Some(Level::Built(bsp)) => World::Built(bsp),
        };
        Self { records, world, meshes }
    }

    /// How many static meshes and terrains the level has. They are neither traced nor drawn, so if
    /// there are any, a ray in the game may land sooner than [`Self::trace`] says.
    pub fn meshes(&self) -> usize {
        self.meshes
    }

    /// Whether it has nothing that a ray could hit or a picture show.
    pub fn is_empty(&self) -> bool {
        match &self.world {
            World::Planes(records) => records.is_empty(),
            World::Brushes(carving) => {
                carving.operations.is_empty() && carving.bystanders.is_empty()
            }
            World::Built(bsp) => bsp.nodes.is_empty(),
        }
    }
}
