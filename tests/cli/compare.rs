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
        ("PlaneDistanceToPoint", "function float F(plane P, vector V) { return ((P dot V) - P.W) / VSize(P); }", "normalises an argument"),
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
            "SphereContainsPoint",
            "function bool F(plane S, vector V) { return VSize(V - S) < S.W; }",
        ),
        (
            "RayHitPlane",
            &format!(
                "{RAY} if (Abs(N dot D) < 0.0001) return false; T = (P.W - (N dot S)) / (N dot D); return T >= 0; }}"
            ),
        ),
        (
            "HullContainsPoint",
            "function bool F(plane L[4], int Count, vector V) { return Count == 0 || (L[0] dot V) <= L[0].W; }",
        ),
    ] {
        let report = compare(helper, function);
        assert!(report["verdict"] == "different" && report["cause"].is_null(), "{report}");
    }
}

#[test]
fn what_cannot_be_compared_is_not_called_different() {
    let sandbox = Sandbox::with(
        "A.uc",
        "class A extends Actor;\nfunction int F(int A);\nfunction plane G(plane P) { Destroy(); }",
    );
    sandbox.run("compare A.uc").exits(2).says("--as MINE=HELPER");
    sandbox
        .run("compare A.uc --as F=PlaneFlip")
        .exits(2)
        .says("not those of `plane PlaneFlip(plane P)`");
    sandbox.run("compare A.uc --as G=PlaneFlip").exits(2).says("cannot evaluate `Destroy`");
    sandbox.run("compare A.uc --as H=PlaneFlip").exits(2).says("no function named `H`");
    sandbox.run("compare A.uc --as F=Nothing").exits(2).says("no helper named");
}
