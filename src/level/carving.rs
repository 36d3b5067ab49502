//! A level's brushes, as its editor applies them.

use std::borrow::Cow;

use super::brush::{Brush, NOT_SOLID, PORTAL, SEMI_SOLID};
use crate::record::Csg;

#[derive(Debug)]
pub struct Carving<'a> {
    pub starts_solid: bool,
    /// In the order that they apply.
    pub operations: Vec<(Csg, Cow<'a, Brush>)>,
    /// Movers, volumes and sheets, which are drawn but never hit.
    pub bystanders: Vec<&'a Brush>,
}

impl<'a> Carving<'a> {
    pub fn new(brushes: &'a [Brush], is_from_ue3: bool) -> Self {
        let has_world = brushes.iter().any(|brush| brush.csg.is_some());
        let (mut operations, mut bystanders) = (Vec::new(), Vec::new());
        for brush in brushes {
            match operation(brush, has_world) {
                Some(csg) => operations.push((csg, brush.with_holes_closed())),
                None => bystanders.push(brush),
            }
        }

        let begins_by_adding = matches!(operations.first(), Some((Csg::Add, _)));
        let subtracts = operations.iter().any(|&(csg, _)| csg == Csg::Subtract);
        let starts_solid = subtracts && !(is_from_ue3 && begins_by_adding);

        // Semi-solid brushes are added last. The sort keeps the order of all the others.
        operations.sort_by_key(|(csg, brush)| *csg == Csg::Add && brush.flags & SEMI_SOLID != 0);
        Self { starts_solid, operations, bystanders }
    }
}

/// What the brush does to solid space, if anything.
fn operation(brush: &Brush, has_world: bool) -> Option<Csg> {
    match brush.csg {
        // With no world around it, a mover, a volume or a lone brush is the thing to hit.
        None if !has_world => Some(Csg::Add),
        Some(Csg::Add) if brush.flags & (NOT_SOLID | PORTAL) != 0 => None,
        csg => csg,
    }
}
