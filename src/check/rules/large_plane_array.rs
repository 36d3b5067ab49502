//! UE1 and UE2 cannot reach a variable of more than 255 bytes through another object.

use super::{Code, Rule};
use crate::script::ast::{Expr, ExprKind};
use crate::script::{Engine, StructId, Type};
use crate::text::{Problem, Severity};

pub const RULE: Rule = Rule::about_code("large-plane-array", check);

/// 256 bytes.
const TOO_MANY: usize = 16;

fn check(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Member(owner, name) = &code.expr.kind else {
        return None;
    };
    let severity = match code.engine {
        _ if !code.scope.program.may_name_plane(name) => return None,
        Some(Engine::Ue3) => return None,
        Some(_) => Severity::Error,
        None => Severity::Warning,
    };
    let Type::StaticArray(element, size @ TOO_MANY..) = code.scope.type_of(code.expr)? else {
        return None;
    };
    (code.scope.program.is_struct(&element, StructId::PLANE) && is_another_object(code, owner)).then(|| {
        let message = format!("`{name}` holds {size} planes, and UE1 and UE2 cannot compile reading more than 15 through another object");
        let help = format!("give its class a function that returns `{name}[Index]`, and call that");
        Problem::new(severity, code.expr.span, message).with_help(help)
    })
}

/// Also true for a struct within another object, since that struct is at least as large.
fn is_another_object(code: &Code<'_>, owner: &Expr<'_>) -> bool {
    match (code.scope.type_of(owner), &owner.kind) {
        (Some(Type::Object(_) | Type::Class(_)), _) => !owner.is_word("default"),
        (_, ExprKind::Member(outer, _)) => is_another_object(code, outer),
        (_, ExprKind::Index(pair)) => is_another_object(code, &pair[0]),
        _ => false,
    }
}
