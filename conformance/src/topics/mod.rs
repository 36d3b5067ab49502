//! One file for each kind of case.

mod actors;
pub mod advice;
mod brushes;
mod cases;
mod config;
mod data_class;
mod defaults;
mod helpers;
mod language;
pub mod live;
pub mod natives;
pub mod packages;
mod programs;
mod scripted;

use super::topic::Topic;

pub const TOPICS: [&dyn Topic; 12] = [
    &packages::Packages,
    &helpers::Helpers,
    &data_class::Data,
    &natives::TOPIC,
    &programs::TOPIC,
    &defaults::Defaults,
    &config::Config,
    &language::TOPIC,
    &actors::Actors,
    &advice::TOPIC,
    &brushes::Brushes,
    &live::Live,
];
