//! What users are given to compile: the helpers with their self-test, and each example.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::conformance::batch::{REJECTED, type_check};
use crate::conformance::installation::{Class, Compilation, PACKAGE};
use crate::conformance::{Build, Difference, Installation, Observation, Topic};
use crate::eval::{Interpreter, MAX_STEPS, Settings};
use crate::generate::{DEFAULT_CLASS, Identifier, Library};
use crate::lang::{Engine, Program, ScriptFile};
use crate::text::{Fragment, file_stem};
use crate::{Game, import};

const SELF_TEST: &str = "PlaneMathTest";

/// It needs the game's own classes, so only the real compiler can judge it.
pub const MUTATOR: &str = "examples/ut99/VaultMutator.uc";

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

fn in_project(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// What the guide has its reader make for the mutator.
fn zones() -> Class {
    let map = ("Arena.unr", &include_bytes!("../../../examples/Arena.unr")[..]);
    let made = import::read_all(&[map], &import::Options::default().brushes())
        .and_then(|level| level.data_class(Identifier::known("ArenaZones"), Game::Ut99));
    let class = made.expect("the example map is sound").class;
    Class { name: class.name, text: class.text }
}

/// The class that a case names, and the one that it needs.
fn classes(engine: Engine, case: &str) -> [Class; 2] {
    if case == MUTATOR {
        return [Class { name: file_stem(case).to_owned(), text: read(case) }, zones()];
    }
    let library = Library::whole(engine);
    let text = match case {
        SELF_TEST => library.self_test(DEFAULT_CLASS, SELF_TEST, ""),
        path => read(path),
    };
    [
        Class { name: file_stem(case).to_owned(), text },
        Class { name: DEFAULT_CLASS.to_owned(), text: library.class(DEFAULT_CLASS) },
    ]
}

fn summary<'l>(warnings: usize, log: impl Iterator<Item = &'l str>) -> String {
    let totals = log.filter_map(|line| line.split_once(&format!("{SELF_TEST}: ")));
    totals.fold(format!("{warnings} warnings"), |summary, (_, totals)| {
        format!("{summary}; {}", totals.trim())
    })
}

fn in_game(game: &Installation, case: &str) -> anyhow::Result<String> {
    Ok(match game.compile(&classes(game.build.engine.engine(), case))? {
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
    let files = classes(build.engine.engine(), case)
        .map(|class| ScriptFile::standalone(&class.name, class.text));
    let program = Program::new(&files);
    let mut interpreter = Interpreter::new(&program, build.dialect(), build.model, MAX_STEPS);
    let mut outcome =
        program.input_classes().try_for_each(|class| type_check(&program, &mut interpreter, class));
    if case == SELF_TEST {
        outcome = outcome.and_then(|()| {
            interpreter.evaluate(Fragment::unplaced("Main(\"\")"), &Settings::default()).map(drop)
        });
    }
    match outcome {
        Ok(()) => summary(0, interpreter.take_remarks().log.iter().map(String::as_str)),
        Err(problem) => format!("error: {}", problem.message),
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
