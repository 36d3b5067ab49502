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
        ["3 syntax error", "6 dropped-default warning"]
    );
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
