//! The commandlet that checks a generated library inside a real engine.

use askama::Template;

use super::class::sealed;
use super::helper::{Helper, Role};
use super::signature::{Parameter, Signature, ValueType};
use crate::lang::Engine;
use crate::value::Value;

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
    parameters: Vec<Parameter>,
    returns: Option<ValueType>,
    tolerance: &'static str,
    cases: Vec<Case>,
}

/// Each value is an expression of script.
struct Case {
    /// One for each parameter.
    arguments: Vec<Argument>,
    result: String,
}

enum Argument {
    Value(String),
    Out { before: String, after: String },
    List(Vec<String>),
    OutList { before: Vec<String>, after: Vec<String> },
}

/// The commandlet `test_class`, which tests the helpers in `class` and is run by `command`.
pub fn commandlet(
    engine: Engine,
    helpers: &[&Helper],
    class: &str,
    test_class: &str,
    command: &str,
) -> String {
    let tests = helpers.iter().map(|helper| test(engine, helper)).collect();
    sealed("self_test.uc", &SelfTest { class, test_class, command, engine, tests })
}

fn test(engine: Engine, helper: &Helper) -> HelperTest {
    let Signature { parameters, returns } = helper.signature(engine);
    let rotates = helper.inputs.contains(&Role::Rotation);
    HelperTest {
        helper: helper.name,
        returns,
        tolerance: if rotates { ROTATION_TOLERANCE } else { TOLERANCE },
        cases: helper
            .examples()
            .iter()
            .map(|inputs| case(engine, helper, &parameters, inputs))
            .collect(),
        parameters,
    }
}

fn case(engine: Engine, helper: &Helper, parameters: &[Parameter], inputs: &[Value]) -> Case {
    let written = |value: &Value| value.to_script(CONSTRUCTOR);
    let each_written = |list: &Value| list.items().iter().map(written).collect();
    let answer = helper.answer(engine, inputs);
    let mut outs = answer.outs.iter();
    let arguments = parameters.iter().enumerate().map(|(index, parameter)| {
        let input = inputs.get(index).cloned().unwrap_or_else(|| parameter.ty.stale_value());
        let after = parameter.is_out.then(|| outs.next()).flatten();
        match (&input, after) {
            (Value::Array(_), Some(after)) => {
                Argument::OutList { before: each_written(&input), after: each_written(after) }
            }
            (Value::Array(_), None) => Argument::List(each_written(&input)),
            (_, Some(after)) => Argument::Out { before: written(&input), after: written(after) },
            (_, None) => Argument::Value(written(&input)),
        }
    });
    // The commandlet reads the numbers back from a printed plane, and expects the plane itself.
    let is_printed = matches!(answer.value, Value::String(_));
    let result = if is_printed { &inputs[0] } else { &answer.value };
    Case { arguments: arguments.collect(), result: written(result) }
}
