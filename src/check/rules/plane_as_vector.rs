use crate::check::code_site::CodeSite;
use crate::check::rule::Rule;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::natives::{FUNCTIONS, native_takes_vector};
use crate::lang::{Engine, Type};
use crate::text::{CaselessStr, Code, Problem};

const ID: Code = Code::PlaneAsVector;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a plane in any other native vector operation, such as `VSize(P)`, `P * 2` or `P == Q`.",
    why: "\
At best the operation ignores `W`. And since nobody knows why `dot` crashes, no other native is known to
be safe. In UE1 and UE2 it is fine to assign a plane to a vector, or to pass it to a function that is
written in script.",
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
It was measured in UT99, where these operations work and ignore `W`, and where `P += V`
does not compile. For the other engines the rule is a precaution: no crash is reported, and one UE2 game
ships with `plane >> rotator` in its script.",
};

const VECTOR_OPERATORS: [&str; 13] =
    ["+", "-", "*", "/", "cross", "<<", ">>", "==", "!=", "+=", "-=", "*=", "/="];

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let is_plane = |operand: &&Expr<'_>| code.scope.is_plane(operand);
    let (operation, planes): (_, Vec<_>) = match &code.expr.kind {
        ExprKind::Infix(operator, operands) if operator.is_any(&VECTOR_OPERATORS) => {
            (*operator, operands.iter().filter(is_plane).collect())
        }
        ExprKind::Prefix(sign, operand) if *sign == "-" && code.scope.is_plane(operand) => {
            ("-", vec![&**operand])
        }
        ExprKind::Call(callee, arguments) => {
            let planes = arguments.iter().enumerate().filter_map(|(position, argument)| {
                argument.as_ref().filter(is_plane).filter(|_| takes_vector(code, callee, position))
            });
            (callee.last_name()?.as_str(), planes.collect())
        }
        _ => return None,
    };
    let plane = *planes.first()?;
    if code.scope.overload(code.expr).is_some() {
        return None;
    }
    let message =
        format!("`{}` is a plane, but the native `{operation}` takes a vector", code.text(plane));
    let finding = Problem::warning(ID, plane.span, message);
    Some(match obstacle(code, operation, &planes) {
        Some((cause, help)) => finding.with_cause(cause).with_help(help),
        None => code.with_normals(finding.with_cause("normal-used"), &planes),
    })
}

/// Why the plane's normal cannot simply take its place, as a cause and its advice.
fn obstacle(
    code: &CodeSite<'_>,
    operation: &str,
    planes: &[&Expr<'_>],
) -> Option<(&'static str, &'static str)> {
    let is_plane = |expr: &Expr<'_>| planes.iter().any(|plane| plane.span == expr.span);
    if let ExprKind::Call(callee, arguments) = &code.expr.kind {
        let is_changed = arguments.iter().enumerate().any(|(position, argument)| {
            argument.as_ref().is_some_and(is_plane) && changes_argument(code, callee, position)
        });
        let help = "pass a vector variable, and copy its members to the plane afterwards";
        return is_changed.then_some(("out-argument", help));
    }
    let compares = matches!(operation, "==" | "!=");
    let assigns_to_plane = matches!(operation, "+=" | "-=" | "*=" | "/=")
        && matches!(&code.expr.kind, ExprKind::Infix(_, pair) if is_plane(&pair[0]));
    if compares && planes.len() > 1 {
        let help =
            "this ignores W; compare each of the four members, or use the helper PlaneEquals";
        Some(("comparison", help))
    } else if assigns_to_plane && code.engine == Some(Engine::Ue1) {
        Some(("assignment", "UT99 does not compile this; change each member by itself"))
    } else if assigns_to_plane {
        Some(("assignment", "this leaves W as it was; change each member by itself"))
    } else if code.is_bound_for_plane() {
        let help =
            "the result is a vector, but a plane is needed here; work out each member by itself";
        Some(("plane-expected", help))
    } else {
        None
    }
}

fn changes_argument(code: &CodeSite<'_>, callee: &Expr<'_>, position: usize) -> bool {
    match code.scope.callee(callee) {
        Some(id) => {
            let parameter = &code.scope.program.function(id).parameters[position];
            parameter.is_out && !parameter.variable.is_const
        }
        None => FUNCTIONS
            .iter()
            .any(|native| callee.is_word(native.name) && native.outs.contains(&position)),
    }
}

/// Whether it is a native function with a vector there. A script function copies its arguments.
fn takes_vector(code: &CodeSite<'_>, callee: &Expr<'_>, position: usize) -> bool {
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
