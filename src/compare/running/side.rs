//! A script function that is called with values: one side of a comparison, or the source of test vectors.

use std::cell::{Cell, RefCell};

use super::call::Call;
use crate::Diagnostic;
use crate::compare::inputs::{Inputs, Seeder, argument_text, assignments};
use crate::compare::pairing::target::Target;
use crate::eval::trace::{ForcedComparisons, Trace};
use crate::eval::{Conduct, Evaluator, FloatModel, MAX_STEPS, Setup, TypedCall, Value, is_limit};
use crate::lang::Dialect;
use crate::text::{Code, Problem, Span};

/// A probe may take this many times the steps of the longest call so far. The search tries large
/// numbers, and one may be the count of a loop.
const PROBE_STEPS_FACTOR: usize = 16;
const LEAST_PROBE_STEPS: usize = 20_000;
/// Later calls may be the search's own, and would raise that limit again and again.
const MEASURED_CALLS: usize = 2000;

pub struct Side<'s> {
    pub target: Target<'s>,
    pub setup: &'s Setup,
    pub evaluator: RefCell<Evaluator<'s>>,
    effort: Cell<Effort>,
    has_warned: Cell<bool>,
    /// The steps of the longest call among the first.
    longest_call: Cell<usize>,
}

/// What the calls so far have cost.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub calls: usize,
    pub steps: usize,
}

#[derive(Clone, Copy)]
pub enum CallMode<'m> {
    Plain,
    /// It only shows the search where the code goes.
    Probe,
    Overruled(&'m [ForcedComparisons]),
}

impl<'s> Side<'s> {
    pub fn new(target: Target<'s>, dialect: Dialect, model: FloatModel, setup: &'s Setup) -> Self {
        let mut evaluator = Evaluator::new(target.program, dialect, model);
        evaluator.apply(setup);
        Self {
            target,
            setup,
            evaluator: evaluator.into(),
            effort: Cell::default(),
            has_warned: Cell::default(),
            longest_call: Cell::default(),
        }
    }

    /// The same for a comparison, where a setting may be meant for another function.
    pub fn compared(
        target: Target<'s>,
        dialect: Dialect,
        model: FloatModel,
        setup: &'s Setup,
    ) -> Self {
        let mut side = Self::new(target, dialect, model, setup);
        side.evaluator.get_mut().share_settings();
        side
    }

    pub fn effort(&self) -> Effort {
        self.effort.get()
    }

    pub fn has_warned(&self) -> bool {
        self.has_warned.get()
    }

    /// There is one of `arguments` for each parameter that is declared.
    pub fn call(
        &self,
        arguments: &[Option<Value>],
        seeder: &Seeder<'_>,
        inputs: &mut Inputs,
        mode: CallMode<'_>,
    ) -> Conduct {
        let probe_steps =
            (self.longest_call.get() * PROBE_STEPS_FACTOR).clamp(LEAST_PROBE_STEPS, MAX_STEPS);
        let (overrulings, step_limit) = match mode {
            CallMode::Plain => (&[][..], MAX_STEPS),
            CallMode::Probe => (&[][..], probe_steps),
            CallMode::Overruled(overrulings) => (overrulings, probe_steps),
        };
        let call = TypedCall {
            own: self.target.own(),
            function: self.target.function,
            arguments,
            overrulings,
            step_limit,
        };
        let conduct = self.evaluator.borrow_mut().call(&call, &mut seeder.world(inputs));
        seeder.learn_of(&conduct.notes.trace.asked_classes);
        inputs.is_unfit |=
            conduct.result.as_ref().is_err_and(|problem| problem.code == Code::UnfitValue);

        self.has_warned.set(self.has_warned() || !conduct.warnings.is_empty());
        let Effort { calls, steps } = self.effort();
        self.effort.set(Effort { calls: calls + 1, steps: steps.saturating_add(conduct.steps) });
        if conduct.result.is_ok() && matches!(mode, CallMode::Plain) && calls < MEASURED_CALLS {
            self.longest_call.set(self.longest_call.get().max(conduct.steps));
        }
        conduct
    }

    /// With the arguments that the seeder makes, for the parameters that are not fixed.
    pub fn call_seeded(
        &self,
        seeder: &Seeder<'_>,
        inputs: &mut Inputs,
        mode: CallMode<'_>,
    ) -> Conduct {
        let arguments = self.target.spread(self.setup, seeder.arguments(inputs));
        self.call(&arguments, seeder, inputs, mode)
    }

    /// That call as an expression.
    pub fn seeded_expression(&self, seeder: &Seeder<'_>, inputs: &Inputs) -> String {
        let arguments = seeder.arguments(&mut inputs.clone());
        self.target.expression(
            self.setup,
            arguments
                .iter()
                .map(|argument| argument.as_ref().map(argument_text).unwrap_or_default()),
        )
    }

    /// All that makes a call again, which had that expression.
    pub fn replay(&self, expression: String, conduct: &Conduct) -> Call {
        let (target, notes) = (self.target, &conduct.notes);
        let used =
            self.setup.settings.iter().zip(&notes.used_settings).filter(|&(_, &is_used)| is_used);
        Call {
            first_input: None,
            class: (!target.is_only_declaration()).then(|| target.class_name().to_owned()),
            state: target.state.map(str::to_owned),
            settings: used
                .map(|(setting, _)| setting.clone())
                .chain(assignments(&notes.variables))
                .collect(),
            stubs: [self.setup.stubs.clone(), assignments(&notes.answers)].concat(),
            expression,
        }
    }

    /// The file and the line.
    pub fn place_of(&self, span: Span) -> (String, Option<usize>) {
        // Only its place is used.
        let place = self.locate(&Problem::error(Code::CannotEvaluate, span, ""));
        (place.file().to_owned(), place.line())
    }

    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        self.evaluator.borrow().locate(problem.clone())
    }
}

/// Where a probe goes. `None` if it is no case that could count.
pub fn probed(inputs: &mut Inputs, call: impl FnMut(&mut Inputs) -> Conduct) -> Option<Trace> {
    let conduct = inputs.settle(call);
    (!inputs.is_unfit && !conduct.result.as_ref().is_err_and(is_limit))
        .then_some(conduct.notes.trace)
}
