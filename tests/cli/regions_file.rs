//! The regions file. The places are read off `examples/CTF-Twins.t3d`.

use crate::support::Sandbox;
use crate::support::t3d::{actor, brush, cube, map, poly_list};

const TWINS: &str = "file = 'examples/CTF-Twins.unr'";

fn region(name: &str, lines: &[&str]) -> String {
    format!("[[region]]\nname = '{name}'\n{}\n\n", lines.join("\n"))
}

/// The name of the hull that the generated class finds for each point.
fn found(sandbox: &Sandbox, file: &str, map: &str, points: &[&str]) -> Vec<String> {
    sandbox.run(&format!("import {file} --engine ut99 --out Places.uc")).succeeds();
    let calls = points.iter().map(|point| format!("HullName(FindHull(vect({point}), \"{map}\"))"));
    let names = sandbox.values("--script Places.uc", calls);
    names.iter().map(|name| name.as_str().unwrap().to_owned()).collect()
}

fn found_in_twins(regions: &[String], points: &[&str]) -> Vec<String> {
    found(&Sandbox::with("Places.toml", regions.concat()), "Places.toml", "CTF-Twins", points)
}

#[test]
fn a_zone_is_named_by_its_name_its_actor_or_its_number() {
    let (room, alcove, doorway) = ("-1280,0,100", "-1472,600,100", "-710,0,100");
    let (past_the_portal, solid, blue) = ("-700,0,100", "-1000,600,100", "1280,0,100");
    for zone in ["'Red Base'", "' red BASE'", "'zoneinfo0'", "1", "'1'", "['Red Base', 1]"] {
        let regions = [region("Red", &[TWINS, &format!("zone = {zone}")])];
        let names =
            found_in_twins(&regions, &[room, alcove, doorway, past_the_portal, solid, blue]);
        assert_eq!(names, ["Red", "Red", "Red", "", "", ""], "{zone}");
    }
}

#[test]
fn the_cells_of_a_zone_are_merged() {
    // The blue base is a room and the end of a corridor, so two boxes are enough.
    let sandbox = Sandbox::with("a.toml", region("Blue", &[TWINS, "zone = 'Blue Base'"]));
    assert_eq!(sandbox.records("a.toml").len(), 2 * 6);
}

#[test]
fn the_zones_hold_each_actor_where_the_editor_saved_it() {
    let twins = include_bytes!("../../examples/CTF-Twins.unr").to_vec();
    let import = uplane::import::read("CTF-Twins.unr", twins).unwrap();
    let atlas = import.atlas().unwrap();
    let points: Vec<_> = atlas
        .actors()
        .iter()
        .filter(|actor| ["FlagBase", "PlayerStart", "SniperRifle"].contains(&&*actor.class))
        .collect();
    assert_eq!(points.len(), 5);
    for actor in points {
        let holds = |zone: &&uplane::level::Zone| {
            atlas.region_of(&[zone]).unwrap().contains(actor.pose.unwrap().location)
        };
        let holders: Vec<_> = atlas.zones().iter().filter(holds).map(|zone| zone.number).collect();
        assert_eq!(holders, [actor.saved_zone.unwrap()], "{}", actor.name);
    }
}

#[test]
fn a_box_stands_on_an_actor_or_a_point_and_may_be_turned() {
    // The rifle is at (128, 416, 288).
    for file in [TWINS, "file = 'examples/CTF-Twins.t3d'"] {
        let perch = region("Perch", &[file, "box = { at = 'sniperrifle0', size = [200, 20, 10] }"]);
        let names =
            found_in_twins(&[perch], &["227,425,292", "229,416,288", "128,427,288", "128,416,294"]);
        assert_eq!(names, ["Perch", "", "", ""]);
    }
    let turned = region(
        "Beam",
        &["box = { at = [10, 10, 0], offset = [0, 0, 50], size = [200, 2, 2], yaw = 8192 }"],
    );
    let names = found_in_twins(&[turned], &["80,80,50", "82,82,50", "80,-60,50", "10,10,0"]);
    assert_eq!(names, ["Beam", "", "", ""]);
}

#[test]
fn planes_need_not_be_closed_or_of_unit_length() {
    let slope = "planes = ['(Z=2,W=-200)', { points = [[0,0,0], [0,100,0], [100,0,-100]], inside = [0,0,-999] }]";
    let regions = [region("Pit", &["map = 'ctf-twins.unr'", slope])];
    let names = found_in_twins(
        &regions,
        &["0,0,-101", "0,0,-99", "500,9000,-501", "500,0,-499", "0,0,-90000"],
    );
    assert_eq!(names, ["Pit", "", "Pit", "", "Pit"]);
    let records = Sandbox::with("a.toml", regions.concat()).records("a.toml");
    assert_eq!(records[0], "Pit Polygon(0) plane 0 0 1 -100");
}

#[test]
fn entries_of_one_name_and_map_are_united_in_the_order_of_the_file() {
    let regions = [
        region("Ends", &[TWINS, "brushes = ['Red*Room', 'redalcove']"]),
        region("All", &["box = { at = [0, 0, 0], size = [9000, 9000, 9000] }"]),
        region("ENDS", &[TWINS, "brushes = 'BlueRoom'"]),
        region("Ends", &["file = 'examples/Arena.unr'", "brushes = ['Hall']"]),
    ];
    let points = ["-1280,0,9", "-1472,600,9", "1280,0,9", "0,0,9"];
    assert_eq!(found_in_twins(&regions, &points), ["Ends", "Ends", "Ends", "All"]);
    let sandbox = Sandbox::with("a.toml", regions.concat());
    assert_eq!(sandbox.records("a.toml --map arena").len(), 6 + 6);
    assert_eq!(sandbox.records("a.toml --map arena --owner ends").len(), 6);
    sandbox.run("import a.toml --map Arenas").exits(2).says("the nearest are Arena, CTF-Twins");
}

#[test]
fn locate_takes_one_map_of_several() {
    let other = region("Pit", &["file = 'other.t3d'", "brushes = ['Pit']"]);
    let sandbox = Sandbox::with("a.toml", region("Home", &[TWINS, "zone = 'Red Base'"]) + &other);
    sandbox.write("other.t3d", map(&[brush("Pit", &["CsgOper=CSG_Subtract"], &cube(8.0))]));
    sandbox.run("locate a.toml FlagBase0").exits(2).says("--map");
    assert!(sandbox.run("locate a.toml FlagBase0 --map ctf-twins").succeeds().out.contains("Home"));
}

#[test]
fn a_region_moves_with_its_mover() {
    let above = "box = { at = 'Lift', offset = [0, 0, 50], size = [128, 128, 84] }";
    for entry in [&[TWINS, "brushes = ['Lift']"][..], &[TWINS, above, "moves_with = 'lift'"]] {
        let sandbox = Sandbox::with("a.toml", region("Ride", entry));
        sandbox.run("import a.toml --engine ut99 --out Places.uc").succeeds();
        // The lift was saved at (0, 256, 8), and has gone up by 240.
        let call = "PointAtRest(0, vect(5,250,300), vect(0,256,248), rot(0,0,0)).Z".to_owned();
        assert_eq!(sandbox.values("--script Places.uc", [call]), [60.0]);
    }
}

#[test]
fn a_mover_of_any_class_is_known_by_its_keys() {
    let actors = [
        actor("Hoist", "Far", &["Location=(X=900)", "KeyPos(1)=(Z=64)"], &cube(8.0)),
        actor("Hoist", "Near", &["Location=(X=90)", "KeyPos(1)=(Z=64)"], &cube(8.0)),
        brush("Floor", &["CsgOper=CSG_Add"], &cube(8.0)),
    ];
    let sandbox = Sandbox::with("a.t3d", map(&actors));
    let tied = |mover: &str| {
        let lines = ["file = 'a.t3d'", "planes = ['(Z=1)']", &format!("moves_with = '{mover}'")];
        sandbox.write("a.toml", region("Ride", &lines));
        sandbox.run("import a.toml")
    };
    tied("Far").succeeds();
    tied("Floor").exits(2).says("the closest one is Near");
}

#[test]
fn the_way_the_file_was_typed_or_saved_does_not_matter() {
    let clean = region("Red", &["file = '../examples/CTF-Twins.unr'", "zone = 'Red Base'"]);
    let sandbox = Sandbox::with("mod/a.toml", &clean);
    let expected = sandbox.records("mod/a.toml");
    for text in [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace("../examples/CTF-Twins.unr", r"..\Examples\ctf-twins.UNR"),
        clean.replace("region", "Region").replace("name", "Name").replace("zone", "ZONE"),
    ] {
        sandbox.write("mod/b.toml", &text);
        assert_eq!(sandbox.records("mod/b.toml"), expected, "{text}");
    }
}

#[test]
fn a_mistake_is_an_error_with_its_line_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let sheet = [vec![[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 9.0, 0.0]]];
    let movers = ["A", "B"].map(|name| actor("Mover", name, &[], &cube(8.0))).concat();
    sandbox.write("two.t3d", map(&[movers, brush("Sheet", &["CsgOper=CSG_Add"], &sheet)]));
    sandbox.write("lone.t3d", poly_list(&cube(8.0)));
    sandbox
        .write("cut.unr", &std::fs::read(sandbox.path("examples/CTF-Twins.unr")).unwrap()[..9000]);
    let two = "file = 'two.t3d'";
    for (lines, line, cause) in [
        (
            &[TWINS, "zone = 'Red Bass'"][..],
            4,
            "no zone named `Red Bass`; the nearest are Red Base",
        ),
        (&[TWINS, "zone = 9"], 4, "no zone named `9`"),
        (&[TWINS, "zones = 'Red Base'"], 4, "no key `zones` here; the nearest are zone"),
        (&[TWINS, "brushes = ['Hall', 'Ledg']"], 4, "`Ledg`; the nearest are Ledge"),
        (
            &[TWINS, "box = { at = 'FlagBase2', size = [1, 1, 1] }"],
            4,
            "the nearest are FlagBase0, FlagBase1",
        ),
        (&[TWINS, "zone = 1", "moves_with = 'Lft'"], 5, "the nearest are Lift"),
        (&[TWINS, "zone = 1", "moves_with = 'Hall'"], 5, "not a mover; the closest one is Lift"),
        (&[TWINS, "zone = 1", "brushes = ['Hall']"], 4, "both `brushes` and `zone`"),
        (&[TWINS], 1, "this region is empty"),
        (&[TWINS, "zone = []"], 4, "one name or more"),
        (&["zone = 1"], 3, "needs `file`"),
        (&["file = 'gone.unr'", "zone = 1"], 3, "gone.unr"),
        (&["file = 'examples/CTF-Twin.unr'", "zone = 1"], 3, "the nearest are CTF-Twins.unr"),
        (&["file = 'cut.unr'", "zone = 1"], 3, "cut short or damaged"),
        (&["file = 'a.toml'", "zone = 1"], 3, "a.toml"),
        (&["file = 'lone.t3d'", "zone = 1"], 3, "must be a built map, or a .t3d file of a level"),
        (&["file = \"Maps\\CTF.unr\""], 3, "put it in single quotes"),
        (&["; the pit"], 3, "a comment starts with `#`"),
        (&["map = “Arena”"], 3, "a curly quote"),
        (&["box = { min = [0, 0, 0], max = [1, 1, 1] }"], 3, "no key `min`"),
        (&["yaw = 8192"], 3, "go between its braces"),
        (&[two, "zone = 1"], 4, "only a built map"),
        (&[two, "brushes = ['A', 'B']"], 4, "two movers: A, B"),
        (&[two, "brushes = ['A']", "moves_with = 'B'"], 5, "two movers: A, B"),
        (&[two, "brushes = ['Sheet']"], 4, "Sheet can be no region"),
        (&[two, "brushes = ['Sh*']"], 4, "the region is empty"),
        (&["box = { at = [0, 0], size = [1, 1, 1] }"], 3, "`at` must be three numbers"),
        (&["box = { at = [0, 0, nan], size = [1, 1, 1] }"], 3, "`at` must be three numbers"),
        (&["box = { at = [0, 0, 0], size = [1, 0, 1] }"], 3, "above zero"),
        (&["box = { at = [0, 0, 0] }"], 3, "needs `size`"),
        (&["planes = ['(Z=1,W=0)', '(Z=-1,W=-5)']"], 3, "the region is empty"),
        (&["planes = ['(W=5)']"], 3, "have a normal"),
        (&["planes = ['Z=1']"], 3, "not a plane"),
        (
            &["planes = [{ points = [[0,0,0], [1,1,1], [2,2,2]], inside = [0,0,1] }]"],
            3,
            "not on one line",
        ),
        (
            &["planes = [{ points = [[0,0,0], [1,0,0], [0,1,0]], inside = [5,5,0] }]"],
            3,
            "not on the plane",
        ),
    ] {
        sandbox.write("a.toml", region("Place", lines));
        for out in ["Places.uc --engine ut99", "places.json"] {
            sandbox
                .run(&format!("import a.toml --out {out}"))
                .exits(2)
                .says(&format!("a.toml:{line}:"))
                .says(cause);
        }
        assert!(!sandbox.path("Places.uc").exists() && !sandbox.path("places.json").exists());
    }
}

#[test]
fn the_class_cannot_take_the_name_of_one_of_the_engine() {
    let sandbox = Sandbox::with("a.toml", region("Pit", &["planes = ['(Z=1)']"]));
    for flags in ["", "--config"] {
        let run = sandbox.run(&format!("import a.toml --engine ut99 --out mutator.uc {flags}"));
        run.exits(2).says("the engine has a class named mutator");
    }
    assert!(!sandbox.path("mutator.uc").exists());
}

#[test]
fn every_faulty_entry_is_reported_and_degrees_are_noticed() {
    let regions = [region("A", &[TWINS, "zone = 'Green'"]), region("B", &[TWINS, "zone = 'Gold'"])];
    Sandbox::with("a.toml", regions.concat())
        .run("import a.toml")
        .exits(2)
        .says("`Green`")
        .says("`Gold`");
    let turned = region("A", &["box = { at = [0, 0, 0], size = [9, 9, 9], yaw = 45 }"]);
    Sandbox::with("a.toml", turned)
        .run("import a.toml")
        .succeeds()
        .says("for 45 degrees, write 8192");
}
