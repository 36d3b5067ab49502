//! Questions about imported geometry: where a ray lands, what a brush encloses, how it looks.

mod plot;
mod region;
pub mod shapes;
mod stretches;
mod trace;

pub use plot::{Section, plot};
pub use region::faces_of_region;
pub use trace::{Hit, Probe, Trace};

use self::shapes::{Brush, Bsp, NOT_SOLID, SEMI_SOLID, Shapes};
use crate::record::{Csg, Record};
use crate::script::Meaning;

/// What a file holds, as something that a ray can hit.
pub struct Scene<'a> {
    records: &'a [Record],
    world: World<'a>,
}

enum World<'a> {
    /// Unbounded planes, with nothing solid between them.
    Planes(Vec<&'a Record>),
    Brushes(Carving<'a>),
    Built(&'a Bsp),
}

/// A level as its editor builds it.
struct Carving<'a> {
    starts_solid: bool,
    /// In the order that they apply.
    operations: Vec<(Csg, &'a Brush)>,
    /// Movers, volumes and sheets, which are drawn but never hit.
    bystanders: Vec<&'a Brush>,
}

impl<'a> Scene<'a> {
    pub fn new(records: &'a [Record], shapes: &'a Shapes) -> Self {
        let is_plane = |record: &&Record| {
            matches!(record.meaning, Meaning::Plane | Meaning::Unknown) && record.plane.is_finite()
        };
        let world = match shapes {
            Shapes::None => World::Planes(records.iter().filter(is_plane).collect()),
            Shapes::Brushes(brushes) => World::Brushes(Carving::of(brushes)),
            Shapes::Built(bsp) => World::Built(bsp),
        };
        Self { records, world }
    }
}

impl<'a> Carving<'a> {
    fn of(brushes: &'a [Brush]) -> Self {
        // With no world around them, a mover, a volume or a lone brush is the thing to hit.
        let has_world = brushes.iter().any(|brush| brush.csg.is_some());
        let (mut operations, mut bystanders) = (Vec::new(), Vec::new());
        for brush in brushes {
            match brush.csg {
                None if !has_world => operations.push((Csg::Add, brush)),
                Some(csg) if csg == Csg::Subtract || brush.flags & NOT_SOLID == 0 => {
                    operations.push((csg, brush))
                }
                _ => bystanders.push(brush),
            }
        }
        let is_additive =
            operations.first().is_some_and(|&(csg, brush)| csg == Csg::Add && brush.is_from_ue3);
        operations.sort_by_key(|&(csg, brush)| csg == Csg::Add && brush.flags & SEMI_SOLID != 0);
        Self {
            starts_solid: !is_additive && operations.iter().any(|&(csg, _)| csg == Csg::Subtract),
            operations,
            bystanders,
        }
    }
}
