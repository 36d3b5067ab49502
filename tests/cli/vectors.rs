use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const KIT: &str = r#"class Kit extends Projectile;
enum EMode { M_A, M_B };
struct Leg { var vector From; var name Tag; var string Sign; var int Marks[2]; var EMode Mode; };
var plane Walls[4];
var int NumWalls, Cursor;
var array<vector> Path;
var float Friction, Radius;
var Leg Last;
function Leg Echo(Leg L, EMode M, byte B, name N, string S, bool On, rotator R, out float F, optional int I)
{ F += Last.From.X; Last = L; return L; }
function float Sum() { local int I; local float S; for (I = 0; I < NumWalls; I++) S += Walls[I].W; return S + Path[Cursor].X; }
function ProcessTouch(Actor Other, vector HitLocation)
{ if (Other != Instigator && Pawn(Other) != None) Other.Velocity += Velocity * Mass; if (Owner != None) Velocity = Owner.Location; }
function float Slide(vector HitNormal) { return Friction * Radius * Mass * (Velocity dot HitNormal); }
function float Negated(float A) { return -A; }
function float Loose(plane P, vector V) { return P dot V; }
function float Reach(Actor Other) { if (Other == None) Log("none"); return Other.Mass; }
var Kit Next;
function int Length() { local Kit K; local int N; for (K = Next; K != None; K = K.Next) N++; return N; }
function bool Stops(vector V) { return VSize(0.75 * V) < 20; }
function float Pace() { bCollideWorld = !bHidden; return Level.TimeDilation; }
function float Luck() { return FRand(); }
function Burst(Actor Other, vector HitLocation)
{ if (FRand() < 0.5 && FastTrace(HitLocation)) Other.TakeDamage(5 + Rand(10), None, HitLocation, 2 * VRand(), 'shot');
  Other.Acceleration = Other.Velocity * FRand(); }
state Wet { function int Grip() { return 7; } }"#;

fn lines(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn cases(arguments: &str) -> Vec<Value> {
    lines(
        &Sandbox::with("Kit.uc", KIT).run(&format!("eval --script Kit.uc {arguments}")).succeeds(),
    )
}

fn float(value: &Value) -> f32 {
    value.to_string().parse().unwrap()
}

fn xyz(vector: &Value) -> [f32; 3] {
    ["x", "y", "z"].map(|name| float(&vector[name]))
}

#[test]
fn each_line_has_every_field_and_replays() {
    let sandbox = Sandbox::with("Kit.uc", KIT);
    let calls = [
        ("", "Echo"),
        ("", "Sum"),
        ("", "ProcessTouch"),
        ("", "Burst"),
        ("--float x87 --set Mass=3", "Slide"),
        ("--engine ut2004", "RayHitHull"),
    ];
    for (options, function) in calls {
        let eval = format!("eval --script Kit.uc {options}");
        for line in lines(&sandbox.run(&format!("{eval} --cases 9 {function}")).succeeds()) {
            for field in
                ["expression", "arguments", "set", "value", "out", "changed", "warnings", "effects"]
            {
                assert!(line.get(field).is_some(), "{field} in {line}");
            }
            let quoted =
                |text: &Value| shlex::try_quote(text.as_str().unwrap()).unwrap().into_owned();
            let flags = |flag: &str, field: &str| -> String {
                let texts = line[field].as_array().unwrap().iter();
                texts.map(|text| format!(" {flag} {}", quoted(text))).collect()
            };
            let settings = flags("--set", "settings") + &flags("--stub", "stubs");
            let again = sandbox
                .run(&format!("{eval} --format json {settings} {}", quoted(&line["expression"])))
                .succeeds()
                .json();
            assert_eq!((&again["value"], &again["out"]), (&line["value"], &line["out"]));
            assert_eq!(again.get("changed").unwrap_or(&json!({})), &line["changed"]);
            assert_eq!(again.get("calls").unwrap_or(&json!([])), &line["calls"]);
        }
    }
}

#[test]
fn the_values_are_those_of_a_game_and_read_back_to_the_bit() {
    for line in cases("--cases 200 Slide") {
        let ([nx, ny, nz], [vx, vy, vz]) =
            (xyz(&line["arguments"]["HitNormal"]), xyz(&line["set"]["Velocity"]));
        assert!((nx * nx + ny * ny + nz * nz - 1.0).abs() < 1e-5, "{line}");
        let [friction, radius, mass] =
            ["Friction", "Radius", "Mass"].map(|name| float(&line["set"][name]));
        assert!(friction > 0.0 && friction <= 1.0 && radius > 0.0 && mass > 0.0, "{line}");
        let by_hand = friction * radius * mass * (0.0 + vx * nx + vy * ny + vz * nz);
        assert_eq!(float(&line["value"]).to_bits(), by_hand.to_bits(), "{line}");
    }
    assert!(
        cases("--cases 50 Negated")
            .iter()
            .any(|line| line["value"].as_f64().map(f64::to_bits) == Some((-0.0_f64).to_bits()))
    );
}

#[test]
fn counts_and_indices_fit_their_arrays() {
    for line in cases("--cases 200 Sum") {
        let number = |name: &str| line["set"][name].as_u64().unwrap() as usize;
        assert!(
            number("NumWalls") <= 4
                && number("Cursor") < line["set"]["Path"].as_array().unwrap().len()
        );
    }
}

#[test]
fn objects_take_each_branch() {
    let all = cases("--cases 100 ProcessTouch");
    assert!(all.iter().any(|line| line["changed"].get("Other.Velocity").is_some()));
    assert!(all.iter().any(|line| line["arguments"]["Other"] == "Actor(Other)"));
    assert!(all.iter().any(|line| line["set"]["Instigator"] == "Other"));
    assert!(all.iter().any(|line| line["set"].get("Owner") == Some(&Value::Null)));
}

#[test]
fn a_line_has_the_calls_with_their_values_and_the_draws_behind_them() {
    let all = cases("--cases 40 Burst");
    let hits: Vec<_> = all.iter().filter(|line| line["calls"][1].is_object()).collect();
    assert!(!hits.is_empty() && hits.len() < all.len());
    for line in hits {
        let stubs = line["stubs"].as_array().unwrap();
        let drawn = |name| stubs.iter().find_map(|stub| stub.as_str()?.strip_prefix(name)).unwrap();
        let call = &line["calls"][1];
        assert!(call["function"] == "TakeDamage" && call["on"] == "Other", "{line}");
        assert_eq!(call["arguments"][0], 5 + drawn("Rand=").parse::<i32>().unwrap());
        assert_eq!(call["arguments"][2], line["arguments"]["HitLocation"]);
        assert!(drawn("FRand=").parse::<f32>().unwrap() < 0.5 && drawn("FastTrace=") == "true");
    }
}

#[test]
fn a_linked_list_has_an_end() {
    assert!(cases("--cases 5 Length").iter().all(|line| line["value"] == 2));
}

#[test]
fn what_is_set_or_fixed_is_not_seeded() {
    let held = "--set Friction=0.5 --set Radius=2 --set Mass=3 --fixed HitNormal=vect(0,0,1)";
    for line in cases(&format!("--cases 20 {held} Slide")) {
        assert_eq!(line["set"].as_object().unwrap().len(), 1);
        assert_eq!(float(&line["value"]), 3.0 * float(&line["set"]["Velocity"]["z"]));
    }
    assert_eq!(cases("--cases 1 --state Wet Grip")[0]["value"], 7);
    assert_eq!(cases("--cases 1 --stub FRand=0.25 Luck")[0]["value"], 0.25);
    assert_eq!(cases("--cases 5 --seed 3 Slide"), cases("--cases 5 --seed 3 Slide"));
    assert_ne!(cases("--cases 5 --seed 3 Slide"), cases("--cases 5 --seed 4 Slide"));
}

#[test]
fn every_line_has_its_own_warnings() {
    assert!(
        cases("--cases 5 Loose").iter().all(|line| line["warnings"][0]["code"] == "plane-operand")
    );
}

#[test]
fn a_call_that_fails_keeps_its_line() {
    let sandbox = Sandbox::with("Kit.uc", KIT);
    let run = |arguments| sandbox.run(&format!("eval --script Kit.uc --cases 40 {arguments}"));
    let all = lines(&run("Reach").exits(1));
    assert_eq!(all.len(), 40);
    assert!(
        all.iter()
            .all(|line| line["arguments"]["Other"].is_null() == (line["code"] == "accessed-none"))
    );

    run("Grip").exits(2).says("--state");
    run("Nothing").exits(2).says("`Nothing` is not the name of a helper");
    run("--fixed Q=1 Slide").exits(2).says("no parameter named `Q`");
}

#[test]
fn some_calls_lie_just_either_side_of_a_threshold() {
    let all = cases("--cases 100 Stops");
    for (speeds, stops) in [(19.98..20.0, true), (20.0..20.02, false)] {
        let is_near = |line: &&Value| {
            let [x, y, z] = xyz(&line["arguments"]["V"]);
            speeds.contains(&(0.75 * x.hypot(y).hypot(z)))
        };
        assert!(all.iter().filter(is_near).any(|line| line["value"] == stops), "{speeds:?}");
    }
}

#[test]
fn the_commonest_variables_of_the_game_are_seeded_without_its_script() {
    for line in cases("--cases 20 Pace") {
        assert_eq!(line["set"]["Level"], "LevelInfo(TheLevel)");
        assert!(line["set"]["bHidden"].is_boolean() && float(&line["value"]) > 0.0, "{line}");
    }
}
