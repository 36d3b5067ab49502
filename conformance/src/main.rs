//! Holds the evaluator, the port and the importer to what a real game does.
//!
//! Each topic makes seeded cases, observes them in a game, and says where uplane differs
//! from what was observed. Observations are kept in `recordings`, so the tests need no game.
//! `docs/maintaining/architecture.md` has the commands.

mod batch;
mod command;
mod installation;
mod recording;
#[cfg(test)]
mod replay;
mod timing;
mod topic;
mod topics;

fn main() -> std::process::ExitCode {
    command::run()
}
