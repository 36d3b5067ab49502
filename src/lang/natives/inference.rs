//! The types that literals and natives give, as far as the inputs tell.

use super::functions::functions_named;
use super::native::Native;
use super::operators::INFIX;
use crate::lang::ast::{Expr, ExprKind, Notation};
use crate::lang::{Scope, Type};
use crate::text::CaselessStr;

/// What [`Scope::type_of`] knows, and also the types of literals and of what natives give. Any kind
/// of number may be given as a float.
pub fn value_type(scope: &Scope<'_>, expr: &Expr<'_>) -> Option<Type> {
    if let Some(declared) = scope.type_of(expr) {
        return Some(declared);
    }
    match &expr.kind {
        ExprKind::Number(digits) => {
            Some(if digits.contains('.') { Type::Float } else { Type::Int })
        }
        ExprKind::String(_) => Some(Type::String),
        ExprKind::Name(_) => Some(Type::Name),
        ExprKind::Identifier(word) if word.is_any(&["true", "false"]) => Some(Type::Bool),
        ExprKind::Identifier(word) if word.is("none") => Some(Type::None),
        ExprKind::Call(callee, _) if callee.is_word("rot") => Some(Type::ROTATOR),
        ExprKind::Call(callee, _) => only_result(functions_named(&callee.identifier()?)),
        ExprKind::Prefix(sign, operand) if sign.is_any(&["-", "+"]) => {
            value_type(scope, operand).filter(|ty| is_number(ty) || *ty == Type::VECTOR)
        }
        ExprKind::Infix(symbol, pair) => {
            if !scope.program.find_operators(Some(scope.class), symbol, Notation::Infix).is_empty()
            {
                return None;
            }
            let operands = [value_type(scope, &pair[0])?, value_type(scope, &pair[1])?];
            let takes_them = |native: &&Native| {
                let mut pairs = native.parameters.iter().map(|&ty| Type::from(ty)).zip(&operands);
                pairs.all(|(wanted, found)| {
                    *found == wanted || (is_number(found) && wanted == Type::Float)
                })
            };
            only_result(INFIX.iter().filter(|native| native.name.is(symbol)).filter(takes_them))
        }
        _ => None,
    }
}

/// What all of these give, if they agree.
fn only_result<'n>(natives: impl Iterator<Item = &'n Native>) -> Option<Type> {
    let results = natives.map(|native| native.returns.map(Type::from));
    let agreed = results.reduce(|first, second| match (first?, second?) {
        (first, second) if first == second => Some(first),
        (first, second) => (is_number(&first) && is_number(&second)).then_some(Type::Float),
    });
    agreed.flatten()
}

fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Byte | Type::Enum(_) | Type::Int | Type::Float)
}
