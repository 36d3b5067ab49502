//! Seeded calls of a function, with all that each gave, for the tests of a port.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::binding::{Binding, Outs};
use super::inputs::{Clues, Sampler, Search, Seeds};
use super::setup::Setup;
use super::target::Target;
use crate::eval::{ByName, Evaluation, Evaluator, FloatModel, Value};
use crate::generate::Helper;
use crate::lang::{Dialect, Program};
use crate::text::{CaselessStr, Problem};
use crate::{Diagnostic, Severity};

/// One seeded call, and all that it gave.
///
/// It serialises as `{expression, arguments, set, value, out, changed, warnings, effects, settings}`.
/// A call that failed has `error` and `code` as well, and its `value` is null.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestVector {
    /// The call, as an [`Evaluator`] takes it.
    pub expression: String,
    /// The name and the value of each parameter that was seeded.
    pub arguments: Vec<(String, Value)>,
    /// The path and the value of each variable that was seeded.
    pub set: Vec<(String, Value)>,
    /// The same variables, as [`Evaluator::set`] takes them. They follow those of the [`Setup`].
    pub settings: Vec<(String, String)>,
    /// What the call gave. It has every warning that a new evaluator would give for it.
    pub evaluation: Evaluation,
}

/// An endless series of [`TestVector`]s, from [`Scripts::test_vectors`](crate::Scripts::test_vectors).
pub struct TestVectors<'s> {
    stage: Stage<'s>,
    target: Target<'s>,
    /// For a helper, which has inputs of its own.
    binding: Option<Binding>,
    evaluator: Evaluator<'s>,
    has_warned: bool,
    clues: Clues,
    sampler: Sampler,
    search: Search,
    number: usize,
}

/// All that an evaluator is made from.
struct Stage<'s> {
    program: &'s Program<'s>,
    dialect: Dialect,
    model: FloatModel,
    class: Option<String>,
    setup: &'s Setup,
}

impl<'s> Stage<'s> {
    fn evaluator(&self) -> Evaluator<'s> {
        let mut evaluator = Evaluator::new(self.program, self.dialect, self.model);
        self.class.iter().for_each(|class| evaluator.set_self(class));
        self.setup.state.iter().for_each(|state| evaluator.set_state(state));
        self.setup.stubs.iter().for_each(|(name, value)| evaluator.stub(name, value));
        evaluator
    }

    fn evaluate(
        &self,
        evaluator: &mut Evaluator<'_>,
        expression: &str,
        seeded: &[(String, String)],
    ) -> Evaluation {
        evaluator.replace_variables(self.setup.settings.iter().chain(seeded));
        evaluator.evaluate(expression)
    }

    /// The function that a call of that name would run.
    fn target(&self, name: &str) -> Result<Target<'s>, Diagnostic> {
        let not_script = || {
            let message = format!(
                "`{name}` is not the name of a helper or of a function that is written in script"
            );
            Diagnostic::new(Severity::Error, "unknown-function", message)
        };
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(not_script());
        }
        let mut evaluator = self.evaluator();
        let own_class = evaluator.class_that_runs(name)?;
        let mut classes = own_class.into_iter().chain(self.program.library());
        match classes
            .find_map(|class| Target::find(self.program, class, self.setup.state.as_deref(), name))
        {
            Some(target) if !target.declaration().is_native => Ok(target),
            // The evaluator can say which state or class does have it.
            None if self.program.has_function_named(name) => Err(evaluator
                .evaluate(&format!("{name}()"))
                .result
                .err()
                .unwrap_or_else(not_script)),
            _ => Err(not_script()),
        }
    }
}

impl<'s> TestVectors<'s> {
    /// See [`Scripts::test_vectors`](crate::Scripts::test_vectors).
    pub(crate) fn new(
        program: &'s Program<'s>,
        dialect: Dialect,
        function: &str,
        setup: &'s Setup,
        model: FloatModel,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let (class, name) = match function.trim().rsplit_once('.') {
            Some((class, name)) => (Some(class.to_owned()), name),
            None => (None, function.trim()),
        };
        let stage = Stage { program, dialect, model, class, setup };
        let target = stage.target(name)?;
        let is_parameter =
            |name: &str| target.fixed_parameters(setup).any(|(_, own, _)| own.is(name.trim()));
        if let Some((unknown, _)) = setup.fixed.iter().find(|(name, _)| !is_parameter(name)) {
            let message = format!("`{name}` has no parameter named `{unknown}`");
            return Err(program.locate(Problem::error(
                "unknown-parameter",
                target.declaration().name,
                message,
            )));
        }
        let is_plain_helper =
            Some(target.function.class) == program.library() && setup.fixed.is_empty();
        let binding = Helper::named(name).filter(|_| is_plain_helper).and_then(|helper| {
            let all = Binding::all(target, helper, dialect.behaviour(), setup).ok()?;
            all.into_iter()
                .find(|binding| binding.mapping.is_direct() && !binding.mapping.is_reordered)
        });
        let capacity = binding.as_ref().map_or(usize::MAX, Binding::list_capacity);
        Ok(Self {
            evaluator: stage.evaluator(),
            has_warned: false,
            clues: Clues::read(&[target]),
            sampler: Sampler::new(seed).with_longest_list(capacity),
            search: Search::new(seed),
            number: 0,
            stage,
            target,
            binding,
        })
    }

    /// Calls the function again and again, until it reads no variable that has not been seeded.
    fn seeded_call(&mut self) -> TestVector {
        let (target, setup) = (self.target, self.stage.setup);
        let parameters = target.free_parameters(setup);
        let mut scene = self.sampler.scene(&self.clues, self.search.fresh_calls());
        let mut seeds = self.search.probe(&mut scene, &parameters).unwrap_or_else(|| {
            let mut seeds = Seeds::new(&mut scene, target, &parameters, setup);
            seeds.add_named(&mut scene, target, setup, &self.clues.lists);
            seeds
        });
        let expression = seeds.expression(target, setup);
        loop {
            let settings = seeds.settings();
            let evaluation = self.stage.evaluate(&mut self.evaluator, &expression, &settings);
            self.has_warned |= !evaluation.warnings.is_empty();
            if !seeds.add_those_read(&mut scene, target, &self.evaluator) {
                self.search.record(&seeds, self.evaluator.route());
                let names = parameters.iter().map(|parameter| parameter.name.to_owned());
                let arguments = names.zip(seeds.arguments).collect();
                return TestVector {
                    expression,
                    arguments,
                    set: seeds.variables,
                    settings,
                    evaluation,
                };
            }
        }
    }
}

impl Iterator for TestVectors<'_> {
    type Item = TestVector;

    fn next(&mut self) -> Option<TestVector> {
        let mut vector = match &self.binding {
            Some(binding) => {
                let inputs = self.sampler.fair_case(binding.helper, self.number);
                let expression = binding.expression(&inputs, Outs::Blank);
                let evaluation = self.stage.evaluate(&mut self.evaluator, &expression, &[]);
                self.has_warned |= !evaluation.warnings.is_empty();
                let arguments = binding.names.iter().cloned().zip(inputs).collect();
                TestVector {
                    expression,
                    arguments,
                    set: Vec::new(),
                    settings: Vec::new(),
                    evaluation,
                }
            }
            None => self.seeded_call(),
        };
        self.number += 1;
        // An evaluator warns only once of a function's text, or of a default.
        if self.has_warned {
            let mut fresh = self.stage.evaluator();
            vector.evaluation =
                self.stage.evaluate(&mut fresh, &vector.expression, &vector.settings);
        }
        Some(vector)
    }
}

impl fmt::Debug for TestVectors<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TestVectors").field(&self.target.name()).finish()
    }
}

#[derive(serde::Serialize)]
struct Warning<'a> {
    code: &'a str,
    message: &'a str,
    file: &'a str,
    line: Option<usize>,
}

impl Serialize for TestVector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Evaluation { result, outs, changed, warnings, effects, calls, .. } = &self.evaluation;
        let warnings = warnings.iter().map(|warning| Warning {
            code: warning.code(),
            message: warning.message(),
            file: warning.file(),
            line: warning.line(),
        });
        let settings = self.settings.iter().map(|(name, value)| format!("{name}={value}"));

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("expression", &self.expression)?;
        map.serialize_entry("arguments", &ByName(&self.arguments))?;
        map.serialize_entry("set", &ByName(&self.set))?;
        map.serialize_entry("value", result.as_ref().unwrap_or(&None))?;
        map.serialize_entry("out", &ByName(outs))?;
        map.serialize_entry("changed", &ByName(changed))?;
        map.serialize_entry("warnings", &warnings.collect::<Vec<_>>())?;
        map.serialize_entry("effects", effects)?;
        map.serialize_entry("calls", calls)?;
        map.serialize_entry("settings", &settings.collect::<Vec<_>>())?;
        if let Err(error) = result {
            map.serialize_entry("error", error.message())?;
            map.serialize_entry("code", error.code())?;
        }
        map.end()
    }
}
