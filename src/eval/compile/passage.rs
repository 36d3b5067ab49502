//! The object and the arguments of a call that is not made. Each is worked out if it can be.

use super::code::{Node, StepList};
use super::compiler::Compiler;
use super::destination::Destination;
use super::lowered::{Lowered, Operand, Refusal, unavailable};
use super::written_call::WrittenCall;
use crate::eval::made_call::CallKind;
use crate::eval::routine::{Action, CallShape, Control, PassedArgument, Passing};
use crate::eval::stored::Stored;
use crate::lang::Type;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::destination::is_lazy;
use crate::text::{CaselessStr, Span};

/// The operators that change a variable.
const ASSIGNING: [&str; 8] = ["++", "--", "+=", "-=", "*=", "/=", "$=", "@="];

/// An argument is lowered twice, so those that are deeper inside others than this must be worked out.
const MAX_NESTED_ATTEMPTS: usize = 4;

impl Compiler<'_, '_> {
    /// For a call that needs its object, and its first arguments as these types.
    pub(super) fn strictly_passed(
        &mut self,
        object: Node,
        call: &WrittenCall<'_, '_>,
        types: &[Type],
    ) -> Lowered<(StepList, CallShape)> {
        let on = self.passage(call.owner, Type::None);
        let mut code = object.apply(Action::ExpectObject).kept_in(on.local);
        let mut arguments = Vec::new();
        for (position, argument) in call.given_arguments().iter().enumerate() {
            let (more, passage) = match (argument, types.get(position)) {
                (Some(expr), Some(ty)) => {
                    let passage = self.passage(Some(expr), ty.clone());
                    (self.value_as(expr, ty)?.kept_in(passage.local), Some(passage))
                }
                (Some(expr), None) => self.attempted_argument(expr, None)?,
                (None, _) => (StepList::default(), None),
            };
            code = code.and(more);
            arguments.push(passage);
        }
        Ok((code, self.shape(call, on, arguments)))
    }

    /// That of an effect which any variable could matter to.
    pub(super) fn shape(
        &self,
        call: &WrittenCall<'_, '_>,
        on: PassedArgument,
        arguments: Vec<Option<PassedArgument>>,
    ) -> CallShape {
        CallShape {
            function: call.stub_name(),
            text: self.written(call.span).unwrap_or_else(|| call.name.to_string()),
            kind: CallKind::Effect,
            on,
            arguments,
            sees: None,
            span: call.span,
        }
    }

    /// The code on one line. It is `None` outside any class.
    fn written(&self, span: Span) -> Option<String> {
        let text = self.program.class(self.class).file.text().get(span)?;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// With no expression, it is `self`.
    fn passage(&mut self, expr: Option<&Expr<'_>>, ty: Type) -> PassedArgument {
        let text = expr.and_then(|expr| {
            self.written(expr.span).or_else(|| expr.last_name().map(|name| name.to_string()))
        });
        PassedArgument {
            local: self.add_slot(Stored::NOTHING),
            ty,
            text: text.unwrap_or_default(),
            is_lone: expr.is_none_or(|expr| {
                matches!(expr.kind, ExprKind::Identifier(_) | ExprKind::Object(..))
            }),
        }
    }

    pub(super) fn attempted_object(
        &mut self,
        object: Lowered<Node>,
        call: &WrittenCall<'_, '_>,
    ) -> Lowered<(StepList, PassedArgument)> {
        let object =
            object.map(|node| Operand { node: node.apply(Action::ExpectObject), ty: Type::None });
        match call.owner {
            Some(owner) => self.attempted(owner, object),
            None => {
                let on = self.passage(None, Type::None);
                Ok((object?.node.kept_in(on.local), on))
            }
        }
    }

    /// The argument gets the type of its parameter, if that is known and it converts to that.
    pub(super) fn attempted_argument(
        &mut self,
        expr: &Expr<'_>,
        parameter: Option<Destination<'_>>,
    ) -> Lowered<(StepList, Option<PassedArgument>)> {
        self.attempts += 1;
        let doubt = self.doubt.take();
        let value = match (&expr.kind, parameter) {
            (ExprKind::Object(kind, _), _) if !kind.is("class") => {
                unavailable(expr.span, "an object from a package")
            }
            (_, Some(destination)) if !destination.ty.is_reference() => {
                self.converted_if_possible(expr, destination)
            }
            _ => self.value(expr),
        };
        let attempt = self.attempted(expr, value);
        self.doubt = doubt;
        self.attempts -= 1;
        attempt.map(|(code, passage)| (code, Some(passage)))
    }

    fn converted_if_possible(&mut self, expr: &Expr<'_>, destination: Destination<'_>) -> Lowered {
        let Destination { ty, coerces } = destination;
        let operand = self.value_for(expr, destination)?;
        if self.cost(&operand.ty, ty, coerces).is_none() {
            return Ok(operand);
        }
        Ok(Operand { node: self.convert(operand, ty, coerces)?, ty: ty.clone() })
    }

    /// If the value cannot be worked out, only the parts of it that change something are run.
    fn attempted(
        &mut self,
        expr: &Expr<'_>,
        value: Lowered,
    ) -> Lowered<(StepList, PassedArgument)> {
        let span = expr.span;
        let passage =
            self.passage(Some(expr), value.as_ref().map_or(Type::None, |own| own.ty.clone()));
        let code = match value {
            Ok(operand) => operand.node.kept_in(passage.local),
            // The game's compiler had the classes that are missing here. A mistake in a stub is still one.
            Err(Refusal::Invalid(problem)) if span.contains(problem.span) => {
                Refusal::Unavailable(problem).into_code()?
            }
            Err(refusal) => refusal.into_code()?,
        };
        if self.attempts > MAX_NESTED_ATTEMPTS {
            return Ok((code, passage));
        }
        let fallback = self.changes_within(expr).or_else(Refusal::into_code)?;
        let may_change = code.steps.iter().any(|(control, _)| changes_something(control));
        let code = code.then(Control::Succeed(fallback.distance()), span);
        let attempt =
            Control::Attempt { local: passage.local, distance: code.distance(), may_change };
        Ok((StepList::default().then(attempt, span).and(code).and(fallback), passage))
    }

    /// Only those parts of an argument that may change a variable, such as the `I++` of `Sounds[I++]`.
    fn changes_within(&mut self, expr: &Expr<'_>) -> Lowered<StepList> {
        let mut parts = Vec::new();
        self.list_changing_parts(expr, &mut parts);
        parts.into_iter().try_fold(StepList::default(), |code, part| {
            Ok(code.and(self.effect(part)?.0.discarded()))
        })
    }

    pub(super) fn may_change(&self, expr: &Expr<'_>) -> bool {
        let mut parts = Vec::new();
        self.list_changing_parts(expr, &mut parts);
        !parts.is_empty()
    }

    fn list_changing_parts<'e, 'a>(&self, expr: &'e Expr<'a>, parts: &mut Vec<&'e Expr<'a>>) {
        let is_script = |callee: &Expr<'_>| {
            let function = callee.identifier().and_then(|name| {
                self.program.find_function_in_state(self.class, self.state, &name)
            });
            function.is_some_and(|id| {
                !self.program.function(id).is_native
                    && !self.program.class(id.class).name.is("Object")
            })
        };
        let takes_a_turn = |callee: &Expr<'_>| {
            callee.last_name().is_some_and(|name| self.has_stub(&name) || self.asks_world(&name))
        };
        let is_change = match &expr.kind {
            ExprKind::Prefix(symbol, _) => symbol.is_any(&ASSIGNING),
            ExprKind::Postfix(symbol, _) | ExprKind::Infix(symbol, _) => symbol.is_any(&ASSIGNING),
            ExprKind::Call(callee, _) => is_script(callee) || takes_a_turn(callee),
            _ => false,
        };
        let before = parts.len();
        if !is_change {
            expr.kind.each_child(|child| self.list_changing_parts(child, parts));
        }
        let has_branches = matches!(expr.kind, ExprKind::Conditional(..))
            || matches!(expr.kind, ExprKind::Infix(symbol, _) if is_lazy(symbol));
        if is_change || (has_branches && parts.len() > before) {
            parts.truncate(before);
            parts.push(expr);
        }
    }
}

fn changes_something(control: &Control) -> bool {
    match control {
        Control::Call(_) | Control::ObjectNative(_) => true,
        Control::Perform(Action::Native(_, arguments)) => {
            arguments.iter().any(|passing| matches!(passing, Passing::Out(_)))
        }
        Control::Perform(action) => {
            matches!(
                action,
                Action::Answer { .. } | Action::Ask(_) | Action::Array { .. } | Action::Record(_)
            )
        }
        _ => false,
    }
}
