//! Parameters, and passing arguments to them.

use super::code::{Node, Passed};
use super::compiler::Compiler;
use super::destination::Destination;
use super::lowered::{Lowered, Operand, invalid};
use super::place::writable;
use crate::eval::natives::implementation;
use crate::eval::routine::{Action, Control};
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::natives::{Conversions, Native, NativeType, OutFit};
use crate::lang::{FunctionId, Type};
use crate::text::{Code, Problem, Span};

#[derive(Clone, Copy)]
pub(super) enum Overload {
    Native(&'static Native),
    Script(FunctionId),
}

pub(super) struct Parameter<'p> {
    pub name: &'p str,
    pub ty: Type,
    pub is_out: bool,
    pub is_optional: bool,
    pub coerces: bool,
}

impl<'p> Compiler<'_, 'p> {
    pub(super) fn parameters(&self, overload: Overload) -> Vec<Parameter<'p>> {
        match overload {
            Overload::Native(native) => {
                let parameters =
                    native.parameters.iter().enumerate().map(|(position, &ty)| Parameter {
                        name: ["A", "X", "Y", "Z", "U", "V"][position],
                        ty: ty.into(),
                        is_out: native.outs.contains(&position),
                        is_optional: false,
                        coerces: native.coerces && ty == NativeType::Text,
                    });
                parameters.collect()
            }
            Overload::Script(id) => {
                let declared = self.program.function(id).parameters.iter();
                let typed = declared.zip(self.program.parameter_types(id));
                let parameters = typed.map(|(declared, ty)| Parameter {
                    name: declared.variable.name.as_str(),
                    ty: self.or_stand_in(ty),
                    // Nothing is copied back to a `const out`, so it takes any value.
                    is_out: declared.is_out && !declared.variable.is_const,
                    is_optional: declared.is_optional,
                    coerces: declared.is_coerced,
                });
                parameters.collect()
            }
        }
    }

    pub(super) fn describe_parameter(&self, parameter: &Parameter<'_>) -> String {
        let optional = if parameter.is_optional { "optional " } else { "" };
        let out = if parameter.is_out { "out " } else { "" };
        format!("{optional}{out}{} {}", self.program.describe(&parameter.ty), parameter.name)
    }

    /// An `eval` expression may give a list for an array, a new name for an object, and a new name
    /// or a value for an `out`.
    pub(super) fn argument(&mut self, expr: &Expr<'_>, parameter: &Parameter<'_>) -> Lowered {
        let given = match (&expr.kind, &parameter.ty) {
            (ExprKind::List(items), array) if let Some(element) = array.element() => {
                Some(self.list(items, element, array, expr.span)?)
            }
            (_, &Type::Object(class)) if !parameter.is_out => self.named_object(expr, class)?,
            _ => None,
        };
        if parameter.is_out && self.top_level.is_some() {
            return self.out_argument(expr, given, parameter);
        }
        let destination = Destination { ty: &parameter.ty, coerces: parameter.coerces };
        given.map_or_else(|| self.value_for(expr, destination), Ok)
    }

    fn list(&mut self, items: &[Expr<'_>], element: &Type, array: &Type, span: Span) -> Lowered {
        let mut nodes: Vec<_> =
            items.iter().map(|item| self.value_as(item, element)).collect::<Lowered<_>>()?;
        if let &Type::StaticArray(_, size) = array {
            if nodes.len() > size {
                let message = format!("this array holds at most {size} elements");
                return invalid(Code::TypeMismatch, span, message);
            }
            while nodes.len() < size {
                let blank = self.context.blank(element, span)?;
                nodes.push(Operand::constant(blank, element.clone(), span).node);
            }
        }
        let action = Action::List(nodes.len());
        Ok(Operand { node: Node::combine(nodes, action, span), ty: array.clone() })
    }

    /// Adds an argument to those that are already passed.
    pub(super) fn pass(
        &mut self,
        passed: Passed,
        operand: Operand,
        parameter: &Parameter<'_>,
    ) -> Lowered<Passed> {
        if !parameter.is_out {
            return Ok(passed.value(self.convert(operand, &parameter.ty, parameter.coerces)?));
        }
        self.has_effect = true;
        let describe = |ty| self.program.describe(ty);
        let (wanted, found) = (&parameter.ty, &operand.ty);
        let conversions = Conversions::new(self.program, self.context.dialect);
        let fields = match conversions.out_fit(found, wanted) {
            Some(OutFit::Whole) => None,
            Some(OutFit::FirstFields(count)) => {
                let what = format!("a {} where a {} is changed", describe(found), describe(wanted));
                self.forbid_in_ue1(operand.node.span, &what)?;
                Some(count)
            }
            None => {
                let (wanted, found) = (describe(wanted), describe(found));
                let message = format!("expected a variable of type {wanted}, found {found}");
                return invalid(Code::TypeMismatch, operand.node.span, message);
            }
        };
        Ok(passed.variable(writable(operand.node)?, fields))
    }
}

/// A native that is known only by its signature is an error once its arguments have been worked out.
pub(super) fn native_call(native: &Native, passed: Passed, span: Span) -> Node {
    if let Some(run) = implementation(native) {
        return passed.code.ending_in(Action::Native(run, passed.passing), span);
    }
    let message = format!("cannot evaluate `{}`, of which only the types are known", native.name);
    let help = "if the game's Object.uc has its code, give that file or Core.u as well";
    let problem = Problem::error(Code::MissingClass, span, message).with_cause("Object");
    passed.code.ending_in(Control::Refuse(Box::new(problem.with_help(help))), span)
}
