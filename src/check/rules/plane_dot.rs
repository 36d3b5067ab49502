use super::{Code, Page, Rule};
use crate::script::Engine;
use crate::script::ast::{Expr, ExprKind};
use crate::text::{CaselessStr, Problem, Severity};

pub const RULE: Rule = Rule {
    id: "plane-dot",
    in_code,
    in_defaults: |_| Vec::new(),
    page: Page {
        finds: "A plane as an operand of `dot`.",
        why: "\
It compiles, and crashes UT2003. So it is an error, but with a UE1 engine named it is a warning
about porting the code.",
        wrong: "\
function bool IsAbove(plane P, vector Spot)
{
    return (P dot Spot) > P.W;
}",
        right: "\
function bool IsAbove(plane P, vector Spot)
{
    local vector N;

    N = P;
    return (N dot Spot) > P.W;
}",
        how_sure: "\
measured to work in UT99, and reported to crash UT2003. The cause is unknown, so it is
an error in UE3 too.",
    },
};

fn in_code(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Infix(operator, operands) = &code.expr.kind else {
        return None;
    };
    let is_plane = |operand: &&Expr<'_>| operator.is("dot") && code.scope.is_plane(operand);
    let plane = operands.iter().find(is_plane)?;
    code.scope.overload(code.expr).is_none().then(|| {
        let (severity, harm) = match code.engine {
            Some(Engine::Ue1) => (Severity::Warning, "works in UT99, but would crash UT2003"),
            _ => (Severity::Error, "crashes UT2003"),
        };
        let message =
            format!("`{}` is a plane, and a plane as an operand of `dot` {harm}", code.text(plane));
        let planes: Vec<_> = operands.iter().filter(is_plane).collect();
        code.with_normals(Problem::new(severity, plane.span, message), &planes)
    })
}
