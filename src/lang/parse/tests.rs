use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{Dialect, Program, ScriptFile};
use crate::text::Fragment;

/// Each syntax error as `line:column: message`, and the names of the functions that were read.
fn parse(text: &str) -> (Vec<String>, Vec<String>) {
    let file = ScriptFile::standalone("", text);
    let program = Program::new([&file]);
    let class = program.class_of(&file).unwrap();
    let findings = crate::check::lint(&program, class, Dialect::Any);
    let errors = findings.iter().filter(|finding| finding.rule() == Some("syntax"));
    let functions = &program.class(class).ast.functions;
    (
        errors.map(|error| error.to_string()[1..].to_owned()).collect(),
        functions.iter().map(|function| function.name.to_string()).collect(),
    )
}

fn bracketed(expr: &Expr<'_>, text: &str) -> String {
    let show = |inner| bracketed(inner, text);
    match &expr.kind {
        ExprKind::Infix(operator, pair) => {
            format!("({} {operator} {})", show(&pair[0]), show(&pair[1]))
        }
        ExprKind::Prefix(operator, inner) => format!("({operator}{})", show(inner)),
        ExprKind::Conditional(_, parts) => {
            format!("({} ? {} : {})", show(&parts[0]), show(&parts[1]), show(&parts[2]))
        }
        _ => text[expr.span.range()].to_owned(),
    }
}

#[test]
fn the_whole_grammar_parses() {
    let (errors, functions) = parse(include_str!("../../../tests/fixtures/Grammar.uc"));
    assert_eq!(errors, [""; 0]);
    assert_eq!(functions, ["OnDone", "<", "mod", "Half", "%", "Each", "GetSwitch", "Feature"]);
}

#[test]
fn what_only_some_games_and_decompilers_write_parses() {
    let (errors, functions) = parse(include_str!("../../../tests/fixtures/Rarities.uc"));
    assert_eq!(errors, [""; 0]);
    assert_eq!(functions, ["#", "Slope", "Second", "Last"]);
}

#[test]
fn no_error_costs_the_defaults() {
    #[rustfmt::skip]
    const STRAY: [&str; 16] = [
        "{", "}", "(", "[", "<", "\"", "/*", "struct S {", "enum E {", "import", "ignores", "state S {",
        "cpptext {", "replication { if (A) ", "structdefaultproperties {", "\n#if 0\n",
    ];
    const DEFAULTS: &str = "defaultproperties\n{\n\tFloor=(Z=1,W=8)\n}";
    let class = include_str!("../../../tests/fixtures/Rarities.uc");
    let mut rng = fastrand::Rng::with_seed(11);
    let too_deep = "struct A { var ".repeat(100);
    for stray in STRAY.into_iter().chain(["", &too_deep]).cycle().take(2000) {
        let start = rng.usize(..class.len());
        let end = class.len().min(start + rng.usize(..40));
        let text = format!("{} {stray} {}\n{DEFAULTS}", &class[..start], &class[end..]);
        let file = ScriptFile::standalone("", &text);
        let blocks = super::class(file.text(), &Default::default()).defaults;
        assert_eq!(blocks.last().map(|block| block.text.as_str()), Some(DEFAULTS), "{text}");
    }
}

#[test]
fn operators_bind_as_object_declares() {
    for (text, expected) in [
        ("a + b dot c * d", "(a + ((b dot c) * d))"),
        ("a - b - c", "((a - b) - c)"),
        ("-a ** b % c * d", "(((-a) ** b) % (c * d))"),
        ("a == b != c < d", "((a == b) != (c < d))"),
        ("a || b && !c", "(a || (b && (!c)))"),
        ("a $ b + c >> d", "(a $ ((b + c) >> d))"),
        ("a += b ? c : d ? e : f", "(a += (b ? c : (d ? e : f)))"),
    ] {
        let expr = super::expression(Fragment::unplaced(text), &Default::default()).unwrap();
        assert_eq!(bracketed(&expr, text), expected);
    }
}

#[test]
fn parsing_resumes_after_each_error() {
    let text = "class A extends B;\nvar int A B;\nfunction One() {\n  x = 1\n  y = (2;\n  if (x +) { z = \"open; } \n}\nfunction Two() {}";
    let (errors, functions) = parse(text);
    assert_eq!(
        errors[..3],
        [
            "2:9: expected `;`, found `B`",
            "4:7: expected `;`, found `y`",
            "6:10: expected an expression, found `)`"
        ]
    );
    assert!(errors[3].contains("string is not closed"));
    assert_eq!(functions, ["One", "Two"]);
}

#[test]
fn a_function_that_is_left_open_ends_at_the_next() {
    let (errors, functions) = parse("function One() { if (a) { b();\nfunction Two() { c(); }");
    assert_eq!(errors, ["2:1: expected `}`, found `function`"]);
    assert_eq!(functions, ["One", "Two"]);
    assert_eq!(parse("function One() { b = ").0, ["1:21: expected an expression, found the end"]);
}

#[test]
fn errors_after_macros_keep_their_place_in_the_file() {
    let text = "`define Long(A) Call(`A,\\\n 1)\n`if(`isdefined(Debug))\nnot code\n`endif\nfunction F() { `Long(2); x = ; }";
    assert_eq!(parse(text).0, ["6:30: expected an expression, found `;`"]);
}

#[test]
fn a_macro_that_is_not_defined_may_end_the_heading_of_a_state() {
    assert_eq!(parse("state Down `DEBUGSTATE\n{\nBegin:\nSleep(1);\n}").0, [""; 0]);
}

/// In tests the parser counts its steps, and fails if it looks far ahead or reads brackets twice.
#[test]
fn nothing_is_parsed_over_and_over() {
    assert_eq!(parse(&"native( ".repeat(20_000)).0.len(), 1);
    assert_eq!(
        parse(&format!("function F() {{ x = {}A{}; }}", "new(".repeat(30), ")".repeat(30))).0,
        [""; 0]
    );
}

#[test]
fn runaway_input_is_refused() {
    let body = |code: String| format!("function F() {{ {code} }}");
    for (text, expected) in [
        (body("(".repeat(100_000)), "more than 64 levels"),
        (body("{".repeat(100_000)), "more than 64 levels"),
        (body("if (a) ".repeat(100_000)), "more than 64 levels"),
        (body("!".repeat(100_000)), "more than 64 levels"),
        (body("a + ".repeat(100_000) + "a;"), "more than 512 operations"),
        ("struct A { var ".repeat(100_000), "more than 64 levels"),
        ("`define A `A `A\n`A".to_owned(), "more than 64 levels"),
        (
            (1..40).map(|n| format!("`define M{n} `M{0} `M{0}\n", n - 1)).collect::<String>()
                + "`M39",
            "16 MiB",
        ),
    ] {
        let (errors, _) = parse(&text);
        assert!(errors.iter().any(|error| error.contains(expected)), "{errors:?}");
    }
}
