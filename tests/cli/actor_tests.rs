//! What a class says of actors and their movers, and the starter that uses it. The conformance topic
//! `live` plays the same in UT99.

use serde_json::json;

use crate::config_class::load;
use crate::support::Sandbox;
use crate::support::t3d::{actor, cube, map};

/// A cube of 16 units on the X axis.
fn region(name: &str, maps: &str, x: i32) -> String {
    format!(
        "[[region]]\nname = '{name}'\n{maps}\nbox = {{ at = [{x}, 0, 0], size = [16, 16, 16] }}\n"
    )
}

/// What a call gives for a pawn of radius 17 on the X axis, in a map of that name.
fn asked(sandbox: &Sandbox, map: &str, x: i32, call: &str) -> String {
    let pawn =
        format!("--set 'P.Location=(X={x})' --set P.CollisionRadius=17 --set P.CollisionHeight=39");
    let run = sandbox.run(&format!(
        "eval --engine ut99 --script Zones.uc --stub 'MapNameOf=\"{map}\"' {pawn} '{call}'"
    ));
    run.succeeds().out.lines().next().unwrap().to_owned()
}

#[test]
fn an_actor_touches_the_first_hull_of_its_own_map_that_its_box_reaches() {
    let both = "map = ['CTF-Face', 'CTF-Face][', 'ctf-face']";
    let regions =
        [region("Far", "map = 'DM-100%'", 40), region("Base", both, 40), region("Pit", "", 0)];
    let sandbox = Sandbox::with("a.toml", regions.concat());
    sandbox.run("import a.toml --engine ut99 --out Zones.uc").succeeds();
    for (map, x, hull) in [
        ("DM-100%", 20, "0"),
        ("ctf-face", 20, "1"),
        ("CTF-Face][", 64, "2"),
        ("CTF-Face][", 66, "-1"),
        ("CTF-Face", 14, "3"),
        ("DM-100_", 20, "3"),
    ] {
        assert_eq!(asked(&sandbox, map, x, "FindHullOfActor(P)"), hull, "{map} {x}");
    }
    assert_eq!(asked(&sandbox, "CTF-Face", 20, "HullTouchesActor(3, P)"), "true");
    assert_eq!(asked(&sandbox, "CTF-Face", 20, "HullTouchesActor(2, P)"), "false");
    let nobody = ["FindHullOfActor(None)".to_owned()];
    assert_eq!(sandbox.values("--engine ut99 --script Zones.uc", nobody), [-1]);
}

#[test]
fn only_the_brushes_of_one_file_are_seen_in_any_map() {
    let sandbox = Sandbox::with("a.toml", region("Base", "map = 'DM-Own'", 0));
    sandbox.write("Own.t3d", map(&[actor("Volume", "Base", &[], &cube(8.0))]));
    for (file, elsewhere) in [("a.toml", "-1"), ("Own.t3d", "0")] {
        sandbox.run(&format!("import {file} --engine ut99 --out Zones.uc")).succeeds();
        assert_eq!(asked(&sandbox, "DM-Own", 0, "FindHullOfActor(P)"), "0");
        assert_eq!(asked(&sandbox, "DM-Other", 0, "FindHullOfActor(P)"), elsewhere);
    }
}

fn door(properties: &[&str]) -> Sandbox {
    Sandbox::with("Door.t3d", map(&[actor("Mover", "Door", properties, &cube(8.0))]))
}

#[test]
fn a_mirrored_door_swings_the_other_way() {
    // A quarter turn takes X to Y. Mirrored before and after, it takes X to -Y.
    for (scale, y) in [("X=2,Y=2,Z=2", 100), ("X=-1,Y=1,Z=1", -100)] {
        let sandbox = door(&[&format!("PostScale=(Scale=({scale}))"), "KeyRot(1)=(Yaw=16384)"]);
        sandbox.run("import Door.t3d --engine ut99 --out Zones.uc").succeeds();
        let call =
            format!("int(0.5 + PointAtRest(0, vect(0,{y},0), vect(0,0,0), rot(0,16384,0)).X)");
        assert_eq!(sandbox.values("--engine ut99 --script Zones.uc", [call]), [100]);
    }
}

#[test]
fn a_mover_that_is_stretched_may_slide_but_not_turn() {
    let stretched = "PostScale=(Scale=(X=2,Y=1,Z=1))";
    let class = "import Door.t3d --engine ut99 --out Zones.uc";
    door(&[stretched, "KeyPos(1)=(Z=64)"]).run(class).succeeds();
    door(&[stretched, "KeyRot(1)=(Yaw=16384)"])
        .run(class)
        .exits(2)
        .says("Door turns, and its PostScale stretches it");
}

#[test]
fn a_config_class_takes_a_file_that_names_no_movers_but_none_whose_names_are_changed() {
    let sandbox = Sandbox::new();
    sandbox.run("import --config --engine ut99 --out Zones.uc").succeeds();
    sandbox
        .run("import examples/Places.toml --engine ut99 --package MyMod --out Zones.ini")
        .succeeds();
    let (class, ini) = (sandbox.read("Zones.uc"), sandbox.read("Zones.ini"));
    let is_older = |line: &&str| !line.contains("Mover") && !line.contains("Mirrors");
    load(&sandbox, &class, &ini.lines().filter(is_older).collect::<Vec<_>>().join("\n"));
    sandbox.run("eval --engine ut99 --script Zones.uc IsLoaded()").says("names no movers");
    assert_eq!(asked(&sandbox, "CTF-Twins", -1200, "FindHullOfActor(P)"), "0");
    assert_eq!(asked(&sandbox, "CTF-Twins", 0, "HullTouchesActor(2, P)"), "false");

    load(&sandbox, &class, &ini.replace("=\"Lift\"", "=\"Loft\""));
    assert_eq!(
        sandbox.values("--engine ut99 --script Zones.uc", ["IsLoaded()".to_owned()]),
        [false]
    );
}

#[test]
fn with_no_mover_in_its_file_a_config_class_leaves_every_point_where_it_is() {
    let sandbox = Sandbox::with("a.toml", region("Pit", "", 0));
    sandbox.run("import --config --engine ut99 --out Zones.uc").succeeds();
    sandbox.run("import a.toml --engine ut99 --package MyMod --out Zones.ini").succeeds();
    load(&sandbox, &sandbox.read("Zones.uc"), &sandbox.read("Zones.ini"));
    let call = "PointAtRest(0, vect(5,0,0), vect(100,0,0), rot(0,0,0)).X".to_owned();
    assert_eq!(sandbox.values("--engine ut99 --script Zones.uc", [call]), [json!(5.0)]);
}

#[test]
fn the_starter_is_written_once_and_is_sound_for_each_engine() {
    for engine in ["ut99", "ut2004", "udk"] {
        for kind in ["", "--config"] {
            let sandbox = Sandbox::new();
            let command = format!(
                "import examples/Places.toml --engine {engine} {kind} --out Mod/Classes/Zones.uc --mutator --force"
            );
            sandbox.run(&command).succeeds().says("?Mutator=Mod.ZonesMutator");
            sandbox
                .run(&format!("check Mod --engine {engine}"))
                .succeeds()
                .says("2 files: 0 errors, 0 warnings");
            let is_transient = sandbox.read("Mod/Classes/Zones.uc").contains("transient config");
            assert_eq!(is_transient, !kind.is_empty() && engine != "udk");

            sandbox.write("Mod/Classes/ZonesMutator.uc", "mine");
            sandbox.run(&command).succeeds().says("as it is");
            assert_eq!(sandbox.read("Mod/Classes/ZonesMutator.uc"), "mine");
        }
    }
}

#[test]
fn no_starter_is_written_without_a_class_of_hulls() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("examples/Harbour.uc --out Zones.uc", "needs regions"),
        ("examples/Places.toml --out Zones.csv", "goes beside a class"),
        ("examples/Places.toml --out TwentyFiveLettersInItsName.uc", "at most 31"),
    ] {
        sandbox.run(&format!("import {arguments} --engine ut99 --mutator")).exits(2).says(cause);
    }
    assert!(!sandbox.path("Zones.uc").exists() && !sandbox.path("ZonesMutator.uc").exists());
}
