//! The proof: the text of every generated helper, run by the evaluator, equals the Rust port to
//! the bit.

use super::judge::is_identical;
use super::trials::Case;
use super::{Binding, inputs};
use crate::Vector;
use crate::eval::{FloatModel, Interpreter, MAX_STEPS};
use crate::generate::{Answer, CATALOGUE, Datum, Helper, Library};
use crate::lang::{Engine, Program, ScriptFile};

const CASES: usize = 3000;
const CLASSIC: &str = include_str!("../../uc_reference/classic/PlaneClassic.uc");

fn cases(helper: &Helper, count: usize) -> Vec<Vec<Datum>> {
    let mut rng = fastrand::Rng::with_seed(7);
    let seeded = (0..count).map(move |case| inputs::harsh(helper, case, 15, &mut rng));
    helper.examples.iter().map(|inputs| inputs.to_vec()).chain(seeded).collect()
}

/// Some cases again, with each float in turn a NaN. An empty list is all of space, whatever else.
fn cases_with_nan(helper: &Helper) -> Vec<Vec<Datum>> {
    let has_planes = |inputs: &Vec<Datum>| !inputs.contains(&Datum::Planes(Default::default()));
    let spoiled = cases(helper, 30).into_iter().filter(has_planes).flat_map(|inputs| {
        (0..inputs.iter().flat_map(Datum::floats).count()).map(move |place| {
            let mut inputs = inputs.clone();
            *inputs.iter_mut().flat_map(Datum::floats_mut).nth(place).unwrap() = f32::NAN;
            inputs
        })
    });
    spoiled.collect()
}

/// One run of a script function.
struct Run<'a> {
    helper: &'static Helper,
    inputs: &'a [Datum],
    expected: Answer,
    actual: Answer,
    warned: bool,
}

/// Runs each function of a class that is named after a helper.
fn run_all(
    script: &str,
    engine: Engine,
    model: FloatModel,
    count: usize,
    visit: impl FnMut(Run<'_>),
) {
    run_cases(script, engine, model, |helper| cases(helper, count), visit);
}

fn run_cases(
    script: &str,
    engine: Engine,
    model: FloatModel,
    cases: impl Fn(&Helper) -> Vec<Vec<Datum>>,
    mut visit: impl FnMut(Run<'_>),
) {
    let file = ScriptFile::standalone("Proof.uc", script);
    let program = Program::new([&file]);
    let mut interpreter = Interpreter::new(&program, engine.into(), model, MAX_STEPS);
    for function in program.input_classes().flat_map(|class| program.functions_of(class)) {
        let binding = Binding::all(&program, function.class, function, function, engine)
            .expect("it is a helper")
            .remove(0);
        for inputs in cases(binding.helper) {
            let Case { expected, actual, .. } = Case::run(&mut interpreter, &binding, &inputs)
                .unwrap_or_else(|problem| panic!("{}", program.diagnose(&problem).unwrap()));
            let warned = !interpreter.take_remarks().warnings.is_empty();
            visit(Run { helper: binding.helper, inputs: &inputs, expected, actual, warned });
        }
    }
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    /// The helpers that were run, each on all its cases.
    ran: Vec<&'static str>,
    /// Those that are not the port's equal.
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

fn prove(script: &str, engine: Engine, count: usize) -> Outcome {
    let (mut names, mut runs) = (Vec::new(), Vec::new());
    run_all(script, engine, FloatModel::Single, count, |run| {
        runs.push(run.helper);
        if !is_identical(&run.expected, &run.actual) && !names.contains(&run.helper.name) {
            println!(
                "{}{:?}: {:?}, expected {:?}",
                run.helper.name, run.inputs, run.actual, run.expected
            );
            names.push(run.helper.name);
        }
    });
    let by_helper = runs.chunk_by(|a, b| a.name == b.name);
    let complete = by_helper.filter(|runs| runs.len() == runs[0].examples.len() + count);
    Outcome { ran: complete.map(|runs| runs[0].name).collect(), mismatched: names }
}

fn generated(engine: Engine) -> String {
    Library::whole(engine).class("PlaneMath")
}

/// Whether a NaN somewhere makes a class of helpers differ from the port.
pub(super) fn differs_for_nan(script: &str) -> bool {
    let mut differs = false;
    run_cases(script, Engine::Ue2, FloatModel::Single, cases_with_nan, |run| {
        differs |= !is_identical(&run.expected, &run.actual);
    });
    differs
}

#[test]
fn generated_helpers_equal_the_port_in_every_engine() {
    for engine in Engine::ALL {
        assert_eq!(
            prove(&generated(engine), engine, CASES),
            Outcome::proving(CATALOGUE),
            "{engine}"
        );
    }
}

#[test]
fn classic_idioms_equal_the_port_in_every_engine() {
    for engine in Engine::ALL {
        let classic = CATALOGUE.iter().filter(|helper| helper.group == "classic");
        assert_eq!(prove(CLASSIC, engine, CASES), Outcome::proving(classic), "{engine}");
    }
}

#[test]
fn classic_idioms_equal_the_generated_ones_under_x87_too() {
    let answers = |script: &str| {
        let mut answers = Vec::new();
        run_all(script, Engine::Ue2, FloatModel::X87, CASES, |run| answers.push(run.actual));
        answers
    };
    let ours = answers(&Library::only(Engine::Ue2, &["classic"]).unwrap().class("PlaneMath"));
    let theirs = answers(CLASSIC);
    assert!(ours.len() >= 3 * CASES);
    assert_eq!(ours.len(), theirs.len());
    assert!(ours.iter().zip(&theirs).all(|(a, b)| is_identical(a, b)));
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
        let script = Library::only(Engine::Ue2, &[helper]).unwrap().class("PlaneMath");
        assert!(script.contains(original), "{original}");
        assert_eq!(
            prove(&script.replace(original, changed), Engine::Ue2, CASES).mismatched,
            [helper]
        );
    }
}

#[test]
fn the_proof_notices_a_missing_helper_and_a_missing_result() {
    let partial = Library::only(Engine::Ue2, &["PlaneFlip"]).unwrap().class("PlaneMath");
    assert_eq!(prove(&partial, Engine::Ue2, 1).ran, ["PlaneFlip"]);

    let hit = Answer { value: true.into(), outs: vec![1.0.into()] };
    assert!(!is_identical(&hit, &Answer { outs: Vec::new(), ..hit.clone() }));
    assert!(!is_identical(&hit, &Answer { outs: vec![Vector::X.into()], ..hit.clone() }));
}

#[test]
fn no_helper_divides_by_zero_or_gives_nan_within_map_scale() {
    for model in [FloatModel::Single, FloatModel::X87] {
        let mut checked = Vec::new();
        run_all(&generated(Engine::Ue2), Engine::Ue2, model, CASES, |run| {
            let is_in_scale =
                run.inputs.iter().flat_map(Datum::floats).all(|float| float.abs() <= 1e6);
            if is_in_scale && run.helper.name != "PlaneNormalize" {
                let has_nan = run.actual.parts().flat_map(Datum::floats).any(f32::is_nan);
                assert!(!has_nan && !run.warned, "{}{:?}", run.helper.name, run.inputs);
                checked.push(run.helper.name);
            }
        });
        checked.dedup();
        assert_eq!(checked.len(), CATALOGUE.len() - 1);
    }
}

#[test]
fn a_nan_in_any_place_is_no_hit_and_no_success() {
    for engine in Engine::ALL {
        let mut tried = 0;
        run_cases(&generated(engine), engine, FloatModel::Single, cases_with_nan, |run| {
            let name = run.helper.name;
            if matches!(run.actual.value, Datum::String(_)) {
                return;
            }
            assert!(is_identical(&run.expected, &run.actual), "{name}{:?}", run.inputs);
            let is_about_another_member =
                name == "PlaneIsNormalized" && run.inputs[0].floats()[3].is_nan();
            if !is_about_another_member {
                assert_ne!(run.actual.value, Datum::Bool(true), "{name}{:?}", run.inputs);
            }
            if let (Datum::Int(index @ 0..), [start, dir, Datum::Planes(planes)]) =
                (&run.actual.value, run.inputs)
            {
                let used = [start, dir, &planes[*index as usize].into()].map(Datum::floats);
                assert!(!used.concat().into_iter().any(f32::is_nan), "{name}{:?}", run.inputs);
            }
            tried += 1;
        });
        assert!(tried > 5000);
    }
}

#[test]
fn each_helper_runs_with_only_what_it_pulls_in() {
    for (helper, engine) in
        CATALOGUE.iter().flat_map(|helper| Engine::ALL.map(|engine| (helper, engine)))
    {
        let script = Library::only(engine, &[helper.name]).unwrap().class("Alone");
        let outcome = prove(&script, engine, 10);
        assert!(outcome.ran.contains(&helper.name) && outcome.mismatched.is_empty(), "{outcome:?}");
    }
}

#[test]
fn the_cases_reach_every_outcome() {
    for helper in CATALOGUE {
        let outcomes: Vec<_> =
            cases(helper, CASES).into_iter().map(|inputs| helper.answer(&inputs).value).collect();
        let wanted: &[Datum] = match outcomes[0] {
            Datum::Bool(_) => &[Datum::Bool(true), Datum::Bool(false)],
            Datum::Int(_) => &[Datum::Int(-1), Datum::Int(0), Datum::Int(1)],
            _ => &[],
        };
        for outcome in wanted {
            let count = outcomes.iter().filter(|&found| found == outcome).count();
            assert!(count >= 20, "{} gives {outcome:?} only {count} times", helper.name);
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
