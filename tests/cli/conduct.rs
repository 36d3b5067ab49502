//! All that a function does counts when two versions are compared.

use crate::two_versions::{BOTH, compare, report, with_versions};

#[track_caller]
fn assert_each_edit_differs(old: &str, edits: &[(&str, &str)]) {
    for (from, to) in edits {
        assert!(old.contains(from), "{from}");
        let report = compare(&old.replace(from, to), old, "--engine ut99");
        assert!(report["verdict"] == "different", "{from} → {to}: {report}");
    }
}

const TOUCH: &str = "function F(Actor Other, vector HitLocation) {
    if (HitLocation.Z - Other.Location.Z > 0.62 * Other.CollisionHeight)
        Other.TakeDamage(100, Instigator, HitLocation, 35000 * Normal(Velocity), 'decapitated');
    else
        Other.TakeDamage(45, Instigator, HitLocation, 30000 * Normal(Velocity), 'shot');
    PlaySound(ImpactSound,, 4);
    SetTimer(0.5, false); }";

#[test]
fn calls_count_with_their_objects_their_values_and_their_order() {
    assert_each_edit_differs(
        TOUCH,
        &[
            ("30000 *", "-30000 *"),
            ("0.62", "0.63"),
            ("'shot'", "'Shredded'"),
            ("Other.TakeDamage(45", "Instigator.TakeDamage(45"),
            ("SetTimer(0.5, false);", ""),
            ("ImpactSound", "MiscSound"),
            (",, 4);\n    SetTimer(0.5, false)", ",, 4); SetTimer(0.5, true)"),
            (
                "PlaySound(ImpactSound,, 4);\n    SetTimer(0.5, false);",
                "SetTimer(0.5, false); PlaySound(ImpactSound,, 4);",
            ),
        ],
    );
}

#[test]
fn a_call_that_is_written_in_another_way_is_the_same_call() {
    let new = TOUCH.replace("SetTimer(0.5,", "settimer(Half(),").replace("'shot'", "'Shot'")
        + "function float Half() { return 0.5; }";
    assert_eq!(compare(&new, TOUCH, "")["verdict"], "identical");
}

#[test]
fn a_write_to_any_object_counts() {
    let old =
        "function F(Actor P) { P.Acceleration = vect(0,0,0); Owner.Mass = 2; default.Hits = 3; }";
    assert_each_edit_differs(
        old,
        &[("P.Acceleration = vect(0,0,0);", ""), ("Owner.", "P."), ("default.Hits", "Hits")],
    );
}

#[test]
fn what_a_call_finds_in_a_variable_counts_though_it_is_put_back() {
    let old = "function F(Actor P) { local float Kept; Kept = Damping; Damping = 2;
        P.TakeDamage(1, None, Location, Velocity, 'x'); Damping = Kept; }";
    assert_each_edit_differs(old, &[("Damping = 2;", "")]);
}

#[test]
fn what_an_effect_may_change_is_seeded_afresh() {
    let old = "function F(Actor P) { P.TakeDamage(1, None, Location, Location, 'x'); Velocity = P.Velocity; }";
    let new = "function F(Actor P) { local vector V; V = P.Velocity;
        P.TakeDamage(1, None, Location, Location, 'x'); Velocity = V; }";
    let command = compare(new, old, "")["counterexample"]["reference_command"].to_string();
    assert!(command.contains("--stub \\\"TakeDamage.Velocity="), "{command}");
}

#[test]
fn each_version_has_its_own_defaults() {
    let old = "function F() { Velocity *= Damping; }\ndefaultproperties\n{\nDamping=0.5\nHits=1\n}";
    let found = compare(&old.replace("0.5", "0.25"), old, "");
    assert!(found["notes"].to_string().contains("different defaults for `Damping`"), "{found}");
    assert_eq!(compare(&old.replace("Hits=1", "Hits=2"), old, "")["verdict"], "identical");
    assert_eq!(
        compare(&old.replace("0.5", "0.25"), old, "--set Damping=1")["verdict"],
        "identical"
    );
}

#[test]
fn chance_is_an_input() {
    let old = "function F(vector N) {
        if (FRand() < 0.3) Velocity = Normal(N + 0.5 * VRand()) * RandRange(10, 20);
        if (FastTrace(Location + 8 * N)) Hits = Rand(6); }";
    assert_each_edit_differs(
        old,
        &[
            ("0.3", "0.301"),
            ("+ 0.5", "- 0.5"),
            ("20)", "21)"),
            ("Rand(6)", "Rand(5)"),
            ("8 * N", "9 * N"),
        ],
    );
    let scaled = old.replace("RandRange(10, 20)", "(10 + 10 * FRand())");
    assert_eq!(compare(&scaled, old, "")["verdict"], "identical");
}

#[test]
fn the_arguments_of_a_stubbed_call_count() {
    let old = "function F() { if (Reaches(Location.Z + 40)) Hits++; } native function bool Reaches(float Z);";
    let sandbox = with_versions(&old.replace("40", "41"), old);
    assert_eq!(report(&sandbox, &format!("{BOTH} --stub Reaches=true"))["verdict"], "different");
}

#[test]
fn ints_and_rotators_have_no_tolerance_of_their_own() {
    let old = "function rotator F(rotator R) { R.Yaw += 16; R.Pitch = R.Pitch & 65535; Hits = 100000; return R; }";
    assert_each_edit_differs(old, &[("16", "17"), (" & 65535", ""), ("100000", "100001")]);
}

#[test]
fn what_is_logged_counts() {
    let old = "function F() { Log(\"hit\"); }";
    let run = with_versions(&old.replace("hit", "miss"), old).run(&format!("compare {BOTH}"));
    assert!(run.exits(1).out.contains("Log(\"miss\")"));
}

#[test]
fn an_iterator_finds_seeded_actors() {
    let old = "function F() { local Actor Victim; local vector Spot, N;
        foreach VisibleCollidingActors(class'Actor', Victim, 90) {
            if (Victim == self) continue;
            Victim.Velocity += Normal(Victim.Location - Location) * ++Hits; }
        foreach TraceActors(class'Actor', Victim, Spot, N, Location) { Acceleration = Spot + N; break; } }";
    let edits = [
        ("- Location", "+ Location"),
        ("== self", "== None"),
        ("++Hits", "(Hits + 1)"),
        ("+ N;", "- N;"),
        ("break;", ""),
    ];
    for (from, to) in edits {
        let run = with_versions(&old.replace(from, to), old)
            .run(&format!("compare {BOTH} --format json"));
        let example = &run.exits(1).items()[0]["counterexample"];
        let again = with_versions(&old.replace(from, to), old)
            .run(&example["command"].as_str().unwrap()["uplane ".len()..]);
        let claim = example["actual"].as_str().unwrap();
        assert!(again.succeeds().out.lines().all(|line| claim.contains(line)), "{to}: {example}");
    }
    assert_eq!(
        compare(&old.replace("Victim", "A").replace("90", "90.0"), old, "")["verdict"],
        "identical"
    );
}

#[test]
fn what_is_passed_to_an_empty_function_counts_for_the_subclasses() {
    let old = "function F(vector N) { Struck(Location + N); } function Struck(vector Spot) {}";
    let run = with_versions(&old.replace('+', "-"), old).run(&format!("compare {BOTH}"));
    assert!(run.exits(1).out.contains(": different"));
}

#[test]
fn objects_of_one_name_in_two_packages_are_two_objects() {
    let old = "var Sound Hum; function F() { Hum = Sound'Unreal.Loops.Hum'; }";
    assert_each_edit_differs(old, &[("Unreal.", "MyMod."), ("Loops", "Shots")]);
    assert_eq!(compare(&old.replace("Loops.", ""), old, "")["verdict"], "identical");
}

#[test]
fn strings_are_seeded_for_code_that_takes_them_apart() {
    let old = "function F(string S) { if (Left(S, 5) ~= \"give \") Damping = float(Mid(S, 5));
        Hits = InStr(S, \":\") + Len(Left(S, 20)); }";
    assert_each_edit_differs(
        old,
        &[("~=", "=="), ("Mid(S, 5", "Mid(S, 6"), (":", ";"), ("20", "21")],
    );
}

#[test]
fn ints_are_large_enough_to_show_a_divisor_or_a_byte() {
    let old = "var int Kept; function F(int Score) { Hits = Score / 1000; Kept = Abs(Score); }";
    assert_each_edit_differs(old, &[("1000", "1001"), ("int Kept", "byte Kept")]);
}

#[test]
fn two_objects_may_be_one_and_either_may_be_of_a_subclass() {
    let old = "function F(Actor A) { Velocity = A.Velocity; Owner.Velocity *= 0.5; }";
    let swapped = "function F(Actor A) { Owner.Velocity *= 0.5; Velocity = A.Velocity; }";
    assert_eq!(compare(swapped, old, "")["verdict"], "different");

    let old =
        "function F(Ball B, Projectile P) { B.Hits = B.default.Hits; if (P.IsA('Rock')) Hits++; }";
    for (from, to) in [("B.default.Hits", "0"), ("P.IsA('Rock')", "P.Class == class'Rock'")] {
        let sandbox = with_versions(&old.replace(from, to), old);
        sandbox.write("more/Rock.uc", "class Rock extends Projectile;");
        sandbox.write("more/Pebble.uc", "class Pebble extends Rock;");
        let run = sandbox.run(&format!("compare {BOTH} --script more"));
        assert!(run.exits(1).out.contains(": different"), "{to}");
    }
}

#[test]
fn a_seeded_list_always_has_an_end() {
    let code = "var Ball First, Next;
        function F(Ball Skipped) {
            local Ball B;
            for (B = First; B != None; B = B.Next) if (B != Skipped && B.Owner == Owner) Hits++;
        }";
    let run = with_versions(code, code).run(&format!("compare {BOTH} --cases 4000"));
    assert!(run.succeeds().out.contains("identical"));
}

#[test]
fn a_value_that_only_a_subclass_would_read_is_a_result() {
    let old = "function Burst(vector Spot) { Hits++; }
        function F(vector HitNormal) { Burst(Location + 8 * HitNormal); }";
    let run = with_versions(&old.replace("+ 8", "- 8"), old).run(&format!("compare {BOTH}"));
    assert!(run.exits(1).out.contains("yours:     Hits = 1, Burst("));
}

#[test]
fn another_object_may_be_of_a_class_that_overrides_its_function() {
    let old = "function F(Gun G) { Hits = G.Aim(Hits); }";
    let sandbox = with_versions("function F(Gun G) { G.Aim(Hits); }", old);
    sandbox.write("more/Gun.uc", "class Gun extends Actor; function int Aim(int I) { return I; }");
    sandbox.write("more/Bent.uc", "class Bent extends Gun; function int Aim(int I) { return -I; }");
    assert!(sandbox.run(&format!("compare {BOTH} --script more")).exits(1).out.contains("Bent(G)"));
}

#[test]
fn an_index_out_of_bounds_is_a_difference_even_where_ut99_goes_on() {
    let old =
        "var int Marks[4]; function F() { local int I; for (I = 0; I < 4; I++) Marks[I] = 1; }";
    let sandbox = with_versions(&old.replace("I < 4", "I <= 4"), old);
    let run = sandbox.run(&format!("compare {BOTH} --engine ut99"));
    assert!(run.exits(1).out.contains("an index is out of bounds"));
}

#[test]
fn a_default_that_an_ini_file_sets_is_seeded() {
    let old = "function F() { if (class'Mod'.default.Detail == 0) Hits = 1; }";
    let sandbox = with_versions(&old.replace("= 1", "= 2"), old);
    sandbox.write("Mod.uc", "class Mod extends Object config; var config int Detail;\ndefaultproperties\n{\nDetail=2\n}");
    assert!(
        sandbox
            .run(&format!("compare {BOTH} --script Mod.uc"))
            .exits(1)
            .out
            .contains(": different")
    );
}
