//! Lowers each function when it is first called, and has the machine run it.

use std::rc::Rc;

use super::changes::{made_call, writes};
use super::compile::{Expression, Request, Routines, assumed_variables, top_level};
use super::conduct::{Conduct, TypedCall};
use super::context::Context;
use super::fault::is_limit;
use super::machine::{Machine, Watch};
use super::routine::{Action, Control};
use super::settings::Settings;
use super::stored::Stored;
use super::stub::Stub;
use super::trace::{Checkpoint, ForcedComparisons};
use super::world::World;
use crate::lang::FunctionId;
use crate::text::{Fragment, Problem};
use crate::value::Value;

/// What only a typed call has.
type Watcher<'w, 'o> = Option<(&'w mut dyn World, &'o [ForcedComparisons])>;

pub struct Interpreter<'p> {
    pub context: Context<'p>,
    routines: Routines,
    /// How many settings there were when the context's assumed variables were last worked out.
    known_settings: usize,
}

impl<'p> Interpreter<'p> {
    pub fn new(context: Context<'p>) -> Self {
        Self { context, routines: Routines::default(), known_settings: 0 }
    }

    pub fn add_stub(&mut self, stub: Stub) {
        self.context.stubs.push(Rc::new(stub));
        // Stubs are part of the code that calls them, and may be a part of a setting.
        self.known_settings = 0;
        self.forget_code();
    }

    /// A function's text and a default are warned of when they are read, so they now will be again.
    pub fn forget_code(&mut self) {
        self.routines = Routines::default();
        self.context.defaults.clear();
    }

    /// Evaluates an expression. It sees the functions of `self`, and then those of the library.
    pub fn evaluate(&mut self, text: Fragment<'_>, settings: &Settings) -> Conduct {
        self.run(Request::Expression(text), settings, None)
    }

    pub fn call(
        &mut self,
        call: &TypedCall<'_>,
        settings: &Settings,
        world: &mut dyn World,
    ) -> Conduct {
        self.context.step_limit = call.step_limit;
        let mut conduct = self.run(Request::Call(call), settings, Some((world, call.overrulings)));
        conduct.notes.used_settings =
            settings.variables.iter().map(|setting| setting.is_used.take()).collect();
        conduct
    }

    fn run(
        &mut self,
        request: Request<'_>,
        settings: &Settings,
        watch: Watcher<'_, '_>,
    ) -> Conduct {
        self.prepare(settings, watch.is_some());
        let conduct = match top_level(&mut self.context, request, settings) {
            Ok(expression) => self.run_lowered(expression, watch),
            Err(problem) => Conduct::giving(Err(problem), Vec::new()),
        };
        let remarks = std::mem::take(&mut self.context.remarks);
        Conduct {
            log: remarks.log,
            warnings: remarks.warnings,
            steps: self.context.steps,
            ..conduct
        }
    }

    fn prepare(&mut self, settings: &Settings, is_watched: bool) {
        self.context.start_afresh();
        if (self.known_settings, self.context.is_watched) != (settings.variables.len(), is_watched)
        {
            (self.known_settings, self.context.is_watched) = (settings.variables.len(), is_watched);
            self.context.assumed = assumed_variables(&mut self.context, settings);
            self.routines = Routines::default();
        }
    }

    fn run_lowered(&mut self, expression: Expression, watch: Watcher<'_, '_>) -> Conduct {
        let Expression { routine, returns, outs } = expression;
        let context = &mut self.context;
        let mut machine = Machine::new(
            context,
            &mut self.routines,
            Rc::new(routine),
            watch.map(|(world, overrulings)| Watch::new(world, overrulings)),
        );
        let result = machine.run();
        let Machine { locals, variables, mut calls, watch, .. } = machine;
        let notes = watch.map(Watch::into_notes).unwrap_or_default();
        if result.as_ref().is_err_and(is_limit) {
            calls.clear();
        }

        let finished = result.and_then(|result| {
            let mut printed = outs.iter().map(|out| &locals[out.slot]).chain([&result]);
            printed.try_for_each(Stored::check_known)?;
            let value = returns.map(|ty| Value::from_stored(context, &result, &ty));
            let outs = outs
                .into_iter()
                .map(|out| (out.name, Value::from_stored(context, &locals[out.slot], &out.ty)));
            Ok(Conduct {
                writes: writes(context, &variables)?,
                ..Conduct::giving(Ok(value), outs.collect())
            })
        });
        let conduct = finished.unwrap_or_else(|problem| Conduct::giving(Err(problem), Vec::new()));
        let calls = calls.iter().map(|call| made_call(context, call, &variables, &conduct.writes));
        Conduct { calls: calls.collect(), notes, ..conduct }
    }

    /// Fails where a compiler would, without running the function.
    pub fn type_check(&mut self, function: FunctionId) -> Result<(), Problem> {
        self.context.steps = 0;
        self.routines.get(&mut self.context, function).map(drop)
    }

    /// Those of a function that a typed call has run, in the order of its code.
    pub fn checkpoints(&mut self, function: FunctionId) -> Vec<Checkpoint> {
        self.context.steps = 0;
        let Ok(routine) = self.routines.get(&mut self.context, function) else { return Vec::new() };
        let observed = routine.code.iter().filter_map(|&(ref control, span)| match *control {
            Control::Perform(Action::Observe(check, _)) => Some(Checkpoint { span, check }),
            _ => None,
        });
        observed.collect()
    }
}
