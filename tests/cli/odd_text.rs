//! Text as decompilers, spreadsheets and people leave it.

use crate::support::t3d::{ADD, Face, brush, cube, map};
use crate::support::{Run, Sandbox};

fn import(name: &str, contents: impl AsRef<[u8]>) -> Run {
    Sandbox::with(name, contents).run(&format!("import --format json {name}"))
}

fn class(variables: &str, defaults: &str) -> String {
    format!("class Pit extends Actor;\n{variables}\ndefaultproperties\n{{\n{defaults}\n}}\n")
}

#[test]
fn a_subobject_may_end_with_its_words_swapped() {
    let defaults = "begin object name=Dust class=SpriteEmitter\nobject end\nRim=(X=1,W=3)";
    assert_eq!(
        import("Pit.uc", class("var plane Rim;", defaults)).records(),
        ["Pit Rim plane 1 0 0 3"]
    );
}

#[test]
fn a_brace_in_a_nested_comment_does_not_end_the_defaults() {
    let text = class("var plane Rim;", "/* a /* b */ } c */\nRim=(X=1,W=3)");
    assert_eq!(import("Pit.uc", text).records(), ["Pit Rim plane 1 0 0 3"]);
}

#[test]
fn a_missing_value_is_an_error() {
    for (variables, line) in
        [("", "CollisionPlanes=/* lost */"), ("var plane Rim;", "Rim= // lost")]
    {
        let run =
            import("Pit.uc", class(variables, line)).exits(1).says("is missing").says("Pit.uc:5");
        assert!(run.items().is_empty());
    }
}

#[test]
fn none_empties_a_dynamic_array() {
    let sandbox = Sandbox::with("Pit.uc", class("var array<plane> Rims;", "Rims(0)=(Z=1)"));
    sandbox.write("Well.uc", "class Well extends Pit;\ndefaultproperties\n{\nRims=none\n}");
    assert_eq!(sandbox.run("import --format json Pit.uc Well.uc").succeeds().items().len(), 1);
    let lengths = ["Pit", "Well"].map(|class| format!("class'{class}'.default.Rims.Length"));
    assert_eq!(sandbox.values("--engine udk --script Pit.uc --script Well.uc", lengths), [1, 0]);
    import("Pit.uc", class("var array<plane> Rims;", "Rims(0)=none")).exits(1);
}

#[test]
fn a_bad_byte_after_a_utf8_mark_spoils_only_itself() {
    let ini =
        ["\u{FEFF}[Café]\nShadowPlane=(Z=1)\n[Th".as_bytes(), b"\xE9]\nShadowPlane=(X=1)"].concat();
    let expected = ["Café ShadowPlane plane 0 0 1 0", "Th\u{FFFD} ShadowPlane plane 1 0 0 0"];
    assert_eq!(import("Bar.ini", ini).records(), expected);

    let script = |plane: &str| {
        [
            b"\xEF\xBB\xBF// \xE9\xF0\x9F \xEF\xBF\xBD\xC3\xA9\n",
            class("var plane Rim;", plane).as_bytes(),
        ]
        .concat()
    };
    let sandbox = Sandbox::with("Pit.uc", script("Rim=(X=1.0, Y=0.0, Z=0.0, W=2.0)"));
    sandbox.run("check --fix --engine ut99 Pit.uc").succeeds();
    assert_eq!(
        std::fs::read(sandbox.path("Pit.uc")).unwrap(),
        script("Rim=(X=1.0,Y=0.0,Z=0.0,W=2.0)")
    );
}

#[test]
fn raw_bytes_in_another_value_do_not_make_a_file_binary() {
    let with = |bytes: &str| {
        import("Pit.uc", class("var plane Rim;", &format!("Key={bytes}\nRim=(X=1,W=3)")))
    };
    assert_eq!(with("\0\x02\0\0").succeeds().records(), ["Pit Rim plane 1 0 0 3"]);
    with(&"\0".repeat(512)).exits(2).says("binary");
    import("Pit.uc", class("var plane Rim;", "Rim=(X=1,W=3\0\0)")).exits(1).says("not a number");
}

#[test]
fn members_in_their_stored_order_get_a_hint() {
    let sandbox =
        Sandbox::with("Pit.uc", class("var plane Rim;", "Rim=(X=-8.0,Y=0.6,Z=0.0,W=0.8)"));
    let hint = "it may be `(X=0.6,Y=0.0,Z=0.8,W=-8.0)`";
    sandbox.run("import Pit.uc").says(hint);
    assert!(sandbox.run("check Pit.uc").out.contains(hint));
    assert!(
        !import("Pit.uc", class("var plane Rim;", "Rim=(X=3,Z=4,W=30)")).err.contains("may be")
    );
}

#[test]
fn a_part_of_a_texture_is_not_a_plane() {
    let variables = "var plane BadgeTexturePos, FaceCoords, WallCoords;";
    let defaults = "BadgeTexturePos=(Y=64.0,Z=16.0,W=16.0)\nFaceCoords=(Z=8.0,W=8.0)\nWallCoords=(X=1.0,W=8.0)";
    let sandbox = Sandbox::with("Pit.uc", class(variables, defaults));
    let run = sandbox.run("import --format json Pit.uc").says("left out 2 packed values");
    assert_eq!(run.records(), ["Pit WallCoords plane 1 0 0 8"]);
    sandbox.run("check Pit.uc").says("0 errors, 0 warnings");
}

#[test]
fn csv_that_would_lose_a_row_or_a_digit_is_an_error() {
    for rows in ["1,0,0,2,\"a\n1,0,0,3,b\n", "1,0,0,2,\"a\n1,0,0,3,\"b\"\n"] {
        import("a.csv", format!("x,y,z,w,name\n{rows}"))
            .exits(1)
            .says("a.csv:2")
            .says("not closed");
    }
    import("a.csv", "x,y,z,w,omitted,csg\n1,0,0,2,048\n").exits(1).says("omitted is `048`");
}

#[test]
fn quotes_in_csv_may_hold_commas_and_line_ends() {
    let run = import("a.csv", "\"notes, if any\",x,y,z,w\r\n\"one\r\n\"\"two\"\"\",1,0,0,2\r\n")
        .succeeds();
    assert_eq!(run.records(), ["  plane 1 0 0 2"]);
}

#[test]
fn an_ini_file_is_read_as_its_lines_add_up() {
    let ini = "[CTF-Face][ Dust] ; [old]\n+CollisionPlanes=(X=1,W=1)\n+CollisionPlanes=(X=1,W=2)\n\
        -collisionplanes = (X=1,W=1) ; too low\nFrustumPlanes=(Y=1)\n!FrustumPlanes=ClearArray\n+FrustumPlanes=(Z=1)\n\
        ShadowPlane=\"(Z=1,W=4)\"\nGreeting=\"(Z=1,W=5)\"\n[Other]\n-CollisionPlanes=(X=1,W=2)";
    let expected = [
        "CTF-Face][ Dust CollisionPlanes plane 1 0 0 2",
        "CTF-Face][ Dust FrustumPlanes plane 0 0 1 0",
        "CTF-Face][ Dust ShadowPlane plane 0 0 1 4",
    ];
    assert_eq!(
        import("a.ini", ini).succeeds().says("left out 2 values that another line").records(),
        expected
    );
}

#[test]
fn lines_of_defaults_are_grouped_by_owner() {
    let ini = "[Dust]\nCollisionPlanes(0)=(Z=1)\n[Rain|Mist]\nCollisionPlanes(0)=(X=1)\n[Dust]\nCollisionPlanes(1)=(Y=1)";
    let run = Sandbox::with("a.ini", ini).run("import a.ini --format defaults --engine ut2004");
    let expected = [
        "// Dust in a.ini",
        "CollisionPlanes(0)=(X=0.0,Y=0.0,Z=1.0,W=0.0)",
        "CollisionPlanes(1)=(X=0.0,Y=1.0,Z=0.0,W=0.0)",
        "// Rain_Mist in a.ini",
        "CollisionPlanes(0)=(X=1.0,Y=0.0,Z=0.0,W=0.0)",
    ];
    assert_eq!(run.out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn faces_that_point_in_are_turned_out() {
    let level = |faces: &[Face]| map(&[brush("Crate", &[ADD], faces)]);
    let clean = import("a.t3d", level(&cube(8.0)));
    for turned in 1..64 {
        let mut faces = cube(8.0);
        (0..6).filter(|face| turned >> face & 1 == 1).for_each(|face| faces[face].reverse());
        let warning =
            format!("Crate has {} of its 6 faces wound to point in", u32::count_ones(turned));
        assert_eq!(import("a.t3d", level(&faces)).succeeds().says(&warning).out, clean.out);
    }
}

#[test]
fn a_cavity_and_an_open_surface_keep_their_winding() {
    let mut inner = cube(4.0);
    inner.iter_mut().for_each(|face| face.reverse());
    let hollow = [cube(8.0), inner.clone()].concat();
    for faces in [&hollow[..], &inner[..5]] {
        assert_eq!(import("a.t3d", map(&[brush("Crate", &[ADD], faces)])).err, "");
    }
}

#[test]
fn text_that_could_drive_a_terminal_is_shown_escaped() {
    let odd = "a\u{9B}31m\u{202E}b";
    let sandbox = Sandbox::with("a.ini", format!("[{odd}]\nAddPlane=(Z=2) ; {odd}"));
    sandbox.write("A.uc", format!("function F(plane P) {{ /* {odd} */ Log(P dot P); }}"));
    for command in [
        "import a.ini",
        "import a.ini --format json",
        "trace a.ini --from 0,0,1 --dir 0,0,-1",
        "trace a.ini --from 0,0,1 --dir 0,0,-1 --format json",
        "check A.uc",
        &format!("import a.ini --out {odd}.csv"),
    ] {
        let run = sandbox.run(command);
        let shown = run.out + &run.err;
        assert!(
            shown.contains(r"a\u009b31m\u202eb") && !shown.contains(['\u{9B}', '\u{202E}']),
            "{shown}"
        );
    }
    assert_eq!(sandbox.run("import a.ini --format json").items()[0]["owner"], odd);
}
