//! The `conformance` program.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Parser;
use fastrand::Rng;

use super::installation::Installation;
use super::recording::{Observation, Recording};
use super::timing;
use super::topic::{RECORDED_SEED, Topic};
use super::topics::TOPICS;
use super::topics::live::world;

/// Compile and run seeded cases in a real game, and show where uplane differs
///
/// The game's folder is only read: everything runs in a scratch copy.
#[derive(Parser)]
enum Command {
    /// Write the recordings in recordings again
    Record(Source),
    /// Try fresh cases, and keep nothing
    Hunt {
        #[command(flatten)]
        source: Source,
        /// The seed of the first round
        #[arg(long, default_value_t = RECORDED_SEED + 1)]
        seed: u64,
        /// Each round has about as many cases as a recording
        #[arg(long, default_value_t = 1)]
        rounds: u64,
    },
    /// Build a level, run it, and compare the game's own Trace and zones with uplane's
    Live {
        /// The game's folder, which holds System
        game: PathBuf,
        /// A .t3d file of UE1 that needs no package but the engine's
        level: PathBuf,
    },
    /// Time generated script in the game: each helper, or the class of a level
    Time {
        /// The game's folder, which holds System
        game: PathBuf,
        /// A regions file, a .t3d file or a built map
        #[arg(long)]
        level: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Source {
    /// The game's folder, which holds System
    game: PathBuf,
    /// Only these topics
    #[arg(long, value_parser = topic_named)]
    topic: Vec<&'static dyn Topic>,
}

fn topic_named(name: &str) -> Result<&'static dyn Topic, String> {
    let names = || TOPICS.map(Topic::name).join(", ");
    let found = TOPICS.into_iter().find(|topic| topic.name() == name);
    found.ok_or_else(|| format!("the topics are {}", names()))
}

impl Source {
    fn topics(&self) -> &[&'static dyn Topic] {
        if self.topic.is_empty() { &TOPICS } else { &self.topic }
    }
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let differences = match Command::parse() {
        Command::Record(source) => record(&source),
        Command::Hunt { source, seed, rounds } => hunt(&source, seed..seed.saturating_add(rounds)),
        Command::Live { game, level } => live(&game, &level),
        Command::Time { game, level } => timing::run(&game, level.as_deref()).map(|()| 0),
    };
    match differences {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn record(source: &Source) -> anyhow::Result<usize> {
    let game = Installation::copy_of(&source.game)?;
    let folder = game.build.folder();
    fs::create_dir_all(&folder)?;
    let mut differences = 0;
    for &topic in source.topics() {
        let recording = observe(&game, topic, RECORDED_SEED, &mut HashSet::default())?;
        let path = folder.join(topic.name()).with_extension("tsv");
        fs::write(&path, recording.to_text(RECORDED_SEED))
            .with_context(|| format!("cannot write {}", path.display()))?;
        differences += replay(topic, &Recording::parse(&fs::read_to_string(&path)?)?);
    }
    Ok(differences)
}

fn hunt(source: &Source, seeds: std::ops::Range<u64>) -> anyhow::Result<usize> {
    let game = Installation::copy_of(&source.game)?;
    let (mut fresh, mut differences) = (0, 0);
    for &topic in source.topics() {
        let recorded = topic.cases(game.build.engine, &mut Rng::with_seed(RECORDED_SEED));
        let mut seen = recorded.into_iter().collect();
        for seed in seeds.clone() {
            let recording = observe(&game, topic, seed, &mut seen)?;
            fresh += recording.observations.len();
            differences += replay(topic, &recording);
        }
    }
    println!("{}: {fresh} fresh cases, {differences} differences", game.build.name);
    Ok(differences)
}

fn live(game: &Path, level: &Path) -> anyhow::Result<usize> {
    let text = uplane::Source::new(&level.to_string_lossy(), fs::read(level)?)?;
    let (count, differences) = world::try_level(&Installation::copy_of(game)?, text.text())?;
    differences.iter().for_each(|difference| println!("{difference}"));
    println!("{}: {count} cases, {} differences", level.display(), differences.len());
    Ok(differences.len())
}

/// Runs those of a seed's cases that have not been seen.
fn observe(
    game: &Installation,
    topic: &dyn Topic,
    seed: u64,
    seen: &mut HashSet<String>,
) -> anyhow::Result<Recording> {
    let mut cases = topic.cases(game.build.engine, &mut Rng::with_seed(seed));
    cases.retain(|case| seen.insert(case.clone()));
    let texts: Vec<_> = cases.iter().map(String::as_str).collect();
    let results = topic.observe(game, &texts).with_context(|| format!("in {}", topic.name()))?;
    ensure!(results.len() == cases.len(), "some cases of {} have no result", topic.name());
    let observations =
        cases.into_iter().zip(results).map(|(case, result)| Observation { case, result });
    Ok(Recording { build: game.build.clone(), observations: observations.collect() })
}

fn replay(topic: &dyn Topic, Recording { build, observations }: &Recording) -> usize {
    let differences = topic.differences(build, observations);
    differences.iter().for_each(|difference| println!("{difference}"));
    println!("{}: {} cases, {} differences", topic.name(), observations.len(), differences.len());
    differences.len()
}
