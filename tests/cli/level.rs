use crate::support::t3d::{ADD, SUBTRACT, actor, brush, cube, cuboid, map, poly_list};
use crate::support::{Run, Sandbox, fields};

fn import(text: &str, options: &str) -> Run {
    Sandbox::with("a.t3d", text).run(&format!("import a.t3d --format json {options}"))
}

fn planes(run: &Run) -> Vec<String> {
    run.items().iter().map(|record| fields(record, &["x", "y", "z", "w"])).collect()
}

fn owners(run: &Run) -> Vec<String> {
    let mut owners: Vec<_> =
        run.items().iter().map(|record| fields(record, &["owner", "csg"])).collect();
    owners.dedup();
    owners
}

#[test]
fn the_transform_is_pivot_scale_rotation_scale_location() {
    let properties = [
        ADD,
        "PrePivot=(X=1.000000)",
        "MainScale=(Scale=(X=2.000000),SheerAxis=SHEER_ZX)",
        "Rotation=(Yaw=16384)",
        "PostScale=(Scale=(X=3.000000))",
        "Location=(X=100.000000,Z=-8.000000)",
    ];
    // X runs from 0 to 4, then -1 to 3, then -2 to 6, and becomes Y. Y becomes -X, tripled.
    let run = import(&brush("A", &properties, &cuboid([0.0; 3], [4.0, 5.0, 6.0])), "").succeeds();
    assert_eq!(
        planes(&run),
        ["0 -1 0 2", "0 1 0 6", "1 0 0 100", "-1 0 0 -85", "0 0 -1 8", "0 0 1 -2"]
    );
    assert_eq!(
        (fields(&run.items()[1], &["line", "source", "name"]), &*run.err),
        ("16 polygon Polygon(1)".to_owned(), "")
    );
}

/// As in the maps that UT99's editor built of such actors.
#[test]
fn a_second_line_for_a_place_changes_only_the_members_that_it_names() {
    let lines = [
        ADD,
        "Location=(X=100)",
        "Location=(Y=10)",
        "MainScale=(Scale=(X=2))",
        "MainScale=(Scale=(Y=3))",
    ];
    let faces = planes(&import(&brush("A", &lines, &cube(8.0)), "").succeeds());
    assert_eq!([&faces[1], &faces[3]], ["1 0 0 116", "0 1 0 34"]);
}

#[test]
fn the_two_low_bits_of_an_angle_are_dropped() {
    let turned = |rotation| planes(&import(&brush("A", &[ADD, rotation], &cube(8.0)), ""));
    assert_eq!(turned("Rotation=(Pitch=3,Yaw=16387,Roll=2)")[1], "0 1 0 8");
    assert_eq!(turned("Rotation=(Yaw=-1)"), turned("Rotation=(Yaw=-4)"));
    assert_ne!(turned("Rotation=(Yaw=4)"), turned("Rotation=(Yaw=0)"));
}

#[test]
fn sheer_follows_the_scale() {
    let sheered = |scale: &str| import(&brush("A", &[ADD, scale], &cube(10.0)), "");
    // A rate of 0.9 is a slope of 0.75. So the face at X = 20 becomes X - 0.75 Z = 20.
    for axis in ["SHEER_ZX", "sheer_zx", "5"] {
        let run = sheered(&format!("MainScale=(Scale=(X=2,Z=3),SheerRate=0.9,SheerAxis={axis})"));
        assert_eq!((&*planes(&run)[1], &*run.err), ("0.8 0 -0.6 16", ""));
    }
    assert_eq!(planes(&sheered("PostScale=(SheerRate=-0.9,SheerAxis=SHEER_XY)"))[3], "0.6 0.8 0 8");
    for unchanged in ["PostScale=(SheerRate=0.04,SheerAxis=SHEER_ZX)", "PostScale=(SheerRate=0.9)"]
    {
        assert_eq!(planes(&sheered(unchanged))[1], "1 0 0 10");
    }
    sheered("MainScale=(SheerRate=0.9,SheerAxis=SHEER_QX)").exits(1).says("not an axis of sheer");
}

#[test]
fn normals_point_out_of_mirrored_and_hugely_scaled_brushes() {
    let scaled = |scale: &str| {
        planes(&import(&brush("A", &[SUBTRACT, scale], &cuboid([1.0; 3], [2.0; 3])), ""))
    };
    assert_eq!(scaled("MainScale=(Scale=(X=-1))")[..3], ["1 0 0 -1", "-1 0 0 2", "0 -1 0 -1"]);
    assert_eq!(scaled("PostScale=(Scale=(X=20000,Y=20000,Z=20000))")[1], "1 0 0 40000");
}

#[test]
fn the_traps_of_real_exports_are_avoided() {
    let run = Sandbox::new().run("import fixtures/Traps.t3d --format json").succeeds();
    assert_eq!(
        run.records(),
        [
            "Sparks CollisionPlanes(0) plane 0 0 1 0",
            "Odd Polygon(0) plane 0 0 1 10",
            "Odd Polygon(1) plane 0 0 1 12"
        ]
    );
    assert_eq!(run.err, "");
}

#[test]
fn the_builder_brush_is_left_out_unless_it_is_alone_or_asked_for() {
    let builder = brush("Builder", &[], &cube(1.0));
    let level = map(&[
        builder.clone(),
        brush("Room", &[SUBTRACT], &cube(9.0)),
        actor("Mover", "Door", &[ADD], &cube(2.0)),
    ]);
    assert_eq!(
        owners(&import(&level, "").says("left out 1 builder brush")),
        ["Room subtract", "Door null"]
    );
    assert_eq!(owners(&import(&level, "--all")), ["Builder null", "Room subtract", "Door null"]);
    assert_eq!(owners(&import(&level, "--owner d*")), ["Door null"]);
    assert_eq!(owners(&import(&builder, "")), ["Builder null"]);
    assert_eq!(owners(&import(&level, "--owner builder")), ["Builder null"]);
    let second =
        |lines: &[&str]| import(&map(&[builder.clone(), brush("B", lines, &cube(2.0))]), "");
    assert_eq!(owners(&second(&[])), ["B null"]);
    second(&["CsgOper=CSG_Ad"]).exits(1).says("`CSG_Ad` is not a CsgOper");
    import(&level, "--owner Nobody").exits(2).says("no owner of a plane matches `Nobody`");
}

#[test]
fn a_brush_exported_alone_can_be_put_back() {
    let alone = poly_list(&cube(8.0));
    assert_eq!(planes(&import(&alone, "").says("lost its place").says("--at"))[0], "-1 0 0 8");
    let placed = import(&alone, "--at -100,0,0");
    assert_eq!((&*planes(&placed)[0], &*placed.err), ("-1 0 0 108", ""));
}

/// What gives away the editor that a file is from.
const UE2: &str = "Begin Actor Class=Light Name=L\nPhysicsVolume=None\nEnd Actor\n";
const UE3: &str = "Begin Actor Class=WorldInfo Name=W\nEnd Actor\n";

/// The sign of the engine comes after the brush that it places.
fn placed(class: &str, properties: &[&str], sign: &str) -> Run {
    import(&map(&[actor(class, "Odd", properties, &cube(8.0)), sign.to_owned()]), "")
}

#[test]
fn each_editor_heeds_its_own_scales() {
    let scales = [ADD, "MainScale=(Scale=(X=2))", "PostScale=(Scale=(X=3))"];
    let east_face = |run: Run| (planes(&run)[1].clone(), run.succeeds().err);
    assert_eq!(east_face(placed("Brush", &scales, "")), ("1 0 0 48".into(), "".into()));
    assert_eq!(
        east_face(placed("Brush", &[ADD, "DrawScale=2"], "")),
        ("1 0 0 8".into(), "".into())
    );
    for sign in [UE2, UE3] {
        assert_eq!(east_face(placed("Brush", &scales, sign)), ("1 0 0 8".into(), "".into()));
    }
    // A UE1 mod's own class is no sign of UE2.
    let fog = "Begin Actor Class=FogVolume Name=F\nRegion=(iLeaf=1)\nEnd Actor\n";
    assert_eq!(east_face(placed("Brush", &scales, fog)).0, "1 0 0 48");
}

#[test]
fn a_ue2_volume_is_scaled_about_its_pivot_and_then_turned() {
    let properties = [
        "PrePivot=(X=8)",
        "DrawScale=2",
        "DrawScale3D=(Y=1.5)",
        "Rotation=(Yaw=16384)",
        "Location=(Y=100)",
    ];
    // X runs from -16 to 0, then -32 to 0, and becomes Y. Y is tripled, and becomes -X.
    assert_eq!(
        planes(&placed("WaterVolume", &properties, UE2).succeeds()),
        ["0 -1 0 -68", "0 1 0 100", "1 0 0 24", "-1 0 0 24", "0 0 -1 16", "0 0 1 16"]
    );
}

#[test]
fn a_place_that_is_not_known_is_an_error() {
    for (class, sign) in [("Brush", UE2), ("Brush", UE3), ("TriggerVolume", UE3)] {
        for (line, cause) in [("Rotation=(Yaw=580)", "rotation"), ("DrawScale=2", "draw scale")] {
            let run = placed(class, &[ADD, line], sign).exits(1).says("a.t3d:2:1");
            assert_eq!(run.says(&format!("Odd cannot be placed: it has a {cause}")).out, "[]\n");
        }
    }
}

#[test]
fn a_polygon_with_no_area_is_named_and_a_bent_one_is_not() {
    let mut faces = cube(8.0);
    faces[0] = vec![[0.0; 3], [1.0; 3], [2.0; 3]];
    faces[5][0][2] += 2.0;
    let run = import(&brush("Odd", &[ADD], &faces), "").succeeds();
    assert_eq!(run.items()[0]["name"], "Polygon(1)");
    assert_eq!(run.says("Odd.Polygon(0) has no area").err.lines().count(), 1);
}

#[test]
fn unknown_rules_are_refused_with_the_reason() {
    let pre_release = format!(
        "Begin Map\nBegin Brush Name=A\nLocation -1,2,3\n{}End Brush\nEnd Map",
        poly_list(&cube(1.0))
    );
    assert_eq!(import(&pre_release, "").exits(2).says("pre-release").out, "");
    import(&actor("/Script/Engine.Brush", "A", &[], &cube(1.0)), "")
        .exits(2)
        .says("Unreal Engine 4");
    import(&"Begin Object\n".repeat(65), "").exits(2).says("more than 64 levels");
}

#[test]
fn damage_costs_only_the_records_that_it_touches() {
    let (good, other) =
        (brush("Good", &[ADD], &cube(1.0)), brush("Bad", &[ADD, "Location=(X=5.0)"], &cube(2.0)));
    for (damaged, remaining, cause) in [
        (other.replacen("+00002.000000", "+00002,000000", 1), 11, "a vertex has three numbers"),
        (other.replacen(" End Polygon\n", "", 1), 11, "has no `End Polygon`"),
        (other.replacen(" Begin Polygon\n", "", 1), 11, "has no `Begin Polygon`"),
        (other.replace("X=5.0", "X=5,0"), 6, "Bad cannot be placed: `5,0` has a decimal comma"),
        (other.replace("End Actor", ""), 6, "has no `End Actor`"),
        (other[..other.len() / 2].to_owned(), 6, "cut short"),
    ] {
        assert_eq!(
            import(&format!("{good}{damaged}"), "").exits(1).says(cause).items().len(),
            remaining,
            "{cause}"
        );
    }
}

#[test]
fn what_rounding_leaves_of_a_zero_is_zero() {
    // Two of the faces pass through the origin, at 45 degrees to the axes.
    let turned = brush("A", &[ADD, "Rotation=(Yaw=8192)"], &cuboid([0.0; 3], [100.0, 70.0, 30.0]));
    let offsets: Vec<_> =
        import(&turned, "").items().iter().map(|face| fields(face, &["w"])).collect();
    assert_eq!(offsets, ["0", "100", "0", "70", "0", "30"]);
}

#[test]
fn a_bad_element_of_json_costs_only_itself_and_the_rest_keep_their_lines() {
    let json = r#" [ {"x":0,"y":0,"z":1,"w":1}, 7 , [1,{"a":"]"}],
        {"x":0,"X":0,"y":0,"z":1,"w":2},

        {"\u0058":0,"y":0,"z":1,"w":"3","name":"a\"b"},{"x":0,"y":0,"z":1,"w":4,"line":9}
    ] "#;
    let run = Sandbox::with("a.json", json).run("import a.json --format json").exits(1);
    let found: Vec<_> = run.items().iter().map(|row| fields(row, &["line", "w", "name"])).collect();
    assert_eq!(found, ["1 1 ", "4 3 a\"b", "9 4 "]);
    run.says("a.json:1:31").says("a.json:1:35").says("duplicate field `x`");
}

#[test]
fn a_formula_cannot_hide_behind_a_semicolon_or_a_tab_in_csv() {
    let json = r#"[{"owner":"a;=1","name":"b\t=2","x":0,"y":0,"z":1,"w":2}]"#;
    let csv = Sandbox::with("a.json", json).run("import a.json --format csv").out;
    assert!(csv.contains(",\"a;=1\",\"b\t=2\",\"plane\",0.0,0.0,1.0,2.0,"), "{csv}");
}
