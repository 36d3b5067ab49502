//! The values that `eval` gives for a call of the game, and what is unknown after one.

use serde_json::json;

use crate::support::{Run, Sandbox};

fn eval(code: &str, arguments: &str) -> Run {
    let class = format!("class Dart extends Actor;\nvar int Count;\n{code}");
    Sandbox::with("Dart.uc", class).run(&format!("eval --script Dart.uc {arguments}"))
}

#[test]
fn a_call_has_its_object_and_the_value_of_each_argument() {
    let code = "function F(Actor Other) {
        Other.TakeDamage(Mass / 8, Instigator, Location, 2 * Velocity, 'shot');
        PlaySound(Sound'Darts.Thud',, 1 / 2);
        FastTrace(Velocity); }";
    let flags = "--set Velocity.X=4 --set Instigator=Bot --stub FastTrace=true --format json";
    let vector = |x: f32| json!({"x": x, "y": 0.0, "z": 0.0});
    // The damage is an int, so 12.5 is cut. The volume is a float, so the leading 1 becomes one.
    assert_eq!(
        eval(code, &format!("{flags} 'F(Wall)'")).succeeds().json()["calls"],
        json!([
            {"function": "TakeDamage", "on": "Wall", "arguments": [12, "Bot", vector(0.0), vector(8.0), "shot"]},
            {"function": "PlaySound", "on": "self", "arguments": [{"text": "Sound'Darts.Thud'"}, null, 0.5]},
            {"function": "FastTrace", "on": "self", "arguments": [vector(4.0)]},
        ])
    );
}

#[test]
fn chance_in_an_argument_takes_its_turn_once() {
    for argument in ["FRand()", "FRand() * Loudness", "Loudness * FRand()"] {
        let code =
            format!("function float F() {{ PlaySound(None,, {argument}); return FRand(); }}");
        let run = eval(&code, "--stub FRand=0.1 --stub FRand=0.9 --stub FRand=0.5 F()");
        assert_eq!(run.succeeds().out.lines().next(), Some("0.9"), "{argument}");
    }
}

#[test]
fn an_argument_that_cannot_be_worked_out_changes_its_variables_once() {
    let code = "function int Next() { MakeNoise(1); return ++Count; }
        function F() { SetTimer(Next() + Count++ + Owner.Mass, false); }";
    let json = eval(code, "--format json F()").succeeds().json();
    assert_eq!(
        (&json["changed"], json["calls"].as_array().unwrap().len()),
        (&json!({"Count": 2}), 2)
    );
}

#[test]
fn what_an_effect_may_change_is_unknown_until_a_stub_gives_it() {
    let known = "--set P.Health=100 --set P.bDeleteMe=false --set P.Mass=5";
    for (effect, read, stub, expected) in [
        (
            "P.TakeDamage(500, None, Location, Velocity, '')",
            "P.Health",
            "TakeDamage.Health=-400",
            "-400.0",
        ),
        (
            "P.TakeDamage(500, None, Location, Velocity, '')",
            "P.Velocity.Z",
            "TakeDamage.Velocity=(Z=9)",
            "9.0",
        ),
        ("HurtRadius(9, 9, '', 9, Location)", "P.Health", "HurtRadius.Health=91", "91.0"),
        ("P.Destroy()", "int(P.bDeleteMe)", "Destroy.bDeleteMe=true", "1.0"),
    ] {
        let code = format!("function float F(Pawn P) {{ {effect}; return {read}; }}");
        let name = stub.split('=').next().unwrap();
        eval(&code, &format!("{known} 'F(P)'")).exits(1).says(&format!("--stub {name}=VALUE"));
        let run = eval(&code, &format!("{known} --stub '{stub}' 'F(P)'")).succeeds();
        assert_eq!(run.out.lines().next(), Some(expected));

        let untouched = code.replace(read, "P.Mass + Velocity.X");
        assert!(eval(&untouched, &format!("{known} 'F(P)'")).succeeds().out.starts_with("5.0\n"));
    }
}

#[test]
fn a_write_that_an_effect_replaces_is_shown_with_that_effect() {
    let code = "function F(Pawn P) { P.Health = 1; Count = 2; P.TakeDamage(5, None, Location, Velocity, ''); }";
    let json = eval(code, "--format json 'F(P)'").succeeds().json();
    assert_eq!(json["calls"][0]["before"], json!({"P.Health": 1}));
    assert_eq!(json["changed"], json!({"Count": 2}));
}

#[test]
fn an_effect_on_none_does_not_happen() {
    eval("function F() { Owner.Destroy(); }", "--set Owner=None F()")
        .exits(1)
        .says("accessed-none");
}

#[test]
fn ue3_has_no_old_size_after_it_is_set() {
    let code =
        "function float F() { SetCollisionSize(8, 9); return CylinderComponent.CollisionRadius; }";
    let run = eval(code, "--engine ut3 --set CylinderComponent.CollisionRadius=22 F()");
    run.exits(1).says("--stub SetCollisionSize.CollisionRadius=VALUE");
}

#[test]
fn a_stub_for_an_out_argument_leaves_the_same_variable_alone_where_it_is_only_passed() {
    let code = "function float F() { local vector A, B, N;
        Trace(A, N, Location); A.Z += 1; Trace(B, N, A); return A.Z; }";
    let out = eval(code, "--stub Trace=None --stub 'Trace.A=(Z=4)' F()").succeeds().out;
    assert!(out.starts_with("5.0\n"), "{out}");
}

#[test]
fn a_list_of_objects_has_the_length_that_its_defaults_give_it() {
    let code = "var array<Sound> Hums; function int F() { return Hums.Length; }
defaultproperties\n{\nHums(0)=Sound'A.Boom'\nHums(2)=Sound'A.Buzz'\n}";
    assert_eq!(eval(code, "--engine ut2004 F()").succeeds().out, "3\n");
}

#[test]
fn an_object_is_known_by_its_whole_path() {
    let code = "function bool Same() { return Sound'A.Group.Hit' == Sound'A.Hit'; }
        function bool Other() { return Sound'A.Hit' == Sound'B.Hit'; }";
    assert_eq!(eval(code, "'Same() && !Other()'").succeeds().out, "true\n");
}
