//! Every generated helper, on the inputs of the proof.
//!
//! A case is a helper's name and then a word for each input. Its result is what the helper returns,
//! and then each `out` parameter. The evaluator and the port must both give that.

use fastrand::Rng;

use super::{joined, numbers};
use crate::Game;
use crate::compare::inputs;
use crate::conformance::batch::{Batch, float_literal, shown};
use crate::conformance::{Build, Difference, Installation, Observation, Topic};
use crate::generate::{CATALOGUE, DEFAULT_CLASS, Datum, Helper, Library, Role, Shape, Signature};
use crate::lang::{Engine, Program};
use crate::text::wording::Decimal;
use crate::{Plane, Rotator};

const CASES_EACH: usize = 24;

/// Short lists keep the recording small.
const MAX_PLANES: usize = 4;

pub struct Helpers;

fn word(input: &Datum) -> String {
    match input {
        &Datum::Rotator(Rotator { pitch, yaw, roll }) => joined([pitch, yaw, roll], ","),
        Datum::Planes(planes) if planes.is_empty() => ",".to_owned(),
        other => joined(other.floats().into_iter().map(Decimal), ","),
    }
}

fn input(role: Role, word: &str) -> Datum {
    let planes =
        |floats: &[f32]| floats.as_chunks().0.iter().map(|&plane| Plane::from(plane)).collect();
    match (role, &numbers::<f32>(word)[..]) {
        (Role::PlaneList, floats) => Datum::Planes(planes(floats)),
        (Role::Rotation, &[pitch, yaw, roll]) => {
            Datum::Rotator(Rotator::new(pitch as i32, yaw as i32, roll as i32))
        }
        (_, &[number]) => number.into(),
        (_, &[x, y, z]) => Datum::Vector([x, y, z].into()),
        (_, &[x, y, z, w]) => Plane::new(x, y, z, w).into(),
        _ => panic!("`{word}` is no input of a helper"),
    }
}

fn parse(case: &str) -> (&'static Helper, Vec<Datum>) {
    let mut words = case.split(' ');
    let helper = words.next().and_then(Helper::named).expect("a case starts with a helper's name");
    (helper, helper.inputs.iter().zip(words).map(|(&role, word)| input(role, word)).collect())
}

fn literal(datum: &Datum) -> String {
    let floats = joined(datum.floats().into_iter().map(float_literal), ",");
    match datum {
        Datum::Float(_) => floats,
        Datum::Vector(_) => format!("vect({floats})"),
        Datum::Plane(_) => format!("Pl({floats})"),
        other => other.to_script(""),
    }
}

fn class_body(helper: &Helper, signature: &Signature<'_>, inputs: &[Datum]) -> String {
    let (mut locals, mut set_up) = (String::new(), String::new());
    let (mut arguments, mut outs) = (Vec::new(), String::new());
    for (position, formal) in signature.formals.iter().enumerate() {
        let name = formal.name;
        if let Some(capacity) = formal.capacity {
            locals += &format!("local plane {name}[{capacity}];\n");
        } else if formal.needs_variable() {
            locals += &format!("local {} {name};\n", formal.shape.type_name());
        }
        match inputs.get(position).cloned().unwrap_or_else(|| formal.shape.stale_value()) {
            Datum::Planes(planes) => {
                for (index, &plane) in planes.iter().enumerate() {
                    set_up += &format!("{name}[{index}] = {};\n", literal(&plane.into()));
                }
                arguments.push(name.to_owned());
                arguments.extend(formal.capacity.map(|_| planes.len().to_string()));
            }
            datum if formal.is_out => {
                set_up += &format!("{name} = {};\n", literal(&datum));
                arguments.push(name.to_owned());
                outs += &format!(" @ {}({name})", show(formal.shape));
            }
            datum => arguments.push(literal(&datum)),
        }
    }
    let call = format!("class'{DEFAULT_CLASS}'.static.{}({})", helper.name, arguments.join(", "));
    let result = format!("{}({call}){outs}", show(signature.returns));
    format!("static function string Run()\n{{\n{locals}{set_up}return {result};\n}}")
}

fn show(shape: Shape) -> &'static str {
    match shape {
        Shape::Bool => "ShowBool",
        Shape::Int => "ShowInt",
        Shape::Float => "ShowFloat",
        Shape::String => "ShowString",
        Shape::Vector => "ShowVector",
        Shape::Rotator => "ShowRotator",
        Shape::Plane | Shape::Planes => "ShowPlane",
    }
}

fn batch<'c>(engine: Engine, cases: impl Iterator<Item = &'c str>) -> Batch {
    let library = Library::whole(engine).script_file();
    let program = Program::new([&library]);
    let bodies = cases.map(parse).map(|(helper, inputs)| {
        let function =
            program.class_of(&library).and_then(|class| program.find_function(class, helper.name));
        let signature = function.and_then(|function| Signature::of(&program, function));
        class_body(helper, &signature.expect("the library has every helper"), &inputs)
    });
    Batch::new("Harness", bodies).with(DEFAULT_CLASS, library.source.text())
}

fn in_port(engine: Engine, case: &str) -> String {
    let (helper, inputs) = parse(case);
    let part = |datum: &Datum| match datum {
        Datum::Bool(true) => "True".to_owned(),
        Datum::Bool(false) => "False".to_owned(),
        Datum::Int(number) => number.to_string(),
        Datum::Printed(plane) => format!("[{plane:.*}]", engine.printed_decimals()),
        other => shown(&other.floats()),
    };
    joined(helper.answer(&inputs).parts().map(part), " ")
}

impl Topic for Helpers {
    fn name(&self) -> &'static str {
        "helpers"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        let numbered =
            CATALOGUE.iter().flat_map(|helper| (0..CASES_EACH).map(move |case| (helper, case)));
        let cases = numbered.map(|(helper, case)| {
            let inputs = inputs::harsh(helper, case, MAX_PLANES, rng);
            format!("{} {}", helper.name, joined(inputs.iter().map(word), " "))
        });
        cases.collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        batch(game.build.engine.engine(), cases.iter().copied()).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let engine = build.engine.engine();
        let of_port = observations.iter().filter_map(|observed| {
            let result = in_port(engine, &observed.case);
            (result != observed.result).then(|| observed.difference("the port", result))
        });
        let batch = batch(engine, observations.iter().map(|observed| &*observed.case));
        batch.differences(build, observations).into_iter().chain(of_port).collect()
    }
}
