//! Replays the recordings.

use std::fs;

use fastrand::Rng;

use super::batch::REJECTED;
use super::recording::{self, Recording};
use super::topic::{RECORDED_SEED, Topic};
use super::topics::{TOPICS, advice, natives, packages};
use uplane::generate::Package;
use uplane::{Engine, Game};

const MEASURED_BUILD: &str = "ut99-469d-linux-x86-64";

fn read(build: &str, topic: &str) -> Option<Recording> {
    let text =
        fs::read_to_string(recording::root().join(build).join(topic).with_extension("tsv")).ok()?;
    Some(Recording::parse(&text).unwrap())
}

fn cases_of(topic: &str) -> Vec<String> {
    let observations = read(MEASURED_BUILD, topic).expect(topic).observations;
    observations.into_iter().map(|observed| observed.case).collect()
}

fn helper_names() -> Vec<String> {
    let functions = Package::new(Game::Ut99).functions();
    let headings = functions.lines().filter(|line| line.starts_with("static "));
    let names = headings.filter_map(|line| line.split_once('(')?.0.rsplit(' ').next());
    names.map(str::to_owned).collect()
}

/// Replays the topic from every build that has it.
fn replay(name: &str) {
    let topic = TOPICS.into_iter().find(|topic| topic.name() == name).unwrap();
    assert!(!cases_of(name).is_empty());
    for folder in fs::read_dir(recording::root()).unwrap().flatten() {
        if let Some(Recording { build, observations }) =
            read(folder.file_name().to_str().unwrap(), name)
        {
            let differences = topic.differences(&build, &observations);
            let first: Vec<_> = differences.iter().take(10).map(ToString::to_string).collect();
            assert!(
                first.is_empty(),
                "{} in {}:\n{}",
                differences.len(),
                build.name,
                first.join("\n")
            );
        }
    }
}

#[test]
fn packages_compile_as_recorded() {
    replay("packages");
}

#[test]
fn helpers_and_their_port_give_the_games_bits() {
    replay("helpers");
}

#[test]
fn a_data_class_gives_the_games_answers() {
    replay("data-class");
}

#[test]
fn natives_give_the_games_bits() {
    replay("natives");
}

#[test]
fn random_programs_give_the_games_results() {
    replay("programs");
}

#[test]
fn defaults_are_read_as_the_compiler_reads_them() {
    replay("defaults");
}

#[test]
fn ini_lines_are_read_as_the_game_reads_them_or_are_flagged() {
    replay("config");
}

#[test]
fn what_the_compiler_accepts_is_accepted_and_nothing_else() {
    replay("language");
}

#[test]
fn states_and_setters_work_as_in_the_game() {
    replay("actors");
}

#[test]
fn fixes_and_advice_compile_and_a_fixed_plane_keeps_its_bits() {
    replay("advice");
    let recorded = read(MEASURED_BUILD, "advice").unwrap().observations;
    let current = advice::TOPIC.cases(Game::Ut99, &mut Rng::with_seed(RECORDED_SEED));
    assert!(current == cases_of("advice"), "the advice has changed, and must be recorded again");
    for (observed, next) in recorded.iter().zip(recorded.iter().cycle().skip(1)) {
        assert!(!observed.result.starts_with(REJECTED), "{}", observed.case);
        if observed.case.starts_with(advice::BEFORE_FIX) {
            assert_eq!(observed.result, next.result, "{}", next.case);
            assert!(next.case.contains("PlaneToVector"));
        }
    }
}

#[test]
fn brushes_lie_where_the_editor_builds_them() {
    replay("brushes");
}

#[test]
fn mutators_movers_traces_and_zones_are_as_in_a_live_level() {
    replay("live");
}

#[test]
fn every_native_helper_and_example_is_recorded() {
    let recorded = cases_of("natives");
    for native in natives::measurable(Game::Ut99) {
        let comment = natives::comment(&native);
        assert!(recorded.iter().any(|case| case.ends_with(&comment)), "{comment}");
    }
    let recorded = cases_of("helpers");
    let helpers = helper_names();
    assert!(helpers.iter().any(|name| name == "MakePlane"));
    for name in helpers {
        let start = format!("{name} ");
        assert!(recorded.iter().any(|case| case.starts_with(&start)), "{start}");
    }
    let examples = [packages::examples(Engine::Ue1), vec![packages::MUTATOR.to_owned()]];
    assert_eq!(cases_of("packages")[1..], examples.concat());
}
