use super::{Code, Page, Rule};
use crate::eval::natives::native_takes_vector;
use crate::script::ast::{Expr, ExprKind};
use crate::script::{Engine, Type};
use crate::text::{CaselessStr, Problem};

pub const RULE: Rule = Rule {
    id: "plane-as-vector",
    in_code,
    in_defaults: |_| Vec::new(),
    page: Page {
        finds: "A plane in any other native vector operation, such as `VSize(P)`, `P * 2` or `P == Q`.",
        why: "\
At best it ignores W, and since it is not known why `dot` crashes, no other native is known to be
safe. Assigning a plane to a vector, or passing it to a script function, is fine.",
        wrong: "\
function float Stretch(plane P)
{
    return VSize(P);
}",
        right: "\
function float Stretch(plane P)
{
    local vector N;

    N = P;
    return VSize(N);
}",
        how_sure: "\
measured in UT99, where these work and ignore W, and `P += V` does not compile. For
other engines it is a precaution: no crash is reported, and one UE2 game ships `plane >> rotator`.",
    },
};

const VECTOR_OPERATORS: [&str; 13] =
    ["+", "-", "*", "/", "cross", "<<", ">>", "==", "!=", "+=", "-=", "*=", "/="];

fn in_code(code: &Code<'_>) -> Option<Problem> {
    let is_plane = |operand: &&Expr<'_>| code.scope.is_plane(operand);
    let (operation, plane) = match &code.expr.kind {
        ExprKind::Infix(operator, operands) if operator.is_any(&VECTOR_OPERATORS) => {
            (*operator, operands.iter().find(is_plane)?)
        }
        ExprKind::Prefix(sign, operand) if *sign == "-" && code.scope.is_plane(operand) => {
            ("-", &**operand)
        }
        ExprKind::Call(callee, arguments) => {
            let given = arguments
                .iter()
                .enumerate()
                .filter_map(|(position, argument)| Some((position, argument.as_ref()?)));
            let mut planes = given.filter(|(_, argument)| is_plane(argument));
            (
                callee.last_name()?.as_str(),
                planes.find(|&(position, _)| takes_vector(code, callee, position))?.1,
            )
        }
        _ => return None,
    };
    if code.scope.overload(code.expr).is_some() {
        return None;
    }
    let help = match operation {
        "==" | "!=" => "this ignores W; use `PlaneEquals`".to_owned(),
        _ if operation.ends_with('=') && code.engine == Some(Engine::Ue1) => {
            "UT99 does not compile this; change each member by itself".to_owned()
        }
        _ if operation.ends_with('=') => {
            "this leaves W as it was; change each member by itself".to_owned()
        }
        _ => code.copy_the_normal(plane),
    };
    let message =
        format!("`{}` is a plane, but the native `{operation}` takes a vector", code.text(plane));
    Some(Problem::warning(plane.span, message).with_help(help))
}

/// Whether it is a native function with a vector there. A script function copies its arguments.
fn takes_vector(code: &Code<'_>, callee: &Expr<'_>, position: usize) -> bool {
    let program = code.scope.program;
    match code.scope.callee(callee) {
        Some(id) => {
            program.function(id).is_native
                && program.parameter_types(id).nth(position) == Some(Type::VECTOR)
        }
        None => callee
            .identifier()
            .is_some_and(|name| name.is("rotator") || native_takes_vector(&name, position)),
    }
}
