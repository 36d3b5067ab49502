//! The commandlet that checks a generated library inside a real engine.

use askama::Template;

use super::class::sealed;
use super::signature::Formal;
use super::{Datum, Helper, Library, Role, Shape, Signature};
use crate::lang::{Engine, Program};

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
    tests: Vec<HelperTest<'a>>,
}

struct HelperTest<'a> {
    helper: &'static str,
    formals: Vec<Formal<'a>>,
    returns: Shape,
    tolerance: &'static str,
    cases: Vec<Case>,
}

/// Each value is an expression of script.
struct Case {
    /// One for each formal.
    arguments: Vec<Argument>,
    result: String,
}

enum Argument {
    Value(String),
    Out { before: String, after: String },
    Planes(Vec<String>),
}

impl Library {
    /// The commandlet `test_class`, which `command` runs.
    pub fn self_test(&self, class: &str, test_class: &str, command: &str) -> String {
        let file = self.script_file();
        let program = Program::new([&file]);
        let functions = program.input_classes().flat_map(|id| program.functions_of(id));
        let signatures = functions.filter_map(|id| Signature::of(&program, id));
        let tests =
            self.helpers.iter().zip(signatures).map(|(helper, signature)| test(helper, signature));
        let template =
            SelfTest { class, test_class, command, engine: self.engine, tests: tests.collect() };
        sealed("self_test.uc", &template)
    }
}

fn test<'a>(helper: &Helper, Signature { formals, returns }: Signature<'a>) -> HelperTest<'a> {
    let cases = helper.examples.iter().map(|inputs| case(helper, &formals, inputs)).collect();
    let tolerance =
        if helper.inputs.contains(&Role::Rotation) { ROTATION_TOLERANCE } else { TOLERANCE };
    HelperTest { helper: helper.name, formals, returns, tolerance, cases }
}

fn case(helper: &Helper, formals: &[Formal<'_>], inputs: &[Datum]) -> Case {
    let written = |datum: &Datum| datum.to_script(CONSTRUCTOR);
    let answer = helper.answer(inputs);
    let mut outs = answer.outs.iter();
    let arguments = formals.iter().enumerate().map(|(index, formal)| {
        let input = inputs.get(index).cloned().unwrap_or_else(|| formal.shape.stale_value());
        if let Datum::Planes(planes) = input {
            Argument::Planes(planes.iter().map(|&plane| written(&plane.into())).collect())
        } else if formal.is_out
            && let Some(after) = outs.next()
        {
            Argument::Out { before: written(&input), after: written(after) }
        } else {
            Argument::Value(written(&input))
        }
    });
    Case { arguments: arguments.collect(), result: written(&answer.value) }
}
