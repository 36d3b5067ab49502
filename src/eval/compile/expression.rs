//! Expressions of each kind, and chains of operators.

use super::code::{Form, Node};
use super::compiler::Compiler;
use super::destination::Destination;
use super::lowered::{Effect, Lowered, Operand, invalid, unavailable};
use crate::lang::Type;
use crate::lang::ast::{Expr, ExprKind, Notation};
use crate::lang::destination::is_lazy;
use crate::text::{Code, Fragment, Span};

/// Lowering recurses with the operands, and this many levels fit on the stack of any thread.
const MAX_OPERAND_DEPTH: usize = 130;

impl Compiler<'_, '_> {
    /// An expression that may have no value.
    pub(super) fn effect(&mut self, expr: &Expr<'_>) -> Effect {
        if self.depth == MAX_OPERAND_DEPTH {
            let message = format!("operands nest more than {MAX_OPERAND_DEPTH} levels deep");
            return invalid(Code::NestingLimit, expr.span, message);
        }
        self.depth += 1;
        let effect = self.effect_by_kind(expr);
        self.depth -= 1;
        match effect {
            Ok((node, Some(Type::Unknown))) => self.taken_for_object(node, expr),
            other => other,
        }
    }

    /// A value whose type no class declares. If it is no object after all, its statement will fail.
    fn taken_for_object(&mut self, node: Node, expr: &Expr<'_>) -> Effect {
        let subject =
            expr.last_name().map_or_else(|| "this".to_owned(), |name| format!("`{name}`"));
        let refusal =
            unavailable(expr.span, &format!("{subject}, whose type no given class declares"));
        let Some(class) = self.program.stand_in() else {
            return refusal;
        };
        self.doubt = refusal.err().map(|refusal| Box::new(refusal.into()));
        Ok((node, Some(Type::Object(class))))
    }

    /// Each arm is one call, since any temporaries here would be on the stack for every level.
    fn effect_by_kind(&mut self, expr: &Expr<'_>) -> Effect {
        let span = expr.span;
        if let Some(literal) = self.literal(expr)? {
            return Ok((literal.node, Some(literal.ty)));
        }
        let operand = match &expr.kind {
            ExprKind::Call(callee, arguments) => return self.call(callee, arguments, span),
            ExprKind::Macro(name, arguments) => return self.macro_call(*name, arguments, span),
            ExprKind::Prefix(symbol, inner) => {
                return self.unary(symbol, Notation::Prefix, inner, span);
            }
            ExprKind::Postfix(symbol, inner) => {
                return self.unary(symbol, Notation::Postfix, inner, span);
            }
            ExprKind::Infix(symbol, _) if is_lazy(symbol) => self.lazy_chain(expr),
            ExprKind::Infix(symbol, pair) => return self.binary(symbol, pair, span),
            ExprKind::Identifier(name) => self.identifier(*name),
            ExprKind::Member(owner, name) => self.member(owner, *name, span),
            ExprKind::Index(pair) => self.indexed(pair, span),
            ExprKind::Conditional(_, parts) => self.conditional(parts, span),
            ExprKind::ClassCast(limit, inner) => self.class_cast(*limit, inner),
            ExprKind::Construct(structure, members) => self.construct(*structure, members, span),
            ExprKind::List(_) => {
                let message = "a list in square brackets can only be passed for an array";
                invalid(Code::TypeMismatch, span, message)
            }
            _ => unavailable(span, "`new`, which needs a running game"),
        };
        operand.map(|operand| (operand.node, Some(operand.ty)))
    }

    fn unary(
        &mut self,
        symbol: &str,
        notation: Notation,
        operand: &Expr<'_>,
        span: Span,
    ) -> Effect {
        let operands = vec![self.value(operand)?];
        self.operator(symbol, notation, operands, span)
    }

    fn binary(&mut self, symbol: &str, [left, right]: &[Expr<'_>; 2], span: Span) -> Effect {
        let left = self.chain(left)?;
        let right = self.right_operand(&left.ty, right)?;
        self.operator(symbol, Notation::Infix, vec![left, right], span)
    }

    fn indexed(&mut self, [array, index]: &[Expr<'_>; 2], span: Span) -> Lowered {
        let (array, index) = (self.value(array)?, self.value_as(index, &Type::Int)?);
        self.element(array, index, span)
    }

    fn class_cast(&mut self, limit: Fragment<'_>, inner: &Expr<'_>) -> Lowered {
        let (ty, inner) = (Type::Class(self.class_named(limit)?), self.value(inner)?);
        Ok(Operand { node: self.cast(inner, &ty)?, ty })
    }

    pub(super) fn value(&mut self, expr: &Expr<'_>) -> Lowered {
        Operand::from_effect(self.effect(expr)?, expr.span)
    }

    pub(super) fn value_as(&mut self, expr: &Expr<'_>, ty: &Type) -> Lowered<Node> {
        let operand = self.value_for(expr, Destination { ty, coerces: false })?;
        self.convert(operand, ty, false)
    }

    /// Lowers `A + B * C - D` in a loop, since such a chain can be long.
    fn chain(&mut self, expr: &Expr<'_>) -> Lowered {
        let (first, links) = left_spine(expr, |symbol| !is_lazy(symbol));
        let mut left = self.value(first)?;
        for (symbol, right, span) in links {
            let right = self.right_operand(&left.ty, right)?;
            left = self.infix(symbol, left, right, span)?;
        }
        Ok(left)
    }

    /// The same for `A && B || C`.
    fn lazy_chain(&mut self, expr: &Expr<'_>) -> Lowered {
        let (first, links) = left_spine(expr, is_lazy);
        let mut left = self.condition(first)?;
        for (symbol, right, span) in links {
            // What cannot be run is no error if the left operand decides.
            let right = match self.condition(right) {
                Ok(node) => node,
                Err(refusal) => {
                    Node { form: Form::Computed(self.code_for_refusal(refusal)?), span }
                }
            };
            let known = Operand::constant(symbol == "||", Type::Bool, span).node;
            let parts = if symbol == "&&" { [left, right, known] } else { [left, known, right] };
            left = Node::choose(parts, span);
        }
        Ok(Operand { node: left, ty: Type::Bool })
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr<'_>; 3], span: Span) -> Lowered {
        let condition = self.condition(condition)?;
        let (yes, no) = (self.value(yes)?, self.value(no)?);
        let cost =
            |from: &Operand, to: &Operand| self.cost(&from.ty, &to.ty, false).unwrap_or(u32::MAX);
        let ty = if let (&Type::Object(first), &Type::Object(second)) = (&yes.ty, &no.ty) {
            let mut ancestors = self.program.lineage(first);
            Type::Object(
                ancestors.find(|&class| self.program.inherits(second, class)).unwrap_or(first),
            )
        } else if cost(&yes, &no) < cost(&no, &yes) {
            no.ty.clone()
        } else {
            yes.ty.clone()
        };
        let parts = [condition, self.convert(yes, &ty, false)?, self.convert(no, &ty, false)?];
        Ok(Operand { node: Node::choose(parts, span), ty })
    }
}

/// The first operand of a chain of operators, and then each operator in the order that it applies,
/// with its right operand and the span so far.
fn left_spine<'e, 'a>(
    mut expr: &'e Expr<'a>,
    is_in_chain: impl Fn(&str) -> bool,
) -> (&'e Expr<'a>, Vec<(&'a str, &'e Expr<'a>, Span)>) {
    let mut links = Vec::new();
    while let ExprKind::Infix(symbol, pair) = &expr.kind
        && is_in_chain(symbol)
    {
        links.push((*symbol, &pair[1], expr.span));
        expr = &pair[0];
    }
    links.reverse();
    (expr, links)
}
