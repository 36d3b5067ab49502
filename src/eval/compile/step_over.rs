//! What remains of a call that is not made.

use std::rc::Rc;
use std::sync::Arc;

use super::argument::{Overload, Parameter};
use super::code::{Node, StepList};
use super::compiler::Compiler;
use super::destination::Destination;
use super::lowered::{Lowered, Operand, Refusal};
use super::place::changeable;
use super::written_call::{Receiver, WrittenCall};
use crate::eval::game_function::{GameFunction, Role};
use crate::eval::made_call::CallKind;
use crate::eval::routine::{Action, CallShape, Disturbance};
use crate::eval::stored::Stored;
use crate::lang::ast::Expr;
use crate::lang::{ClassId, FunctionId, Type};
use crate::text::{Code, Fragment, Problem};

/// A call that is not made, and what is known of its function.
pub struct SkippedCall<'c, 'e> {
    pub call: &'c WrittenCall<'c, 'e>,
    pub known: Option<&'static GameFunction>,
    pub declared: Option<FunctionId>,
    /// `None` if the call is not worth listing.
    pub kind: Option<CallKind>,
}

impl<'p> Compiler<'_, 'p> {
    /// All that such a call still does. It works out what it is passed, is listed, and leaves unknown
    /// what it would have changed. This also gives the locals that hold its arguments.
    pub(super) fn stepped_over(
        &mut self,
        receiver: Lowered<Receiver>,
        skipped: &SkippedCall<'_, '_>,
    ) -> Lowered<(StepList, Vec<usize>)> {
        let &SkippedCall { call, known, kind, .. } = skipped;
        let class = receiver.as_ref().ok().map(|receiver| receiver.class);
        let (mut code, on) = self.attempted_object(receiver.map(|receiver| receiver.node), call)?;
        let changes = known.map_or(&[][..], |known| known.changes);
        let mut results = self.disturbances(on.local, class, skipped, changes)?;

        let (parameters, mut arguments) = (self.known_parameters(skipped), Vec::new());
        for (position, argument) in call.given_arguments().iter().enumerate() {
            let parameter = parameters.get(position);
            let is_only_filled = known.is_some_and(|known| known.outs.contains(&position));
            let (more, passage) = match argument.as_ref().filter(|_| !is_only_filled) {
                Some(expr) => {
                    let destination =
                        parameter.map(|own| Destination { ty: &own.ty, coerces: own.coerces });
                    self.attempted_argument(expr, destination)?
                }
                None => (StepList::default(), None),
            };
            code = code.and(more);
            arguments.push(passage);
            // An iterator fills its own in each turn.
            let is_out = (is_only_filled || parameter.is_some_and(|own| own.is_out))
                && known.is_none_or(|known| known.role != Role::Iterator);
            if let Some(expr) = argument
                && (is_out || self.is_filled_by_stub(skipped, expr))
            {
                results = results.and(self.left_in(skipped, expr, position)?);
            }
        }
        let locals = arguments.iter().flatten().map(|passage| passage.local).collect();
        if let Some(kind) = kind {
            let sees = known.filter(|known| !known.sees_all).map(|known| known.changes);
            let shape = CallShape { kind, sees, ..self.shape(call, on, arguments) };
            code = code.then(Action::Record(Rc::new(shape)), call.span);
        }
        Ok((code.and(results), locals))
    }

    fn known_parameters(&self, skipped: &SkippedCall<'_, '_>) -> Vec<Parameter<'p>> {
        if let Some(id) = skipped.declared {
            return self.parameters(Overload::Script(id));
        }
        let types = skipped.known.iter().flat_map(|known| known.takes);
        let parameters = types.map(|name| Parameter {
            name: "",
            ty: self.or_stand_in(self.program.named_type(self.class, name)),
            is_out: false,
            is_optional: false,
            coerces: false,
        });
        parameters.collect()
    }

    /// Of a function that is not known at all, only a stub can say that an argument is `out`.
    fn is_filled_by_stub(&self, skipped: &SkippedCall<'_, '_>, argument: &Expr<'_>) -> bool {
        skipped.known.is_none()
            && skipped.declared.is_none()
            && self.has_stub(&format!("{}.{}", skipped.call.stub_name(), out_name(argument)))
    }

    pub(super) fn left_in(
        &mut self,
        skipped: &SkippedCall<'_, '_>,
        argument: &Expr<'_>,
        position: usize,
    ) -> Lowered<StepList> {
        let variable = self.value(argument)?;
        let place = changeable(variable.node)?;
        let (value, why) =
            self.left_by(skipped, (out_name(argument), Some(position)), &variable.ty)?;
        Ok(place.address().and(value).then(Action::Leave(why), skipped.call.span))
    }

    /// `object` is the local that holds what the call is on, and `own` are the variables of that which it changes.
    pub(super) fn disturbances(
        &mut self,
        object: usize,
        class: Option<ClassId>,
        skipped: &SkippedCall<'_, '_>,
        own: &[&'static str],
    ) -> Lowered<StepList> {
        let others = skipped.known.map_or(&[][..], |known| known.changes_to_others(self.engine));
        let own = own.iter().map(|&name| (name, false));
        let mut code = StepList::default();
        for (variable, is_of_others) in own.chain(others.iter().map(|&name| (name, true))) {
            let Some(ty) = self.type_of_disturbed(class, variable) else { continue };
            let (value, why) = self.left_by(skipped, (variable, None), &ty)?;
            let disturbance = Disturbance { object, is_of_others, variable, ty, why };
            code = code.and(value).then(Action::Disturb(Box::new(disturbance)), skipped.call.span);
        }
        Ok(code)
    }

    /// An object that is declared as an actor may turn out to be a pawn. `None` if no code could read the variable.
    fn type_of_disturbed(&self, class: Option<ClassId>, variable: &str) -> Option<Type> {
        let program = self.program;
        let classes = [class, program.class_named("Pawn", self.class), program.stand_in()];
        let declared =
            classes.into_iter().flatten().find_map(|class| program.find_variable(class, variable));
        let assumed = || Some(self.context.type_of(self.assumed_member(variable)?));
        declared.map(|id| self.or_stand_in(program.variable_type(id))).or_else(assumed)
    }

    /// What a stub says that the call leaves in a variable, and the error that it is to read that if none does.
    /// An `out` argument comes with its position.
    fn left_by(
        &mut self,
        skipped: &SkippedCall<'_, '_>,
        variable @ (name, _): (&str, Option<usize>),
        ty: &Type,
    ) -> Lowered<(Node, Arc<Problem>)> {
        let call = skipped.call;
        let stub = format!("{}.{name}", call.stub_name());
        let help =
            format!("give what the call leaves there, whose type is {}", self.program.describe(ty));
        let message = format!(
            "cannot evaluate `{name}`, which `{}` may have changed in a way that only a game knows",
            call.name
        );
        let why =
            Problem::error(Code::NeedsGame, call.span, message).with_cause(&*stub).with_help(help);
        let answer = self.answer(&stub, Some(ty.clone()), call.span)?;
        let value = match answer.or_else(|| self.leavings_from_world(skipped, variable, ty)) {
            Some(answer) => answer,
            // Not even the length of an array would be known.
            None if matches!(ty, Type::DynamicArray(_)) => {
                return Err(Refusal::Unavailable(Box::new(why)));
            }
            None => Operand::constant(Stored::Absent, Type::None, call.span),
        };
        Ok((value.node, Arc::new(why)))
    }
}

/// What a stub calls the variable that is passed for an `out` parameter.
fn out_name<'e>(argument: &Expr<'e>) -> &'e str {
    argument.last_name().map_or("Out", Fragment::as_str)
}
