//! Of several lines about one plane, what the game would be left with.

use crate::support::Sandbox;

/// Each record, as its name and its four members.
fn values(sandbox: &Sandbox, inputs: &str) -> Vec<String> {
    let run = sandbox.run(&format!("import {inputs} --format json")).succeeds();
    let fields = |record| crate::support::fields(record, &["name", "x", "y", "z", "w"]);
    run.items().iter().map(fields).collect()
}

fn class(heading: &str, defaults: &str) -> Sandbox {
    Sandbox::with(
        "A.uc",
        format!("class A extends {heading};\ndefaultproperties\n{{\n{defaults}\n}}"),
    )
}

#[test]
fn in_defaults_the_last_line_stands_and_builds_on_the_others() {
    let declared = "Object;\nvar plane Deck, Walls[4];\nvar array<plane> Lids";
    for (defaults, expected) in [
        ("Deck=(Z=1,W=50)\nDECK=(W=9)", &["DECK 0 0 1 9"][..]),
        (
            "Walls(1)=(X=1)\nWalls(0)=(Y=1)\nWalls[1]=(W=2)",
            &["Walls(0) 0 1 0 0", "Walls[1] 1 0 0 2"],
        ),
        ("Lids=((X=1),(Y=1))\nLids=((Z=1))", &["Lids(0) 0 0 1 0"]),
        (
            "Lids.Add((X=1))\nLids.Empty\nLids.Add((Y=1))\nLids.Add((Z=1))",
            &["Lids(0) 0 1 0 0", "Lids(1) 0 0 1 0"],
        ),
        (
            "Zones.Add((P=(Z=1,W=1)))\nZones.Add((P=(Z=1,W=2)))",
            &["Zones(0).P 0 0 1 1", "Zones(1).P 0 0 1 2"],
        ),
        // With no declaration, the second line alone would pass for a vector.
        ("Floor=(Z=1,W=5)\nFloor=(Z=-1)", &["Floor 0 0 -1 5"]),
    ] {
        assert_eq!(values(&class(declared, defaults), "A.uc"), expected, "{defaults}");
    }
    let twice = class(declared, "Deck=(Z=1,W=50)\nDeck=(Z=1,W=9)");
    twice.run("import A.uc").says("left out 1 value that another line overrides");
    let trace = twice.run("trace A.uc --from 0,0,100 --dir 0,0,-1 --format json").json();
    assert_eq!(trace["hit"]["point"]["z"], 9.0);
    class(declared, "Lids.Add((X=1))\nLids.RemoveIndex(0)")
        .run("import A.uc")
        .exits(1)
        .says("it is not known what this line leaves of Lids(0)");
}

#[test]
fn each_subobject_and_actor_has_values_of_its_own() {
    let lines = "CollisionPlanes(0)=(Z=1,W=1)\nCollisionPlanes(0)=(W=2)";
    let object =
        |name| format!("Begin Object Class=SpriteEmitter Name={name}\n{lines}\nEnd Object\n");
    let sandbox = class("Emitter", &(object("B") + &object("C")));
    sandbox.write("a.t3d", format!("Begin Actor Class=Emitter\n{}{lines}\nEnd Actor", object("B")));
    assert_eq!(values(&sandbox, "A.uc a.t3d"), ["CollisionPlanes(0) 0 0 1 2"; 4]);
}

#[test]
fn a_member_that_an_absent_class_may_set_is_an_error() {
    for defaults in ["Deck=(W=300)", "Deck=(Z=1,W=300)", "CollisionPlanes(0)=(X=0,Y=0,Z=1)"] {
        let run = class("Par", defaults).run("import A.uc --format defaults --engine ut2004");
        assert_eq!(run.exits(1).says("what the class Par gives it").out, "");
    }
    let sandbox = class("Par", "Deck=(W=300)");
    sandbox.write(
        "Par.uc",
        "class Par extends Pawn;\nvar plane Deck;\ndefaultproperties\n{\nDeck=(Y=1)\n}",
    );
    assert_eq!(values(&sandbox, "A.uc Par.uc --owner A"), ["Deck 0 1 0 300"]);
    assert_eq!(values(&class("Par", "Deck=(X=0,Y=0,Z=1,W=3)"), "A.uc"), ["Deck 0 0 1 3"]);
    assert_eq!(values(&class("Par;\nvar plane Deck", "Deck=(Z=1)"), "A.uc"), ["Deck 0 0 1 0"]);
    Sandbox::with("a.ini", "[Mod.A]\nDeck=(W=300)")
        .run("import a.ini")
        .exits(1)
        .says("leaves out X, Y, Z");
}

/// The lines with no operator were run in UT99.
#[test]
fn in_an_ini_file_a_line_replaces_another_or_adds_to_an_array() {
    let sandbox = class(
        "Object;\nvar config plane Deck, Bounds, Walls[4];\nvar config array<plane> Lid",
        "Deck=(Y=1)",
    );
    for (lines, expected) in [
        ("Deck=(X=1,Y=0,W=50)|[Other]|[mod.a]|Deck=(W=9)", "Deck 0 1 0 9"),
        ("Bounds=(Z=1,W=1)|Bounds=(Z=1,W=2)", "Bounds 0 0 1 2"),
        (
            "Walls[0]=(X=1)|Walls[3]=(Y=1)|Walls(0)=(Z=1)|Walls[2]=(X=1)",
            "Walls[3] 0 1 0 0, Walls(0) 0 0 1 0, Walls[2] 1 0 0 0",
        ),
        ("Lid=(X=1)|Lid=(X=1)", "Lid 1 0 0 0, Lid 1 0 0 0"),
        ("Lid=(X=1)|+Lid=(X=1)|+Lid=(Y=1)|.Lid=(Y=1)", "Lid 1 0 0 0, Lid 0 1 0 0, Lid 0 1 0 0"),
        ("+Lid=(X=1)|+Lid=(Y=1)|-Lid=(X=1)|+Lid=(X=1)", "Lid 0 1 0 0, Lid 1 0 0 0"),
        ("Lid=(X=1)|!Lid|Lid=(Y=1)", "Lid 0 1 0 0"),
        ("[Mod.Absent]|Lids=(X=1,W=1)|Lids=(X=1,W=2)", "Lids 1 0 0 1, Lids 1 0 0 2"),
        ("[Mod.Absent]|ShadowPlane=(X=1)|ShadowPlane=(Y=1)", "ShadowPlane 0 1 0 0"),
    ] {
        sandbox.write("a.ini", format!("[Mod.A]\n{}", lines.replace('|', "\n")));
        assert_eq!(values(&sandbox, "a.ini A.uc --owner Mod.*").join(", "), expected);
    }
    sandbox.write("a.ini", "[Mod.Absent]\nDeck=(Z=1,W=50)\nDeck=(Z=1,W=9)");
    sandbox.run("import a.ini").exits(1).says("only its class can tell whether it is an array");
}

#[test]
fn defaults_keep_their_indices_and_hold_only_planes_in_the_array() {
    let written = |lines: &str| {
        let sandbox = Sandbox::with("a.ini", lines.replace('|', "\n"));
        let run = sandbox.run("import a.ini --format defaults --engine ut2004").succeeds();
        let key_and_w = |line: &str| line.replace("(X=0.0,Y=0.0,Z=1.0,W=", "").replace(".0)", "");
        run.out.lines().map(key_and_w).collect::<Vec<_>>().join(" ")
    };
    for (lines, expected) in [
        (
            "CollisionPlanes(3)=(Z=1,W=3)|CollisionPlanes[1]=(Z=1,W=1)",
            "CollisionPlanes(3)=3 CollisionPlanes(1)=1",
        ),
        (
            "AddPlane=(Z=1,W=7)|FrustumPlanes[2]=(Z=1,W=2)",
            "CollisionPlanes(3)=7 CollisionPlanes(2)=2",
        ),
        (
            "FrustumPlanes[0]=(Z=1,W=1)|CollisionPlanes[0]=(Z=1,W=2)",
            "FrustumPlanes(0)=1 CollisionPlanes(0)=2",
        ),
        (
            "Sphere=(Z=1,W=1)|Lids=(Z=1,W=2)|Lids=(Z=1,W=3)|AddPlane=(Z=1,W=4)",
            "Sphere=1 Lids(0)=2 Lids(1)=3 CollisionPlanes(0)=4",
        ),
        ("Zone=(Sphere=(Z=1,W=1))", "// Zone.Sphere=1"),
    ] {
        assert_eq!(written(lines), expected);
    }
    let stored = Sandbox::with("a.csv", "name,x,y,z,w\nWalls(0),0,0,1,50\nWalls(0),0,0,1,9");
    stored
        .run("import a.csv --format defaults --engine ut99")
        .exits(2)
        .says("Walls(0) has two values");
}

#[test]
fn a_line_that_fails_to_set_its_plane_is_an_error() {
    for (line, cause) in [
        ("Walls(1)(Z=1,W=3)", "has lost its `=`"),
        ("Walls(1=(Z=1)", "has lost its `=`"),
        ("Walls(5)=(Z=1)", "this index is not in the array"),
        ("}\nWalls(1)=(Z=1)", "expected a declaration"),
    ] {
        let sandbox = class("Object;\nvar plane Walls[3]", &format!("Walls(0)=(Z=1)\n{line}"));
        assert_eq!(
            sandbox.run("import A.uc --format uc --engine ut99").exits(1).says(cause).out,
            ""
        );
        assert_ne!(sandbox.run("check A.uc --engine ut99 --format json").out, "[]\n", "{line}");
    }
    let ini = |line| Sandbox::with("a.ini", format!("[A.B]\n{line}"));
    ini("Lids[1](Z=1,W=2)").run("import a.ini").exits(1).says("has lost its `=`");
    let defaults = "import a.ini --format defaults --engine ut99";
    ini("CollisionPlanes[x]=(Z=1)").run(defaults).exits(2).says("an index that is no number");
}

#[test]
fn a_plane_is_found_in_a_struct_that_has_an_x_and_a_w_of_its_own() {
    let class = "class Panel extends Object;
        struct Pane { var float X, W; var plane Glass; };
        var Pane Front;
        defaultproperties
        {
        Front=(X=8,W=64,Glass=(X=0,Y=0,Z=1,W=5))
        }";
    let records = Sandbox::with("Panel.uc", class).records("Panel.uc");
    assert_eq!(records, ["Panel Front.Glass plane 0 0 1 5"]);
}
