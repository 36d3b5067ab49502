//! A package that the real compiler built, beside its sources.

use crate::support::{Sandbox, fields};

const PACKAGE: &str = "fixtures/compiled/Marina.u";
const SOURCES: &str = "fixtures/compiled/Marina";

#[test]
fn import_gives_what_the_sources_do() {
    let sandbox = Sandbox::new();
    let expected = [
        "Dock Ramp plane 3 0 4 30",
        "Dock Deck plane 0 0 1 8",
        "Pier Deck plane 0 0 1 -12.3",
        "Pier Rails(0) plane 0.6 0.8 0 100",
        "Pier Rails(2) plane -1 0 0 0.1",
        "Pier LampColor color 1 0.5 0.25 1",
        "Pier First.Side plane 0 -1 0 64",
    ];
    for input in [PACKAGE, SOURCES] {
        assert_eq!(sandbox.records(&format!("--all {input}")), expected, "{input}");
    }
}

#[test]
fn eval_gives_what_the_sources_do() {
    let variables = [
        "Deck", "Rails[1]", "Rails[2]", "First", "Tide", "Sign", "Keeper", "Annex", "bOpen",
        "Posts", "Entrance",
    ];
    let expressions = || {
        let defaults = ["Pier", "Dock"]
            .map(|class| variables.map(|name| format!("class'{class}'.default.{name}")));
        defaults
            .concat()
            .into_iter()
            .chain(["Height(class'Dock'.default.Deck, vect(0,0,10))".to_owned()])
    };
    let sandbox = Sandbox::new();
    for engine in ["", "--engine ut99"] {
        let [compiled, written] = [PACKAGE, SOURCES]
            .map(|input| sandbox.values(&format!("{engine} --script {input}"), expressions()));
        assert_eq!(compiled, written);
        assert_eq!(compiled.last().unwrap(), 2.0);
    }
}

#[test]
fn findings_name_the_class_and_nothing_is_fixed() {
    let sandbox = Sandbox::new();
    let before = std::fs::read(sandbox.path(PACKAGE)).unwrap();
    for option in ["", "--fix"] {
        let run = sandbox.run(&format!("check --format json {option} {PACKAGE}")).exits(1);
        let findings: Vec<_> = run
            .items()
            .iter()
            .map(|found| fields(found, &["file", "line", "rule", "fixable"]))
            .collect();
        let expected = ["7 plane-dot false", "null non-unit-normal false"];
        assert_eq!(findings, expected.map(|finding| format!("{PACKAGE}/Dock.uc {finding}")));
    }
    assert_eq!(std::fs::read(sandbox.path(PACKAGE)).unwrap(), before);
}

#[test]
fn compare_finds_a_function_in_any_class() {
    let sandbox = Sandbox::new();
    let compare = |function: &str| {
        sandbox.run(&format!("compare {PACKAGE} --as {function}=PlaneDistanceToPoint"))
    };
    assert!(
        compare("Height").succeeds().out.starts_with("Pier.Height (as PlaneDistanceToPoint): ")
    );
    assert!(compare("Dock.Flipped").exits(1).out.contains("opposite sign of W"));
    compare("Pier.Flipped").exits(2).says("Marina.u has no function named `Pier.Flipped`");
}

#[test]
fn a_folder_with_both_has_each_thing_once() {
    let sandbox = Sandbox::new();
    let both = sandbox
        .run("import fixtures/compiled --format json")
        .says("took 2 classes from the source files");
    assert_eq!(both.records(), sandbox.records(SOURCES));
    sandbox.run("check fixtures/compiled").says("Checked 2 files: 1 error, 1 warning");

    // One class of the same name, somewhere else, is another class.
    sandbox.write("Game/System/Marina.u", std::fs::read(sandbox.path(PACKAGE)).unwrap());
    sandbox.write("Game/Other/Classes/Dock.uc", "class Dock extends Object;");
    sandbox.run("check Game").says("Checked 3 files");
}

#[test]
fn a_source_inherits_from_a_package() {
    let sandbox = Sandbox::with(
        "Jetty.uc",
        "class Jetty extends Pier;\ndefaultproperties\n{\nRails(0)=(W=5)\n}",
    );
    assert_eq!(
        sandbox.records(&format!("Jetty.uc {PACKAGE} --owner Jetty")),
        ["Jetty Rails(0) plane 0.6 0.8 0 5"]
    );
}

/// UE1 prints six decimals and UE2 two, so only UE1 gets 0.125 back.
#[test]
fn eval_follows_the_engine_that_the_packages_show() {
    let sandbox = Sandbox::with("Old/Actor.uc", "class Actor; enum EPhysics { PHYS_Rolling };");
    sandbox.write("New/Actor.uc", "class Actor; enum EPhysics { PHYS_Karma };");
    let run = |flags| sandbox.run(&format!("eval {flags} 'float(string(true ? 0.125 : 0.0))'"));
    assert_eq!(run("--script fixtures/compiled/Marina.u").succeeds().out, "0.125\n");
    assert_eq!(run("--script Old").succeeds().out, "0.125\n");
    assert_eq!(run("--script fixtures/compiled/Marina/Classes").succeeds().out, "0.12\n");
    let mixed = "--script fixtures/compiled/Marina.u --script New";
    run(mixed).exits(2).says("this is of UE2, but").says("--engine GAME");
    let chosen = sandbox.run(&format!("eval {mixed} --engine ut2004 'float(string(0.125))'"));
    assert_eq!(chosen.succeeds().out, "0.12\n");
}
