//! The evaluator's language, against results that were worked out by hand.

#![cfg(feature = "script")]

use uplane::eval::FloatModel;
use uplane::{Game, Scripts, Source};

const LANGUAGE: &str = include_str!("fixtures/Language.uc");
const ENGINES: [Game; 3] = [Game::Ue1, Game::Ue2, Game::Ue3];

/// The result, each out variable and each warning; or the error.
fn run(classes: &[&str], game: Option<Game>, model: FloatModel, expression: &str) -> String {
    let sources = classes.iter().map(|&text| Source::new("Mod.uc", text).unwrap());
    let scripts = Scripts::load(sources, game).unwrap();
    let mut evaluator = scripts.evaluator_with(model);
    evaluator.set_step_limit(200_000);
    let evaluation = evaluator.evaluate(expression);
    let value = match evaluation.result {
        Ok(value) => value,
        Err(error) => return format!("error: {}", error.message()),
    };
    let outs = evaluation.outs.iter().map(|(name, value)| format!("{name}={value}"));
    let warnings = evaluation.warnings.iter().map(|found| format!("warning: {}", found.message()));
    value.iter().map(ToString::to_string).chain(outs).chain(warnings).collect::<Vec<_>>().join(" ")
}

fn eval(scripts: &[&str], expression: &str) -> String {
    run(scripts, None, FloatModel::Single, expression)
}

/// Runs the body of a function that returns a float.
fn body(engine: Option<Game>, code: &str) -> String {
    let class = format!(
        "class Mod extends Object;\nvar plane Big[16];\nstatic function float F() {{ {code} }}"
    );
    run(&[&class], engine, FloatModel::Single, "F()")
}

#[test]
fn expressions_worked_by_hand() {
    for (expression, expected) in [
        ("7 / 2", "3"),
        ("7 / 2.0", "3.5"),
        ("-7 % 4", "-3.0"),
        ("2 ** 3 * 2", "16.0"),
        ("16777216.0 + 1.0 + 1.0", "16777216.0"),
        ("MaxInt + 1", "-2147483648"),
        ("-8 >>> 28", "15"),
        ("int(-2.9)", "-2"),
        ("byte(257)", "1"),
        ("Min(2.9, 3.9)", "2"),
        ("1.0 ~= 1.00005", "true"),
        ("false && 1 / 0 == 1", "false"),
        ("-0.0", "-0.0"),
        ("5.f + 1.0e2", "105.0"),
        ("vect(1,2,3) cross vect(4,5,6)", "(X=-3.0,Y=6.0,Z=-3.0)"),
        ("Normal(vect(0,0.00001,0))", "(X=0.0,Y=0.0,Z=0.0)"),
        ("MirrorVectorByNormal(vect(1,0,-1), vect(0,0,2))", "(X=1.0,Y=0.0,Z=1.0)"),
        // The table's cosine of a quarter turn is the sine of a 32-bit pi.
        ("vect(1,0,0) >> rot(16384,0,0)", "(X=-0.00000008742278,Y=0.0,Z=1.0)"),
        ("vect(0,1,0) << rot(0,16387,0)", "(X=1.0,Y=-0.00000008742278,Z=0.0)"),
        // An eighth and a quarter of 65,535, cut to ints.
        ("rotator(vect(0,2,2))", "(Pitch=8191,Yaw=16383,Roll=0)"),
        ("rot(3,-3,5) * 0.5", "(Pitch=2,Yaw=-2,Roll=2)"),
        ("Mid(\"harbour\", 3, 2) @ InStr(\"harbour\", \"b\") $ true", "\"bo 3True\""),
        ("float(\"2.5 m\") + int(\"12.9\")", "14.5"),
        ("'Deck' == 'DECK' && \"a\" != \"A\" && \"a\" ~= \"A\"", "true"),
    ] {
        assert_eq!(eval(&[], expression), expected, "{expression}");
    }
}

#[test]
fn functions_worked_by_hand() {
    for (expression, expected) in [
        ("factorial(10)", "3628800"),
        // 0 + 1 + 3 + 4, doubled twice, down to 29; and then 8.
        ("Loops()", "298"),
        (
            "Describe(KIND_Water) @ Describe(EKind(1)) @ Describe(EKind.KIND_Ramp)",
            "\"wet flat flat steep\"",
        ),
        (
            "Shapes(1, Low)",
            "(Face=(X=0.0,Y=0.0,Z=1.0,W=2.0),Kind=KIND_Deck,Title=\"untitled\",Uses=[0, 4]) Low=1.0",
        ),
        ("Shapes(2, Low, High).Title", "\"The ramp\" Low=3.0 High=(X=0.0,Y=0.0,Z=3.0)"),
        ("(default.Surfaces[2].Face * 2).W", "12.0"),
        ("Optional(1) @ Optional(1,, 2) @ Optional(1, 2, 3)", "\"107 102 123\""),
        ("Arrays()", "[3, 0, 5, 0]"),
        ("NewerArrays()", "16"),
        ("Extended()", "(X=3.0,Y=2.0,Z=2.0,Weight=3.0)"),
        // 11 calls, a byte that wraps to 4, 3! and 1.
        ("Count()", "22"),
    ] {
        assert_eq!(eval(&[LANGUAGE], expression), expected, "{expression}");
    }
}

#[test]
fn subclasses_override_functions_and_inherit_omitted_members() {
    let parent = "class Parent extends Object; var plane P;
        static function float Depth() { return default.P.W; }
        static function float Twice() { return Depth() * 2; }
        defaultproperties\n{\nP=(Z=1,W=2)\n}";
    let child = "class Child extends PARENT;
        static function float Depth() { return super.Depth() + default.P.Z; }
        defaultproperties\n{\np=(W=5)\n}";
    assert_eq!(
        eval(&[parent, child], "class'Parent'.static.Twice() @ class'Child'.static.Twice()"),
        "\"4.00 12.00\""
    );
    // Of several inputs that declare a function, the first is `self`.
    assert_eq!(eval(&[parent, child], "Depth()"), "2.0");
    assert_eq!(eval(&[child, parent], "Depth()"), "6.0");
}

#[test]
fn a_shared_tag_belongs_to_the_enum_that_is_expected() {
    let class = "enum EA { Only, Both }; enum EB { Both }; static function EA F() { return Both; }";
    assert_eq!(eval(&[class], "int(F())"), "1");
}

#[test]
fn x87_rounds_a_native_operation_once() {
    // 2^24 + 1 + 1 is a float, but 2^24 + 1 is not.
    let expression = "vect(16777216,1,1) dot vect(1,1,1)";
    assert_eq!(run(&[], None, FloatModel::Single, expression), "16777216.0");
    assert_eq!(run(&[], None, FloatModel::X87, expression), "16777218.0");
    assert_eq!(run(&[], None, FloatModel::X87, "16777216.0 + 1.0 + 1.0"), "16777216.0");
}

#[test]
fn engines_differ_where_their_object_classes_do() {
    let in_each =
        |expression| ENGINES.map(|engine| run(&[], Some(engine), FloatModel::Single, expression));
    assert_eq!(in_each("string(1.5)"), ["\"1.500000\"", "\"1.50\"", "\"1.5000\""]);
    assert_eq!(in_each("Lerp(0.5, 2, 4)"), ["3.0", "3.0", "6.5"]);
    assert_eq!(in_each("7 % 4"), ["3.0", "3.0", "3"]);
}

#[test]
fn what_an_engine_lacks_is_an_error_there_even_if_never_reached() {
    for (code, first_with_it) in [
        ("return 1; return VSizeSq(vect(1,0,0));", Game::Ue3),
        ("return true ? 1 : 2;", Game::Ue3),
        ("`log(\"x\"); return 1;", Game::Ue3),
        ("return class'Mod'.default.Big[0].W + 1;", Game::Ue3),
        ("local array<int> A; A.AddItem(1); return 1;", Game::Ue3),
        ("return NoZDot(vect(1,0,5), vect(1,0,5));", Game::Ue3),
        ("local array<int> A; return 1;", Game::Ue2),
        ("return Acos(1) + 1;", Game::Ue2),
        ("for (;;) return 1;", Game::Ue2),
        ("{ return 1; }", Game::Ue2),
        ("return float(1.0);", Game::Ue2),
        ("1 + 1; return 1;", Game::Ue2),
        ("return -INDEX_NONE;", Game::Ue2),
    ] {
        assert_eq!(body(None, code), "1.0", "{code}");
        for game in ENGINES {
            let (engine, outcome) = (game.engine(), body(Some(game), code));
            assert_eq!(
                outcome.starts_with(&format!("error: {engine} ")),
                engine < first_with_it.engine(),
                "{code}: {outcome}"
            );
        }
    }
}

#[test]
fn invalid_code_is_refused_with_its_cause() {
    for (code, expected) in [
        ("return 1; return vect(1,2,3);", "expected float, found vector"),
        ("local plane P; P = rot(1,2,3);", "expected plane, found rotator"),
        ("if (1) return 1;", "expected bool, found int"),
        ("return vect(1,2,3) + 1;", "no `+` for vector and int"),
        ("return 1; return Missing;", "no variable named `Missing`"),
        ("return Big[0].W;", "needs an instance"),
        ("return VSize(vect(1+1,0,0));", "literal numbers only"),
        ("return 1.0e-5;", "signed exponent"),
        ("local vector Normal; Normal = Normal(Normal);", "hides"),
        ("Log(1); local int i;", "locals must come before"),
        ("local int A[2], B[2]; A = B;", "assigned whole"),
        ("local int A[2]; return A[2];", "out of bounds"),
        ("GetAxes(rot(0,0,0), vect(0,0,0), vect(0,0,0), vect(0,0,0));", "not a variable"),
        ("goto Nowhere;", "no such label"),
        ("assert(1 > 2);", "assertion fails"),
        ("return 1 +;", "expected an expression"),
        ("return FRand();", "`FRand`, a native function that needs a running game"),
        ("local array<Actor> L; local Actor A; foreach L(A) {} return 1;", "evaluate this value"),
        ("while (true) ;", "limit of 200000 steps"),
        ("local string S; S = \"x\"; for (;;) S = S $ S;", "limit of 200000 steps"),
        ("local array<int> A; A[65536] = 1;", "limit of 65536"),
    ] {
        let outcome = body(None, code);
        assert!(outcome.starts_with("error: ") && outcome.contains(expected), "{code}: {outcome}");
    }
}

#[test]
fn code_that_needs_a_game_stops_only_when_reached() {
    let class = "class Mod extends Actor; function float F(bool bAsk) { if (bAsk) return Level.TimeSeconds; return 1; }";
    assert_eq!(eval(&[class], "F(false)"), "1.0");
    assert_eq!(
        eval(&[class], "F(true)"),
        "error: cannot evaluate `Level`, an object that only a running game has"
    );
}

#[test]
fn ue1_reads_a_misspelled_number_as_its_compiler_does_and_warns() {
    for (expression, expected) in [
        ("1.0e-5 * 2", "-9.0 warning: UT99 reads a signed exponent as a sum or a subtraction"),
        (
            "1e5",
            "1 warning: this is not an int, and a float needs a dot; the compiler reads it as 1",
        ),
        ("1.5.5", "1.5 warning: this is not a number; the compiler reads it as 1.5"),
        ("0x1E-5", "25"),
        ("-2147483648", "-2147483648"),
    ] {
        assert_eq!(run(&[], Some(Game::Ue1), FloatModel::Single, expression), expected);
    }
}

#[test]
fn an_early_conversion_is_reported_only_where_it_changes_the_result() {
    let cents = |engine, height: &str| {
        let class = "static function int Cents(float Height) { return (Height - 2) * 100.0; }";
        run(&[class], Some(engine), FloatModel::Single, &format!("Cents({height})"))
    };
    let cut = "0 warning: UE1 and UE2 convert this to int before the next operation, so the result is 0 and not 50";
    assert_eq!(ENGINES.map(|engine| cents(engine, "2.5")), [cut, cut, "50"]);
    assert_eq!(ENGINES.map(|engine| cents(engine, "5")), ["300"; 3]);
    assert!(body(None, "return 1 / 2;").starts_with("0.5 warning: "));
    assert_eq!(body(None, "local int I; return 4 / ++I + I;"), "5.0");
}

/// The result in UE1, UE2 and UE3, without any warning.
fn in_each_engine(class: &str, call: &str) -> [String; 3] {
    ENGINES.map(|engine| {
        let outcome = run(&[class], Some(engine), FloatModel::Single, call);
        outcome.split(" warning: ").next().unwrap().to_owned()
    })
}

/// Each form is worked out by hand from the bytecode of UT2004 and of the UDK.
#[test]
fn the_destinations_type_reaches_as_far_as_in_each_compiler() {
    for (ty, value, expected) in [
        ("float", "1 / (N + 1)", ["0.25"; 3]),
        ("float", "One / N * N", ["1.0"; 3]),
        ("float", "(1 / 2) + N", ["3.5"; 3]),
        ("float", "N / 2", ["1.0"; 3]),
        ("int", "65536.0 / N * N", ["65535"; 3]),
        ("int", "(65536.0 / N) * N", ["65535"; 3]),
        ("int", "7.5 / N * 2", ["5"; 3]),
        ("int", "(N + 1.5) * 100", ["400", "400", "450"]),
        ("byte", "255.0 / 2 * 2", ["254", "254", "255"]),
    ] {
        let class = format!(
            "const One = 1; static function {ty} F(int N) {{ local {ty} R; R = {value}; return R; }}"
        );
        assert_eq!(in_each_engine(&class, "F(3)"), expected, "{value}");
    }
}

#[test]
fn with_no_engine_a_class_with_ue3s_syntax_is_read_as_ue3s() {
    let functions = "static function int F(float G) { return (G) * 2; }
        static function float Mix() { return Lerp(0.5, 2, 4); }";
    let with_default = format!("{functions} static function Other(optional int A = 1);");
    assert!(eval(&[functions], "F(1.5) + Mix()").starts_with("5.0 "));
    assert_eq!(eval(&[&with_default], "F(1.5) + Mix()"), "9.5");
}

#[test]
fn ue3_passes_an_out_argument_by_reference() {
    let class = "var int Count;
        function int Peek(out int A) { A = 7; return Count; }
        function int Member() { return Peek(Count); }
        function Both(out int A, out int B) { A += 1; Bump(B); }
        function Bump(out int A) { A += 10; }
        function int Twice() { local int I[2]; Both(I[1], I[1]); return I[1]; }";
    assert_eq!(in_each_engine(class, "Member()"), ["0", "0", "7"]);
    assert_eq!(in_each_engine(class, "Twice()"), ["1", "1", "11"]);
}

#[test]
fn a_vector_assigned_to_a_plane_leaves_w_unknown() {
    let class = "struct Pair { var plane P; };
        static function plane Moved(plane P, vector V) { P = V; return P; }
        static function plane Mended(vector V) { local plane P; P = V; P.W = 4; return P; }
        static function Grown(vector V) { local plane P; P = V; P.W += 1; }
        static function Changed(out plane P) { P = vect(1,2,3); }
        static function bool Same() { local Pair A; A.P = vect(1,2,3); return A == A; }";
    let in_ue3 = |call| run(&[class], Some(Game::Ue3), FloatModel::Single, call);
    let refused = "error: expected plane, found vector";
    assert_eq!(in_each_engine(class, "Moved((W=7), vect(1,2,3)).Y"), [refused, refused, "2.0"]);
    assert_eq!(in_ue3("Mended(vect(1,2,3))"), "(X=1.0,Y=2.0,Z=3.0,W=4.0)");
    for call in
        ["Moved((W=7), (X=1)).W", "Moved((W=7), (X=1))", "Grown((X=1))", "Changed(P)", "Same()"]
    {
        assert!(in_ue3(call).starts_with("error: the plane's W is needed"), "{call}");
    }
}

#[test]
fn forms_from_the_games_own_script_compile() {
    let class = "class Mod extends Object;
        var const array<int> Fixed;
        function Mod(int A, int B);
        function int Widened() { local array<Mod> Few; local array<Object> All; Few.Length = 2; All = Few; return All.Length; }
        function Narrowed() { local array<Mod> Few; local array<Object> All; Few = All; }
        function int Written() { Fixed[0] = 3; return Fixed[0]; }
        function bool Cast(Object Other) { return Mod(Other) == self; }
        function bool Either(Kid A, Twin B) { return (A != none ? A : B) == none; }
        function int Unreached(Object Other) { return 1; if (Viewport(Other) != none) return 2; }
        function float Dotted() { return 1.5.5; }";
    let classes = [class, "class Kid extends Mod;", "class Twin extends Mod;"];
    for (engine, call, expected) in [
        (Game::Ue2, "Widened()", "2"),
        (Game::Ue2, "Narrowed()", "error: expected array<Mod>, found array<Object>"),
        (Game::Ue2, "Written()", "3"),
        (Game::Ue2, "Cast(self)", "true"),
        (Game::Ue3, "Either(none, none)", "true"),
        (Game::Ue2, "Unreached(none)", "1"),
        (Game::Ue2, "Dotted()", "1.5 warning: this is not a number; the compiler reads it as 1.5"),
    ] {
        assert_eq!(run(&classes, Some(engine), FloatModel::Single, call), expected, "{call}");
    }
}

#[test]
fn the_udks_maths_natives_run_or_are_type_checked() {
    let in_ue3 = |call| run(&[], Some(Game::Ue3), FloatModel::Single, call);
    assert_eq!(in_ue3("ClampLength(vect(0,8,0), 2)"), "(X=0.0,Y=2.0,Z=0.0)");
    assert_eq!(in_ue3("ClampLength(vect(3,4,0), 6)"), "(X=3.0,Y=4.0,Z=0.0)");
    assert_eq!(
        in_ue3("PointProjectToPlane(vect(4,5,9), vect(0,0,2), vect(0,4,2), vect(2,0,2))"),
        "(X=4.0,Y=5.0,Z=2.0)"
    );
    assert!(in_ue3("PointProjectToPlane((X=1), (Y=1), (Y=2), (Y=3))").contains("span no plane"));
    for (code, expected) in [
        ("local vector V; return 1; return PointDistToLine(V, V, V, V);", "1.0"),
        ("return 1; return QuatToRotator(QuatFromRotator(rot(0,0,0))).Yaw;", "1.0"),
        ("return 1; return RSize(vect(0,0,0));", "error: expected rotator, found vector"),
        (
            "return 1; return VInterpTo(vect(0,0,0), vect(1,0,0), 1, 1);",
            "error: expected float, found vector",
        ),
        (
            "return RSize(rot(0,0,0));",
            "error: cannot evaluate `RSize`, of which only the types are known",
        ),
    ] {
        assert_eq!(body(Some(Game::Ue3), code), expected, "{code}");
    }
}

#[test]
fn a_surprising_call_or_index_gives_the_games_result_and_a_warning() {
    let class = "static function int Lost() {}
        static function int Both(out int A) { A = 1; return 2; }
        static function int Kept() { local int I; I = 5; I = Lost(); return I; }
        static function int Overwritten() { local int I; I = Both(I); return I; }";
    assert_eq!(in_each_engine(class, "Kept()"), ["5", "5", "0"]);
    assert_eq!(in_each_engine(class, "Overwritten()"), ["1", "1", "2"]);
    assert!(eval(&[class], "Kept()").contains("warning: this call ends with no `return`"));
    assert!(eval(&[class], "Overwritten()").contains("warning: the assigned variable is also"));
    assert_eq!(
        body(Some(Game::Ue1), "local int A[2]; A[1] = 7; return A[2];"),
        "7.0 warning: index 2 is out of bounds, so UT99 uses 1"
    );
}

#[test]
fn division_by_zero_gives_the_ieee_result_and_a_warning() {
    assert!(eval(&[], "-1.0 / 0").starts_with("-inf warning: division by zero"));
    assert!(eval(&[], "0.0 / 0").starts_with("NaN warning: division by zero"));
    assert!(eval(&[], "1 / 0").starts_with("0 warning: integer division by zero"));
}

#[test]
fn construct_takes_members_by_position_or_by_name() {
    assert_eq!(eval(&[], "Construct<Vector>(1, 2 + 3)"), "(X=1.0,Y=5.0,Z=0.0)");
    assert_eq!(eval(&[], "Construct<Plane>(W=8, z=1)"), "(X=0.0,Y=0.0,Z=1.0,W=8.0)");
    assert_eq!(eval(&[], "Construct<Vector>(W=8)"), "error: Vector has no member for this");
}

#[cfg(feature = "import")]
#[test]
fn of_the_classes_in_one_folder_the_subclass_is_self() {
    use uplane::project::{Alone, Input, open};

    struct InFolder(&'static str, &'static str);

    impl Input for InFolder {
        fn name(&self) -> &str {
            self.0
        }

        fn bytes(&self) -> std::io::Result<Vec<u8>> {
            Ok(self.1.into())
        }

        fn group(&self) -> Option<usize> {
            Some(0)
        }
    }

    let folder = [
        InFolder("Base.uc", "class Base extends Object; function int Depth() { return 2; }"),
        InFolder("Child.uc", "class Child extends Base; function int Depth() { return 6; }"),
    ];
    let scripts = open(&folder, None, &Alone).scripts.unwrap();
    assert_eq!(scripts.evaluator().evaluate("Depth()").result.unwrap().unwrap().to_string(), "6");
}
