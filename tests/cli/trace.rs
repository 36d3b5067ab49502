use crate::support::package::{Package, UDK, Value};
use crate::support::room::{BLOCK, ROOM, build};
use crate::support::t3d::{
    ADD, Face, SUBTRACT, actor, brush, concave, cube, cuboid, map, poly_list,
};
use crate::support::{Sandbox, fields};

/// `solid`, `miss`, or the hit's `t` and owner.
fn trace(sandbox: &Sandbox, file: &str, from: &str, dir: &str) -> String {
    let found = sandbox
        .run(&format!("trace {file} --from {from} --dir {dir} --format json"))
        .succeeds()
        .json();
    match (&found["start_solid"], &found["hit"]) {
        (solid, _) if solid == true => "solid".to_owned(),
        (_, serde_json::Value::Null) => "miss".to_owned(),
        (_, hit) => format!("{} {}", fields(hit, &["t"]), fields(&hit["plane"], &["owner"])),
    }
}

#[track_caller]
fn assert_traces(level: &str, rays: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::with("a.t3d", level);
    for (from, dir, expected) in rays {
        let found = trace(&sandbox, "a.t3d", from, dir);
        assert!(
            found == *expected || found.starts_with(&format!("{expected} ")),
            "from {from} along {dir}: {found}"
        );
    }
}

#[test]
fn literal_planes_are_unbounded() {
    let sandbox = Sandbox::new();
    let hit = sandbox
        .run("trace examples/Harbour.uc --from 4,0,9 --dir 0,0,-1 --format json")
        .json()["hit"]
        .take();
    assert_eq!(
        [
            fields(&hit, &["t"]),
            fields(&hit["point"], &["x", "y", "z"]),
            fields(&hit["plane"], &["name"])
        ],
        ["4.5000005", "4 0 4.4999995", "Ramp"]
    );
    assert_eq!(trace(&sandbox, "examples/Harbour.uc", "-4,0,99", "0,0,1"), "miss");
    sandbox
        .run("trace examples/Harbour.uc --from 0,0,0 --dir 0,0,0")
        .exits(2)
        .says("cannot be zero");
    sandbox.run("trace examples/Harbour.uc --from -4,0,99 --dir 0,0,-1e-40").exits(2).says("short");
    sandbox
        .run("trace examples/Harbour.uc --from 0,0 --dir 0,0,1")
        .exits(2)
        .says("three finite numbers");
}

#[test]
fn rooms_that_touch_are_one_space() {
    let level = map(&[
        brush("West", &[SUBTRACT], &cuboid([-100.0, -50.0, 0.0], [-0.00001, 50.0, 50.0])),
        brush(
            "East",
            &[SUBTRACT, "CollisionPlanes(0)=(X=1,W=30)"],
            &cuboid([0.0, -50.0, 0.0], [100.0, 50.0, 50.0]),
        ),
        actor("Mover", "Door", &[], &cube(20.0)),
        brush("Fog", &[ADD, "PolyFlags=8"], &cube(40.0)),
    ]);
    assert_traces(
        &level,
        &[
            ("-90,0,10", "2,0,0", "95 East"),
            ("0,0,10", "0,1,0", "50"),
            ("-90,0,0", "1,0,0", "190 East"),
            ("-90,50,50", "1,0,0", "190 East"),
            ("50,0,0", "1,1,1", "50 East"),
            ("50,0,0", "0,0,1", "50 East"),
            ("50,0,0", "0,0,-1", "0 East"),
            ("50,0,-1", "0,0,1", "solid"),
        ],
    );
}

#[test]
fn blocks_that_touch_leave_no_gap() {
    let block = |name, x: f32, y: f32| {
        brush(name, &[ADD], &cuboid([x, y, 0.0], [x + 10.0, y + 10.0, 10.0]))
    };
    assert_traces(
        &map(&[block("A", 0.0, 0.0), block("B", 10.0, 0.0), block("C", 20.0, 10.0)]),
        &[
            ("10,5,30", "0,0,-1", "20"),
            ("10,5,5", "0,0,1", "solid"),
            ("10,20,5", "1,-1,0", "10"),
            ("-5,-5,-5", "1,1,1", "5 A"),
            ("-5,5,10", "1,0,0", "miss"),
            ("-5,5,5", "-1,0,0", "miss"),
        ],
    );
}

#[test]
fn brushes_apply_in_order_and_semi_solids_last() {
    let level = |flags| {
        map(&[
            brush("Room", &[SUBTRACT], &cube(100.0)),
            brush("Wall", &[ADD, flags], &cuboid([40.0, -100.0, -100.0], [60.0, 100.0, 100.0])),
            brush("Doorway", &[SUBTRACT], &cuboid([40.0, -10.0, -10.0], [60.0, 10.0, 10.0])),
        ])
    };
    assert_traces(
        &level(""),
        &[
            ("0,0,0", "1,0,0", "100 Room"),
            ("0,20,0", "1,0,0", "40 Wall"),
            ("50,0,0", "0,0,1", "10 Doorway"),
        ],
    );
    assert_traces(&level("PolyFlags=32"), &[("0,0,0", "1,0,0", "40 Wall")]);
}

/// The answers are those of maps that UT99's editor built.
#[test]
fn flags_make_an_added_brush_open_but_change_no_subtracted_one() {
    let room = brush("Room", &[SUBTRACT], &cube(100.0));
    for (flags, added) in
        [(4, "42"), (8, "150"), (32, "42"), (1 << 26, "150"), (1 << 26 | 32, "150")]
    {
        let flags = format!("PolyFlags={flags}");
        let level = map(&[room.clone(), brush("Box", &[ADD, &flags], &cube(8.0))]);
        assert_traces(&level, &[("-50,1,2", "1,0,0", added)]);
        let level = map(&[brush("Room", &[SUBTRACT, &flags], &cube(100.0))]);
        assert_traces(&level, &[("-50,1,2", "1,0,0", "150")]);
    }
}

/// UT99's editor builds a solid box of each.
#[test]
fn a_face_may_repeat_either_way_round() {
    let reversed = |face: &Face| face.iter().rev().copied().collect::<Face>();
    let faces = cube(8.0);
    for repeats in [
        vec![faces[0].clone()],
        vec![reversed(&faces[0])],
        vec![faces[0].clone(), faces[1].clone()],
        faces.iter().map(reversed).collect(),
    ] {
        let block = brush("Box", &[ADD], &[faces.clone(), repeats].concat());
        let level = map(&[brush("Room", &[SUBTRACT], &cube(100.0)), block]);
        assert_traces(&level, &[("-50,1,2", "1,0,0", "42 Box"), ("0,1,2", "1,0,0", "solid")]);
        let import = uplane::import::read("a.t3d", level.into()).unwrap();
        let region = import.brushes().last().unwrap().region().unwrap();
        assert_eq!(region.hulls().map(|hull| hull.planes.len()).collect::<Vec<_>>(), [6]);
        assert_eq!(import.records()[12].plane(), [-1.0, 0.0, 0.0, 8.0].into());
    }
}

#[test]
fn a_brush_alone_is_solid_even_if_concave() {
    assert_traces(
        &poly_list(&concave(10.0)),
        &[
            ("15,15,30", "0,0,-1", "miss"),
            ("30,15,5", "-1,0,0", "20"),
            ("5,15,5", "1,0,0", "solid"),
        ],
    );
    let sandbox = Sandbox::with("a.t3d", poly_list(&cube(8.0)[..5]));
    sandbox
        .run("trace a.t3d --from 0,0,20 --dir 0,0,-1")
        .exits(2)
        .says("cannot be traced past a: a solid brush that is flat or open has no inside")
        .says("--owner");
}

#[test]
fn the_meshes_of_a_t3d_file_or_of_ue3_are_not_read_and_put_the_hit_in_doubt() {
    let room = brush("Room", &[SUBTRACT], &cube(100.0));
    for class in ["TerrainInfo", "StaticMeshActor"] {
        let level = map(&[room.clone(), actor(class, "Rock", &[], &[])]);
        let sandbox = Sandbox::with("a.t3d", level);
        let trace = |options| sandbox.run(&format!("trace a.t3d --dir 0,0,-1 {options}"));
        let run = trace("--from 0,0,0")
            .exits(1)
            .says("1 actor with a static mesh or terrain")
            .says("--ignore-meshes");
        assert!(run.out.contains("a static mesh or terrain\nT      100.0"), "{}", run.out);
        let json = trace("--from 0,0,0 --ignore-meshes --format json").succeeds().json();
        assert_eq!((&json["meshes"], &json["hit"]["t"]), (&1.into(), &100.0.into()));
        trace("--from 0,0,500").succeeds();
    }
    let mut built = Package::new(UDK);
    let actors = [
        built.object("Terrain", 0, "Hill", Vec::new()),
        built.brush("Brush", "Block", vec![("CsgOper", Value::Enum(1, "CSG_Add"))], &cube(1.0)),
    ];
    built.level(&actors);
    Sandbox::with("a.udk", built.bytes()).run("trace a.udk --from 0,0,8 --dir 1,0,0").exits(1);
}

#[test]
fn a_built_map_agrees_with_its_text() {
    let text = map(&[
        brush("Room", &[SUBTRACT], &cuboid(ROOM.0, ROOM.1)),
        brush("Block", &[ADD], &cuboid(BLOCK.0, BLOCK.1)),
    ]);
    let sandbox = Sandbox::with("a.t3d", text);
    sandbox.write("a.unr", build(69));
    assert_eq!(trace(&sandbox, "a.unr", "-200,0,32", "1,0,0"), "264 Block");
    assert_eq!(trace(&sandbox, "a.unr", "96,0,32", "1,0,0"), "solid");
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..150 {
        let from =
            format!("{},{},{}", rng.i32(-9..=9) * 32, rng.i32(-2..=2) * 32, rng.i32(0..=4) * 32);
        let dir =
            format!("{},{},{}", [-2, -1, 1, 2][rng.usize(..4)], rng.i32(-1..=1), rng.i32(-1..=1));
        let [built, drawn] = ["a.unr", "a.t3d"].map(|file| trace(&sandbox, file, &from, &dir));
        assert_eq!(built.split(' ').next(), drawn.split(' ').next(), "from {from} along {dir}");
    }
}

#[test]
fn the_normal_faces_the_ray_in_text_and_in_the_built_map() {
    let sandbox = Sandbox::with("a.ini", "ShadowPlane=(X=4,W=5120)");
    let mut stored = Vec::new();
    for input in
        ["examples/Arena.t3d", "examples/Arena.unr", "examples/Arena.unr --brushes", "a.ini"]
    {
        let hit = &sandbox
            .run(&format!("trace {input} --from 0,0,40 --dir 2,0,0 --format json"))
            .json()["hit"];
        assert_eq!(fields(&hit["normal"], &["x", "y", "z"]), "-1 0 0", "{input}");
        stored.push(fields(&hit["plane"], &["x"]));
    }
    assert_eq!(stored, ["1", "-1", "1", "4"]);
}

#[test]
fn a_typed_ray_is_not_rounded_to_floats_first() {
    // The nearest float to 99.99999 is 99.9999924, from which T would be 0.0000076.
    let sandbox = Sandbox::with("a.t3d", map(&[brush("Room", &[SUBTRACT], &cube(100.0))]));
    let found = sandbox.run("trace a.t3d --from 99.99999,0,0 --dir 1,0,0 --format json").json();
    assert!((found["hit"]["t"].as_f64().unwrap() - 0.00001).abs() < 1e-10, "{found}");
}

#[test]
fn a_program_gets_the_refusals_and_doubts_with_their_codes() {
    let read = |text: String| uplane::import::read("a.t3d", text.into()).unwrap();
    let down = uplane::level::WideRay::new([0.0, 0.0, 20.0], [0.0, 0.0, -1.0]);

    let empty = read(map(&[actor("Light", "Lamp", &[], &[])]));
    assert_eq!(empty.scene().unwrap().ensure_not_empty("a").unwrap_err().code(), "empty-scene");

    let cup = read(poly_list(&cube(8.0)[..5]));
    let refusal = cup.scene().unwrap().trace(down).ensure_no_leaks("a").unwrap_err();
    assert_eq!(refusal.code(), "leaky-brush");

    let room = brush("Room", &[SUBTRACT], &cube(100.0));
    let rocky = read(map(&[room, actor("StaticMeshActor", "Rock", &[], &[])]));
    let scene = rocky.scene().unwrap();
    assert_eq!(scene.trace(down).doubt("a").unwrap().code(), "untraced-meshes");
    let above = scene.plot("a", Some("Z = 900".parse().unwrap()), None);
    assert_eq!(above.warning("a").unwrap().code(), "blank-section");
}

#[test]
fn a_ray_may_start_at_an_actor() {
    let sandbox = Sandbox::new();
    // The flag is at X=-1536, and the far wall of the other base at X=1664.
    assert_eq!(trace(&sandbox, "examples/CTF-Twins.unr", "flagbase0", "1,0,0"), "3200 BlueRoom");
    sandbox.run("trace examples/CTF-Twins.unr --from Flag0 --dir 1,0,0").exits(2).says("FlagBase0");
    sandbox.run("trace examples/Harbour.uc --from Flag0 --dir 1,0,0").exits(2).says("no-level");
}

#[test]
fn a_ray_meets_the_first_region_on_its_way() {
    let regions = r#"region = [
        { name = "Red", file = "examples/CTF-Twins.unr", zone = "Red Base" },
        { name = "Pit", planes = ["(X=0,Y=0,Z=1,W=-100)"] },
    ]"#;
    let sandbox = Sandbox::with("a.toml", regions);
    assert_eq!(trace(&sandbox, "a.toml", "FlagBase1", "-1,0,0"), "2240 Red");
    assert_eq!(trace(&sandbox, "a.toml", "0,512,48", "-1,0,0"), "1280 Red");
    assert_eq!(trace(&sandbox, "a.toml", "FlagBase1", "0,0,-1"), "148 Pit");
    assert_eq!(trace(&sandbox, "a.toml", "FlagBase1", "0,0,1"), "miss");
    // This is the seam between the room and its alcove.
    let from_inside = sandbox.run("trace a.toml --from -1472,384,48 --dir 0,1,0");
    assert_eq!(from_inside.out, "the ray starts inside Red\n");
}

#[test]
fn regions_of_several_maps_need_one_chosen() {
    let regions = r#"region = [
        { name = "Pit", map = "DM-A", planes = ["(X=0,Y=0,Z=1,W=-1)"] },
        { name = "Pit", map = "DM-B", planes = ["(X=0,Y=0,Z=1,W=-2)"] },
    ]"#;
    let sandbox = Sandbox::with("a.toml", regions);
    for command in ["trace a.toml --from 0,0,0 --dir 0,0,-1", "plot a.toml --out -"] {
        sandbox.run(command).exits(2).says("DM-A, DM-B").says("--map");
        sandbox.run(&format!("{command} --map dm-b")).succeeds();
    }
    assert_eq!(trace(&sandbox, "a.toml --map dm-b", "0,0,0", "0,0,-1"), "2 Pit");
}
