//! Calls of natives and of script, and their `out` arguments.

use super::place::Address;
use super::{Ending, Frame, Machine, Outcome};
use crate::eval::ir::{Argument, Call};
use crate::eval::natives::{Invocation, Native};
use crate::eval::{MAX_CALL_DEPTH, Stored, surprise};
use crate::script::{ClassId, Engine, FunctionId};
use crate::text::{Problem, Span};

/// An `out` argument, to be copied back after the call.
struct Out<'r> {
    position: usize,
    address: Address<'r>,
    /// How many fields are passed, if the parameter is an ancestor of the variable's struct.
    fields: Option<usize>,
}

struct Passed<'r> {
    /// `None` is an argument that was omitted.
    values: Vec<Option<Stored>>,
    outs: Vec<Out<'r>>,
}

/// A call of script that has ended, but whose `out` arguments are not yet copied back.
struct Finished<'r> {
    ending: Ending,
    /// Last first, which is the order that the engine copies them in.
    outs: Vec<Out<'r>>,
    locals: Vec<Stored>,
}

impl Machine<'_, '_> {
    fn pass<'r>(&mut self, arguments: &'r [Argument], frame: Frame) -> Outcome<Passed<'r>> {
        let mut outs = Vec::new();
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.iter().enumerate() {
            values.push(match argument {
                Argument::Omitted => None,
                Argument::In(node) => Some(self.evaluate(node, frame)?),
                Argument::Out(place, fields) => {
                    let out =
                        Out { position, address: self.address(place, frame)?, fields: *fields };
                    let value = self.copy_in(&out)?;
                    outs.push(out);
                    Some(value)
                }
            });
        }
        Ok(Passed { values, outs })
    }

    fn copy_in(&mut self, out: &Out<'_>) -> Outcome {
        let mut value = self.reach(&out.address, true)?.clone();
        self.spend(value.weight(), out.address.span)?;
        if let Some(fields) = out.fields {
            value.items_mut().truncate(fields);
        }
        Ok(value)
    }

    fn copy_back(&mut self, outs: Vec<Out<'_>>, mut values: Vec<Stored>) -> Outcome<()> {
        for out in outs {
            let mut value = std::mem::replace(&mut values[out.position], Stored::NOTHING);
            let target = self.reach(&out.address, true)?;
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
        arguments: &[Argument],
        span: Span,
        frame: Frame,
    ) -> Outcome {
        let Passed { mut values, outs } = self.pass(arguments, frame)?;
        // A native works on the variable itself, so `I += I++` sees the increment.
        for out in &outs {
            values[out.position] = Some(self.copy_in(out)?);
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
        self.copy_back(outs, invocation.arguments)?;
        Ok(result)
    }

    pub(super) fn call(&mut self, call: &Call, span: Span, frame: Frame) -> Outcome<Ending> {
        let Finished { ending, outs, locals } = self.run_call(call, span, frame)?;
        self.copy_back(outs, locals)?;
        Ok(ending)
    }

    /// In UT99 a function writes its result straight into the variable that it is assigned to:
    /// before `out` arguments are copied back, and not at all if it has no `return`.
    pub(super) fn assign_call(
        &mut self,
        target: &Address<'_>,
        call: &Call,
        fields: Option<usize>,
        span: Span,
        frame: Frame,
    ) -> Outcome<()> {
        let Finished { mut ending, outs, locals } = self.run_call(call, span, frame)?;
        if let Some(fields) = fields {
            ending.value.items_mut().truncate(fields);
        }
        let context = &mut self.interpreter.context;
        let is_ue1 = context.dialect.is_ue1();
        // A bool is one bit of its variable, so it alone goes by way of a temporary.
        let writes_nothing = ending.ran_off_end && !matches!(ending.value, Stored::Bool(_));
        if writes_nothing {
            context.remarks.warn(surprise::missing_return(span, is_ue1));
        } else if outs.iter().any(|out| out.address.overlaps(target)) {
            context.remarks.warn(surprise::overwritten_result(span, is_ue1));
        }
        if !is_ue1 {
            self.copy_back(outs, locals)?;
            *self.reach(target, true)? = ending.value;
            return Ok(());
        }
        if !writes_nothing {
            *self.reach(target, true)? = ending.value;
        }
        self.copy_back(outs, locals)
    }

    fn run_call<'r>(&mut self, call: &'r Call, span: Span, frame: Frame) -> Outcome<Finished<'r>> {
        let class = self.receiver(&call.receiver, frame)?.class;
        let function =
            if call.is_virtual { self.dispatch(call.function, class)? } else { call.function };
        let routine = self.interpreter.routine(function)?;
        let Passed { values, mut outs } = self.pass(&call.arguments, frame)?;
        let overlaps_earlier = |index: usize| {
            outs[..index].iter().any(|out| out.address.overlaps(&outs[index].address))
        };
        if self.interpreter.context.dialect.behaviour() == Engine::Ue3
            && (0..outs.len()).any(overlaps_earlier)
        {
            let message = "cannot evaluate one variable in two `out` positions: UE3 would share it";
            return Err(Problem::error(span, message));
        }
        if self.calls == MAX_CALL_DEPTH {
            let message =
                format!("more than {MAX_CALL_DEPTH} nested calls; the engines abort here too");
            return Err(Problem::error(span, message));
        }
        self.calls += 1;
        let (ending, locals) = self.start(&routine, class, values)?;
        self.calls -= 1;
        outs.reverse();
        Ok(Finished { ending, outs, locals })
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
