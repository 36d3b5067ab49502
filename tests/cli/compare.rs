use serde_json::Value;

use crate::support::{ROOT, Sandbox};

/// Compares a function named `F`, and checks that a counterexample's command shows what it claims.
fn compare(helper: &str, function: &str) -> Value {
    let sandbox = Sandbox::with("My Mod.uc", format!("class Mine extends Actor;\n{function}"));
    let run = sandbox.run(&format!("compare 'My Mod.uc' --as F={helper} --format json"));
    let report = run.items().remove(0);
    run.exits(i32::from(report["verdict"] == "different"));
    if let Some(command) = report["counterexample"]["command"].as_str() {
        let shown = sandbox.run(command.strip_prefix("uplane ").unwrap()).succeeds().out;
        assert_eq!(shown.trim_end().replace('\n', ", "), report["counterexample"]["actual"]);
        assert_ne!(report["counterexample"]["actual"], report["counterexample"]["expected"]);
    }
    report
}

const RAY: &str =
    "function bool F(vector S, vector D, plane P, out float T) { local vector N; N = P; T = 0;";

#[test]
fn the_classic_idioms_are_identical() {
    let classic = std::fs::read(format!("{ROOT}/uc_reference/classic/PlaneClassic.uc")).unwrap();
    assert_eq!(
        Sandbox::with("A.uc", classic)
            .run("compare A.uc --cases 50")
            .succeeds()
            .out
            .matches("identical in 50 cases")
            .count(),
        3
    );
}

#[test]
fn other_arithmetic_for_the_same_maths_is_within_rounding() {
    for (helper, function) in [
        (
            "PlaneDistanceToPoint",
            "function float F(vector V, plane P) { return P.Z * V.Z - P.W + P.Y * V.Y + P.X * V.X; }",
        ),
        (
            "PlaneMirrorPoint",
            "function vector F(plane P, vector V) { local vector N; N = P; return V - 2 * (N dot V) * N + 2 * P.W * N; }",
        ),
        (
            "PlaneProjectPoint",
            "function vector F(plane P, vector V) { local vector N; N = P; return V - N * (N dot (V - N * P.W)); }",
        ),
        (
            "RayHitPlane",
            &format!(
                "{RAY} if ((N dot D) == 0) return false; T = P.W / (N dot D) - (N dot S) / (N dot D); return T >= 0; }}"
            ),
        ),
    ] {
        let report = compare(helper, function);
        assert!(
            report["verdict"] == "rounding" && report["max_error"].as_f64() > Some(0.0),
            "{report}"
        );
    }
}

#[test]
fn the_usual_mistakes_are_recognised() {
    let make = "local plane R; R.X = N.X; R.Y = N.Y; R.Z = N.Z;";
    for (helper, function, cause) in [
        ("PlaneDistanceToPoint", "function float F(plane P, vector V) { local vector N; N = P; return (N dot V) + P.W; }", "sign of W"),
        ("PlaneFromPointAndNormal", &format!("function plane F(vector N, vector V) {{ {make} R.W = -(N dot V); return R; }}"), "sign of W"),
        ("PlaneFromPointAndNormal", &format!("function plane F(vector V, vector N) {{ {make} R.W = N dot V; return R; }}"), "swapped"),
        ("PlaneNormalize", "function plane F(plane P) { return P; }", "normalisation is missing"),
        ("PlaneNormalize", "function plane F(plane P) { P *= 1 / VSize(P); return P; }", "but not W"),
        (
            "PlaneFromPoints",
            "function bool F(vector A, vector B, vector C, out plane R) { local vector N; N = (B - A) cross (C - A);
                R.X = N.X; R.Y = N.Y; R.Z = N.Z; R.W = N dot A; return VSize(N) > 0; }",
            "normalisation is missing",
        ),
        ("PlaneReflectVector", "function vector F(plane P, vector V) { return MirrorVectorByNormal(Normal(V), P); }", "normalises an argument"),
        ("PlaneDistanceToPoint", "function float F(vector N, float D, vector V) { return (N dot V) + D; }", "sign of W"),
        ("PlaneDistanceToPoint", "function float F(vector V, vector PlanePoint, vector N) { return (PlanePoint - V) dot N; }", "opposite sign"),
        ("PlaneDistanceToPoint", "function float F(vector V, vector O, vector N) { return Abs((V - O) dot N); }", "no sign"),
        ("RayHitPlane", &format!("{RAY} if ((N dot D) == 0) return false; T = (P.W - (N dot S)) / (N dot D); return true; }}"), "no ends"),
        (
            "RayHitSphere",
            "function bool F(vector S, vector D, vector C, float R) { local float T; return VSize(C - S) > R && class'PlaneMath'.static.RayHitSphere(S, D, class'PlaneMath'.static.MakeSphere(C, R), T); }",
            "a ray that starts inside",
        ),
        ("RayHitPlane", &format!("{RAY} if ((N dot D) >= 0) return false; T = (P.W - (N dot S)) / (N dot D); return T >= 0; }}"), "from behind"),
    ] {
        let report = compare(helper, function);
        assert!(report["cause"].as_str().is_some_and(|found| found.contains(cause)), "{function}: {report}");
    }
}

#[test]
fn small_real_differences_are_not_taken_for_rounding() {
    for (helper, function) in [
        (
            "PlaneDistanceToPoint",
            "function float F(plane P, vector V) { return ((P dot V) - P.W) * 1.0001; }",
        ),
        (
            "HullContainsPoint",
            "function bool F(plane L[4], int Count, vector V) { return Count == 0 || (L[0] dot V) <= L[0].W; }",
        ),
    ] {
        let report = compare(helper, function);
        assert!(
            report["verdict"] == "different"
                && report["cause"].is_null()
                && report["corner"] == false,
            "{report}"
        );
    }
}

/// Each figure is the cut-off worked out by hand, rounded up: the sine of 0.0057° is 0.0001.
#[test]
fn a_cut_off_is_told_from_a_mistake() {
    let ray = |guard: &str, hit: &str| {
        format!(
            "{RAY} if ({guard}) return false; T = (P.W - (N dot S)) / (N dot D); return {hit}; }}"
        )
    };
    for (helper, function, corner) in [
        (
            "RayHitPlane",
            ray("Abs(N dot D) < 0.0001", "T >= 0"),
            "for rays within 0.006° of parallel (or wider",
        ),
        (
            "RayHitPlane",
            ray("Abs(N dot D) <= 0.01 * VSize(N) * VSize(D)", "T >= 0"),
            "for rays within 0.6° of parallel",
        ),
        ("RayHitPlane", ray("false", "T >= 0"), "for rays exactly parallel"),
        (
            "RayHitPlane",
            ray("(N dot D) == 0", "T > 0"),
            "within 0.00001 units of where the answer changes",
        ),
        (
            "RayHitPlane",
            ray("(N dot D) == 0 || VSize(D) < 0.001", "T >= 0"),
            "for a normal or a direction shorter than 0.001",
        ),
        (
            "SphereContainsPoint",
            "function bool F(plane S, vector V) { return VSize(V - S) < S.W; }".into(),
            "within 0.00001 units",
        ),
        (
            "PlaneIsNormalized",
            "function bool F(plane P) { return Abs(VSize(P) - 1) < 0.002; }".into(),
            "for normals within 0.002 of unit length",
        ),
    ] {
        let report = compare(helper, &function);
        let cause = report["cause"].as_str().unwrap_or_default();
        assert!(
            report["corner"] == true && cause.starts_with(&format!("agrees, except {corner}")),
            "{function}: {report}"
        );
    }

    // With a mistake as well, the example is an ordinary one.
    let report =
        compare("RayHitPlane", &ray("Abs(N dot D) < 0.0001", "T >= 0").replace("(P.W", "(-P.W"));
    assert!(
        report["corner"] == false && report["cause"].to_string().contains("sign of W"),
        "{report}"
    );
}

#[test]
fn functions_are_taken_in_the_shapes_that_mods_give_them() {
    const TIME: &str = "local float T; if ((N dot D) == 0) return Miss; T = ((O - S) dot N) / (N dot D); if (T < 0) return Miss;";
    let ray = |signature: &str, miss: &str, rest: &str| {
        format!("function {signature} {{ {} {rest} }}", TIME.replace("Miss", miss))
    };
    for (helper, function, note) in [
        ("PlaneDistanceToPoint", "function float F(vector A, vector B, vector C) { return (C - A) dot B; }".into(), "`A` is a point on P; `B` is the normal of P; `C` is Point"),
        ("PlaneDistanceToPoint", "function float F(float A, vector B, vector C) { return (B dot C) - A; }".into(), "`A` is the W of P"),
        ("PlaneMirrorPoint", "function vector F(vector A, rotator R, vector B) { return B - 2 * vector(R) * ((B - A) dot vector(R)); }".into(), "`A` is a point on P; `R` is a rotation whose X axis"),
        ("PlaneSlideVector", "function vector F(vector A, vector B) { return A - B * (A dot B); }".into(), "`A` is Dir; `B` is the normal of P"),
        ("PlaneReflectVector", "function F(out vector A, vector B) { A -= B * 2 * (A dot B); }".into(), "`A` is the result"),
        ("SphereTouchesSphere", "function bool F(vector A, vector B, float R, float Q) { return VSize(A - B) <= R + Q; }".into(), "`R` is the radius of A"),
        ("PlaneNormalize", "function F(plane P, out float D, out vector N) { N = P; D = P.W / VSize(N); N /= VSize(N); }".into(), "`D` is the W of the result"),
        ("RayHitPlane", ray("float F(vector N, vector O, vector D, vector S)", "-1", "return T;"), "what it gives for a miss is not counted"),
        ("RayHitPlane", ray("vector F(vector S, vector D, vector O, vector N)", "S", "return S + D * T;"), "its result is Start + Dir * T"),
        ("RayHitPlane", ray("bool F(vector S, vector D, vector O, vector N)", "false", "return true;"), "does not give the helper's T"),
        (
            "RayHitPlane",
            ray("bool F(out vector At, out vector HitNormal, vector S, vector D, vector O, vector N)", "false", "At = S + D * T; HitNormal = N; return true;"),
            "`HitNormal` has no counterpart",
        ),
        (
            "RayHitPlane",
            "function bool F(vector A, vector B, plane P, out float T) { return class'PlaneMath'.static.RayHitPlane(A, B - A, P, T); }".into(),
            "`B` is Start + Dir",
        ),
        (
            "SegmentHitPlane",
            "function float F(vector B, vector A, vector N, float W) { if ((N dot A) == W) return 0; return (W - (N dot A)) / (N dot (B - A)); }".into(),
            "`B` is End; `A` is Start",
        ),
    ] {
        let report = compare(helper, &function);
        let is_right = report["verdict"] != "different" || report["corner"] == true;
        assert!(is_right && report["notes"].to_string().contains(note), "{function}: {report}");
    }
}

#[test]
fn no_mapping_hides_a_fault() {
    for (helper, function) in [
        // The point is taken for the plane's nearest to the origin.
        (
            "PlaneDistanceToPoint",
            "function float F(vector V, vector O, vector N) { return (V dot N) - VSize(O) * ((O dot N) / Abs(O dot N)); }",
        ),
        (
            "PlaneFromPoints",
            "function plane F(vector A, vector B, vector C) { local plane P; class'PlaneMath'.static.PlaneFromPoints(A, C, B, P); return P; }",
        ),
        (
            "RayHitPlane",
            "function bool F(vector S, vector D, plane P, out vector At) { local float T; At = D; return class'PlaneMath'.static.RayHitPlane(S, D, P, T); }",
        ),
    ] {
        let report = compare(helper, function);
        assert!(
            report["verdict"] == "different" && report["corner"] == false,
            "{function}: {report}"
        );
    }
}

#[test]
fn names_outrank_trial() {
    let drop = |point: &str, on_plane: &str| {
        let signature = format!("function vector F(vector {point}, vector {on_plane}, vector N)");
        let body = |moved, fixed| {
            format!("{signature} {{ return {moved} - N * (({moved} - {fixed}) dot N); }}")
        };
        ("PlaneProjectPoint", body(point, on_plane), body(on_plane, point))
    };
    let pair = |helper, signature: &str, body: &str, (a, b): (&str, &str)| {
        let with =
            |a, b| format!("function {signature} {{ {} }}", body.replace("$1", a).replace("$2", b));
        (helper, with(a, b), with(b, a))
    };
    for (helper, right, swapped) in [
        drop("Point", "PlanePoint"),
        drop("Spot", "wall_loc"),
        drop("P", "Origin"),
        drop("TestPoint", "P0"),
        drop("Defender", "planepoint"),
        pair(
            "PlaneDistanceToPoint",
            "float F(vector V, vector Base, vector N)",
            "return ($1 - $2) dot N;",
            ("V", "Base"),
        ),
        pair(
            "PlaneSlideVector",
            "vector F(vector A, vector HitNormal)",
            "return $1 - $2 * ($1 dot $2);",
            ("A", "HitNormal"),
        ),
        pair(
            "RayHitSphere",
            "bool F(vector Start, vector Dir, vector Center, float R, out float T)",
            "return class'PlaneMath'.static.RayHitSphere($1, Dir, class'PlaneMath'.static.MakeSphere($2, R), T);",
            ("Start", "Center"),
        ),
        pair(
            "PlaneFromPointAndNormal",
            "plane F(vector PlaneNormal, vector Point)",
            "return class'PlaneMath'.static.PlaneFromPointAndNormal($1, $2);",
            ("PlaneNormal", "Point"),
        ),
    ] {
        assert_ne!(compare(helper, &right)["verdict"], "different", "{right}");
        let report = compare(helper, &swapped);
        assert!(
            report["cause"].to_string().contains("arguments are swapped"),
            "{swapped}: {report}"
        );
    }

    // It has the helper's very types, and agrees in their order only because its names are wrong.
    let misnamed = "function plane F(vector Point, vector N) { return class'PlaneMath'.static.PlaneFromPointAndNormal(Point, N); }";
    let cause = compare("PlaneFromPointAndNormal", misnamed)["cause"].to_string();
    assert!(
        cause.contains("it agrees only if `Point` is taken for N and `N` is taken for Point"),
        "{cause}"
    );
}

#[test]
fn a_parameter_that_stands_for_nothing_is_not_taken_for_a_part_of_the_plane() {
    const BOUNCE: &str = "V - 2 * (V dot N) * N";
    for (helper, signature, value) in [
        (
            "PlaneReflectVector",
            "vector F(vector V, vector N, float Keep)",
            &*format!("Keep * ({BOUNCE})"),
        ),
        ("PlaneReflectVector", "vector F(vector V, vector N, float Keep)", BOUNCE),
        (
            "PlaneReflectVector",
            "vector F(vector V, vector N, vector Keep)",
            &format!("Keep * ({BOUNCE})"),
        ),
        ("PlaneReflectVector", "vector F(plane P, vector V, float Keep)", "V"),
        ("PlaneDistanceToPoint", "float F(vector V, vector N, float Keep)", "Keep * (V dot N)"),
    ] {
        Sandbox::with("A.uc", format!("function {signature} {{ return {value}; }}"))
            .run(&format!("compare A.uc --as F={helper}"))
            .exits(2)
            .says("`Keep` stands for nothing in the helper");
    }
    let stretched = format!(
        "function vector F(vector V, vector N, float Dist) {{ return Dist * ({BOUNCE}); }}"
    );
    Sandbox::with("A.uc", stretched)
        .run("compare A.uc --as F=PlaneReflectVector")
        .exits(2)
        .says("`Dist` stands for nothing");
    for (last, note) in
        [("float W", "`W` is the W of P"), ("optional float Keep", "`Keep` stands for nothing")]
    {
        let function =
            format!("function vector F(vector V, vector N, {last}) {{ return {BOUNCE}; }}");
        let report = compare("PlaneReflectVector", &function);
        assert!(
            report["verdict"] != "different" && report["notes"].to_string().contains(note),
            "{report}"
        );
    }
}

/// `compare` above runs each example's command.
#[test]
fn an_example_that_leaves_an_out_parameter_alone_prints_what_is_shown() {
    let never = "function bool F(vector S, vector D, plane P, out float T) { return false; }";
    assert_eq!(compare("RayHitPlane", never)["counterexample"]["actual"], "false, T = 0.0");

    // With zero in `T` it would be right.
    let forgetful = "function bool F(vector S, vector D, plane P, out float T) { local float Own;
        if (!class'PlaneMath'.static.RayHitPlane(S, D, P, Own)) return false;
        if (Own != 0) T = Own;
        return true; }";
    assert_eq!(compare("RayHitPlane", forgetful)["counterexample"]["actual"], "true, T = 99.0");
}

#[test]
fn the_version_in_the_auto_state_is_the_one_compared() {
    let class = "function plane F(plane P) { return class'PlaneMath'.static.PlaneFlip(P); }
        auto state S { function plane F(plane P) { return P; } }";
    assert_eq!(compare("PlaneFlip", class)["verdict"], "different");
}

#[test]
fn the_evaluators_warnings_are_passed_on() {
    let function =
        "function float PlaneDistanceToPoint(plane P, vector V) { return (P dot V) - P.W; }";
    let sandbox = Sandbox::with("A.uc", function);
    assert!(
        sandbox.run("compare A.uc").succeeds().says("crashes UT2003").out.contains("identical")
    );
    let report = sandbox.run("compare A.uc --format json").items().remove(0);
    let count = |field: &str| report[field].as_array().unwrap().len();
    assert!(report["warning_codes"][0].is_string() && count("warning_codes") == count("warnings"));
    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("A.uc:1:65: ") && warnings.contains("crashes UT2003"), "{warnings}");
}

#[test]
fn what_cannot_be_compared_is_not_called_different() {
    let sandbox = Sandbox::with(
        "A.uc",
        "class A extends Actor;\nfunction int F(int A);\nfunction plane G(plane P) { P.W = GetMapName(); }",
    );
    sandbox.run("compare A.uc").exits(2).says("--as MINE=HELPER");
    sandbox
        .run("compare A.uc --as F=PlaneFlip")
        .exits(2)
        .says("not those of `plane PlaneFlip(plane P)`");
    sandbox.run("compare A.uc --as G=PlaneFlip").exits(2).says("`GetMapName`");
    sandbox.run("compare A.uc --as H=PlaneFlip").exits(2).says("no function named `H`");
    sandbox
        .run("compare A.uc --as F=Nothing")
        .exits(2)
        .says("no helper named `Nothing`; `uplane generate --list`");
}

#[test]
fn a_hull_may_have_its_planes_in_any_order_but_they_must_face_out() {
    let faces = |sign: &str| {
        format!(
            "function plane Face(vector N, vector C, float E) {{ local plane P; N *= {sign}1;
                 P.X = N.X; P.Y = N.Y; P.Z = N.Z; P.W = (N dot C) + {sign}1 * E; return P; }}
             function array<plane> F(vector C, vector E, rotator R) {{
                 local array<plane> L; local vector X, Y, Z; GetAxes(R, X, Y, Z);
                 L[0] = Face(Z, C, E.Z); L[1] = Face(Y, C, E.Y); L[2] = Face(X, C, E.X);
                 L[3] = Face(-Z, C, E.Z); L[4] = Face(-Y, C, E.Y); L[5] = Face(-X, C, E.X); return L; }}"
        )
    };
    assert_eq!(compare("HullFromBox", &faces(""))["verdict"], "rounding");
    let inward = compare("HullFromBox", &faces("-"));
    assert!(inward["cause"].as_str().unwrap().contains("opposite sign"), "{inward}");
}

#[test]
fn a_clipped_polygon_may_start_at_any_corner() {
    let clip = |keeps: &str| {
        format!(
            "function F(plane P, out array<vector> V) {{
                 local array<vector> K; local vector N, A, B; local float DA, DB; local int I; N = P;
                 for (I = 0; I < V.Length; I++) {{
                     A = V[I]; if (I + 1 < V.Length) B = V[I + 1]; else B = V[0];
                     DA = (N dot A) - P.W; DB = (N dot B) - P.W;
                     if (DA {keeps} 0) K[K.Length] = A;
                     if ((DA < 0 && DB > 0) || (DA > 0 && DB < 0)) K[K.Length] = A + (B - A) * (DA / (DA - DB));
                 }}
                 V = K; }}"
        )
    };
    let same = compare("PlaneClipPolygon", &clip("<="));
    assert_eq!(same["verdict"], "rounding", "{same}");
    assert_eq!(compare("PlaneClipPolygon", &clip(">="))["verdict"], "different");
}

#[test]
fn rotations_are_compared_by_their_axes() {
    let mirror = |result: &str| {
        let function = format!(
            "function rotator F(vector N, rotator R) {{ local vector X, Y, Z; GetAxes(R, X, Y, Z);
                 X = MirrorVectorByNormal(X, N); Y = MirrorVectorByNormal(Y, N);
                 Z = MirrorVectorByNormal(Z, N); return {result}; }}"
        );
        compare("PlaneMirrorRotator", &function)["verdict"].clone()
    };
    assert_eq!(mirror("OrthoRotation(X, -Y, Z) + rot(0,65536,0)"), "rounding");
    assert_eq!(mirror("rotator(X)"), "different");
}

#[test]
fn a_bounce_that_turns_a_leaving_velocity_is_told_so() {
    let report = compare(
        "PlaneBounceVector",
        "function vector F(vector HitNormal, vector Vel, float Keep, float Drag) { local vector In;
             In = HitNormal * (HitNormal dot Vel); return (Vel - In) * (1 - Drag) - In * Keep; }",
    );
    assert!(report["cause"].as_str().unwrap().ends_with("already leaves the plane"), "{report}");
}

#[test]
fn a_hit_on_a_cylinder_may_be_given_as_a_point() {
    let sandbox = Sandbox::new();
    let helper = sandbox.run("generate --engine ue2 --inline --only SegmentHitCylinder").out;
    let function = "function bool F(vector Start, vector End, vector Center, float Radius, float Height,
        out vector Hit) { local float T; if (!SegmentHitCylinder(Start, End, Center, Radius, Height, T))
        return false; Hit = Start + (End - Start) * T; return true; }";
    sandbox.write("A.uc", format!("{helper}{function}"));
    let run = sandbox.run("compare A.uc --as F=SegmentHitCylinder --cases 200").succeeds();
    assert!(run.out.contains("`Hit` is Start + (End - Start) * T"), "{}", run.out);
}
