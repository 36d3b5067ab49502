//! One file for each kind of case.

pub mod advice;
mod brushes;
mod config;
mod data_class;
mod defaults;
mod helpers;
mod language;
pub mod natives;
pub mod packages;
mod programs;

use crate::Game;
use fastrand::Rng;

use super::batch::Batch;
use super::{Build, Difference, Installation, Observation, Topic};

pub const TOPICS: [&dyn Topic; 10] = [
    &packages::Packages,
    &helpers::Helpers,
    &data_class::Data,
    &natives::TOPIC,
    &programs::TOPIC,
    &defaults::Defaults,
    &config::Config,
    &language::TOPIC,
    &advice::TOPIC,
    &brushes::Brushes,
];

/// A topic whose cases only the evaluator answers.
pub struct Scripted {
    name: &'static str,
    cases: fn(Game, &mut Rng) -> Vec<String>,
    batch: fn(&[&str]) -> Batch,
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

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A number with three decimals, which keeps a recording short and is seldom exact in binary.
fn within(rng: &mut Rng, limit: f32) -> f32 {
    ((rng.f32() * 2.0 - 1.0) * limit * 1000.0).round() / 1000.0
}

/// The cases of a hand-written list, which has one on each line.
fn listed(list: &str) -> impl Iterator<Item = String> {
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.map(super::recording::from_one_line)
}

/// The numbers in a word such as `1.0,-2.5,0.0`.
fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(word: &str) -> Vec<T> {
    let parts = word.split(',').filter(|part| !part.is_empty());
    parts.map(|part| part.parse().expect("a recording has numbers here")).collect()
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
