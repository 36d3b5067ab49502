//! Holds the evaluator, the port and the importer to what a real game does.
//!
//! Each topic makes seeded cases, observes them in a game, and says where this crate differs
//! from what was observed. Observations are kept in `tests/conformance`, so the tests need no game.
//! `docs/conformance.md` has the commands.

mod batch;
mod command;
mod installation;
mod recording;
#[cfg(test)]
mod tests;
mod timing;
mod topics;

use crate::Game;
use fastrand::Rng;

pub use self::command::run;
use self::installation::Installation;
use self::recording::{Build, Observation};

/// The seed of the committed recordings.
const RECORDED_SEED: u64 = 1;

trait Topic: Sync {
    /// Also the name of its recording.
    fn name(&self) -> &'static str;

    /// As many as are worth committing. Each is one line, from which alone it can be run again.
    fn cases(&self, game: Game, rng: &mut Rng) -> Vec<String>;

    /// What the game makes of each case.
    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>>;

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference>;
}

/// A case where a part of this crate does not do what the game did.
#[derive(Debug)]
struct Difference {
    observation: Observation,
    /// Such as "the evaluator".
    part: &'static str,
    result: String,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { observation: Observation { case, result: in_game }, part, result } = self;
        write!(f, "{}\n  the game: {in_game}\n  {part}: {result}", recording::on_one_line(case))
    }
}
