//! The text of every generated helper, run by the evaluator, equals its Rust twin to the bit.

use uplane::eval::{FloatModel, Value};
use uplane::generate::{CATALOGUE, Helper};
use uplane::{Engine, Game, Plane, Vector};

use crate::support::{Call, calls, cases, cases_with_nan, generated, load};

const CASES: usize = 3000;
const ENGINES: [Game; 3] = [Game::Ue1, Game::Ue2, Game::Ue3];
const CLASSIC: &str = include_str!("../../uc_reference/classic/PlaneClassic.uc");

/// The calls of each function of a class that is named after a helper.
fn run_class(
    class: &str,
    game: Game,
    model: FloatModel,
    cases: impl Fn(&Helper) -> Vec<Vec<Value>>,
) -> Vec<Vec<Call>> {
    let scripts = load(class, Some(game));
    scripts.pairs(&[]).unwrap().iter().map(|pair| calls(pair, game, model, &cases)).collect()
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    /// The helpers that were run, each on all its cases.
    ran: Vec<&'static str>,
    /// Those that do not equal their twins.
    mismatched: Vec<&'static str>,
}

impl Outcome {
    fn proving(helpers: impl IntoIterator<Item = &'static Helper>) -> Self {
        Self {
            ran: helpers.into_iter().map(|helper| helper.name).collect(),
            mismatched: Vec::new(),
        }
    }
}

fn prove(class: &str, game: Game, count: usize) -> Outcome {
    let mut outcome = Outcome::default();
    for calls in run_class(class, game, FloatModel::Single, |helper| cases(helper, count)) {
        assert!(calls.len() > count);
        outcome.ran.push(calls[0].helper);
        if let Some(call) = calls.iter().find(|call| !call.agrees()) {
            println!("{call:?}");
            outcome.mismatched.push(call.helper);
        }
    }
    outcome
}

#[test]
fn generated_helpers_equal_the_port_in_every_engine() {
    for game in ENGINES {
        assert_eq!(
            prove(&generated(game, &[]), game, CASES),
            Outcome::proving(CATALOGUE),
            "{game}"
        );
    }
}

#[test]
fn classic_idioms_equal_the_port_in_every_engine() {
    for game in ENGINES {
        let classic = CATALOGUE.iter().filter(|helper| helper.group == "classic");
        assert_eq!(prove(CLASSIC, game, CASES), Outcome::proving(classic), "{game}");
    }
}

#[test]
fn classic_idioms_equal_the_generated_ones_under_x87_too() {
    let answers = |class: &str| -> Vec<_> {
        let calls = run_class(class, Game::Ue2, FloatModel::X87, |helper| cases(helper, CASES));
        calls.into_iter().flatten().map(|call| call.in_script).collect()
    };
    let ours = answers(&generated(Game::Ue2, &["classic"]));
    let theirs = answers(CLASSIC);
    assert!(ours.len() >= 3 * CASES);
    assert_eq!(ours.len(), theirs.len());
    assert!(ours.iter().zip(&theirs).all(|(a, b)| a.is_identical(b)));
}

#[test]
fn the_proof_catches_small_changes() {
    for (helper, original, changed) in [
        ("PlaneDistanceToPoint", "return (N dot Point) - P.W;", "return (N dot Point) + P.W;"),
        (
            "PlaneDistanceToPoint",
            "return (N dot Point) - P.W;",
            "return N.X * Point.X + (N.Y * Point.Y + N.Z * Point.Z) - P.W;",
        ),
        ("PlaneNormalize", "P.X *= Factor;", "P.X /= VSize(N);"),
        ("PlaneFlip", "P.W = -P.W;", "P.W = 0.0 - P.W;"),
        ("RayHitPlane", "if (T >= 0.0)", "if (T > 0.0)"),
        ("RayFirstHit", "HitT < T", "HitT <= T"),
        ("RayHitHull", "\tFace = 0;", ""),
    ] {
        let class = generated(Game::Ue2, &[helper]);
        assert!(class.contains(original), "{original}");
        assert_eq!(prove(&class.replace(original, changed), Game::Ue2, CASES).mismatched, [helper]);
    }
}

#[test]
fn the_proof_notices_a_missing_helper_and_a_missing_result() {
    assert_eq!(prove(&generated(Game::Ue2, &["PlaneFlip"]), Game::Ue2, 1).ran, ["PlaneFlip"]);

    let helper = Helper::named("RayHitPlane").unwrap();
    let hit = helper.call(Engine::Ue2, &helper.examples()[0]).unwrap();
    for outs in [Vec::new(), vec![Vector::X.into()]] {
        let mut other = hit.clone();
        other.outs = outs;
        assert!(!hit.is_identical(&other));
    }
}

#[test]
fn no_helper_divides_by_zero_or_gives_nan_within_map_scale() {
    let is_in_scale =
        |call: &Call| call.inputs.iter().flat_map(Value::floats).all(|float| float.abs() <= 1e6);
    let class = generated(Game::Ue2, &[]);
    for model in [FloatModel::Single, FloatModel::X87] {
        let calls = run_class(&class, Game::Ue2, model, |helper| cases(helper, CASES));
        let mut checked = Vec::new();
        for call in calls.iter().flatten() {
            if is_in_scale(call) && call.helper != "PlaneNormalize" {
                let has_nan = call.in_script.floats().into_iter().any(f32::is_nan);
                assert!(!has_nan && !call.has_warned, "{call:?}");
                checked.push(call.helper);
            }
        }
        checked.dedup();
        assert_eq!(checked.len(), CATALOGUE.len() - 1);
    }
}

#[test]
fn a_nan_in_any_place_is_no_hit_and_no_success() {
    for game in ENGINES {
        let calls = run_class(&generated(game, &[]), game, FloatModel::Single, cases_with_nan);
        let calls: Vec<_> =
            calls.iter().flatten().filter(|call| call.helper != "PlaneToString").collect();
        assert!(calls.len() > 5000);
        for call in calls {
            assert!(call.agrees(), "{call:?}");
            let is_about_another_member =
                call.helper == "PlaneIsNormalized" && call.inputs[0].floats()[3].is_nan();
            let is_about_another_plane = call.helper == "HullCullsSphere"
                && !call.inputs[1].floats().into_iter().any(f32::is_nan);
            if !is_about_another_member && !is_about_another_plane {
                assert_ne!(call.in_script.value, Value::Bool(true), "{call:?}");
            }
            if let Value::Int(index @ 0..) = call.in_script.value
                && let [start, dir, Value::Array(planes)] = &call.inputs[..]
            {
                let used = [start, dir, &planes[index as usize]].map(Value::floats);
                assert!(!used.concat().into_iter().any(f32::is_nan), "{call:?}");
            }
        }
    }
}

#[test]
fn each_helper_runs_with_only_what_it_pulls_in() {
    for helper in CATALOGUE {
        for game in ENGINES {
            let outcome = prove(&generated(game, &[helper.name]), game, 10);
            assert!(
                outcome.ran.contains(&helper.name) && outcome.mismatched.is_empty(),
                "{outcome:?}"
            );
        }
    }
}

/// The test above would show nothing if a class could borrow a helper that it lacks.
#[test]
#[should_panic(expected = "PlaneNormal")]
fn a_helper_does_not_run_without_what_it_calls() {
    prove(&Helper::named("SphereContainsPoint").unwrap().script(Engine::Ue2), Game::Ue2, 1);
}

#[test]
fn inputs_of_the_wrong_types_are_refused() {
    let helper = Helper::named("HullContainsPoint").unwrap();
    let scripts = load(&helper.script(Engine::Ue2), None);
    let mut runner = scripts.pairs(&[]).unwrap()[0].runner(FloatModel::Single).unwrap();
    let (point, plane) = (Value::from(Vector::Z), Value::from(Plane::default()));
    for inputs in [
        vec![Value::Array(vec![plane.clone()])],
        vec![plane, point.clone()],
        vec![Value::Array(vec![point.clone()]), point],
    ] {
        assert_eq!(helper.call(Engine::Ue2, &inputs), None);
        assert_eq!(runner.run(&inputs).unwrap_err().code(), "wrong-inputs");
    }
}

#[test]
fn the_cases_reach_every_outcome() {
    for helper in CATALOGUE {
        let result = |inputs: &Vec<Value>| helper.call(Engine::Ue2, inputs).unwrap().value;
        let outcomes: Vec<_> = cases(helper, CASES).iter().map(result).collect();
        let wanted: &[Value] = match outcomes[0] {
            Value::Bool(_) => &[Value::Bool(true), Value::Bool(false)],
            Value::Int(_) => &[Value::Int(-1), Value::Int(0), Value::Int(1)],
            _ => &[],
        };
        for outcome in wanted {
            let count = outcomes.iter().filter(|&found| found == outcome).count();
            assert!(count >= 20, "{} gives {outcome} only {count} times", helper.name);
        }
    }
}

#[test]
fn every_template_is_in_the_catalogue() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/helpers")).unwrap();
    let mut templates: Vec<_> =
        folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let mut listed: Vec<_> = CATALOGUE.iter().map(|helper| format!("{}.uc", helper.name)).collect();
    templates.sort();
    listed.sort();
    assert_eq!(templates, listed);
}
