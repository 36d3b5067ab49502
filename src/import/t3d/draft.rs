//! A brush that has been read to its end.

use super::actor::Actor;
use super::evidence::Evidence;
use crate::import::brush::{Faces, Placement};
use crate::import::collector::{BrushHeading, Collector};
use crate::text::{Problem, abbreviated};

pub struct Draft<'a> {
    pub name: &'a str,
    /// `None` if it was exported alone.
    pub actor: Option<Actor<'a>>,
    pub faces: Faces,
}

impl<'a> Draft<'a> {
    /// Adds the brush, and hands back its emptied buffers for the next one.
    pub fn build(self, collector: &mut Collector<'_>, evidence: &mut Evidence<'a>) -> Faces {
        let Self { name, actor, mut faces } = self;
        let actor = actor.as_ref();
        match actor.map_or(Ok(Placement::NONE), Actor::placement) {
            Ok(placement) => {
                let heading = BrushHeading {
                    name,
                    line: actor.map(|actor| actor.line).or(faces.first_line()),
                    csg: actor.and_then(|actor| actor.role().csg()),
                    flags: actor.map_or(0, Actor::flags),
                    is_placed: actor.is_some(),
                };
                evidence.see_brush(name, heading.line, &placement);
                faces.add_to(collector, heading, &placement);
            }
            Err(problem) => {
                let message =
                    format!("{} cannot be placed: {}", abbreviated(name), problem.message);
                collector.report_about(name, Problem { message, ..problem });
            }
        }
        faces.clear();
        faces
    }
}
