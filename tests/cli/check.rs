use crate::support::{Sandbox, fields};

fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let found = sandbox.run(&format!("check --format json {arguments}")).items();
    found.iter().map(|finding| fields(finding, &["line", "rule", "severity"])).collect()
}

/// Every rule that `--list` shows has a fixture and a snapshot of its own.
#[test]
fn each_rule_fires_where_it_should_and_nowhere_else() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("check --list").out;
    let rules: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert!(rules.contains(&"plane-dot"));
    for rule in rules {
        let fixture = format!("fixtures/rules/{rule}.uc");
        let command = format!("check {fixture} fixtures/rules/Base.uc --engine ut2003");
        let text = sandbox.read(&fixture);
        let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// found"));
        let expected: Vec<_> = marked.map(|(number, _)| format!("{number} {rule}")).collect();
        let found = sandbox.run(&format!("{command} --format json")).items();
        assert!(!expected.is_empty(), "{rule}");
        assert_eq!(
            found.iter().map(|finding| fields(finding, &["line", "rule"])).collect::<Vec<_>>(),
            expected
        );

        let run = sandbox.run(&command);
        insta::assert_snapshot!(rule, format!("{}{}exit {}", run.out, run.err, run.status));
    }
}

#[test]
fn engines_get_only_their_own_findings() {
    let class = "class A extends Object;\nvar plane P[16];\nfunction F(A B) { P[0] = B.P[0]; }\ndefaultproperties {\nP(0)=(Z=1)\n}";
    let sandbox = Sandbox::with("A.uc", class);
    assert_eq!(findings(&sandbox, "A.uc --engine ut99"), ["3 large-plane-array error"]);
    assert_eq!(
        findings(&sandbox, "A.uc"),
        ["3 large-plane-array warning", "4 dropped-default warning"]
    );
    assert_eq!(findings(&sandbox, "A.uc --engine udk"), ["4 dropped-default warning"]);
    sandbox.run("check A.uc").succeeds();

    sandbox.write("B.uc", "class B extends Object;\nvar plane P;\nfunction F() { P.W = true ? 1 : 2; }\ndefaultproperties\n{\nP=(Z=1, W=2)\n}");
    assert_eq!(findings(&sandbox, "B.uc"), [""; 0]);
    assert_eq!(
        findings(&sandbox, "B.uc --engine ue2"),
        ["3 dialect error", "6 dropped-default warning"]
    );
}

#[test]
fn brackets_convert_early_only_before_ue3() {
    let class = "class A extends Object;\nfunction F(float G, int I) {\n\
                 I = (G) * 2;\nI = 7.0 / I * 2;\n}";
    let sandbox = Sandbox::with("A.uc", class);
    let both = ["3 early-conversion warning", "4 early-conversion warning"];
    for arguments in ["A.uc", "A.uc --engine ut99", "A.uc --engine ut2004"] {
        assert_eq!(findings(&sandbox, arguments), both);
    }
    assert_eq!(findings(&sandbox, "A.uc --engine udk"), both[1..]);
    sandbox.run("check A.uc").succeeds();

    sandbox.write("A.uc", class.replace('}', "G = I > 0 ? 1 : 2; }"));
    assert_eq!(findings(&sandbox, "A.uc"), both[1..]);
}

#[test]
fn ue1_is_judged_by_what_ut99_was_measured_to_do() {
    let class = "class A extends Object;\nvar plane P[16];\nfunction F(A B, vector V) {\n\
                 V.X = P[0] dot V;\nV.Y = ArrayCount(B.P);\n}";
    let sandbox = Sandbox::with("A.uc", class);
    for engine in ["ue1", "unreal", "ut99"] {
        assert_eq!(
            findings(&sandbox, &format!("A.uc --engine {engine}")),
            ["4 plane-dot warning", "5 large-plane-array error"]
        );
    }
    assert_eq!(findings(&sandbox, "A.uc --engine ut2004"), ["4 plane-dot error"]);
}

#[test]
fn a_plane_is_known_through_hundreds_of_classes() {
    let sandbox = Sandbox::with("deep/C0.uc", "class C0 extends Object;\nvar plane Floor;");
    for level in 1..=300 {
        sandbox
            .write(&format!("deep/C{level}.uc"), format!("class C{level} extends C{};", level - 1));
    }
    sandbox.write(
        "Last.uc",
        "class Last extends C300;\nfunction float F(vector V) { return Floor dot V; }",
    );
    assert_eq!(findings(&sandbox, "deep Last.uc"), ["2 plane-dot error"]);
}

#[test]
fn calls_are_held_to_the_classes_that_were_generated() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --engine ut99 --only HullContainsPoint --out Game").succeeds();
    sandbox
        .run("import examples/Ramp.csv --format uc --engine ut99 --class Dock --out Game/Dock.uc")
        .succeeds();
    let class = "class A extends PlaneMath;\nfunction F(plane Few[6], plane All[15], vector V) {\n\
        HullContainsPoint(All, 6, V); class'Dock'.static.GetPlane(0);\n\
        HullContainsPoint(Few, 6, V);\n\
        HullContainPoint(All, 6, V);\n\
        class'PlaneMath'.static.PlaneFlip(All[0]);\n\
        class'Dock'.static.FindHull(V);\n}";
    sandbox.write("A.uc", class);
    let errors = |lines: &[u32]| {
        lines.iter().map(|line| format!("{line} bad-call error")).collect::<Vec<_>>()
    };
    assert_eq!(findings(&sandbox, "A.uc Game --engine ut99"), errors(&[4, 5, 6, 7]));
    // With nothing else given, either engine's way to pass a list may be the right one.
    assert_eq!(findings(&sandbox, "A.uc"), errors(&[5]));

    // A parent that is not given may have the helpers.
    sandbox.write(
        "B.uc",
        "class B extends MyBase;\nfunction F(plane P) { PlaneFlip(P); VSizeSq(Velocity); }",
    );
    assert_eq!(findings(&sandbox, "B.uc --engine ut99"), [""; 0]);
}

#[test]
fn ut99_is_read_as_patch_469_reads_it() {
    let class = "class A extends Actor;\nvar array<plane> Walls;\ndelegate OnHit();\n\
        protected function F(string S) {\nS $= 1;\n}\nvar int N \"Tip\";";
    let sandbox = Sandbox::with("A.uc", class);
    let lines = |engine| -> Vec<_> {
        let found = findings(&sandbox, &format!("A.uc {engine}"));
        found.iter().map(|finding| finding.replace(" dialect error", "")).collect()
    };
    assert_eq!(lines("--engine ut99"), ["3", "4", "7"]);
    assert_eq!(lines("--engine ue1"), ["2", "3", "4", "5", "7"]);
    assert_eq!(lines("--engine ut2004"), [""; 0]);
    assert_eq!(lines(""), [""; 0]);
}

#[test]
fn a_syntax_error_does_not_hide_later_findings() {
    let class =
        "class A extends Object;\nfunction F(plane P) {\n\tP.W = ;\n\tP.W = P dot vect(0,0,1);\n}";
    let run = Sandbox::new().pipe("check - --format json", class).exits(1);
    let found: Vec<_> = run
        .items()
        .iter()
        .map(|finding| fields(finding, &["file", "line", "column", "rule"]))
        .collect();
    assert_eq!(found, ["<stdin> 3 8 syntax", "<stdin> 4 8 plane-dot"]);
}

#[test]
fn repeated_findings_are_counted_in_text_and_complete_in_json() {
    let sandbox = Sandbox::new();
    let class = format!("function F(plane P) {{\n{}}}", "P.W = P dot vect(0,0,1);\n".repeat(27));
    (0..5).for_each(|file| sandbox.write(&format!("mod/{file:02}.uc"), &class));
    let run =
        sandbox.run("check mod").exits(1).says("not shown: 35 more errors").says("135 errors");
    assert_eq!(
        (run.out.matches("error[plane-dot]").count(), run.out.matches("00.uc").count()),
        (100, 25)
    );
    assert_eq!(findings(&sandbox, "mod").len(), 135);
}

#[test]
fn a_finding_with_another_cause_is_not_counted_as_a_repeat() {
    for (repeated, last, shown) in [
        ("I = B ? 1 : 2;", "} function G(out bool C) {", "`out bool`"),
        ("I = VSizeSq(V);", "I = Acos(1);", "`Acos`"),
        ("I = ;", "I = (1;", "expected `)`"),
        ("V = P * 2;", "P += V;", "UT99 does not compile this"),
    ] {
        let code = format!("{repeated}\n").repeat(30);
        let class = format!(
            "class A extends Object;\nfunction F(bool B, int I, plane P, vector V) {{\n{code}{last}\n}}"
        );
        let run =
            Sandbox::with("A.uc", class).run("check --engine ue1 A.uc").says("not shown: 5 more");
        assert!(run.out.contains(shown), "{last}: {}", run.out);
    }
}

#[test]
fn what_depends_on_an_absent_parent_is_said_not_to_be_judged() {
    let code = "function F(vector V) { Log(Deck dot V); Log(Deck.W); Log(Velocity dot V); }";
    let sandbox = Sandbox::with("Kid.uc", format!("class Kid extends Par;\n{code}"));
    let run = sandbox.run("check Kid.uc --engine ut2003").succeeds();
    assert!(
        run.out.contains("`Deck dot V` was not judged: the class `Par` is absent"),
        "{}",
        run.out
    );
    run.says("0 errors, 0 warnings, 1 expression not judged");
    sandbox.write("Par.uc", "class Par extends Actor;\nvar plane Deck;");
    sandbox.run("check Kid.uc Par.uc --engine ut2003").exits(1).says("1 error, 0 warnings;");
}
