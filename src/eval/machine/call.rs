//! Calls of natives and of script, and their `out` arguments.

use std::rc::Rc;

use super::state::{Address, Caller, Ending, Frame, Machine, Out, Outcome};
use crate::eval::natives::{Invocation, Run};
use crate::eval::routine::{CallSite, Dispatch, Passing, ResultUse, Routine};
use crate::eval::stored::{Reference, Stored};
use crate::eval::surprise;
use crate::lang::{Engine, FunctionId, Version};
use crate::text::{CaselessStr, Code, Problem, Span};

/// The engines abort at the same depth.
const MAX_CALL_DEPTH: usize = 250;

impl Machine<'_, '_> {
    /// Takes a call's arguments off the stacks, with `None` for one that was omitted. Its `out`s
    /// come last first, which is the order that the engine copies them back in.
    fn pop_arguments(&mut self, passing: &[Passing]) -> (Vec<Option<Stored>>, Vec<Out>) {
        let mut values = vec![None; passing.len()];
        let mut outs = Vec::new();
        for (position, &passing) in passing.iter().enumerate().rev() {
            if passing != Passing::Omitted {
                values[position] = Some(self.pop());
            }
            if let Passing::Out(fields) = passing {
                outs.push(Out { position, address: self.pop_address(), fields });
            }
        }
        (values, outs)
    }

    pub(super) fn copy_in(&mut self, address: &Address, fields: Option<usize>) -> Outcome<Stored> {
        let found = self.reach(address).map(|value| value.clone());
        // Reading comes first, so that it counts as a read. An element past the end is then made.
        let found = found.or_else(|_| self.reach_growing(address).map(|value| value.clone()))?;
        let mut value = self.known(found, address)?;
        if let Some(fields) = fields {
            value.items_mut().truncate(fields);
        }
        Ok(value)
    }

    fn copy_back<'o>(
        &mut self,
        outs: impl IntoIterator<Item = &'o Out>,
        mut values: Vec<Stored>,
    ) -> Outcome {
        for out in outs {
            let mut value = std::mem::replace(&mut values[out.position], Stored::NOTHING);
            let target = self.reach_growing(&out.address)?;
            if out.fields.is_some() {
                let fields = value.items_mut();
                target.items_mut()[..fields.len()].swap_with_slice(fields);
            } else {
                *target = value;
            }
        }
        Ok(())
    }

    pub(super) fn call_native(&mut self, run: Run, passing: &[Passing], span: Span) -> Outcome {
        let (mut values, outs) = self.pop_arguments(passing);
        // A native works on the variable itself, so `I += I++` sees the increment.
        for out in &outs {
            values[out.position] = Some(self.copy_in(&out.address, out.fields)?);
        }
        let context = &mut *self.context;
        let mut invocation = Invocation {
            arguments: values.into_iter().flatten().collect(),
            model: context.model,
            engine: context.dialect.behaviour(),
            warning: None,
            failure: None,
            logged: None,
        };
        let result = run(&mut invocation);
        if let Some((code, message)) = invocation.failure {
            return Err(Problem::error(code, span, message));
        }
        context.remarks.log.extend(invocation.logged);
        if let Some((code, message)) = invocation.warning {
            context.remarks.warn(Problem::warning(code, span, message));
        }
        // Unlike script, it writes them first to last.
        self.copy_back(outs.iter().rev(), invocation.arguments)?;
        self.push(result, span)
    }

    /// Makes the called function the one that is running.
    pub(super) fn enter(&mut self, site: &CallSite, span: Span) -> Outcome {
        let (arguments, mut outs) = self.pop_arguments(&site.arguments);
        let receiver = self.pop_receiver();
        self.check_enabled(site.function, receiver, span)?;
        let mut routine = self.dispatch(site, receiver, span)?;
        if self.watch.is_some() {
            self.note_overridable_call(site, (receiver, &routine), &arguments, span)?;
        }
        if routine.is_singular && self.is_already_running(&routine, receiver) {
            routine = Rc::new(routine.emptied());
        }
        if self.callers.len() == MAX_CALL_DEPTH {
            let message = format!(
                "there are more than {MAX_CALL_DEPTH} nested calls; the engines abort here too"
            );
            return Err(Problem::error(Code::CallLimit, span, message));
        }
        let mut callee = Frame::new(routine, self.locals.len(), receiver);
        if self.context.dialect.behaviour() == Engine::Ue3 {
            let whole = outs.extract_if(.., |out| out.fields.is_none());
            callee.references = whole.map(|out| (out.position, out.address)).collect();
        }
        let frame = std::mem::replace(&mut self.frame, callee);
        self.callers.push(Caller { frame, outs, result: site.result, span });
        self.set_up_locals(arguments)?;
        self.note_entry();
        Ok(())
    }

    /// UT99 469 skips only the same function. The manuals of later engines say any that is singular.
    fn is_already_running(&self, singular: &Rc<Routine>, receiver: Reference) -> bool {
        let is_ue1 = self.context.dialect.is_ue1();
        let mut frames = self.callers.iter().map(|caller| &caller.frame).chain([&self.frame]);
        frames.any(|Frame { routine, receiver: running, .. }| {
            *running == receiver
                && if is_ue1 { Rc::ptr_eq(routine, singular) } else { routine.is_singular }
        })
    }

    fn check_enabled(&self, function: FunctionId, receiver: Reference, span: Span) -> Outcome {
        let name = self.context.program.function(function).name;
        if !self.disabled.iter().any(|(object, disabled)| *object == receiver && disabled.is(&name))
        {
            return Ok(());
        }
        let message = format!("cannot tell whether `{name}` runs after it was given to `Disable`");
        let help = "that depends on whether the engine has an event of that name";
        Err(Problem::error(Code::UnknownBehaviour, span, message).with_help(help))
    }

    pub(super) fn set_up_locals(&mut self, arguments: Vec<Option<Stored>>) -> Outcome {
        let routine = &self.frame.routine;
        let weight = routine.locals.iter().map(Stored::weight).sum();
        self.context.spend(weight, routine.span)?;
        self.locals.extend_from_slice(&routine.locals);
        self.frame.given = arguments.iter().map(Option::is_some).collect();
        for (local, argument) in self.locals[self.frame.base..].iter_mut().zip(arguments) {
            if let Some(argument) = argument {
                *local = argument;
            }
        }
        Ok(())
    }

    /// Goes back to the caller. If there is none, this gives the result of the whole evaluation.
    pub(super) fn leave(&mut self, ending: Ending) -> Outcome<Option<Stored>> {
        while let Some(Caller { frame, outs, result, span }) = self.callers.pop() {
            let locals = self.locals.split_off(self.frame.base);
            self.frame = frame;
            match result {
                ResultUse::Returned => self.copy_back(&outs, locals)?,
                ResultUse::Operand => {
                    self.copy_back(&outs, locals)?;
                    return self.push(ending.value, span).map(|()| None);
                }
                ResultUse::Assigned(fields) => {
                    return self.assign_result(ending, fields, &outs, locals, span).map(|()| None);
                }
            }
        }
        Ok(Some(ending.value))
    }

    /// A function writes its result straight into the variable that it is assigned to, before `out`
    /// arguments are copied back. If it has no `return`, only UE3's writes anything.
    fn assign_result(
        &mut self,
        mut ending: Ending,
        fields: Option<usize>,
        outs: &[Out],
        locals: Vec<Stored>,
        span: Span,
    ) -> Outcome {
        let target = self.pop_address();
        if let Some(fields) = fields {
            ending.value.items_mut().truncate(fields);
        }
        let context = &mut *self.context;
        // A bool is one bit of its variable, so it alone goes by way of a temporary.
        let lacks_result = ending.ran_off_end && !matches!(ending.value, Stored::Bool(_));
        let keeps_old_value = lacks_result && context.dialect.behaviour() != Engine::Ue3;
        if lacks_result {
            context.remarks.warn(surprise::missing_return(span, keeps_old_value));
        } else if outs.iter().any(|out| out.address.overlaps(&target)) {
            context.remarks.warn(surprise::overwritten_result(span));
        }
        if !keeps_old_value {
            *self.reach_growing(&target)? = ending.value;
        }
        self.copy_back(outs, locals)
    }

    /// The version of the function that the receiver has, in its class and its state.
    fn dispatch(
        &mut self,
        site: &CallSite,
        receiver: Reference,
        span: Span,
    ) -> Outcome<Rc<Routine>> {
        let (context, declared) = (&*self.context, site.function);
        let program = context.program;
        let function = program.function(declared);
        if site.dispatch == Dispatch::Fixed {
            return self.routines.get(self.context, declared);
        }
        let minds_state = site.dispatch == Dispatch::Virtual && !function.is_static;
        let state = minds_state.then(|| context.state_of(receiver)).flatten();
        let found = match program.version_in_state(state, &function.name) {
            Some(Version::Declared(found)) => found,
            Some(Version::Ignored(ignoring, _)) if Some(ignoring) == state => {
                return Ok(Rc::new(self.routines.get(self.context, declared)?.emptied()));
            }
            Some(Version::Ignored(_, name)) => {
                let message = format!(
                    "cannot tell whether `{name}` is ignored in a state that inherits this line"
                );
                let help = "that depends on whether the engine has an event of that name; \
                            repeat the `ignores` in the inheriting state, or declare the function there";
                return Err(Problem::error(Code::UnknownBehaviour, name, message).with_help(help));
            }
            None => self.version_in_class(receiver, declared, span)?,
        };
        let signature = |id: FunctionId| {
            (program.parameter_types(id).collect::<Vec<_>>(), program.return_type(id))
        };
        if found != declared && signature(found) != signature(declared) {
            let name = program.function(found).name;
            let message = format!("`{name}` differs from the function that it overrides");
            return Err(Problem::error(Code::TypeMismatch, name, message));
        }
        self.routines.get(self.context, found)
    }

    /// The code may know the object only by an ancestor, above some classes that are not given.
    fn version_in_class(
        &self,
        receiver: Reference,
        declared: FunctionId,
        span: Span,
    ) -> Outcome<FunctionId> {
        let program = self.context.program;
        let name = program.function(declared).name;
        let found = program.find_function(receiver.class, &name).unwrap_or(declared);
        if program.function(declared).is_final
            || !program.has_gap_below(receiver.class, found.class)
        {
            return Ok(found);
        }
        let message =
            format!("cannot evaluate `{name}`, which a class that is not given may override");
        let value = if program.return_type(declared).is_none() { "=None" } else { "" };
        Err(Problem::error(Code::UndeclaredFunction, span, message)
            .with_cause(format!("{name}{value}"))
            .with_help("give the object's class and its ancestors, or give its result"))
    }
}
