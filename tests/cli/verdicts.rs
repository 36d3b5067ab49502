//! The search finds rare differences, and two versions are called the same only once all their code is tested.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::two_versions::{BOTH, class, compare, report, with_versions};

fn edited(old: &str, from: &str, to: &str, options: &str) -> Value {
    assert!(old.contains(from), "{from}");
    compare(&old.replace(from, to), old, options)
}

const GATE: &str = "var bool bA, bB, bC, bD;
function bool F(vector A, vector B, int Count, rotator R) {
    return bA && !bB && bC && bD && A.Z > 0.9 * VSize(A) && Count * 3 == 1113 && R.Pitch > 60000
        && VSize(A - B) < 5; }";

#[test]
fn any_lost_term_of_a_long_condition_is_found() {
    let terms = [
        " && !bB",
        " && bD",
        " && A.Z > 0.9 * VSize(A)",
        " && Count * 3 == 1113",
        " && R.Pitch > 60000",
        "&& VSize(A - B) < 5",
    ];
    for term in terms {
        assert_eq!(edited(GATE, term, "", "")["verdict"], "different", "{term}");
    }
}

#[test]
fn a_function_that_is_never_true_does_not_nearly_agree() {
    let found = edited(GATE, "return bA", "return false && bA", "");
    assert!(found["verdict"] == "different" && found["corner"] == false, "{found}");
}

#[test]
fn a_threshold_on_a_normal_is_found() {
    let old = "function bool F(vector Dir, vector HitNormal) { return (Normal(Dir) dot HitNormal) > 0.9995; }";
    assert_eq!(edited(old, "0.9995", "0.9996", "")["verdict"], "different");
}

#[test]
fn a_tie_on_a_computed_value_is_found_and_is_given_no_false_cause() {
    let old = "function bool F(vector A) { return VSize(A) * 0.41 < 377.7; }";
    let found = edited(old, "<", "<=", "");
    assert!(
        found["verdict"] == "different" && !found["cause"].to_string().contains("normalises"),
        "{found}"
    );
}

#[test]
fn the_limits_of_a_clamp_are_reached() {
    let old = "function float F(vector A) { return FClamp(VSize(A) * 0.01, 0.00001, 400); }";
    for (from, to) in [("400", "401"), ("0.00001", "0.00002")] {
        assert_eq!(edited(old, from, to, "")["verdict"], "different", "{to}");
    }
}

#[test]
fn code_that_a_stub_shuts_off_is_unproven_with_its_lines_and_its_flag() {
    let old = "function F() {\nif (FRand() < 0.3)\nHits++; }";
    let sandbox = with_versions(&old.replace("0.3", "0.2"), old);
    let found = report(&sandbox, &format!("{BOTH} --stub FRand=0.5"));
    let lines = ["new/Ball.uc", "old/Ball.uc"]
        .map(|file| [5, 6].map(|line| json!({"file": file, "line": line})));
    assert!(
        found["verdict"] == "unproven" && found["unproven"] == json!(lines.concat()),
        "{found}"
    );
    let out = sandbox.run(&format!("compare {BOTH} --stub FRand=0.5")).exits(1).out;
    assert!(out.contains("new/Ball.uc:5: `FRand() < 0.2` was never true"), "{out}");
    assert!(out.contains("help: leave out --stub FRand"), "{out}");
}

const DEAD: &str = "function F() { Hits = Step(Hits); }
function int Step(int N) { if (N * 2 == 7) return 1; return N; }";

#[test]
fn a_callee_must_be_tested_only_if_it_differs() {
    assert_eq!(edited(DEAD, "return 1", "return 2", "")["verdict"], "unproven");
    assert_eq!(edited(DEAD, "Step(Hits)", "Step(Hits + 0)", "")["verdict"], "identical");
}

#[test]
fn the_same_tokens_need_no_test_but_their_constants_do() {
    let old = "const Odd = 7; function F() { if (Hits * 2 == Odd) Destroy(); }";
    assert_eq!(edited(old, "Destroy();", "DESTROY( ); // Gone.\n", "")["verdict"], "identical");
    assert_eq!(edited(old, "= 7", "= 9", "")["verdict"], "unproven");
}

#[test]
fn the_loop_of_an_iterator_that_finds_nothing_is_unproven() {
    let old =
        "function F() { local Actor A; foreach RadiusActors(class'Actor', A, 90) A.Mass = 1; }";
    let stub = "--stub RadiusActors=None";
    assert_eq!(edited(old, "= 1", "= 2", stub)["verdict"], "unproven");
    let sandbox = with_versions(&old.replace("90", "91"), old);
    assert!(sandbox.run(&format!("compare {BOTH} {stub}")).exits(1).out.contains(": different"));
}

#[test]
fn an_argument_that_cannot_be_worked_out_is_unproven_unless_it_is_one_name() {
    let old = "function F() { PlaySound(ImpactSound,, 2 * Loudness); }";
    let found = edited(old, "2 *", "3 *", "");
    assert_eq!(found["verdict"], "unproven");
    assert!(found["doubts"][0].as_str().unwrap().contains("--set Loudness="), "{found}");
    assert_eq!(edited(old, "2 *", "3 *", "--set Loudness=1.0")["verdict"], "different");
    assert_eq!(
        edited(old, "2 * Loudness", "Loudness * 2", "--set Loudness=1.0")["verdict"],
        "identical"
    );
}

#[test]
fn against_a_helper_a_note_lists_the_lines_that_never_ran() {
    let code = "function float F(plane P, vector V) {\nif (Hits > 0)\nreturn 0;\nreturn P.X*V.X + P.Y*V.Y + P.Z*V.Z - P.W; }";
    let found =
        report(&Sandbox::with("Ball.uc", class(code)), "Ball.uc --as F=PlaneDistanceToPoint");
    assert_eq!(
        found["notes"],
        json!(["code on line 6 of Ball.uc never ran, so it is not compared"])
    );
}

const BLAST: &str = "function F() { Blast(2 * Damping); Hits++; }
function Blast(float Force) { local Actor A; foreach RadiusActors(class'Actor', A, 90) A.Mass = Force; }";

#[test]
fn a_callee_must_be_tested_if_it_is_passed_other_values() {
    let verdict = |from, to| edited(BLAST, from, to, "--stub RadiusActors=None")["verdict"].clone();
    assert_eq!(verdict("2 * Damping", "3 * Damping"), "unproven");
    assert_eq!(verdict("2 * Damping", "Damping + Damping"), "identical");
}

#[test]
fn cases_that_need_a_game_in_both_matter_only_if_code_is_left_untested() {
    let old =
        BLAST.replace("foreach", "if (Force > 100) Boom(); foreach") + "native function Boom();";
    let found = edited(&old, "Hits++", "Hits += 1", "");
    assert!(
        found["verdict"] == "identical"
            && found["notes"][0].to_string().contains("both need a game in"),
        "{found}"
    );
    let sandbox =
        with_versions(&old.replace("Boom(); foreach", "{ Boom(); Hits = 0; } foreach"), &old);
    sandbox.run(&format!("compare {BOTH}")).exits(2).says("--stub Boom=None");
}

#[test]
fn what_no_case_can_show_is_unproven() {
    let old = "var int Marks[64]; var array<Sound> Hums;
simulated singular function bool F(Actor A, int I) { PlaySound(Hums[0]); Hits = Marks[I]; return true; }
defaultproperties\n{\nMarks(50)=1\nHums(0)=Sound'A.Boom'\n}";
    for (from, to, reason) in [
        ("simulated ", "", "`simulated`"),
        ("singular ", "", "`singular`"),
        ("(50)=1", "(50)=2", "default of `Marks`"),
        ("Boom", "Squeak", "default of `Hums`"),
        ("return true", "return !IsInState('Wet')", "--state NAME"),
    ] {
        let found = edited(old, from, to, "");
        assert!(
            found["verdict"] == "unproven" && found["doubts"].to_string().contains(reason),
            "{found}"
        );
    }
}

#[test]
fn an_edit_in_a_state_that_did_not_run_gets_a_note() {
    let old =
        "function F() { G(); } function G() { Hits = 1; } state Wet { function G() { Hits = 2; } }";
    let found = edited(old, "= 2", "= 3", "");
    assert_eq!(
        found["notes"],
        json!(["the two also differ in the state Wet, which is not compared"])
    );
    assert_eq!(edited(old, "= 2", "= 3", "--state Wet")["verdict"], "different");
}
