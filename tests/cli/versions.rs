use crate::support::Sandbox;
use crate::two_versions::{BOTH, class, compare, report, with_versions};

const BOUNCE: &str = "function F(vector N, Actor Wall) {
    Velocity = Damping * (Velocity - 2 * (Velocity dot N) * N); Hits++;
    if (VSize(Velocity) < 50) Velocity = vect(0,0,0); }";

#[test]
fn a_rewrite_is_told_from_a_change() {
    let verdict = |from, to| compare(&BOUNCE.replace(from, to), BOUNCE, "")["verdict"].clone();
    assert_eq!(verdict("Wall", "Other"), "identical");
    assert_eq!(
        verdict("Damping * (Velocity - 2 *", "(Damping * Velocity - 2 * Damping *"),
        "rounding"
    );
    for (from, to) in [
        ("2 *", "1.999 *"),
        ("Hits++;", ""),
        ("< 50", "< 49"),
        ("Hits++", "Wall.Velocity.Z = 1; Hits++"),
    ] {
        assert_eq!(verdict(from, to), "different", "{to}");
    }
}

#[test]
fn an_assignment_of_the_default_still_counts() {
    let report = compare("function F() {}", "function F() { Acceleration = vect(0,0,0); }", "");
    assert_eq!(report["counterexample"]["expected"], "Acceleration = (X=0.0,Y=0.0,Z=0.0)");
}

#[test]
fn a_threshold_is_hit_exactly() {
    let old = "function F() { if (Speed > 400) Speed *= 0.5; }";
    let report = compare(&old.replace('>', ">="), old, "");
    assert!(
        report["corner"] == true && report["counterexample"]["actual"] == "Speed = 200.0",
        "{report}"
    );
}

#[test]
fn the_usual_mistakes_are_named() {
    let height = |value| {
        format!(
            "function float F(plane P, vector A, vector B) {{ local vector N; N = P; return {value}; }}"
        )
    };
    let old = height("(N dot (A - 2 * B)) - P.W");
    for (new, cause) in [
        ("(N dot (A - 2 * B)) + P.W", "opposite sign of W"),
        ("(N dot (B - 2 * A)) - P.W", "`A` and `B` are swapped"),
        ("(N dot (Normal(A) - 2 * B)) - P.W", "normalises `A`"),
        ("P.W - (N dot (A - 2 * B))", "result has the opposite sign"),
    ] {
        let report = compare(&height(new), &old, "");
        assert!(report["cause"].to_string().contains(cause), "{report}");
    }
}

#[test]
fn a_lost_guard_is_a_difference() {
    let new = "function F(Actor A) { Velocity = A.Velocity; }";
    let report = compare(new, &new.replace("{", "{ if (A != None)"), "");
    assert_eq!(report["cause"], "it differs only where one version fails");
}

#[test]
fn each_version_calls_its_own_class() {
    let code = |half| {
        format!(
            "static function float Half() {{ return {half}; }} function float F() {{ return class'Ball'.static.Half(); }}"
        )
    };
    let example = &compare(&code("0.25"), &code("0.5"), "")["counterexample"];
    assert!(example["actual"] == "0.25" && example["expected"] == "0.5", "{example}");
}

#[test]
fn a_package_is_compared_with_its_source_either_way_round() {
    let sandbox = Sandbox::new();
    let (source, package) =
        ("fixtures/compiled/Marina/Classes/Pier.uc", "fixtures/compiled/Marina.u");
    let both_ways = |verdict: &str| {
        for (own, other) in [(source, package), (package, source)] {
            for names in ["Height=Height", "Pier.Height=Pier.Height"] {
                let report = report(&sandbox, &format!("{own} --script {other} --as {names}"));
                assert!(
                    report["verdict"] == verdict && report["version_file"] == other,
                    "{report}"
                );
            }
        }
    };
    both_ways("identical");
    sandbox.write(source, sandbox.read(source).replace("- P.W", "+ P.W"));
    both_ways("different");
}

#[test]
fn functions_of_one_class_and_of_states_are_compared() {
    let code = "function int F() { return 1; } function int G() { return 2; }
        state Wet { function int F() { return 2; } function int H() { return 2; } }";
    let sandbox = Sandbox::with("Ball.uc", class(code));
    for (arguments, verdict) in [
        ("F=G", "different"),
        ("F=G --state Wet", "identical"),
        ("Ball.Wet.F=Ball.F", "different"),
        ("H=Ball.G", "identical"),
    ] {
        assert_eq!(
            report(&sandbox, &format!("Ball.uc --as {arguments}"))["verdict"],
            verdict,
            "{arguments}"
        );
    }
    sandbox.run("compare Ball.uc --as F=F").exits(2).says("no function `F` to compare with");
    sandbox.run("compare Ball.uc --as F=G --state Dry").exits(2).says("a state named `Dry`");
}

#[test]
fn what_is_set_or_stubbed_is_the_same_in_every_call() {
    let (new, old) =
        ("function F() { Velocity *= Damping; }", "function F() { Velocity *= FRand(); }");
    assert_eq!(compare(new, old, "--set Damping=0.5 --stub FRand=0.5")["verdict"], "identical");
    assert_eq!(compare(new, old, "--stub FRand=0.5")["verdict"], "different");
    with_versions(new, new)
        .run(&format!("compare {BOTH} --set Wall.Mass=1"))
        .exits(2)
        .says("`Wall.Mass`");
}

#[test]
fn an_extra_parameter_is_held_still() {
    let new = "function vector F(vector V, float Keep, vector N) { return Keep * (V - 2 * (V dot N) * N); }";
    let sandbox = with_versions(new, &new.replace("float Keep, ", "").replace("Keep * ", ""));
    for arguments in [BOTH, "new/Ball.uc --as F=PlaneReflectVector"] {
        sandbox.run(&format!("compare {arguments}")).exits(2).says("add --fixed Keep=VALUE");
        assert_ne!(
            report(&sandbox, &format!("{arguments} --fixed Keep=1"))["verdict"],
            "different"
        );
        assert_eq!(
            report(&sandbox, &format!("{arguments} --fixed Keep=0.5"))["verdict"],
            "different"
        );
        sandbox
            .run(&format!("compare {arguments} --fixed Kept=1"))
            .exits(2)
            .says("a parameter named `Kept`");
    }
    with_versions("function F(int A);", "function F(float A);")
        .run(&format!("compare {BOTH}"))
        .exits(2)
        .says("`Ball.F(int A)` cannot be compared with `Ball.F(float A)`");
}

#[test]
fn a_helper_is_compared_under_a_setting() {
    let code = "function bool F(vector S, vector D, plane P, out float T) {
        return class'PlaneMath'.static.RayHitPlane(S, D * Damping, P, T); }";
    let sandbox = Sandbox::with("Ball.uc", class(code));
    assert_eq!(
        report(&sandbox, "Ball.uc --as F=RayHitPlane --set Damping=1")["verdict"],
        "identical"
    );
    assert_eq!(
        report(&sandbox, "Ball.uc --as F=RayHitPlane --set Damping=2")["verdict"],
        "different"
    );
}

#[test]
fn a_parameter_of_a_type_that_no_helper_has_can_be_held_still() {
    let class = "function vector F(vector V, vector N, name Surface, Actor Wall) { return V - 2 * (V dot N) * N; }";
    let held =
        "new/Ball.uc --as F=PlaneReflectVector --fixed 'Surface=name(\"Rock\")' --fixed Wall=None";
    assert_ne!(report(&with_versions(class, class), held)["verdict"], "different");
}

const GRENADE: &str = "function F(vector N, Actor Wall) {
    Velocity = 0.75 * (Velocity - 2 * (Velocity dot N) * N); Speed = VSize(Velocity);
    if (Velocity.Z > 400) Velocity.Z = 0.5 * (400 + Velocity.Z);
    else if (Speed < 20) Velocity = vect(0,0,0);
    if (3 * Hits > 370) Hits = 0; }";

#[test]
fn a_threshold_on_a_computed_value_is_found() {
    for (from, to) in [("< 20", "< 20.2"), ("> 400", "> 404"), ("> 370", "> 373")] {
        let run =
            with_versions(&GRENADE.replace(from, to), GRENADE).run(&format!("compare {BOTH}"));
        assert!(run.exits(1).out.contains(": different"), "{to}");
    }
}

#[test]
fn a_threshold_that_is_written_in_another_way_is_no_difference() {
    let new = GRENADE
        .replace("Speed < 20", "(Velocity dot Velocity) + 9000 < 9400")
        .replace("Velocity.Z > 400", "Velocity.Z / 400 > 1");
    for seed in 1..=3 {
        assert_ne!(compare(&new, GRENADE, &format!("--seed {seed}"))["verdict"], "different");
    }
}

#[test]
fn a_mistake_that_only_rounds_an_input_is_not_named() {
    let closed = "function F(vector HitNormal) { if (HitNormal.Z >= 0.8) return;
        Velocity = 0.3 * (Velocity - 2 * (Velocity dot HitNormal) * HitNormal); }";
    let open = &*closed.replace(">=", ">");
    for (new, old) in [(open, closed), (closed, open)] {
        let out = with_versions(new, old).run(&format!("compare {BOTH}")).out;
        assert!(out.contains("different: agrees, except for a number that lands exactly"), "{out}");
    }
}

#[test]
fn a_lost_destroy_is_a_difference() {
    let old = "function F() { if (++Hits > 10) Destroy(); }";
    let report = compare(&old.replace("10", "11"), old, "");
    assert_eq!(report["counterexample"]["expected"], "Hits = 11, Destroy()");
}

#[test]
fn a_difference_that_needs_a_large_value_is_found() {
    for (old, kept, cut) in [
        ("var int Slots[64]; function int F(int At) { return Slots[At]; }", "[At]", "[At & 31]"),
        ("function int F(int Packed) { return Packed >>> 16; }", ">>> 16", "<< 8 >> 8 >>> 16"),
        ("function string F(string Line) { return Line; }", "Line;", "Left(Line, 255);"),
    ] {
        assert_eq!(compare(&old.replace(kept, cut), old, "")["verdict"], "different", "{cut}");
    }
}
