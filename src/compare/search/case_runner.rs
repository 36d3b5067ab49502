//! What the search runs its cases in.

use crate::compare::inputs::{Inputs, Seeder};
use crate::eval::trace::{Checkpoint, Event, Trace};

pub trait CaseRunner {
    fn seeder(&self) -> &Seeder<'_>;

    /// Runs one version, only to see where it goes. `None` if the inputs are not ones that it can take.
    fn probe(&mut self, side: usize, inputs: &mut Inputs) -> Option<Trace>;

    /// Runs a case that counts. `None` unless every version has run to its end.
    fn submit(&mut self, inputs: Inputs) -> Option<Visit>;
}

/// A case that has counted.
pub struct Visit {
    pub inputs: Inputs,
    /// That of each version.
    pub traces: Vec<Trace>,
    /// Whether it ran a statement that only one version has.
    pub runs_edit: bool,
    /// Whether the versions gave the same bits.
    pub is_identical: bool,
}

/// One visit of one version to a checkpoint.
#[derive(Clone, Copy)]
pub struct Aim {
    pub side: usize,
    pub checkpoint: Checkpoint,
    /// How many come before it, as in a loop.
    pub earlier: usize,
}

impl Aim {
    pub fn event_in(&self, trace: Trace) -> Option<Event> {
        trace
            .events
            .into_iter()
            .filter(|event| event.checkpoint == self.checkpoint)
            .nth(self.earlier)
    }
}
