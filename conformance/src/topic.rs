//! One kind of case.

use fastrand::Rng;

use super::installation::Installation;
use super::recording::{Build, Difference, Observation};
use uplane::Game;

/// The seed of the committed recordings.
pub const RECORDED_SEED: u64 = 1;

pub trait Topic: Sync {
    /// Also the name of its recording.
    fn name(&self) -> &'static str;

    /// As many as are worth committing. Each is one line, from which alone it can be run again.
    fn cases(&self, game: Game, rng: &mut Rng) -> Vec<String>;

    /// What the game makes of each case.
    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>>;

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference>;
}
