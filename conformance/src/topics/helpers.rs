//! Every generated helper, on the inputs of the proof.
//!
//! A case is a helper's name and then a word for each input. Its result is what the helper returns,
//! and then each `out` parameter, with its length first if it is a list. The evaluator and the port
//! must both give that.

use fastrand::Rng;

use super::cases::{joined, numbers};
use crate::batch::{Batch, float_literal, shown};
use crate::installation::Installation;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::compare::Sampler;
use uplane::eval::Value;
use uplane::generate::{CATALOGUE, DEFAULT_CLASS, Helper, Package, Signature, ValueType};
use uplane::wording::Decimal;
use uplane::{Engine, Game, Plane, Rotator};

const CASES_EACH: usize = 24;

/// Short lists keep the recording small.
const MAX_PLANES: usize = 4;

pub struct Helpers;

/// A case, as it is read back from its line.
struct Call {
    helper: &'static Helper,
    signature: Signature,
    inputs: Vec<Value>,
}

impl Call {
    fn parse(engine: Engine, case: &str) -> Self {
        let mut words = case.split(' ');
        let helper =
            words.next().and_then(Helper::named).expect("a case starts with a helper's name");
        let signature = helper.signature(engine);
        let inputs = signature
            .parameters
            .iter()
            .zip(words)
            .map(|(parameter, word)| input(parameter.ty, word))
            .collect();
        Self { helper, signature, inputs }
    }

    fn class_body(&self) -> String {
        let (mut locals, mut set_up) = ("local string Shown;\n".to_owned(), String::new());
        let (mut arguments, mut outs) = (Vec::new(), String::new());
        for (position, parameter) in self.signature.parameters.iter().enumerate() {
            let name = &parameter.name;
            let value =
                self.inputs.get(position).cloned().unwrap_or_else(|| parameter.ty.stale_value());
            if let (Value::Array(items), Some(element)) = (&value, parameter.ty.element()) {
                arguments.push(name.clone());
                let length = if let Some(capacity) = parameter.capacity {
                    locals += &format!("local {element} {name}[{capacity}];\nlocal int Count;\n");
                    arguments.push("Count".to_owned());
                    "Count".to_owned()
                } else {
                    locals += &format!("local {} {name};\n", parameter.ty);
                    format!("{name}.Length")
                };
                set_up += &format!("{length} = {};\n", items.len());
                for (index, item) in items.iter().enumerate() {
                    set_up += &format!("{name}[{index}] = {};\n", literal(item));
                }
                if parameter.is_out {
                    locals += "local int At;\n";
                    outs += &format!("Shown = Shown @ {length};\n");
                    outs += &format!("for (At = 0; At < {length}; At++)\n");
                    outs += &format!("Shown = Shown @ {}({name}[At]);\n", show(element));
                }
            } else if parameter.is_out {
                locals += &format!("local {} {name};\n", parameter.ty);
                set_up += &format!("{name} = {};\n", literal(&value));
                arguments.push(name.clone());
                outs += &format!("Shown = Shown @ {}({name});\n", show(parameter.ty));
            } else {
                arguments.push(literal(&value));
            }
        }
        let mut call =
            format!("class'{DEFAULT_CLASS}'.static.{}({})", self.helper.name, arguments.join(", "));
        if let Some(returns) = self.signature.returns {
            call = format!("Shown = {}({call})", show(returns));
        }
        format!(
            "static function string Run()\n{{\n{locals}{set_up}{call};\n{outs}return Shown;\n}}"
        )
    }

    /// What the Rust twin gives, as the harness would show it.
    fn in_port(&self, engine: Engine) -> String {
        let answer =
            self.helper.call(engine, &self.inputs).expect("a case has its helper's inputs");
        joined(answer.parts().map(as_shown), " ")
    }
}

fn as_shown(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Int(number) => number.to_string(),
        Value::String(text) => format!("[{text}]"),
        &Value::Rotator(Rotator { pitch, yaw, roll }) => joined([pitch, yaw, roll], " "),
        Value::Array(items) => {
            joined([items.len().to_string()].into_iter().chain(items.iter().map(as_shown)), " ")
        }
        other => shown(&other.floats()),
    }
}

fn word(input: &Value) -> String {
    match input {
        &Value::Rotator(Rotator { pitch, yaw, roll }) => joined([pitch, yaw, roll], ","),
        Value::Array(planes) if planes.is_empty() => ",".to_owned(),
        other => joined(other.floats().into_iter().map(Decimal), ","),
    }
}

fn input(ty: ValueType, word: &str) -> Value {
    match (ty, &numbers::<f32>(word)[..]) {
        (ValueType::Float, &[number]) => number.into(),
        (ValueType::Vector, &[x, y, z]) => Value::Vector([x, y, z].into()),
        (ValueType::Rotator, &[pitch, yaw, roll]) => {
            Rotator::new(pitch as i32, yaw as i32, roll as i32).into()
        }
        (ValueType::Plane, &[x, y, z, w]) => Plane::new(x, y, z, w).into(),
        (ValueType::Planes, floats) => {
            floats.as_chunks().0.iter().map(|&plane| Plane::from(plane)).collect()
        }
        (ValueType::Points, floats) => {
            let points = floats.as_chunks::<3>().0.iter();
            Value::Array(points.map(|&point| Value::Vector(point.into())).collect())
        }
        _ => panic!("`{word}` is not a {ty}"),
    }
}

fn literal(value: &Value) -> String {
    let floats = joined(value.floats().into_iter().map(float_literal), ",");
    match value {
        Value::Float(_) => floats,
        Value::Vector(_) => format!("vect({floats})"),
        Value::Plane(_) => format!("Pl({floats})"),
        other => other.to_script(""),
    }
}

/// The harness's function that turns a value of this type into text.
fn show(ty: ValueType) -> String {
    let name = ty.to_string();
    format!("Show{}{}", name[..1].to_ascii_uppercase(), &name[1..])
}

fn batch<'c>(game: Game, cases: impl Iterator<Item = &'c str>) -> Batch {
    let helpers = Package::new(game).classes().expect("the usual names are legal").remove(0);
    let bodies = cases.map(|case| Call::parse(game.engine(), case).class_body());
    Batch::new("Harness", bodies).with(&helpers.name, helpers.text)
}

impl Topic for Helpers {
    fn name(&self) -> &'static str {
        "helpers"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        let mut sampler = Sampler::new(rng.get_seed()).with_longest_list(MAX_PLANES);
        let mut cases = Vec::new();
        for helper in CATALOGUE {
            for inputs in sampler.harsh(helper).take(CASES_EACH) {
                cases.push(format!("{} {}", helper.name, joined(inputs.iter().map(word), " ")));
            }
        }
        cases
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        batch(game.build.engine, cases.iter().copied()).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let engine = build.engine.engine();
        let in_port = observations.iter().filter_map(|observed| {
            let result = Call::parse(engine, &observed.case).in_port(engine);
            (result != observed.result).then(|| observed.difference("the port", result))
        });
        let batch = batch(build.engine, observations.iter().map(|observed| &*observed.case));
        batch.differences(build, observations).into_iter().chain(in_port).collect()
    }
}
