//! Expressions whose destination [reaches into them](crate::lang::destination).
//!
//! Where that can part from what the code seems to say, both readings are lowered, so that a warning
//! comes only when their values differ.

use super::code::{Form, Node, Place, StepList};
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand};
use crate::eval::routine::{Action, EarlyConversion};
use crate::eval::stored::Stored;
use crate::lang::ast::{Expr, ExprKind, Notation};
use crate::lang::destination::{Link, brackets_take_type, number_takes_type, unwind};
use crate::lang::{Engine, Number, Type};
use crate::text::Span;

/// The type that a value is bound for.
#[derive(Clone, Copy)]
pub(super) struct Destination<'t> {
    pub ty: &'t Type,
    /// It is a `coerce` parameter.
    pub coerces: bool,
}

/// An expression so far, as the compiler reads it and as it seems to read.
struct Fork {
    taken: Operand,
    /// `None` where it would not compile, or would run script a second time.
    other: Option<Operand>,
}

impl Compiler<'_, '_> {
    /// Lowers an expression that is bound for a type, but does not convert its result.
    pub(super) fn value_for(&mut self, expr: &Expr<'_>, destination: Destination<'_>) -> Lowered {
        let (leftmost, links) = unwind(expr);
        self.expect_tag(leftmost, destination.ty);
        if let (&Type::Struct(id), []) = (destination.ty, &links[..]) {
            self.expected_struct = Some((leftmost.span, id));
        }
        let mut shared = self.value(leftmost)?;
        if !links.is_empty() && takes_type(leftmost, &shared, destination.ty, self.engine) {
            return self.both_readings(shared, leftmost.span, false, &links, destination);
        }
        for (position, link) in links.iter().enumerate() {
            match *link {
                Link::Brackets(span) if self.brackets_convert(&shared.ty, destination) => {
                    let later = &links[position + 1..];
                    return self.both_readings(shared, span, true, later, destination);
                }
                Link::Brackets(_) => {}
                Link::Operator { symbol, right, span } => {
                    let right = self.right_operand(&shared.ty, right)?;
                    shared = self.infix(symbol, shared, right, span)?;
                }
            }
        }
        Ok(shared)
    }

    fn brackets_convert(&self, from: &Type, Destination { ty, coerces }: Destination<'_>) -> bool {
        let is_byte_already = matches!((from, ty), (Type::Enum(_), Type::Byte));
        brackets_take_type(ty, self.engine)
            && from != ty
            && !is_byte_already
            && self.cost(from, ty, coerces).is_some()
    }

    /// Finishes an expression whose part at `cause` is converted early.
    fn both_readings(
        &mut self,
        start: Operand,
        cause: Span,
        is_of_brackets: bool,
        links: &[Link<'_, '_>],
        destination: Destination<'_>,
    ) -> Lowered {
        let (taken, other) = self.twice(start);
        let mut fork =
            Fork { taken: self.cast_operand(taken, destination.ty)?, other: Some(other) };
        for link in links {
            fork = match *link {
                Link::Brackets(_) if self.brackets_convert(&fork.taken.ty, destination) => {
                    Fork { taken: self.cast_operand(fork.taken, destination.ty)?, ..fork }
                }
                Link::Brackets(_) => fork,
                Link::Operator { symbol, right, span } => {
                    let right = self.right_operand(&fork.taken.ty, right)?;
                    let (right, right_again) = self.twice(right);
                    let other = fork
                        .other
                        .and_then(|other| self.infix(symbol, other, right_again, span).ok())
                        .filter(|other| !matches!(other.node.form, Form::Call(_)));
                    Fork { taken: self.infix(symbol, fork.taken, right, span)?, other }
                }
            };
        }
        let Destination { ty, coerces } = destination;
        let span = fork.taken.node.span;
        let taken = self.convert(fork.taken, ty, coerces)?;
        let other = fork.other.and_then(|other| self.convert(other, ty, coerces).ok());
        let Some(other) = other.and_then(|other| StepList::from(other).into_actions()) else {
            return Ok(Operand { node: taken, ty: ty.clone() });
        };
        let conversion = EarlyConversion { is_of_brackets, cause, ty: ty.clone() };
        let node = Node::combine([taken], Action::Compare(other, conversion), span);
        Ok(Operand { node, ty: ty.clone() })
    }

    fn cast_operand(&mut self, operand: Operand, ty: &Type) -> Lowered {
        Ok(Operand { node: self.cast(operand, ty)?, ty: ty.clone() })
    }

    /// The operand, and a way to have its value again without repeating its effects.
    fn twice(&mut self, Operand { node, ty }: Operand) -> (Operand, Operand) {
        let (slot, span) = (self.add_slot(Stored::NOTHING), node.span);
        let again = Place::local(slot, span).read_only_if(true).load();
        let first = node.apply(Action::Keep(slot));
        (Operand { node: first, ty: ty.clone() }, Operand { node: again, ty })
    }

    pub(super) fn right_operand(&mut self, left: &Type, right: &Expr<'_>) -> Lowered {
        let (leftmost, links) = unwind(right);
        let has_brackets = links.iter().any(|link| matches!(link, Link::Brackets(_)));
        if !right.is_bracketed && !has_brackets {
            self.expect_tag(leftmost, left);
        }
        self.value(right)
    }

    pub(super) fn infix(
        &mut self,
        symbol: &str,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Lowered {
        let effect = self.operator(symbol, Notation::Infix, vec![left, right], span)?;
        Operand::from_effect(effect, span)
    }

    /// An enum's tag needs no `Enum.` before it where that enum is expected.
    fn expect_tag(&mut self, leftmost: &Expr<'_>, ty: &Type) {
        if let (&Type::Enum(id), Some(name)) = (ty, leftmost.identifier()) {
            self.expected_tag = Some((name.into(), id));
        }
    }
}

/// Whether this is a number, perhaps behind a `const`, that the compiler gives another type.
fn takes_type(expr: &Expr<'_>, operand: &Operand, destination: &Type, engine: Engine) -> bool {
    let is_cast = matches!(expr.kind, ExprKind::Call(..)) && expr.call_of("ArrayCount").is_none();
    if is_cast || expr.has_detached_sign() || operand.ty == *destination {
        return false;
    }
    let number = match (&operand.node.form, &operand.ty) {
        (Form::Constant(value), Type::Int) => Number::Int(value.int()),
        (Form::Constant(value), Type::Float) => Number::Float(value.float()),
        _ => return false,
    };
    number_takes_type(number, destination, engine)
}
