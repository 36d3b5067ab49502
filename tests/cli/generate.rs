use crate::support::{ROOT, Sandbox};

const ENGINES: [&str; 3] = ["ue1", "ue2", "ue3"];
const CLASS: &str = "Game/PlaneLib/Classes/PlaneMath.uc";

#[test]
fn output_is_pinned() {
    let sandbox = Sandbox::new();
    let script = |options: &str| sandbox.run(&format!("generate {options}")).succeeds().out;
    for engine in ENGINES {
        insta::assert_snapshot!(engine, script(&format!("--engine {engine}")));
    }
    insta::assert_snapshot!("inline", script("--engine ut2004 --inline --only classic"));
    insta::assert_snapshot!(
        "only",
        script("--engine UT99 --only spherePlaneSide,HullContainsPoint --class Few")
    );
}

#[test]
fn the_committed_packages_are_current() {
    for engine in ENGINES {
        let mut command = Sandbox::new().command(&format!(
            "generate --engine {engine} --self-test --check --out uc_reference/{engine}"
        ));
        let output = command.current_dir(ROOT).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn output_is_ascii_with_crlf_and_passes_check() {
    let sandbox = Sandbox::new();
    for engine in ENGINES {
        sandbox.run(&format!("generate --engine {engine} --self-test --out Game")).succeeds();
        for text in [sandbox.read(CLASS), sandbox.read(&CLASS.replace(".uc", "Test.uc"))] {
            assert!(
                text.is_ascii()
                    && !text.contains('\\')
                    && !text.replace("\r\n", "").contains(['\r', '\n'])
            );
            assert!(!text.contains(" Normal("), "the threshold of Normal() is not known");
        }
        assert_eq!(sandbox.run(&format!("check Game --engine {engine} --format json")).out, "[]\n");
    }
}

#[test]
fn no_helper_converts_a_plane_to_a_vector() {
    // With `Plane` swapped for a struct that does not extend `Vector`, any such use is a type error.
    let sandbox = Sandbox::new();
    let script = sandbox.run("generate --engine ue2 --self-test --out Game").succeeds();
    for name in [CLASS.to_owned(), CLASS.replace(".uc", "Test.uc")] {
        sandbox.write(
            &name,
            sandbox.read(&name).replace("plane ", "Quat ").replace("<plane>", "<Quat>"),
        );
    }
    script.says("ucc PlaneLib.PlaneMathTest");
    sandbox.run("eval --engine ue2 --script Game 'Main(\"\")'").succeeds().says(" 0 failed");
}

#[test]
fn each_game_gets_its_own_instructions() {
    for (game, ini_line, command) in [
        (
            "ut99",
            "UnrealTournament.ini, under [Editor.EditorEngine], add: EditPackages=MyMod",
            "ucc make",
        ),
        ("ut2004", "UT2004.ini, under [Editor.EditorEngine], add: EditPackages=MyMod", "ucc make"),
        ("udk", "under [UnrealEd.EditorEngine], add: +ModEditPackages=MyMod", "UDK.exe make"),
        ("ut3", "UTEditor.ini, under [ModPackages], add: ModPackages=MyMod", "UT3.exe make"),
    ] {
        Sandbox::new()
            .run(&format!("generate --engine {game} --out . --package MyMod"))
            .succeeds()
            .says(ini_line)
            .says(command);
    }
}

#[test]
fn an_existing_package_keeps_its_files_and_its_letter_case() {
    let sandbox = Sandbox::with("Game/mymod/classes/Mine.uc", "mine");
    sandbox.run("generate --engine ue2 --out Game --package MyMod").succeeds();
    assert_eq!(sandbox.read("Game/mymod/classes/Mine.uc"), "mine");
    assert!(sandbox.read("Game/mymod/classes/PlaneMath.uc").contains("class PlaneMath"));
}

#[test]
fn only_an_untouched_generated_file_is_overwritten() {
    let sandbox = Sandbox::with(CLASS, "class PlaneMath extends Object;");
    let generate =
        |options: &str| sandbox.run(&format!("generate --engine ue2 --out Game {options}"));
    generate("--self-test").exits(2).says("already exists");
    assert_eq!(sandbox.path(CLASS).parent().unwrap().read_dir().unwrap().count(), 1);
    generate("--force --only ray").succeeds();
    generate("--check").exits(1).says("is stale");
    sandbox.write(CLASS, sandbox.read(CLASS).replace('\r', ""));
    generate("").succeeds();
    generate("--check").succeeds();
    generate("--check --self-test").exits(1).says("PlaneMathTest.uc is missing");
    let edited = sandbox.read(CLASS) + "// mine\r\n";
    sandbox.write(CLASS, &edited);
    generate("").exits(2).says("has been edited");
    assert_eq!(sandbox.read(CLASS), edited);
}

#[test]
fn illegal_names_are_refused() {
    let sandbox = Sandbox::new();
    for name in [
        "9Lives",
        "'My Mod'",
        "../Up",
        "Café",
        "object",
        "Plane",
        "MakePlane",
        "COM1",
        "''",
        &"A".repeat(32),
    ] {
        sandbox
            .run(&format!("generate --engine ue1 --class {name}"))
            .exits(2)
            .says("invalid value");
        sandbox
            .run(&format!("generate --engine ue1 --package {name}"))
            .exits(2)
            .says("invalid value");
    }
    sandbox
        .run(&format!("generate --engine ue1 --self-test --class {}", "A".repeat(28)))
        .exits(2)
        .says("at most 31");
    sandbox
        .run("generate --engine ue1 --only Nothing")
        .exits(2)
        .says("no helper or group named `Nothing`; `uplane generate --list`");
    sandbox.run("generate").exits(2).says("--engine");
}

#[test]
fn the_self_test_passes_and_notices_a_broken_helper() {
    for engine in ENGINES {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --engine {engine} --self-test --out Game")).succeeds();
        let whole = sandbox.read(CLASS);
        let self_test = |old: &str, new: &str| {
            assert!(whole.contains(old));
            sandbox.write(CLASS, whole.replace(old, new));
            sandbox.run(&format!("eval --engine {engine} --script Game 'Main(\"\")'")).succeeds()
        };
        assert_eq!(
            self_test("class", "class").says("PlaneMathTest: 123 passed, 0 failed, 123 exact").out,
            "0\nPassed = 123\nExact = 123\n"
        );
        let broken = self_test("return (N dot Point) - P.W;", "return (N dot Point) + P.W;");
        assert_eq!(
            broken
                .says("FAILED PlaneDistanceToPoint 2: got 15.6")
                .says("121 passed, 2 failed, 121 exact")
                .out,
            "1\nPassed = 121\nExact = 121\nFailed = 2\n"
        );
        self_test("\",Y=\" $ P.Y", "\",Y=\" $ P.Z").says("FAILED PlaneToString 1");
        self_test("\tFace = 0;", "").says("FAILED RayHitHull 3: got 99, expected 0");
        self_test("return (N dot Point) - P.W;", "return ((N dot Point) - P.W) * 1.0000002;")
            .says("123 passed, 0 failed, 120 exact");
    }
}

#[test]
fn the_self_test_holds_the_harbour_and_follows_only() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate --engine ue1 --self-test --out Game --only PlaneDistanceToPoint,RayFirstHit")
        .succeeds();
    let test = sandbox.read("Game/PlaneLib/Classes/PlaneMathTest.uc");
    assert!(
        [", -0.4, 0.0001)", ", 3.6000004, 0.0001)", "(T, 4.5000005, 0.0001)"]
            .iter()
            .all(|expected| test.contains(expected))
    );
    sandbox.run("eval --engine ue1 --script Game 'Main(\"\")'").says("6 passed, 0 failed, 6 exact");
    // The old self-test would call helpers that are gone, so it is written again too.
    sandbox.run("generate --engine ue1 --out Game --only PlaneFlip").succeeds();
    assert!(!sandbox.read("Game/PlaneLib/Classes/PlaneMathTest.uc").contains("RayFirstHit"));
}

#[test]
fn only_brings_what_is_called_and_nothing_else() {
    let functions = |only: &str| {
        let run = Sandbox::new().run(&format!("generate --engine ue1 --only {only}"));
        run.succeeds().out.matches("static final function ").count()
    };
    assert_eq!(functions("PlaneSlideVector"), 1);
    // It calls PlaneSide and PlaneNormal.
    assert_eq!(functions("SpherePlaneSide"), 3);
}

#[test]
fn a_package_is_not_written_inside_a_folder_of_classes() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --engine ut99 --out UT/MyMod/classes").exits(2).says("two above");
    assert!(!sandbox.path("UT").exists());
}

#[test]
fn a_package_may_not_replace_one_of_the_game() {
    let sandbox = Sandbox::new();
    for (game, package) in [("ut99", "botpack"), ("ut2004", "XGame"), ("udk", "UTGame")] {
        let run = sandbox.run(&format!("generate --engine {game} --out . --package {package}"));
        run.exits(2).says("the game has a package named");
        assert!(!sandbox.path(package).exists());
    }
    sandbox.run("generate --engine ut99 --out . --package Vehicles").succeeds();
}
