use serde_json::json;
use uplane::{Hull, Plane, Vector};

use crate::support::t3d::{ADD, Face, brush, concave, cube, cuboid, map};
use crate::support::{Run, Sandbox, members};

/// Writes `Arena.uc`, and asserts that `check` has nothing to say about it.
fn make_class(sandbox: &Sandbox, input: &str, engine: &str) -> Run {
    let run = sandbox
        .run(&format!("import {input} --format uc --engine {engine} --class Arena --out Arena.uc"))
        .succeeds();
    assert_eq!(sandbox.run(&format!("check Arena.uc --engine {engine} --format json")).out, "[]\n");
    run
}

fn ask(sandbox: &Sandbox, engine: &str, calls: &[&str]) -> serde_json::Value {
    let calls = calls.iter().map(|call| format!("class'Arena'.static.{call}"));
    sandbox.values(&format!("--script Arena.uc --engine {engine}"), calls).into()
}

#[test]
fn a_class_is_pinned() {
    insta::assert_snapshot!(
        Sandbox::new().run("import examples/Arena.t3d --owner Lift --format uc --engine ut99").out
    );
}

#[test]
fn a_class_of_several_hulls_is_pinned() {
    let class = Sandbox::new()
        .run("import examples/Arena.t3d --owner Lift --owner Vault --format uc --engine ut99");
    insta::assert_snapshot!(class.out);
}

#[test]
fn a_class_lists_the_planes_that_it_was_made_from() {
    let many: Vec<_> = (0..350)
        .map(|index| {
            brush(&format!("B{index}"), &[ADD, &format!("Location=(X={index})")], &cube(1.0))
        })
        .collect();
    let sandbox = Sandbox::with("many.t3d", map(&many));
    sandbox.write("ell.t3d", brush("Ell", &[ADD, "Rotation=(Yaw=5000)"], &concave(8.0)));
    let planes = |input: &str| -> Vec<_> {
        sandbox
            .run(&format!("import {input} --format json"))
            .succeeds()
            .items()
            .iter()
            .map(members)
            .collect()
    };
    for (input, last) in [
        ("examples/Arena.t3d --owner Lift", "Arena Planes(5) plane"),
        ("ell.t3d", "Arena Planes(7) plane"),
        ("many.t3d", "Arena Planes1(51) plane"),
    ] {
        make_class(&sandbox, input, "ut99");
        assert_eq!(planes("Arena.uc"), planes(input));
        assert!(sandbox.records("Arena.uc").last().unwrap().starts_with(last));
    }
    // Each face of a box is stored once, and it needs no bevel.
    assert!(sandbox.read("Arena.uc").contains("var vector Normals1[52];"));
}

#[test]
fn a_point_goes_back_with_its_mover() {
    let lift = brush("Lift", &["Location=(X=100,Z=8)", "Rotation=(Yaw=16384)"], &cube(8.0))
        .replace("Class=Brush", "Class=Mover");
    let sandbox = Sandbox::with("a.t3d", map(&[brush("Hall", &[ADD], &cube(8.0)), lift]));
    // Half a turn from where it was saved, what is ahead of it along X was behind it.
    let now = "vect(30,0,550), vect(20,0,500), rot(0,49152,0)";
    for (input, hull) in [("a.t3d", 1), ("a.t3d --owner Lift", 0)] {
        make_class(&sandbox, input, "ut99");
        let calls = [hull, 1 - hull].map(|hull| format!("PointAtRest({hull}, {now})"));
        let points = ask(&sandbox, "ut99", &calls.each_ref().map(String::as_str));
        for (index, expected) in [[90.0, 0.0, 58.0], [30.0, 0.0, 550.0]].into_iter().enumerate() {
            let found = ["x", "y", "z"].map(|member| points[index][member].as_f64().unwrap());
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
        }
    }
}

#[test]
fn any_number_of_planes_reads_back_in_every_engine() {
    for count in [1, 16, 2048, 2049, 4100] {
        let sandbox = Sandbox::with(
            "a.ini",
            (0..count)
                .map(|index| format!("CollisionPlanes=(Z=1,W={index}.25)\n"))
                .collect::<String>(),
        );
        for engine in ["ue1", "ue2", "ue3"] {
            make_class(&sandbox, "a.ini", engine);
            assert_eq!(ask(&sandbox, engine, &["PlaneCount()"])[0], count);
            let indices = [-1, 0, 15, 2047, 2048, 4096, count - 1, count];
            let calls = indices.map(|index| format!("GetPlane({index})"));
            let planes = ask(&sandbox, engine, &calls.each_ref().map(String::as_str));
            for (position, index) in indices.into_iter().enumerate() {
                let expected = if (0..count).contains(&index) {
                    [0.0, 0.0, 1.0, index as f32 + 0.25]
                } else {
                    [0.0; 4]
                };
                assert_eq!(members(&planes[position]), expected, "{index} of {count}");
            }
        }
    }
}

#[test]
fn a_rotated_mirrored_brush_holds_the_same_points_in_script_and_in_rust() {
    let properties = [
        ADD,
        "Rotation=(Pitch=3000,Yaw=-9000,Roll=20000)",
        "MainScale=(Scale=(X=-2,Z=0.5))",
        "Location=(X=40,Y=-8)",
    ];
    let sandbox = Sandbox::with("a.t3d", brush("Tilted", &properties, &cube(50.0)));
    let planes: Vec<Plane> = sandbox
        .run("import a.t3d --format json")
        .items()
        .iter()
        .map(|record| members(record).into())
        .collect();
    let mut rng = fastrand::Rng::with_seed(6);
    let points = (0..600).map(|case| {
        let point = Vector::from([(); 3].map(|()| rng.f32() * 200.0 - 100.0));
        // Every other point is on a face, where only the same arithmetic gives the same answer.
        if case % 2 == 0 { point } else { planes[case / 2 % 6].project_point(point) }
    });
    let points: Vec<_> = points.collect();
    let expected: Vec<_> = points
        .iter()
        .map(|&point| if Hull::new(&planes).contains(point) { 0 } else { -1 })
        .collect();
    // The brush is 200 by 100 by 50, an eighth of the space that the points come from.
    assert!((20..60).contains(&expected.iter().step_by(2).filter(|&&hull| hull == 0).count()));
    for engine in ["ue1", "ue2", "ue3"] {
        make_class(&sandbox, "a.t3d", engine);
        let calls = points
            .iter()
            .map(|Vector { x, y, z }| format!("FindHull(vect({x:.50},{y:.50},{z:.50}))"));
        assert_eq!(
            sandbox.values(&format!("--script Arena.uc --engine {engine}"), calls),
            expected
        );
    }
}

fn changed_cube(change: impl FnOnce(&mut Vec<Face>)) -> Vec<Face> {
    let mut faces = cube(64.0);
    change(&mut faces);
    faces
}

/// The top in two strips, which meet the sides at T-junctions.
fn split_top(gap: f32) -> Vec<Face> {
    let strip = |(a, b)| vec![[a, -64.0, 64.0], [b, -64.0, 64.0], [b, 64.0, 64.0], [a, 64.0, 64.0]];
    changed_cube(|faces| _ = faces.splice(5.., [(-64.0, 8.0), (8.0 + gap, 64.0)].map(strip)))
}

#[test]
fn every_closed_brush_gets_a_hull_in_the_order_of_the_file() {
    let crossed_sheets = [
        cuboid([0.0, -8.0, -8.0], [0.0, 8.0, 8.0])[0].clone(),
        cuboid([-8.0, 0.0, -8.0], [8.0, 0.0, 8.0])[2].clone(),
    ];
    let level = map(&[
        brush("Ell", &[ADD], &concave(8.0)),
        brush("Tube", &[ADD], &changed_cube(|faces| faces.truncate(4))),
        brush("Pipe", &[ADD], &cuboid([0.0; 3], [8.0, 8.0, 900.0])[..4]),
        brush("Cup", &[ADD], &changed_cube(|faces| faces.truncate(5))),
        brush("Mixed", &[ADD], &changed_cube(|faces| faces[2].reverse())),
        brush("Banner", &[ADD], &changed_cube(|faces| faces.truncate(1))),
        brush("Flame", &[ADD], &crossed_sheets),
        brush("Cracked", &[ADD], &split_top(0.5)),
        brush("Split", &[ADD], &split_top(0.0)),
    ]);
    let sandbox = Sandbox::with("a.t3d", level);
    make_class(&sandbox, "examples/Harbour.uc a.t3d", "ut99")
        .says("no region for 2 flat brushes: Banner, Flame")
        .says("no region for 3 open brushes: Tube, Pipe, Cup");
    let names = ["HullName(0)", "HullName(1)", "HullName(2)", "HullName(3)", "HullCount()"];
    assert_eq!(ask(&sandbox, "ut99", &names), json!(["Ell", "Mixed", "Cracked", "Split", 4]));
    let calls = [
        "HullIndex(\"eLL\")",
        "HullIndex(\"Tube\")",
        "HullContains(0, vect(4,15,4))",
        "HullContains(0, vect(9,9,4))",
        "HullContains(4, vect(0,0,0))",
        "FindHull(vect(64,64,64))",
        "FindHull(vect(0,0,64.1))",
    ];
    assert_eq!(ask(&sandbox, "ut99", &calls), json!([0, -1, true, false, false, 1, -1]));
}

#[test]
fn a_segment_gives_its_first_contact() {
    let cases = [
        // Across the notch into the far arm, through everything, from inside, and along a face.
        ("0, vect(12,16,4), vect(12,0,4)", Some(0.5)),
        ("0, vect(-8,4,4), vect(24,4,4)", Some(0.25)),
        ("0, vect(4,4,4), vect(99,4,4)", Some(0.0)),
        ("0, vect(4,-16,8), vect(4,0,8)", Some(1.0)),
        ("0, vect(4,4,4), vect(4,4,4)", Some(0.0)),
        ("0, vect(12,16,4), vect(12,9,4)", None),
        ("0, vect(-4,2,4), vect(2,-4,4)", None),
        ("0, vect(4,4,4), vect(1,1,1) * (0.0 / 0.0)", None),
        ("1, vect(4,4,4), vect(4,4,4)", None),
    ];
    let arm = cuboid([0.0; 3], [16.0, 8.0, 8.0]);
    for (faces, engine) in [(concave(8.0), "ue1"), (concave(8.0), "ue3"), (arm, "ue2")] {
        let sandbox = Sandbox::with("a.t3d", brush("Gate", &[ADD], &faces));
        make_class(&sandbox, "a.t3d", engine);
        let calls: String =
            cases.map(|(arguments, _)| format!("SegmentHitsHull({arguments}, T)\n")).concat();
        let run = sandbox
            .pipe(&format!("eval - --format json --script Arena.uc --engine {engine}"), calls);
        let expected =
            cases.map(|(_, t)| json!({"value": t.is_some(), "out": {"T": t.unwrap_or(0.0)}}));
        assert!(
            run.out
                .lines()
                .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
                .eq(expected),
            "{}",
            run.out
        );
    }
}

#[test]
fn a_class_that_would_not_be_whole_and_right_leaves_the_old_one() {
    let (hall, block) = (brush("Hall", &[ADD], &cube(8.0)), |name| brush(name, &[ADD], &cube(1.0)));
    let sandbox = Sandbox::with("good.t3d", map(std::slice::from_ref(&hall)));
    let make = |input: &str| sandbox.run(&format!("import {input} --engine ut99 --out Zone.uc"));
    make("examples/Harbour.uc --owner Harbour").succeeds();
    make("good.t3d").succeeds();
    let good = sandbox.read("Zone.uc");
    sandbox.write("empty.t3d", "");
    sandbox.write("bare.t3d", map(&[]));
    sandbox.write("cut.t3d", format!("Begin Map\n{hall}"));
    sandbox.write("cup.t3d", map(&[hall.clone(), brush("Cup", &[ADD], &cube(8.0)[..5])]));
    sandbox.write("twin.t3d", block("HALL"));
    sandbox.write("south.t3d", block("Süd"));
    sandbox.write("mix.ini", "CollisionPlanes[0]=(Z=1,W=5)\nDeck=(Z=2,W=2)");
    for (input, status, cause) in [
        ("good.t3d empty.t3d", 2, "empty.t3d: this file is empty"),
        ("bare.t3d", 2, "there are no planes to put in it"),
        ("cut.t3d", 1, "`Begin Map` has no `End Map`"),
        ("cut.t3d --owner Hall", 1, "`Begin Map` has no `End Map`"),
        ("cup.t3d --owner Hall --owner cup", 2, "Cup can be no region: it is open"),
        ("cup.t3d --owner C*", 2, "would have no region"),
        ("examples/Arena.unr good.t3d --owner Vault --owner Hall", 2, "--brushes reads"),
        ("good.t3d twin.t3d", 2, "two regions would be named `HALL`"),
        ("south.t3d", 2, "cannot hold the name `Süd`"),
        ("mix.ini --at 0,0,100", 1, "--unknown plane"),
        ("good.t3d --class Other", 2, "class Other to be in a file named Other.uc"),
        ("good.t3d --format defaults", 2, "not a .uc file"),
    ] {
        make(&format!("{input} --force")).exits(status).says(cause);
        assert_eq!(sandbox.read("Zone.uc"), good, "{input}");
    }
    make("cup.t3d --owner Hall --owner C*").succeeds().says("no region for 1 open brush: Cup");
    sandbox.run("import good.t3d --engine ut99 --out DM-Hall.uc").exits(2).says("`DM-Hall` cannot");
    assert!(!sandbox.path("DM-Hall.uc").exists());
}

#[test]
fn hulls_work_across_split_arrays() {
    let brushes: Vec<_> = (0..2050)
        .map(|index| {
            brush(&format!("B{index}"), &[ADD, &format!("Location=(X={})", index * 4)], &cube(1.0))
        })
        .collect();
    let sandbox = Sandbox::with("a.t3d", map(&brushes));
    make_class(&sandbox, "a.t3d", "ue1");
    let calls = [
        "FindHull(vect(1364,0,0))",
        "FindHull(vect(8196,0,0))",
        "FindHull(vect(8194,0,0))",
        "HullName(2049)",
    ];
    assert_eq!(ask(&sandbox, "ue1", &calls), json!([341, 2049, -1, "B2049"]));
}

#[test]
fn names_stay_text_in_script() {
    let sandbox = Sandbox::with("a.t3d", brush("Deck][(2)", &[ADD], &cube(1.0)));
    sandbox.write("b.ini", "[*/ var int Injected; é`log\\\"]\nSphere=(X=5,W=1)");
    make_class(&sandbox, "a.t3d b.ini", "ue3");
    assert!(
        sandbox.read("Arena.uc").is_ascii()
            && !["\\", "`", "*/"].iter().any(|mark| sandbox.read("Arena.uc").contains(mark))
    );
    assert_eq!(ask(&sandbox, "ue3", &["HullName(0)", "PlaneCount()"]), json!(["Deck][(2)", 7]));
}
