//! Why `dot` crashes on a plane is not known, so no other native is known to be safe with one.

use super::{Code, Rule};
use crate::script::Type;
use crate::script::ast::{Arguments, Expr, ExprKind};
use crate::script::eval::native_takes_vector;
use crate::text::{CaselessStr, Problem};

pub const RULE: Rule = Rule::about_code("plane-as-vector", check);

const VECTOR_OPERATORS: [&str; 13] = [
    "+", "-", "*", "/", "cross", "<<", ">>", "==", "!=", "+=", "-=", "*=", "/=",
];

fn check(code: &Code<'_>) -> Option<Problem> {
    let is_plane = |operand: &&Expr<'_>| code.scope.is_plane(operand);
    let (operation, plane) = match &code.expr.kind {
        ExprKind::Infix(operator, operands) if operator.is_any(&VECTOR_OPERATORS) => {
            (*operator, operands.iter().find(is_plane)?)
        }
        ExprKind::Prefix("-", operand) => ("-", Some(&**operand).filter(is_plane)?),
        ExprKind::Call(callee, arguments) => (
            callee.last_name()?,
            vector_arguments(code, callee, arguments).find(is_plane)?,
        ),
        _ => return None,
    };
    if code.scope.overload(code.expr).is_some() {
        return None;
    }
    let help = match operation {
        "==" | "!=" => "this may ignore W; use `PlaneEquals`".to_owned(),
        _ if operation.ends_with('=') => {
            "this leaves W as it was; change each member by itself".to_owned()
        }
        _ => code.copy_the_normal(plane),
    };
    let message = format!(
        "`{}` is a plane, but the native `{operation}` takes a vector",
        code.text(plane)
    );
    Some(Problem::warning(plane.span, message).with_help(help))
}

/// The arguments that a native function takes as vectors. A script function copies its own.
fn vector_arguments<'a>(
    code: &Code<'a>,
    callee: &'a Expr<'a>,
    arguments: &'a Arguments<'a>,
) -> impl Iterator<Item = &'a Expr<'a>> {
    let program = code.scope.program;
    let declared = code.scope.callee(callee);
    let takes_vector = move |position: usize| match declared {
        Some(id) => {
            program.function(id).is_native
                && program.parameter_types(id).nth(position) == Some(Type::VECTOR)
        }
        None => callee
            .identifier()
            .is_some_and(|name| name.is("rotator") || native_takes_vector(name, position)),
    };
    let numbered = arguments.iter().enumerate();
    numbered.filter_map(move |(position, argument)| {
        argument.as_ref().filter(|_| takes_vector(position))
    })
}
