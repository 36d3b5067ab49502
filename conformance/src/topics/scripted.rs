//! Topics that are nothing but script.

use fastrand::Rng;

use crate::batch::Batch;
use crate::installation::Installation;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::Game;

/// A topic whose cases only the evaluator answers.
pub struct Scripted {
    pub name: &'static str,
    pub cases: fn(Game, &mut Rng) -> Vec<String>,
    pub batch: fn(&[&str]) -> Batch,
}

impl Topic for Scripted {
    fn name(&self) -> &'static str {
        self.name
    }

    fn cases(&self, game: Game, rng: &mut Rng) -> Vec<String> {
        (self.cases)(game, rng)
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        (self.batch)(cases).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let cases: Vec<_> = observations.iter().map(|observed| &*observed.case).collect();
        (self.batch)(&cases).differences(build, observations)
    }
}
