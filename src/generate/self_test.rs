//! The commandlet that checks a generated library inside a real engine.

use askama::Template;

use super::signature::Formal;
use super::{Datum, Helper, Library, Role, Shape, Signature, render, seal};
use crate::script::{Engine, Program};

/// The commandlet's own way to make a plane.
const CONSTRUCTOR: &str = "Members";

const TOLERANCE: &str = "0.0001";

/// Another engine's table of sines may be coarser than UT99's.
const ROTATION_TOLERANCE: &str = "0.002";

#[derive(Template)]
#[template(path = "self_test.uc", escape = "none")]
struct SelfTest<'a> {
    class: &'a str,
    test_class: &'a str,
    command: &'a str,
    engine: Engine,
    tests: Vec<HelperTest>,
}

struct HelperTest {
    helper: &'static str,
    locals: Vec<String>,
    /// The statements of each case.
    cases: Vec<Vec<String>>,
}

impl Library {
    /// The commandlet `test_class`, which `command` runs.
    pub fn self_test(&self, class: &str, test_class: &str, command: &str) -> String {
        let file = self.script_file();
        let program = Program::new([&file]);
        let functions = program.input_classes().flat_map(|id| program.functions_of(id));
        let signatures = functions.filter_map(|id| Signature::of(&program, id));
        let tests = self.helpers.iter().zip(signatures).map(|(helper, signature)| HelperTest {
            helper: helper.name,
            locals: signature.formals.iter().filter_map(Formal::local).collect(),
            cases: helper
                .examples
                .iter()
                .map(|inputs| case(class, helper, &signature, inputs))
                .collect(),
        });
        let template =
            SelfTest { class, test_class, command, engine: self.engine, tests: tests.collect() };
        seal::sealed("self_test.uc", &render(&template))
    }
}

fn case(class: &str, helper: &Helper, signature: &Signature<'_>, inputs: &[Datum]) -> Vec<String> {
    let mut statements = Vec::new();
    let mut arguments = Vec::new();
    for (index, formal) in signature.formals.iter().enumerate() {
        let name = formal.name;
        match inputs.get(index).cloned().unwrap_or_else(|| formal.shape.stale_value()) {
            Datum::Planes(planes) => {
                arguments.push(name.to_owned());
                match formal.capacity {
                    Some(_) => arguments.push(planes.len().to_string()),
                    None => statements.push(format!("{name}.Length = {}", planes.len())),
                }
                let made = planes.iter().map(|&plane| Datum::Plane(plane).to_script(CONSTRUCTOR));
                statements.extend(
                    made.enumerate().map(|(index, plane)| format!("{name}[{index}] = {plane}")),
                );
            }
            datum if formal.is_out => {
                statements.push(format!("{name} = {}", datum.to_script(CONSTRUCTOR)));
                arguments.push(name.to_owned());
            }
            datum => arguments.push(datum.to_script(CONSTRUCTOR)),
        }
    }
    let call = format!("class'{class}'.static.{}({})", helper.name, arguments.join(", "));
    let outs = signature
        .formals
        .iter()
        .filter(|formal| formal.is_out)
        .map(|formal| (formal.name, formal.shape));
    let results = std::iter::once((call.as_str(), signature.returns)).chain(outs);
    let tolerance =
        if helper.inputs.contains(&Role::Rotation) { ROTATION_TOLERANCE } else { TOLERANCE };
    for ((got, shape), want) in results.zip(helper.answer(inputs).parts()) {
        let want = want.to_script(CONSTRUCTOR);
        statements.push(match shape {
            Shape::Bool | Shape::Int => format!("Expect{shape:?}({got}, {want})"),
            _ => format!("Expect{shape:?}({got}, {want}, {tolerance})"),
        });
    }
    statements
}
