use serde_json::json;
use uplane::{Hull, Plane, Vector};

use crate::support::t3d::{ADD, Face, brush, concave, cube, map};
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
fn any_number_of_planes_reads_back_in_every_engine() {
    for count in [0, 1, 16, 2048, 2049, 4100] {
        let sandbox = Sandbox::with(
            "a.ini",
            (0..count).map(|index| format!("AddPlane=(Z=1,W={index}.25)\n")).collect::<String>(),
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

#[test]
fn only_closed_convex_brushes_get_hulls() {
    let changed = |change: fn(&mut Vec<Face>)| {
        let mut faces = cube(8.0);
        change(&mut faces);
        faces
    };
    let split_top = changed(|faces| {
        faces.pop();
        faces.extend(
            [(-8.0, 1.0), (1.0, 8.0)]
                .map(|(a, b)| vec![[a, -8.0, 8.0], [b, -8.0, 8.0], [b, 8.0, 8.0], [a, 8.0, 8.0]]),
        );
    });
    let level = map(&[
        brush("Ell", &[ADD], &concave(8.0)),
        brush("Tube", &[ADD], &changed(|faces| faces.truncate(4))),
        brush("Mixed", &[ADD], &changed(|faces| faces[2].reverse())),
        brush(
            "Inverted",
            &[ADD],
            &changed(|faces| faces.iter_mut().for_each(|face| face.reverse())),
        ),
        brush("Split", &[ADD], &split_top),
    ]);
    let sandbox = Sandbox::with("a.t3d", level);
    make_class(&sandbox, "examples/Harbour.uc a.t3d", "ut99")
        .says("Ell gets no hull: it is concave")
        .says("Tube gets no hull: it is open")
        .says("Mixed has 1 of its 6 faces wound to point in")
        .says("Inverted has 6 of its 6 faces wound to point in");
    assert!(sandbox.read("Arena.uc").contains("var int HullFaces[18];"));
    let calls = [
        "HullCount()",
        "HullName(0)",
        "FindHull(vect(8,8,8))",
        "FindHull(vect(0,0,8.1))",
        "HullContains(1, vect(0,0,0))",
    ];
    assert_eq!(ask(&sandbox, "ut99", &calls), json!([3, "Split", 0, -1, true]));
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
    let sandbox = Sandbox::with("a.t3d", brush("é\\\"*///}`log", &[ADD], &cube(1.0)));
    sandbox.write("b.ini", "[*/ var int Injected; \\\"]\nSphere=(X=5,W=1)");
    make_class(&sandbox, "a.t3d b.ini", "ue3");
    assert!(
        sandbox.read("Arena.uc").is_ascii() && !sandbox.read("Arena.uc").contains(['\\', '`', '*'])
    );
    assert_eq!(ask(&sandbox, "ue3", &["HullName(0)", "PlaneCount()"]), json!(["_________log", 7]));
}
