//! Calls of natives and of script, and their `out` arguments.

use super::address::Address;
use super::{Ending, Frame, Machine, Outcome};
use crate::eval::natives::{Invocation, Native};
use crate::eval::routine::{CallSite, Passing, ResultUse};
use crate::eval::{MAX_CALL_DEPTH, Stored, surprise};
use crate::script::{ClassId, Engine, FunctionId};
use crate::text::{Problem, Span};

/// An `out` argument, to be copied back after the call.
struct Out {
    position: usize,
    address: Address,
    /// How many fields are passed, if the parameter is an ancestor of the variable's struct.
    fields: Option<usize>,
}

/// A routine that waits for a call to end.
pub(super) struct Caller {
    frame: Frame,
    outs: Vec<Out>,
    result: ResultUse,
    span: Span,
}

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
        self.warn_if_assumed(address);
        let mut value = self.reach_growing(address)?.clone();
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

    pub(super) fn call_native(
        &mut self,
        native: &Native,
        passing: &[Passing],
        span: Span,
    ) -> Outcome {
        let (mut values, outs) = self.pop_arguments(passing);
        // A native works on the variable itself, so `I += I++` sees the increment.
        for out in &outs {
            values[out.position] = Some(self.copy_in(&out.address, out.fields)?);
        }
        let context = &mut self.interpreter.context;
        let mut invocation = Invocation {
            arguments: values.into_iter().flatten().collect(),
            model: context.model,
            engine: context.dialect.behaviour(),
            warning: None,
            failure: None,
            logged: None,
        };
        let result = (native.run)(&mut invocation);
        if let Some(failure) = invocation.failure {
            return Err(Problem::error(span, failure));
        }
        context.remarks.log.extend(invocation.logged);
        if let Some(warning) = invocation.warning {
            context.remarks.warn(Problem::warning(span, warning));
        }
        // Unlike script, it writes them first to last.
        self.copy_back(outs.iter().rev(), invocation.arguments)?;
        self.push(result, span)
    }

    /// Makes the called function the one that is running.
    pub(super) fn enter(&mut self, site: &CallSite, span: Span) -> Outcome {
        let (arguments, outs) = self.pop_arguments(&site.arguments);
        let receiver = self.pop_receiver();
        let function = if site.is_virtual {
            self.dispatch(site.function, receiver.class)?
        } else {
            site.function
        };
        let routine = self.interpreter.routine(function)?;
        if self.interpreter.context.dialect.behaviour() == Engine::Ue3 && any_overlap(&outs) {
            let message = "cannot evaluate one variable in two `out` positions: UE3 would share it";
            return Err(Problem::error(span, message));
        }
        if self.callers.len() == MAX_CALL_DEPTH {
            let message =
                format!("more than {MAX_CALL_DEPTH} nested calls; the engines abort here too");
            return Err(Problem::error(span, message));
        }
        let callee =
            Frame { routine, next: 0, base: self.locals.len(), receiver, given: Vec::new() };
        let frame = std::mem::replace(&mut self.frame, callee);
        self.callers.push(Caller { frame, outs, result: site.result, span });
        self.set_up_locals(arguments)
    }

    pub(super) fn set_up_locals(&mut self, arguments: Vec<Option<Stored>>) -> Outcome {
        let routine = &self.frame.routine;
        let weight = routine.locals.iter().map(Stored::weight).sum();
        self.interpreter.context.spend(weight, routine.span)?;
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

    /// In UT99 a function writes its result straight into the variable that it is assigned to:
    /// before `out` arguments are copied back, and not at all if it has no `return`.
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
        let context = &mut self.interpreter.context;
        let is_ue1 = context.dialect.is_ue1();
        // A bool is one bit of its variable, so it alone goes by way of a temporary.
        let writes_nothing = ending.ran_off_end && !matches!(ending.value, Stored::Bool(_));
        if writes_nothing {
            context.remarks.warn(surprise::missing_return(span, is_ue1));
        } else if outs.iter().any(|out| out.address.overlaps(&target)) {
            context.remarks.warn(surprise::overwritten_result(span, is_ue1));
        }

        if !is_ue1 {
            self.copy_back(outs, locals)?;
            *self.reach_growing(&target)? = ending.value;
            return Ok(());
        }
        if !writes_nothing {
            *self.reach_growing(&target)? = ending.value;
        }
        self.copy_back(outs, locals)
    }

    /// The version of the function that the class has.
    fn dispatch(&self, declared: FunctionId, class: ClassId) -> Outcome<FunctionId> {
        let program = self.interpreter.context.program;
        let found =
            program.find_function(class, &program.function(declared).name).unwrap_or(declared);
        let signature =
            |id| (program.parameter_types(id).collect::<Vec<_>>(), program.return_type(id));
        if found != declared && signature(found) != signature(declared) {
            let name = program.function(found).name;
            return Err(Problem::error(
                name,
                format!("`{name}` differs from the function that it overrides"),
            ));
        }
        Ok(found)
    }
}

fn any_overlap(outs: &[Out]) -> bool {
    let overlaps_earlier = |(index, out): (usize, &Out)| {
        outs[..index].iter().any(|earlier| earlier.address.overlaps(&out.address))
    };
    outs.iter().enumerate().any(overlaps_earlier)
}
