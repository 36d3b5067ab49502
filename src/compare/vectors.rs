//! Seeded calls of a function, with all that each gave, for the tests of a port.

use std::collections::VecDeque;
use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::compare::helper::{Binding, Outs};
use crate::compare::inputs::{Inputs, Purpose, Sampler, Seeder, assignments};
use crate::compare::pairing::target::Target;
use crate::compare::running::side::{CallMode, Side, probed};
use crate::compare::search::{CaseRunner, GuidedSearch, Visit};
use crate::eval::trace::Trace;
use crate::eval::{ByName, Conduct, Evaluation, Evaluator, FloatModel, Setup, Value};
use crate::generate::Helper;
use crate::lang::{Dialect, Program};
use crate::text::{CaselessStr, Code, Problem};
use crate::{Diagnostic, Severity};

/// How many of the calls may be ones that the search has found.
const FOUND_ONE_IN: usize = 3;
/// How many steps the search gets to find one.
const STEPS_PER_FIND: usize = 5;

/// One seeded call, and all that it gave.
///
/// It serialises as `{expression, arguments, set, value, out, changed, warnings, effects, calls, settings, stubs}`.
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
    /// The answers that were seeded, as [`Evaluator::stub`] takes them. They follow those of the [`Setup`].
    pub stubs: Vec<(String, String)>,
    /// What the call gave. It has every warning that a new evaluator would give for it.
    pub evaluation: Evaluation,
}

/// An endless series of [`TestVector`]s, from [`Scripts::test_vectors`](crate::Scripts::test_vectors).
pub struct TestVectors<'s> {
    stage: VectorRunner<'s>,
    /// For a helper, which has inputs of its own.
    binding: Option<Binding>,
    sampler: Sampler,
    search: GuidedSearch,
    /// What the search has found, and is yet to be given.
    finds: VecDeque<Inputs>,
    /// How many calls have been given, and how many of them were seeded afresh.
    calls: usize,
    fresh_calls: usize,
}

struct VectorRunner<'s> {
    side: Side<'s>,
    seeder: Seeder<'s>,
}

impl VectorRunner<'_> {
    fn call(&self, inputs: &mut Inputs) -> Conduct {
        let conduct =
            inputs.settle(|inputs| self.side.call_seeded(&self.seeder, inputs, CallMode::Plain));
        inputs.drop_unused();
        conduct
    }
}

impl CaseRunner for VectorRunner<'_> {
    fn seeder(&self) -> &Seeder<'_> {
        &self.seeder
    }

    fn probe(&mut self, _: usize, inputs: &mut Inputs) -> Option<Trace> {
        probed(inputs, |inputs| self.side.call_seeded(&self.seeder, inputs, CallMode::Probe))
    }

    fn submit(&mut self, mut inputs: Inputs) -> Option<Visit> {
        let conduct = self.call(&mut inputs);
        (conduct.result.is_ok() && !inputs.is_unfit).then(|| visit(inputs, conduct.notes.trace))
    }
}

fn visit(inputs: Inputs, trace: Trace) -> Visit {
    Visit { inputs, traces: vec![trace], runs_edit: false, is_identical: false }
}

/// The function that a call of that name would run.
fn target<'s>(
    mut evaluator: Evaluator<'s>,
    program: &'s Program<'s>,
    state: Option<&str>,
    name: &str,
) -> Result<Target<'s>, Diagnostic> {
    let not_script = || {
        let message = format!(
            "`{name}` is not the name of a helper or of a function that is written in script"
        );
        Diagnostic::new(Severity::Error, Code::UnknownFunction, message)
    };
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(not_script());
    }
    let mut classes = evaluator.class_that_runs(name)?.into_iter().chain(program.library());
    match classes.find_map(|class| Target::find(program, class, state, name)) {
        Some(target) if !target.declaration().is_native => Ok(target),
        // The evaluator can say which state or class does have it.
        None if program.has_function_named(name) => {
            Err(evaluator.evaluate(&format!("{name}()")).result.err().unwrap_or_else(not_script))
        }
        _ => Err(not_script()),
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
        let (class, name) = function
            .trim()
            .rsplit_once('.')
            .map_or((None, function.trim()), |(class, name)| (Some(class), name));
        let mut evaluator = Evaluator::new(program, dialect, model);
        evaluator.apply(setup);
        class.iter().for_each(|class| evaluator.set_self(class));
        let target = target(evaluator, program, setup.state.as_deref(), name)?;
        let is_parameter =
            |name: &str| target.fixed_parameters(setup).any(|(_, own, _)| own.is(name.trim()));
        if let Some((unknown, _)) = setup.fixed.iter().find(|(name, _)| !is_parameter(name)) {
            let message = format!("`{name}` has no parameter named `{unknown}`");
            return Err(program.locate(Problem::error(
                Code::UnknownParameter,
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
        let seeder =
            Seeder::new(&[target], target.free_parameters(setup), setup, Purpose::TestVectors);
        Ok(Self {
            stage: VectorRunner { side: Side::new(target, dialect, model, setup), seeder },
            binding,
            sampler: Sampler::new(seed).with_longest_list(capacity),
            search: GuidedSearch::new(seed),
            finds: VecDeque::new(),
            calls: 0,
            fresh_calls: 0,
        })
    }

    /// A case at a threshold or in a rare branch, if one is due.
    fn found(&mut self) -> Option<Inputs> {
        if !self.calls.is_multiple_of(FOUND_ONE_IN) || !self.search.has_choices() {
            return None;
        }
        for _ in 0..STEPS_PER_FIND {
            if self.finds.is_empty() {
                let finds = self.search.step(&mut self.stage, &|_| true);
                self.finds.extend(finds.iter().map(|visit| visit.inputs.clone()));
            }
        }
        self.finds.pop_front()
    }

    /// The expression and the arguments of the next call, and what it did.
    fn next_call(&mut self) -> (String, Vec<(String, Value)>, Conduct) {
        if let Some(binding) = &self.binding {
            let values = self.sampler.fair_case(binding.helper, self.calls - 1);
            let (VectorRunner { side, seeder }, arguments) =
                (&self.stage, binding.typed_arguments(&values, Outs::Blank));
            let conduct = self.warning_afresh(|| {
                side.call(&arguments, seeder, &mut Inputs::given([], 0), CallMode::Plain)
            });
            return (
                binding.expression(&values, Outs::Blank),
                binding.names.iter().cloned().zip(values).collect(),
                conduct,
            );
        }
        let found = self.found();
        let is_fresh = found.is_none();
        let mut inputs =
            found.unwrap_or_else(|| self.stage.seeder.fresh(self.sampler.rng(), self.fresh_calls));
        let conduct = self.warning_afresh(|| self.stage.call(&mut inputs));
        let VectorRunner { side, seeder } = &self.stage;
        let named = seeder.parameters.iter().zip(seeder.arguments(&mut inputs));
        let arguments = named
            .filter_map(|(parameter, value)| Some((parameter.name.to_owned(), value?)))
            .collect();
        let expression = side.seeded_expression(seeder, &inputs);
        if is_fresh {
            self.fresh_calls += 1;
            self.search.add(visit(inputs, conduct.notes.trace.clone()));
        }
        (expression, arguments, conduct)
    }

    /// An evaluator warns only once of a function's text, or of a default.
    fn warning_afresh(&self, call: impl FnOnce() -> Conduct) -> Conduct {
        if self.stage.side.has_warned() {
            self.stage.side.evaluator.borrow_mut().forget_warnings();
        }
        call()
    }
}

impl Iterator for TestVectors<'_> {
    type Item = TestVector;

    fn next(&mut self) -> Option<TestVector> {
        self.calls += 1;
        let (expression, arguments, conduct) = self.next_call();
        let (set, stubs) = (conduct.notes.variables.clone(), assignments(&conduct.notes.answers));
        let evaluation = self.stage.side.evaluator.borrow().evaluation(conduct);
        Some(TestVector {
            expression,
            arguments,
            settings: assignments(&set),
            set,
            stubs,
            evaluation,
        })
    }
}

impl fmt::Debug for TestVectors<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TestVectors").field(&self.stage.side.target.name()).finish()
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
        let [settings, stubs] = [&self.settings, &self.stubs].map(|list| {
            list.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>()
        });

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
        map.serialize_entry("settings", &settings)?;
        map.serialize_entry("stubs", &stubs)?;
        if let Err(error) = result {
            map.serialize_entry("error", error.message())?;
            map.serialize_entry("code", error.code())?;
        }
        map.end()
    }
}
