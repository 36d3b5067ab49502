//! Files that the real tools accept, in forms that are easy to take for mistakes.

use crate::support::Sandbox;

fn class(variables: &str, defaults: &str) -> String {
    format!("class Pit extends Actor;\n{variables}\ndefaultproperties\n{{\n{defaults}\n}}\n")
}

#[test]
fn defaults_need_no_opening_brace_and_may_have_stray_text_after_the_last() {
    let plain = class("var plane Floor;", "Floor=(Z=1,W=8)");
    for text in [plain.replace("{\n", ""), plain.replace('}', "}D")] {
        let sandbox = Sandbox::with("Pit.uc", text);
        sandbox.run("check Pit.uc").succeeds().says("0 errors, 0 warnings");
        assert_eq!(sandbox.records("Pit.uc"), ["Pit Floor plane 0 0 1 8"]);
    }
    Sandbox::with("Pit.uc", plain.replace(['{', '}'], "")).run("check Pit.uc").exits(1);
}

#[test]
fn a_word_inside_a_name_decides_nothing_alone() {
    let variables =
        "var plane ColorRoomFloor, HemisphereCut, BoundingSphere, TintColor, SphereBounds;";
    let defaults = "ColorRoomFloor=(Z=1,W=64)\nHemisphereCut=(Z=1,W=32)\nBoundingSphere=(Z=1,W=32)\nTintColor=(X=1,W=1)";
    let expected = [
        "Pit ColorRoomFloor plane 0 0 1 164",
        "Pit HemisphereCut plane 0 0 1 132",
        "Pit BoundingSphere sphere 0 0 101 32",
    ];
    assert_eq!(
        Sandbox::with("Pit.uc", class(variables, defaults)).records("Pit.uc --at 0,0,100"),
        expected
    );
    let sandbox = Sandbox::with("Pit.uc", class(variables, "SphereBounds=(Z=40,W=32)"));
    sandbox.run("import Pit.uc --at 0,0,100").exits(1).says("--unknown");
}

#[test]
fn a_vector_that_ut99_cuts_short_is_found() {
    let sandbox = Sandbox::with("Pit.uc", class("var vector Push;", "Push=(X=1, Y=2, Z=3)"));
    let found = sandbox.run("check Pit.uc --engine ut99 --format json").items();
    assert_eq!((found.len(), &found[0]["rule"]), (1, &"dropped-default".into()));
    assert!(sandbox.run("check Pit.uc --engine udk --format json").items().is_empty());
}

#[test]
fn an_unknown_operand_may_be_a_plane_only_with_a_reason() {
    for (code, notes) in [("ViewX dot V", 0), ("WaterPlane dot V", 1), ("(Wall dot V) - Wall.W", 1)]
    {
        let text =
            format!("class Pit extends Absent;\nfunction float F(vector V) {{ return {code}; }}");
        assert_eq!(
            Sandbox::with("Pit.uc", text).run("check Pit.uc --format json").items().len(),
            notes,
            "{code}"
        );
    }
}

#[test]
fn ue3_sets_the_default_only_of_a_config_variable() {
    let cases = [
        ("default.Kept = B;", 0),
        ("default.Plain = B;", 1),
        ("class'Pit'.default.Many[1] = 2;", 1),
        ("default.Many[0] += 2;", 1),
        ("B = default.Plain;", 0),
    ];
    for (code, errors) in cases {
        let variables = "var config bool Kept; var bool Plain; var int Many[2];";
        let sandbox = Sandbox::with(
            "Pit.uc",
            format!("class Pit extends Object;\n{variables}\nfunction F(bool B) {{ {code} }}"),
        );
        assert_eq!(
            sandbox.run("check Pit.uc --engine udk --format json").items().len(),
            errors,
            "{code}"
        );
        sandbox.run("check Pit.uc --engine ut2004").succeeds();
    }
}

#[test]
fn with_no_mark_each_byte_of_a_string_is_a_character() {
    let text = |word: &[u8]| {
        let code = b"class Pit extends Object;\nvar string S;\nfunction int F() { return Len(\"";
        [code, word, b"\"); }\ndefaultproperties\n{\nS=\"", word, b"\"\n}\n"].concat()
    };
    let russian = b"\xCF\xEB\xEE\xF1\xEA\xEE\xF1\xF2\xFC \xEF\xEE\xEB\xE0";
    let marked = [&b"\xEF\xBB\xBF"[..], &text("é".as_bytes())].concat();
    for (file, length, first) in [
        (text("é".as_bytes()), 2, 0xC3),
        (text(b"\xE9"), 1, 0xE9),
        (text(russian), 14, 0xCF),
        (marked, 1, 0xE9),
    ] {
        for engine in ["ut99", "ut2004"] {
            let calls = ["F()", "Len(class'Pit'.default.S)", "Asc(class'Pit'.default.S)"]
                .map(str::to_owned);
            let values = Sandbox::with("Pit.uc", &file)
                .values(&format!("--engine {engine} --script Pit.uc"), calls);
            assert_eq!(values, [length, length, first]);
        }
    }
}

#[test]
fn a_diff_has_the_bytes_of_its_file() {
    let text = [
        &b"// Ch\xE2teau\n"[..],
        b"class Pit extends Object; function float F() { return 1.0e-5; }\n",
    ]
    .concat();
    let diff =
        Sandbox::with("Pit.uc", text).command("check Pit.uc --diff").output().unwrap().stdout;
    assert!(diff.split(|&byte| byte == b'\n').any(|line| line == b" // Ch\xE2teau"));
}

#[test]
fn an_archive_or_an_installer_is_named_by_its_extension() {
    for (name, advice) in [
        ("Maps.ZIP", "unpack it"),
        ("Mod.umod", "Setup program"),
        ("a.xlsx", "save the sheet as CSV"),
    ] {
        Sandbox::with(name, b"PK\x03\x04\0\0").run(&format!("import {name}")).exits(2).says(advice);
    }
}

#[test]
fn a_map_whose_names_are_zeroed_is_damaged() {
    let mut map = include_bytes!("../../examples/Arena.unr").to_vec();
    let name = map.windows(8).position(|bytes| bytes == b"Corridor").unwrap();
    // Five zeros are a whole entry, so the table is still as long as it says.
    map[name - 1..name + 14].fill(0);
    Sandbox::with("a.unr", map).run("import a.unr --brushes").exits(2).says("damaged");
}
