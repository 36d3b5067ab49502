//! Calls of natives and of script, and their `out` arguments.

use super::place::Address;
use super::{Frame, Machine, Outcome};
use crate::script::eval::ir::{Argument, Call};
use crate::script::eval::natives::{Invocation, Native};
use crate::script::eval::{MAX_CALL_DEPTH, Value};
use crate::script::{ClassId, Engine, FunctionId};
use crate::text::{Problem, Span};

/// An `out` argument, to be copied back after the call.
struct Out<'r> {
    position: usize,
    address: Address<'r>,
    is_partial: bool,
}

impl Machine<'_, '_> {
    fn pass<'r>(
        &mut self,
        arguments: &'r [Argument],
        frame: Frame,
    ) -> Outcome<(Vec<Option<Value>>, Vec<Out<'r>>)> {
        let mut outs = Vec::new();
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.iter().enumerate() {
            values.push(match argument {
                Argument::Omitted => None,
                Argument::In(node) => Some(self.evaluate(node, frame)?),
                Argument::Out(place, fields) => {
                    let address = self.address(place, frame)?;
                    let mut value = self.reach(&address, true)?.clone();
                    self.spend(value.weight(), place.span)?;
                    if let Some(fields) = fields {
                        value.items_mut().truncate(*fields);
                    }
                    let is_partial = fields.is_some();
                    outs.push(Out { position, address, is_partial });
                    Some(value)
                }
            });
        }
        Ok((values, outs))
    }

    fn copy_back(&mut self, outs: Vec<Out<'_>>, mut values: Vec<Value>) -> Outcome<()> {
        for out in outs {
            let mut value = std::mem::replace(&mut values[out.position], Value::NOTHING);
            let target = self.reach(&out.address, true)?;
            if out.is_partial {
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
        let (values, outs) = self.pass(arguments, frame)?;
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

    pub(super) fn call(&mut self, call: &Call, span: Span, frame: Frame) -> Outcome {
        let class = self.receiver(&call.receiver, frame)?.class;
        let function =
            if call.is_virtual { self.dispatch(call.function, class)? } else { call.function };
        let routine = self.interpreter.routine(function)?;
        let (values, outs) = self.pass(&call.arguments, frame)?;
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
        let (result, locals) = self.start(&routine, class, values)?;
        self.calls -= 1;
        self.copy_back(outs, locals)?;
        Ok(result)
    }

    /// The version of the function that the class has.
    fn dispatch(&self, declared: FunctionId, class: ClassId) -> Outcome<FunctionId> {
        let program = self.interpreter.context.program;
        let found =
            program.find_function(class, program.function(declared).name).unwrap_or(declared);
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
