//! Operators: choosing the overload that fits its operands best.

use super::argument::{Overload, native_call};
use super::code::{Passed, StepList};
use super::compiler::Compiler;
use super::lowered::{Effect, Lowered, Operand, invalid, unavailable};
use crate::eval::routine::{Action, Dispatch};
use crate::eval::surprise;
use crate::eval::trace::Relation;
use crate::lang::ast::Notation;
use crate::lang::natives::{INFIX, Native, POSTFIX, PREFIX};
use crate::lang::{StructId, Type};
use crate::text::{CaselessStr, Code, Span};

/// Structs that some engines give native operators, which are not modelled.
const WITH_NATIVE_OPERATORS: [&str; 4] = ["Color", "Matrix", "Quat", "Vector2D"];

impl Compiler<'_, '_> {
    pub(super) fn operator(
        &mut self,
        symbol: &str,
        notation: Notation,
        operands: Vec<Operand>,
        span: Span,
    ) -> Effect {
        let Some(overload) = self.best_overload(symbol, notation, &operands, span)? else {
            return self.equality(symbol, operands, span);
        };
        let has_plane =
            operands.iter().any(|operand| self.program.is_struct(&operand.ty, StructId::PLANE));
        if has_plane
            && matches!(overload, Overload::Native(_))
            && let Some(warning) = surprise::plane_operand(span, symbol, self.context.dialect)
        {
            self.context.remarks.warn(warning);
        }
        let parameters = self.parameters(overload);
        let mut passed = Passed::default();
        for (operand, parameter) in operands.into_iter().zip(&parameters) {
            passed = self.pass(passed, operand, parameter)?;
        }
        let relation = Relation::from_symbol(symbol).filter(|_| notation == Notation::Infix);
        if let (Overload::Native(native), Some(relation)) = (overload, relation) {
            let Passed { code, passing } = passed;
            let compare = |code| native_call(native, Passed { code, passing }, span);
            let node =
                self.observed_comparison(code, (relation, parameters[0].ty.clone()), compare, span);
            return Ok((node, Some(Type::Bool)));
        }
        let class = if let Overload::Script(id) = overload { id.class } else { self.class };
        let receiver = self.this(class, false, span).node;
        Ok(match self.invoke(overload, receiver, Dispatch::Fixed, passed, span) {
            (node, Some(Type::Bool)) if relation.is_some() => {
                (self.observed_bool(node, span), Some(Type::Bool))
            }
            effect => effect,
        })
    }

    fn best_overload(
        &self,
        symbol: &str,
        notation: Notation,
        operands: &[Operand],
        span: Span,
    ) -> Lowered<Option<Overload>> {
        let table = match notation {
            Notation::Prefix => PREFIX,
            Notation::Postfix => POSTFIX,
            _ => INFIX,
        };
        let dialect = self.context.dialect;
        let is_foreign = |native: &Native| !native.is_in(dialect);
        let natives = table.iter().filter(|native| {
            native.name.is(symbol) && (dialect.engine().is_none() || !is_foreign(native))
        });
        let scope = if self.top_level.is_some() { self.own_class() } else { Some(self.class) };
        let scripts =
            self.program.find_operators(scope, symbol, notation).into_iter().map(Overload::Script);
        let rank = |overload: Overload| {
            let is_foreign = matches!(overload, Overload::Native(native) if is_foreign(native));
            Some((is_foreign, self.overload_cost(overload, operands)?))
        };
        let ranked = scripts
            .chain(natives.map(Overload::Native))
            .filter_map(|overload| Some((rank(overload)?, overload)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        // An `eval` expression may see every class's operators, so there a tie is no one's mistake.
        if matches!(ranked[..], [(best, _), (next, _), ..] if best == next)
            && self.top_level.is_none()
        {
            self.forbid_in_ue1(span, &format!("a `{symbol}` that two overloads fit equally well"))?;
        }
        Ok(ranked.first().map(|&(_, overload)| overload))
    }

    /// `None` if the operands do not fit.
    fn overload_cost(&self, overload: Overload, operands: &[Operand]) -> Option<u32> {
        let parameters = self.parameters(overload);
        if parameters.len() != operands.len() {
            return None;
        }
        let costs = operands.iter().zip(&parameters).map(|(Operand { ty, .. }, parameter)| {
            let may_convert =
                !parameter.is_out || *ty == parameter.ty || matches!(ty, Type::Struct(_));
            self.cost(ty, &parameter.ty, parameter.coerces).filter(|_| may_convert)
        });
        let costs = costs.collect::<Option<Vec<_>>>()?.into_iter();
        // UT99 judges an overload by its worst conversion alone.
        if self.context.dialect.is_ue1() { costs.max() } else { Some(costs.sum()) }
    }

    /// `==` and `!=` on names, objects and structs, or else the error for an operator.
    fn equality(&mut self, symbol: &str, operands: Vec<Operand>, span: Span) -> Effect {
        let types: Vec<_> =
            operands.iter().map(|operand| self.program.describe(&operand.ty)).collect();
        let types = types.join(" and ");
        let has_own_operators = |operand: &Operand| match operand.ty {
            Type::Struct(id) => self.program.structure(id).1.name.is_any(&WITH_NATIVE_OPERATORS),
            _ => false,
        };
        let is_equality = matches!(symbol, "==" | "!=");
        if !is_equality && operands.iter().any(has_own_operators) {
            return unavailable(span, &format!("the native `{symbol}` for {types}"));
        }
        if is_equality
            && let Ok([a, b]) = <[Operand; 2]>::try_from(operands)
            && are_comparable(&a.ty, &b.ty)
        {
            let compare = |code: StepList| {
                let equals = code.ending_in(Action::Equals, span);
                if symbol == "==" { equals } else { equals.apply(Action::Not) }
            };
            let relation = if symbol == "==" { Relation::Equal } else { Relation::Unequal };
            let node = self.observed_comparison(
                StepList::from(a.node).and(b.node),
                (relation, a.ty),
                compare,
                span,
            );
            return Ok((node, Some(Type::Bool)));
        }
        let engine = self.context.dialect.engine();
        let in_engine = engine.map(|engine| format!(" in {engine}")).unwrap_or_default();
        invalid(Code::TypeMismatch, span, format!("there is no `{symbol}` for {types}{in_engine}"))
    }
}

fn are_comparable(a: &Type, b: &Type) -> bool {
    (a == b && a.element().is_none()) || (a.is_reference() && b.is_reference())
}
