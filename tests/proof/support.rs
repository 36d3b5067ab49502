//! Generated classes, the inputs for them, and a way to run one on the other.

use uplane::compare::{Pair, Sampler};
use uplane::eval::{FloatModel, Value};
use uplane::generate::{Answer, Helper, Package};
use uplane::{Game, Scripts, Source};

/// UE1's helpers take no more planes than this.
const LONGEST_LIST: usize = 15;

/// A class of the named helpers or groups and of what they call, or of all if none is named.
pub fn generated(game: Game, only: &[&str]) -> String {
    let package = Package::new(game).with_class("Proof".parse().unwrap());
    package.only(only).unwrap().classes().unwrap().remove(0).text
}

pub fn load(class: &str, game: Option<Game>) -> Scripts {
    Scripts::load([Source::new("Proof.uc", class).unwrap()], game).unwrap()
}

/// The helper's examples, and then that many seeded inputs.
pub fn cases(helper: &Helper, count: usize) -> Vec<Vec<Value>> {
    let mut cases = helper.examples();
    cases.extend(Sampler::new(7).with_longest_list(LONGEST_LIST).harsh(helper).take(count));
    cases
}

/// A few cases, with each of their floats in turn a NaN.
pub fn cases_with_nan(helper: &Helper) -> Vec<Vec<Value>> {
    let mut spoiled = Vec::new();
    for inputs in cases(helper, 30) {
        // An empty list is all of space, whatever the other inputs are.
        if inputs.contains(&Value::Array(Vec::new())) {
            continue;
        }
        for place in 0..inputs.iter().flat_map(Value::floats).count() {
            let mut inputs = inputs.clone();
            *inputs.iter_mut().flat_map(Value::floats_mut).nth(place).unwrap() = f32::NAN;
            spoiled.push(inputs);
        }
    }
    spoiled
}

/// One call of a script function, and of the Rust twin of the helper that it is named after.
#[derive(Debug)]
pub struct Call {
    pub helper: &'static str,
    pub inputs: Vec<Value>,
    pub in_script: Answer,
    pub in_rust: Answer,
    pub has_warned: bool,
}

impl Call {
    pub fn agrees(&self) -> bool {
        self.in_script.is_identical(&self.in_rust)
    }
}

/// Runs one function on each of the cases that `cases` gives for its helper.
pub fn calls(
    pair: &Pair<'_>,
    game: Game,
    model: FloatModel,
    cases: impl Fn(&Helper) -> Vec<Vec<Value>>,
) -> Vec<Call> {
    let helper = Helper::named(pair.helper()).unwrap();
    let mut runner = pair.runner(model).unwrap_or_else(|refusal| panic!("{refusal}"));
    let call = |inputs: Vec<Value>| {
        let run = runner.run(&inputs).unwrap_or_else(|refusal| panic!("{refusal}"));
        Call {
            helper: helper.name,
            in_script: run.actual,
            in_rust: helper.call(game.engine(), &inputs).unwrap(),
            has_warned: !run.warnings.is_empty(),
            inputs,
        }
    };
    cases(helper).into_iter().map(call).collect()
}
