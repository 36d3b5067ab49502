//! Which function a name means, or why none can be run.

use super::argument::Overload;
use super::compiler::Compiler;
use super::lowered::{Lowered, Refusal, invalid};
use super::written_call::WrittenCall;
use crate::eval::natives::implementation;
use crate::lang::natives::{NOT_MODELLED, Native, functions_named};
use crate::lang::{ClassId, StateId, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem};

impl Compiler<'_, '_> {
    pub(super) fn overload(
        &mut self,
        class: ClassId,
        state: Option<StateId>,
        call: &WrittenCall<'_, '_>,
    ) -> Lowered<Overload> {
        let (program, name) = (self.program, call.name);
        let declared = program.find_function_in_state(class, state, &name);
        if let Some(id) = declared.filter(|&id| !program.function(id).is_native) {
            if program.function(id).is_final || !program.has_gap_below(class, id.class) {
                return Ok(Overload::Script(id));
            }
            let message =
                format!("cannot evaluate `{name}`, which a class that is not given may override");
            let problem = Problem { message, ..self.undeclared(class, "function", name)? };
            return Err(self.with_stub_for(call, problem));
        }
        // A given declaration may have structs of its own, which the table's would not fit.
        if let Some(native) = self.native_function(name, call.given_arguments().len())?
            && (implementation(native).is_some() || declared.is_none())
        {
            return Ok(Overload::Native(native));
        }
        if declared.is_some() || name.is_any(NOT_MODELLED) {
            let returns = declared.and_then(|id| program.return_type(id));
            return Err(self.needs_stub(call, returns.as_ref()));
        }
        self.explain_if_elsewhere(class, name)?;
        if self.may_be_cast(call) && self.is_given_an_object(call) {
            let message = format!("cannot evaluate `{name}`, which is no given class or function");
            let help = "give the class that is missing; for a cast, None says that the object is of another class";
            let problem = Problem::error(Code::UndeclaredFunction, name, message);
            return Err(Refusal::Unavailable(Box::new(
                problem.with_cause(format!("{name}=None")).with_help(help),
            )));
        }
        Err(self.with_stub_for(call, self.undeclared(class, "function", name)?))
    }

    /// Whether a call of an unknown name is written as a cast to a class would be.
    pub(super) fn may_be_cast(&self, call: &WrittenCall<'_, '_>) -> bool {
        matches!(call.arguments, [Some(_)]) && call.is_on_self() && !self.is_whole_statement(call)
    }

    pub(super) fn is_given_an_object(&mut self, call: &WrittenCall<'_, '_>) -> bool {
        call.arguments.iter().flatten().all(|argument| match self.value(argument) {
            Ok(operand) => matches!(operand.ty, Type::Object(_)),
            Err(Refusal::Invalid(_)) => false,
            // Nothing rules it out, and where no ancestor is absent it can be nothing else.
            Err(_) => self.absent_declarer(self.class).is_none(),
        })
    }

    fn with_stub_for(&self, call: &WrittenCall<'_, '_>, problem: Problem) -> Refusal {
        let value = if self.is_whole_statement(call) { "=None" } else { "" };
        Refusal::Unavailable(Box::new(problem.with_cause(call.stub_name() + value)))
    }

    fn native_function(
        &self,
        name: Fragment<'_>,
        arity: usize,
    ) -> Lowered<Option<&'static Native>> {
        let dialect = self.context.dialect;
        let rank = |native: &&Native| {
            let is_foreign = !native.is_in(dialect.or(self.engine));
            (is_foreign && dialect.engine().is_some(), native.parameters.len() != arity, is_foreign)
        };
        let best = functions_named(&name).min_by_key(rank);
        match (best, dialect.engine()) {
            (Some(native), Some(engine)) if !native.is_in(dialect) => {
                invalid(Code::Dialect, name, format!("{engine} does not have `{}`", native.name))
            }
            _ => Ok(best),
        }
    }
}
