use crate::support::{Sandbox, fields, members};

const SPELLINGS: [&str; 11] = [
    "Spelled.Out CollisionPlanes(0) plane 0 0 1 -300",
    "Spelled.Out CollisionPlanes[1] plane 1 0 0 0.25",
    "Spelled.Out collisionplanes(2) plane 0 1 0 90",
    "Spelled.Out CollisionPlanes(3) plane -0 -0.0000305176 1 128",
    "Spelled.Out CollisionPlanes(4) plane 0 0 1 0",
    "Spelled.Out FrustumPlanes(0) plane 1 0 0 1",
    "Spelled.Out FrustumPlanes(1) plane 0 1 0 2",
    "Spelled.Out ShadowPlane plane 0 0 1 4",
    "Spelled.Out Zone.Floor unknown 0 0 1 5",
    "Spelled.Out Zone.Sphere sphere 1 2 3 6",
    "Spelled.Out ClickPlane plane 0 0 1 7",
];

#[test]
fn every_spelling_is_read_and_nothing_else() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("import fixtures/Spellings.ini --format json").succeeds();
    assert_eq!(run.records(), SPELLINGS);
    assert_eq!(
        fields(&run.items()[0], &["line", "source", "omitted", "csg"]),
        r#"3 literal ["X","Y"] null"#
    );
    run.says("left out 1 color, 2 matrix rows, 1 packed value").says("skipped 2 lookalikes");
    let all = sandbox.records("fixtures/Spellings.ini --all");
    assert_eq!(
        all[11..13],
        ["Not.Data ColorModulate color 1 1 1 1", "Not.Data Transform.XPlane matrix 1 0 0 0"]
    );
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let sandbox = Sandbox::new();
    let text = sandbox.read("fixtures/Spellings.ini");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \t\n\u{A0}").replace("\\\\ \t", "\\\\").into_bytes(),
        format!("\u{FEFF}{}", text.trim_end()).into_bytes(),
        [b"; caf\xE9\n", text.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        sandbox.write("SAVED.INI", &bytes);
        assert_eq!(sandbox.records("SAVED.INI"), SPELLINGS);
        assert_eq!(sandbox.pipe("import - --format json", bytes).records(), SPELLINGS);
    }
}

#[test]
fn defaults_are_read_but_not_code_comments_or_strings() {
    let class = r#"class Sparks extends Emitter;
function F() { ShadowPlane=(Z=1,W=8); }
// defaultproperties { ShadowPlane=(Z=1,W=8) }
DEFAULTPROPERTIES
{
    // ShadowPlane=(Z=1,W=8)
    /* ShadowPlane=(Z=1,W=8)
       ShadowPlane=(Z=1,W=8) */
    Text="a \" ShadowPlane=(Z=1,W=8) }"
    Begin Object Class=SpriteEmitter Name=Spray
        CollisionPlanes.Add((Z=1,W=1))
    End Object
    ShadowPlane={(
        Z=1, // up
        W=2
    )}
    Size=3 ClickPlane=(Z=1,W=3); AddPlane=(Z=1,W=4) // ShadowPlane=(Z=1,W=8)
}"#;
    let expected = [
        "Spray CollisionPlanes(0) plane 0 0 1 1",
        "Sparks ShadowPlane plane 0 0 1 2",
        "Sparks ClickPlane plane 0 0 1 3",
        "Sparks AddPlane plane 0 0 1 4",
    ];
    assert_eq!(
        Sandbox::with("Sparks.uc", class)
            .run("import Sparks.uc --format json")
            .succeeds()
            .records(),
        expected
    );
}

#[test]
fn declarations_decide_the_type_and_parents_fill_omitted_members() {
    let parent = "class Base extends Actor;\nvar plane Floor, Walls[2], TintColor;\nvar Quat ShadowPlane;\n\
        struct Zone { var plane Lid; structdefaultproperties\n{\nLid=(Z=1,W=7)\n} };\nvar Zone Home;\n\
        defaultproperties\n{\nFloor=(Z=1,W=2)\nWalls(1)=(X=1)\nTintColor=(X=1,Y=1)\nShadowPlane=(W=1)\n}";
    let sandbox = Sandbox::with("Mod/Z/Base.uc", parent);
    sandbox.write("Mod/Child.UC", "class Child extends base;\ndefaultproperties\n{\nFLOOR=(W=5)\nWalls[1]=(W=6)\nHome=(Lid=(W=8))\n}");
    sandbox.write("Mod/Mod.ini", "[Mod.Child]\nFloor=(X=0)");
    sandbox.write("Mod/Map.t3d", "Begin Actor Class=Mod.Child Name=Child0\nFloor=(W=9)\nEnd Actor");
    let expected = [
        "Child FLOOR plane 0 0 1 5",
        "Child Walls[1] plane 1 0 0 6",
        "Child Home.Lid plane 0 0 1 8",
        "Child0 Floor plane 0 0 1 9",
        "Mod.Child Floor plane 0 0 1 5",
        "Zone Lid plane 0 0 1 7",
        "Base Floor plane 0 0 1 2",
        "Base Walls(1) plane 1 0 0 0",
    ];
    assert_eq!(sandbox.records("Mod"), expected);
}

#[test]
fn a_malformed_literal_is_shown_and_the_rest_are_listed() {
    for (line, column, cause) in [
        ("ShadowPlane=(Z=1,W=", 13, "cut short"),
        ("ShadowPlane=(Z=1,z=2)", 18, "the member z is repeated"),
        ("Floor=(Z=0,8,W=6)", 10, "`0,8` has a decimal comma"),
        ("Floor=(X=1 Y=0 W=2)", 10, "not a number"),
        ("ShadowPlane=(Z=1,W=)", 20, "a number is missing"),
        ("ShadowPlane=(Z=1,Q=2)", 18, "`Q` is not one of X, Y, Z, W"),
        ("ShadowPlane=(Z=1)W=2)", 18, "follows the closing bracket"),
        ("ShadowPlane=Z=1,W=2)", 13, "no opening `(`"),
        (&format!("Deep={}", "(".repeat(65)), 70, "more than 64 levels"),
    ] {
        let sandbox =
            Sandbox::with("a.ini", format!("[A]\n{line}\nOffset=(X=1,\nClickPlane=(Z=1)\n"));
        let run = sandbox
            .run("import a.ini --format json")
            .exits(1)
            .says(&format!("a.ini:2:{column}"))
            .says(cause)
            .says(line);
        assert_eq!(
            (run.records(), run.err.matches("error").count()),
            (vec!["A ClickPlane plane 0 0 1 0".to_owned()], 1)
        );
        assert_eq!(
            sandbox
                .run("import a.ini --format uc --engine ue2")
                .exits(1)
                .says("nothing was written")
                .out,
            ""
        );
    }
}

#[test]
fn flawed_numbers_are_listed_with_their_consequence() {
    let sandbox = Sandbox::with(
        "a.ini",
        "AddPlane=(X=3,Z=4,W=30)\nClickPlane=(Z=0,W=1)\nShadowPlane=(Z=0.5)\nFloor=(Z=-1.#IND00,W=1e39)",
    );
    let run = sandbox.run("import a.ini --format json").succeeds();
    assert_eq!(run.records()[3], " Floor unknown 0 0 NaN inf");
    run.says("distances will be 5 times too large")
        .says("--normalize")
        .says("zero normal")
        .says("2 times too small")
        .says("not a finite");
    for format in ["uc", "defaults"] {
        assert_eq!(
            sandbox
                .run(&format!("import a.ini --format {format} --engine ue1"))
                .exits(1)
                .says("a.ini:4: Floor is not finite")
                .out,
            ""
        );
    }
    sandbox.run("import a.ini --format uc").exits(2).says("needs --engine");
}

#[test]
fn normalize_and_at_change_only_geometry() {
    let sandbox = Sandbox::with(
        "a.ini",
        "[A]\nAddPlane=(X=3,Z=4,W=30)\nSphere=(X=3,W=2)\nFullOn=(X=3,W=2)\nFloor=(Z=2,W=2)",
    );
    let expected =
        ["A AddPlane plane 0.6 0 0.8 4", "A Sphere sphere -7 1 5 2", "A FullOn color 3 0 0 2"];
    let run = sandbox
        .run("import a.ini --format json --all --normalize --at -10,1,5")
        .exits(1)
        .says("--unknown plane");
    assert_eq!(run.records(), expected);
    assert_eq!(sandbox.records("a.ini --normalize --unknown plane")[2], "A Floor plane 0 0 1 1");
}

#[test]
fn values_survive_every_format_to_the_bit() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut float = || {
        std::iter::repeat_with(|| f32::from_bits(rng.u32(..)))
            .find(|float| float.is_finite())
            .unwrap()
    };
    let mut planes: Vec<[f32; 4]> = (0..300).map(|_| [(); 4].map(|()| float())).collect();
    planes.push([-0.0, 1e-45, f32::MAX, 1.234]);
    let lines: String = planes
        .iter()
        .map(|[x, y, z, w]| format!("Planes=(X={x:e},Y={y:e},Z={z:e},W={w:e})\n"))
        .collect();
    let sandbox = Sandbox::with("a.ini", lines);
    for (format, file) in
        [("json", "b.json"), ("csv", "b.csv"), ("uc", "B.uc"), ("defaults", "b.ini")]
    {
        sandbox
            .run(&format!("import a.ini --engine ue1 --format {format} --out {file}"))
            .succeeds();
        let again = sandbox.run(&format!("import {file} --format json")).succeeds().items();
        assert!(
            again
                .iter()
                .map(|record| members(record).map(f32::to_bits))
                .eq(planes.iter().map(|plane| plane.map(f32::to_bits))),
            "{format}"
        );
    }
}

#[test]
fn stored_json_and_csv_read_back_with_every_field() {
    let sandbox = Sandbox::new();
    let csv = "file,line,source,owner,name,meaning,x,y,z,w,omitted,csg\n\
        Old.ini,3,literal,Old,Ramp,plane,0.6,-0.0,0.8,0.0000001,Y,\n\
        Old.unr,,bsp,Brush1,Node(0),plane,NaN,0.0,1.0,-inf,,add\n";
    assert_eq!(sandbox.run("import fixtures/Records.json --format csv").succeeds().out, csv);
    assert_eq!(
        sandbox.pipe("import - --format json", csv).out,
        sandbox.run("import fixtures/Records.json --format json").out
    );
}

#[test]
fn csv_reads_back_after_a_spreadsheet() {
    let sandbox = Sandbox::new();
    let expected =
        [" Ramp plane 0.6 0 0.8 6", " =Far; away plane 0 0 1 -1234.5", " Buoy sphere 1 2 3 2.5"];
    assert_eq!(sandbox.records("fixtures/Spreadsheet.csv"), expected);
    for (csv, cause) in [
        ("x;y;z;w\n0;0;1;1,234\n", "could be a decimal or have a thousands separator"),
        ("x;y;z;w\n0,6;0;0,8;1.23\n", "decimal mark is `,`"),
        ("x,y,z,w\n0,6,0,0,8,6\n", "this row has 6 cells"),
        ("x,y,z,w\n0,0,1,\n", "w has no value"),
        ("x,y,z,w,meaning\n0,0,1,2,floor\n", "not one of plane"),
    ] {
        sandbox.write("a.csv", csv);
        sandbox.run("import a.csv").exits(1).says("a.csv:2:1").says(cause);
    }
}

#[test]
fn thousands_are_read_where_the_file_shows_its_decimal_mark() {
    for (cells, expected) in [
        (&["1 024,5", "-1\u{A0}024"][..], &["1024.5", "-1024"][..]),
        (&["1.000.000", "2,048"], &["1000000", "2.048"]),
        (&["-2.048", "1.250,5"], &["-2048", "1250.5"]),
        (&["1'250.5", "2,048"], &["1250.5", "2048"]),
    ] {
        let rows: String = cells.iter().map(|cell| format!("0;0;1;{cell}\n")).collect();
        let run = Sandbox::new().pipe("import - --format json", format!("X;Y;Z;W\n{rows}"));
        let offsets: Vec<_> =
            run.succeeds().items().iter().map(|row| fields(row, &["w"])).collect();
        assert_eq!(offsets, expected);
    }
}

#[test]
fn a_row_is_the_totals_only_if_it_adds_up() {
    let import = |last: &str| {
        let csv = format!("name,x,y,z,w\nDeck,0,0,1,2\nWall,1,0,0,3\n{last}");
        Sandbox::with("a.csv", csv).run("import a.csv --format json")
    };
    assert_eq!(import("Sum,0,1,0,5").succeeds().items().len(), 3);
    assert_eq!(import("Итого,1,0,1,5").exits(1).says("a row of totals").items().len(), 2);
}

#[test]
fn names_stay_text_in_csv() {
    let sandbox = Sandbox::with(
        "a.ini",
        "[=HYPERLINK(\"a\",\"b\")]\nAddPlane=(Z=-1)\n['quoted]\nAddPlane=(Z=1)",
    );
    let csv = sandbox.run("import a.ini --format csv").out;
    assert!(
        csv.contains(",\"'=HYPERLINK(\"\"a\"\",\"\"b\"\")\",AddPlane,plane,0.0,0.0,-1.0,"),
        "{csv}"
    );
    assert_eq!(sandbox.pipe("import - --format json", csv).records(), sandbox.records("a.ini"));
}

#[test]
fn control_characters_in_names_do_not_spoil_csv() {
    let json = format!(r#"[{{"name":"{}","x":0,"y":0,"z":1,"w":2}}]"#, r"\u0000".repeat(3));
    let csv = Sandbox::new().pipe("import - --format csv", json).out;
    assert_eq!(
        Sandbox::new().pipe("import - --format json", csv).records(),
        [" ??? plane 0 0 1 2"]
    );
}

#[test]
fn an_unclosed_comment_ends_the_defaults() {
    let sandbox =
        Sandbox::with("A.uc", "defaultproperties\n{\nAddPlane=(Z=1)\n/* ClickPlane=(Z=1)\n}");
    assert_eq!(sandbox.records("A.uc"), ["A AddPlane plane 0 0 1 0"]);
}

#[test]
fn a_file_without_planes_says_why() {
    for (name, contents, status, reason) in [
        ("a.ini", &b""[..], 0, "a.ini has no planes: the file is empty"),
        ("a.uc", b"class A extends B; var oops", 0, "no defaultproperties"),
        ("a.uc", b"/* open\ndefaultproperties\n{\n}", 1, "whether the defaults after it are meant"),
        ("a.t3d", b" \r\n", 2, "a.t3d: this file is empty"),
        ("a.uc", b"defaultproperties A=(W=1)", 1, "any defaults after this could not be read"),
        ("a.t3d", b"Begin StaticMesh Name=A\nVertex 0 1 2 3 4 5\nEnd StaticMesh", 0, "static mesh"),
        ("a.t3d", b"Dear diary", 2, "not a .t3d export"),
        ("a.txt", b"Dear diary", 2, "this is not UnrealScript"),
        ("a.uc", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 2, "binary file"),
        ("a.json", b"{\"name\": 1}", 2, "not a JSON array of records"),
        ("a.csv", b"name,age\n", 2, "no header row"),
        ("a.csv", b"Walls\n1;0;0;5,5\nx;y;z;w\n0;0;1;2\n", 2, "this plane is above the header"),
    ] {
        Sandbox::with(name, contents).run(&format!("import {name}")).exits(status).says(reason);
    }
}

#[test]
fn a_message_that_repeats_is_counted_and_no_record_is_lost() {
    let lines: String =
        (0..3000).map(|index| format!("CollisionPlanes({index})=(Z=5,W={index})\n")).collect();
    let sandbox = Sandbox::with("Long.ini", lines + "AddPlane=(Z=one)");
    let run = sandbox.run("import Long.ini --format json").exits(1);
    let run = run
        .says("not shown: 2990 more warnings like the one at Long.ini:10")
        .says("`one` is not a number");
    assert_eq!(run.err.matches("has a normal of length 5").count(), 10);
    let expected = (0..3000).map(|index| format!(" CollisionPlanes({index}) plane 0 0 5 {index}"));
    assert_eq!(run.records(), expected.collect::<Vec<_>>());
}

#[test]
fn files_that_are_read_at_once_are_listed_in_order() {
    let sandbox = Sandbox::new();
    let counts = [2500, 1, 0, 1100, 3, 1024, 2];
    for (file, count) in counts.into_iter().enumerate() {
        let lines: String =
            (0..count).map(|line| format!("CollisionPlanes=(Z=1,W={line})\n")).collect();
        sandbox.write(&format!("many/{file}.ini"), format!("[File{file}]\n{lines}"));
    }
    let expected = counts.into_iter().enumerate().flat_map(|(file, count)| {
        (0..count).map(move |line| format!("File{file} CollisionPlanes plane 0 0 1 {line}"))
    });
    assert_eq!(sandbox.records("many"), expected.collect::<Vec<_>>());
}
