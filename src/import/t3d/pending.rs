//! A brush that has been read to its end, but not yet placed in the world.

use glam::DAffine3;

use super::actor::Actor;
use crate::import::brush::Faces;
use crate::import::collector::{BrushHeading, Collector};
use crate::lang::Engine;
use crate::level::atlas::Volume;
use crate::text::{Problem, abbreviated};

pub struct PendingBrush<'a> {
    pub name: &'a str,
    /// `None` if it was exported alone.
    pub actor: Option<Actor<'a>>,
    pub faces: Faces,
}

impl PendingBrush<'_> {
    /// Adds the brush, and hands back its emptied buffers for the next one.
    pub fn build(self, collector: &mut Collector<'_>, engine: Engine) -> Faces {
        let Self { name, actor, mut faces } = self;
        let actor = actor.as_ref();
        match actor.map_or(Ok(DAffine3::IDENTITY), |actor| actor.transform(engine)) {
            Ok(transform) => {
                let heading = BrushHeading {
                    name,
                    line: actor.map(|actor| actor.line).or(faces.first_line()),
                    csg: actor.and_then(|actor| actor.role().csg()),
                    flags: actor.map_or(0, Actor::flags),
                    is_placed: actor.is_some(),
                    mover: actor.and_then(|actor| actor.as_mover(name, engine)),
                };
                if collector.wants_atlas()
                    && actor.is_some_and(|own| Volume::is_entered(own.class()))
                {
                    collector.add_volume(name, faces.clone().into_outlines(transform));
                }
                faces.add_to(collector, heading, transform);
            }
            Err(problem) => {
                let message =
                    format!("{} cannot be placed: {}", abbreviated(name), problem.message);
                collector.report_lost(name, Problem { message, ..problem });
            }
        }
        faces.clear();
        faces
    }
}
