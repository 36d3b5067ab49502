//! What users are given to compile: the helpers with their self-test, and each example.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::batch::{REJECTED, first_error, source};
use crate::installation::Installation;
use crate::installation::{Class, Compilation, PACKAGE};
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::generate::{self, Package};
use uplane::{Engine, Game, Scripts, import};

const SELF_TEST: &str = "PlaneMathTest";

/// It needs the game's own classes, so only the real compiler can judge it.
pub const MUTATOR: &str = "examples/ut99/BaseHealer.uc";

pub struct Packages;

/// Each script in `examples` that says it is for the engine.
pub fn examples(engine: Engine) -> Vec<String> {
    let folder = fs::read_dir(in_project("examples")).expect("the project has its examples");
    let names = folder.flatten().map(|entry| format!("examples/{}", entry.file_name().display()));
    let is_for_engine = |path: &String| {
        let is_claim =
            |line: &str| line.starts_with("// For ") && line.contains(&engine.to_string());
        path.ends_with(".uc") && read(path).lines().any(is_claim)
    };
    let mut paths: Vec<_> = names.filter(is_for_engine).collect();
    paths.sort();
    paths
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// What the guide has its reader make for the mutator.
fn places() -> generate::Class {
    let example =
        |name| fs::read(in_project("examples").join(name)).expect("the project has its examples");
    let [regions, twins, arena] = ["Places.toml", "CTF-Twins.unr", "Arena.unr"].map(example);
    let maps = &[("CTF-Twins.unr", &twins[..]), ("Arena.unr", &arena[..])];
    let file = import::RegionsFile { name: "Places.toml", bytes: &regions, maps };
    let level = import::gather(&[file], &import::Options::default(), &uplane::project::Alone);
    let name = "Places".parse().expect("that is a legal name");
    level.data_class(name, Game::Ut99).expect("the examples are sound").class
}

/// The classes of the package that a case stands for.
fn classes(game: Game, case: &str) -> Vec<Class> {
    let generate = |package: Package| package.classes().expect("the default names are legal");
    let generated = match case {
        SELF_TEST => generate(Package::new(game).with_self_test()),
        MUTATOR => vec![places()],
        _ => generate(Package::new(game)),
    };
    let generated = generated.into_iter().map(|class| Class { name: class.name, text: class.text });
    let example = (case != SELF_TEST).then(|| {
        let name = Path::new(case).file_stem().unwrap_or_default();
        Class { name: name.display().to_string(), text: read(case) }
    });
    example.into_iter().chain(generated).collect()
}

fn summary<'l>(warnings: usize, log: impl Iterator<Item = &'l str>) -> String {
    let totals = log.filter_map(|line| line.split_once(&format!("{SELF_TEST}: ")));
    totals.fold(format!("{warnings} warnings"), |summary, (_, totals)| {
        format!("{summary}; {}", totals.trim())
    })
}

fn in_game(game: &Installation, case: &str) -> anyhow::Result<String> {
    Ok(match game.compile(&classes(game.build.engine, case))? {
        Compilation::Rejected { message, .. } => format!("{REJECTED}: {message}"),
        Compilation::Accepted { warnings } if case == SELF_TEST => {
            summary(warnings, game.ucc(&[&format!("{PACKAGE}.{SELF_TEST}")])?.lines())
        }
        Compilation::Accepted { warnings } => summary(warnings, std::iter::empty()),
    })
}

/// What a game must say of a sound package: the evaluator never predicts a compiler's warning.
fn in_evaluator(build: &Build, case: &str) -> String {
    if case == MUTATOR {
        return summary(0, std::iter::empty());
    }
    let classes = classes(build.engine, case);
    let scripts = Scripts::load(classes.iter().map(source), Some(build.engine))
        .expect("the classes are small");
    let mut evaluator = scripts.evaluator_with(build.model);
    if let Some(error) = classes.iter().find_map(|class| first_error(&mut evaluator, &class.name)) {
        return format!("error: {}", error.message());
    }
    if case != SELF_TEST {
        return summary(0, std::iter::empty());
    }
    let evaluation = evaluator.evaluate("Main(\"\")");
    match evaluation.result {
        Ok(_) => summary(0, evaluation.log.iter().map(String::as_str)),
        Err(error) => format!("error: {}", error.message()),
    }
}

impl Topic for Packages {
    fn name(&self) -> &'static str {
        "packages"
    }

    fn cases(&self, game: Game, _: &mut Rng) -> Vec<String> {
        let mut cases = [vec![SELF_TEST.to_owned()], examples(game.engine())].concat();
        cases.extend((game.engine() == Engine::Ue1).then(|| MUTATOR.to_owned()));
        cases
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        cases.iter().map(|case| in_game(game, case)).collect()
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let differences = observations.iter().filter_map(|observed| {
            let result = in_evaluator(build, &observed.case);
            (result != observed.result).then(|| observed.difference("the evaluator", result))
        });
        differences.collect()
    }
}
