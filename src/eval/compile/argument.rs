//! Parameters, and passing arguments to them.

use super::call::Overload;
use super::destination::Destination;
use super::place::writable;
use super::{Compiler, Lowered, Operand, invalid};
use crate::eval::ir::{Argument, Operation};
use crate::lang::Type;
use crate::lang::ast::{Expr, ExprKind};
use crate::text::Span;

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
                    native.parameters.iter().enumerate().map(|(position, &kind)| Parameter {
                        name: ["A", "X", "Y", "Z", "U", "V"][position],
                        ty: kind.into(),
                        is_out: native.outs.contains(&position),
                        is_optional: false,
                        coerces: native.coerces && Type::from(kind) == Type::String,
                    });
                parameters.collect()
            }
            Overload::Script(id) => {
                let declared = self.program.function(id).parameters.iter();
                let parameters =
                    declared.zip(self.program.parameter_types(id)).map(|(declared, ty)| {
                        Parameter {
                            name: declared.variable.name.as_str(),
                            ty: self.or_stand_in(ty),
                            // Nothing is copied back to a `const out`, so it takes any value.
                            is_out: declared.is_out && !declared.variable.is_const,
                            is_optional: declared.is_optional,
                            coerces: declared.is_coerced,
                        }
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
                return invalid(span, format!("this array holds at most {size} elements"));
            }
            while nodes.len() < size {
                nodes.push(
                    Operand::constant(self.context.blank(element, span)?, element.clone(), span)
                        .node,
                );
            }
        }
        Ok(Operand::new(Operation::List(nodes), array.clone(), span))
    }

    pub(super) fn pass(
        &mut self,
        operand: Operand,
        parameter: &Parameter<'_>,
    ) -> Lowered<Argument> {
        if !parameter.is_out {
            return self.convert(operand, &parameter.ty, parameter.coerces).map(Argument::In);
        }
        self.has_effect = true;
        let describe = |ty| self.program.describe(ty);
        let (wanted, found) = (&parameter.ty, &operand.ty);
        let fields = match parameter.ty {
            _ if operand.ty == parameter.ty => None,
            Type::Struct(id) if self.program.is_struct(&operand.ty, id) => {
                let what = format!("a {} where a {} is changed", describe(found), describe(wanted));
                self.forbid_in_ue1(operand.node.span, &what)?;
                Some(self.program.fields(id).count())
            }
            Type::DynamicArray(_) if self.cost(found, wanted, false).is_some() => None,
            _ => {
                let (wanted, found) = (describe(wanted), describe(found));
                return invalid(
                    operand.node.span,
                    format!("expected a variable of type {wanted}, found {found}"),
                );
            }
        };
        Ok(Argument::Out(writable(operand.node)?, fields))
    }
}
