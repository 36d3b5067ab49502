//! Classes that serve several maps, and those that read their regions from an `.ini` file.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A cube of 16 units around a point on the X axis. With no map, it is in every one.
fn cube(name: &str, map: &str, x: i32) -> String {
    let map = if map.is_empty() { String::new() } else { format!("map = \"{map}\"\n") };
    format!(
        "[[region]]\nname = \"{name}\"\n{map}box = {{ at = [{x}, 0, 0], size = [16, 16, 16] }}\n"
    )
}

fn two_maps() -> Sandbox {
    let regions = [cube("Base", "CTF-A", 0), cube("Base", "DM-B][", 100), cube("Pit", "", 200)];
    Sandbox::with("a.toml", regions.concat())
}

fn ask(sandbox: &Sandbox, engine: &str, calls: &[&str]) -> Value {
    let calls = calls.iter().map(|&call| call.to_owned());
    sandbox.values(&format!("--script Zones.uc --engine {engine}"), calls).into()
}

fn assert_two_maps(sandbox: &Sandbox, engine: &str) {
    let (calls, expected): (Vec<_>, Vec<_>) = [
        (r#"FindHull(vect(0,0,0), "ctf-a")"#, json!(0)),
        (r#"FindHull(vect(0,0,0), "DM-B][")"#, json!(-1)),
        (r#"FindHull(vect(108,0,0), "DM-B][")"#, json!(1)),
        (r#"FindHull(vect(200,0,0), "CTF-A")"#, json!(2)),
        (r#"FindHull(vect(200,0,0), "Other")"#, json!(2)),
        (r#"FindHull(vect(0,0,0), "")"#, json!(-1)),
        (r#"HullIndex("base", "dm-b][")"#, json!(1)),
        (r#"HullIndex("Base", "Other")"#, json!(-1)),
        (r#"HullIndex("Pit", "Other")"#, json!(2)),
        ("HullTouchesBox(1, vect(120,0,0), vect(12,1,1))", json!(true)),
        ("HullTouchesBox(1, vect(120,0,0), vect(11,1,1))", json!(false)),
        ("PlaneCount()", json!(18)),
    ]
    .into_iter()
    .unzip();
    assert_eq!(ask(sandbox, engine, &calls), json!(expected));
}

#[test]
fn a_class_of_several_maps_must_be_told_which() {
    let sandbox = two_maps();
    sandbox.run("import a.toml --engine ut99 --out Zones.uc").succeeds();
    assert_two_maps(&sandbox, "ut99");
    assert!(sandbox.read("Zones.uc").contains("FindHull(vector Point, string MapName)"));
    sandbox.write("b.toml", cube("Pit", "CTF-A", 0));
    sandbox.run("import a.toml b.toml --engine ut99 --out Zones.uc").exits(2).says("named `Pit`");
}

#[test]
fn with_one_map_its_name_may_be_left_out() {
    let calls = [
        "FindHull(vect(0,0,0))",
        r#"FindHull(vect(0,0,0), "ctf-a")"#,
        r#"FindHull(vect(0,0,0), "Other")"#,
        r#"HullIndex("Base")"#,
        r#"HullIndex("Base", "Other")"#,
        r#"FindHull(vect(200,0,0), "Other")"#,
    ];
    for (second, found) in
        [(String::new(), -1), (cube("Pit", "CTF-A", 200), -1), (cube("Pit", "", 200), 1)]
    {
        let sandbox = Sandbox::with("a.toml", cube("Base", "CTF-A", 0) + &second);
        sandbox.run("import a.toml --engine ut99 --out Zones.uc").succeeds();
        assert_eq!(ask(&sandbox, "ut99", &calls), json!([0, 0, -1, 0, -1, found]));
    }
}

/// The evaluator reads no `.ini` file, so this makes its lines the class's defaults.
pub fn load(sandbox: &Sandbox, class: &str, ini: &str) {
    let lines = ini.lines().filter(|line| line.contains('='));
    let defaults: String =
        lines.map(|line| line.replacen("]=", ")=", 1).replacen('[', "(", 1) + "\n").collect();
    let (code, _) = class.split_once("defaultproperties").unwrap();
    sandbox.write("Zones.uc", format!("{code}defaultproperties\n{{\n{defaults}}}\n"));
}

#[test]
fn a_config_class_has_the_regions_of_a_whole_file_and_of_no_other() {
    for (engine, file) in
        [("ut99", "Zones.ini"), ("ut2004", "Zones.ini"), ("udk", "DefaultZones.ini")]
    {
        let sandbox = two_maps();
        sandbox.run(&format!("import a.toml --config --engine {engine} --out Zones.uc")).succeeds();
        sandbox
            .run(&format!("import a.toml --engine {engine} --package MyMod --out {file}"))
            .succeeds();
        assert_eq!(
            sandbox.run(&format!("check Zones.uc {file} --engine {engine} --format json")).out,
            "[]\n"
        );
        let (class, ini) = (sandbox.read("Zones.uc"), sandbox.read(file));
        assert_eq!(
            sandbox.run(&format!("import --config --class Zones --engine {engine}")).out,
            class
        );
        assert!(
            ini.contains("\r\n[MyMod.Zones]\r\n") && ini.contains("\r\nHullNames[2]=\"Pit\"\r\n")
        );

        load(&sandbox, &class, &ini);
        assert_two_maps(&sandbox, engine);
        let (cut_short, _) = ini.split_once("Offsets0[3]").unwrap();
        for damaged in
            ["", cut_short, &ini.replacen("=108.0", "=108.5", 1), &ini.replace("Pit", "Pot")]
        {
            load(&sandbox, &class, damaged);
            let calls = [
                r#"FindHull(vect(0,0,0), "CTF-A")"#,
                "HullContains(0, vect(0,0,0))",
                "HullCount()",
            ];
            assert_eq!(ask(&sandbox, engine, &calls), json!([-1, false, 0]));
        }
    }
}

/// Servers keep these files, so never write the fixture again.
#[test]
fn a_config_class_reads_a_file_of_the_first_layout() {
    let sandbox = two_maps();
    let class = sandbox.run("import --config --class Zones --engine ut99").succeeds().out;
    load(&sandbox, &class, include_str!("../fixtures/Zones.ini"));
    assert_two_maps(&sandbox, "ut99");
}

#[test]
fn an_ini_file_replaces_only_its_like_and_only_if_the_game_would_read_it() {
    let sandbox = two_maps();
    let write = |rest: &str| sandbox.run(&format!("import {rest} --package MyMod"));
    sandbox.write("b.toml", cube("Other", "", 0));
    write("b.toml --engine ut99 --out Zones.ini").succeeds();
    write("a.toml --engine ut99 --out Zones.ini").succeeds();
    let good = sandbox.read("Zones.ini");

    sandbox.write("User.ini", "[Engine.Input]\nW=MoveForward\n");
    sandbox.write(
        "many.toml",
        (0..128).map(|map| cube("A", &format!("M{map}"), 0)).collect::<String>(),
    );
    for (arguments, cause) in [
        ("a.toml --engine ut99 --out User.ini", "use --force"),
        (
            "many.toml --engine ut99 --out Zones.ini",
            "need 128 maps, and the class has room for 127",
        ),
        ("examples/Harbour.uc --engine ut99 --out Zones.ini", "no regions"),
        ("a.toml --engine ut99 --class Other --out Zones.ini", "name it Other.ini"),
        ("a.toml --engine udk --out Zones.ini", "name it DefaultZones.ini"),
        ("a.toml --out Zones.ini", "needs --engine"),
        ("a.toml --config --out Zones.csv", "--config makes a class"),
    ] {
        write(arguments).exits(2).says(cause);
    }
    sandbox.run("import a.toml --engine ut99 --out Zones.ini").exits(2).says("needs --package");
    assert_eq!(sandbox.read("Zones.ini"), good);
    assert!(sandbox.read("User.ini").starts_with("[Engine.Input]"));
}

#[test]
fn a_config_class_cannot_have_the_name_of_one_of_the_engines() {
    let sandbox = Sandbox::new();
    sandbox.run("import --config --engine ut99 --out Mutator.uc").exits(2).says("Mutator");
    sandbox.run("check Mutator.uc").exits(2);
}
