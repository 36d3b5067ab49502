//! Operators: choosing the overload that fits its operands best.

use super::call::{Effect, Overload};
use super::{Compiler, Lowered, Operand, invalid, unavailable};
use crate::eval::ir::{Dispatch, Operation};
use crate::eval::natives::{INFIX, Native, POSTFIX, PREFIX};
use crate::eval::surprise;
use crate::lang::ast::Notation;
use crate::lang::{StructId, Type};
use crate::text::{CaselessStr, Span};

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
        let passed = operands
            .into_iter()
            .zip(&parameters)
            .map(|(operand, parameter)| self.pass(operand, parameter));
        let passed = passed.collect::<Lowered<_>>()?;
        let class = if let Overload::Script(id) = overload { id.class } else { self.class };
        Ok(self.invoke(overload, self.this(class, false, span).node, Dispatch::Fixed, passed, span))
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
            let parameters = self.parameters(overload);
            let costs = operands.iter().zip(&parameters).map(|(operand, parameter)| {
                let may_convert = !parameter.is_out
                    || operand.ty == parameter.ty
                    || matches!(operand.ty, Type::Struct(_));
                if may_convert {
                    self.cost(&operand.ty, &parameter.ty, parameter.coerces)
                } else {
                    None
                }
            });
            let costs: Vec<_> = costs.collect::<Option<_>>()?;
            if parameters.len() != operands.len() {
                return None;
            }
            // UT99 judges an overload by its worst conversion alone.
            let cost =
                if dialect.is_ue1() { costs.into_iter().max()? } else { costs.into_iter().sum() };
            Some((matches!(overload, Overload::Native(native) if is_foreign(native)), cost))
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

    /// `==` and `!=` on names, objects and structs, or else the error for an operator.
    fn equality(&mut self, symbol: &str, operands: Vec<Operand>, span: Span) -> Effect {
        let types: Vec<_> =
            operands.iter().map(|operand| self.program.describe(&operand.ty)).collect();
        let has_own_operators = |operand: &Operand| match operand.ty {
            Type::Struct(id) => self.program.structure(id).1.name.is_any(&WITH_NATIVE_OPERATORS),
            _ => false,
        };
        if !matches!(symbol, "==" | "!=") && operands.iter().any(has_own_operators) {
            return unavailable(
                span,
                &format!("the native `{symbol}` for {}", types.join(" and ")),
            );
        }
        match <[Operand; 2]>::try_from(operands) {
            Ok([a, b])
                if matches!(symbol, "==" | "!=")
                    && (a.ty == b.ty && a.ty.element().is_none()
                        || a.ty.is_reference() && b.ty.is_reference()) =>
            {
                let equal =
                    Operand::new(Operation::Equals(Box::new([a.node, b.node])), Type::Bool, span);
                match symbol {
                    "==" => Ok((equal.node, Some(Type::Bool))),
                    _ => self.operator("!", Notation::Prefix, vec![equal], span),
                }
            }
            _ => {
                let engine = self
                    .context
                    .dialect
                    .engine()
                    .map(|engine| format!(" in {engine}"))
                    .unwrap_or_default();
                invalid(span, format!("there is no `{symbol}` for {}{engine}", types.join(" and ")))
            }
        }
    }
}
