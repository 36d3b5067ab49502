//! A plane as an operand of `dot` compiles, and is reported to crash UT2003. It works in UT99.

use super::{Code, Rule};
use crate::script::Engine;
use crate::script::ast::ExprKind;
use crate::text::{CaselessStr, Problem, Severity};

pub const RULE: Rule = Rule::about_code("plane-dot", check);

fn check(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Infix(operator, operands) = &code.expr.kind else {
        return None;
    };
    let plane =
        operands.iter().find(|operand| operator.is("dot") && code.scope.is_plane(operand))?;
    code.scope.overload(code.expr).is_none().then(|| {
        let (severity, harm) = match code.engine {
            Some(Engine::Ue1) => (Severity::Warning, "works in UT99, but would crash UT2003"),
            _ => (Severity::Error, "crashes UT2003"),
        };
        let message =
            format!("`{}` is a plane, and a plane as an operand of `dot` {harm}", code.text(plane));
        Problem::new(severity, plane.span, message).with_help(code.copy_the_normal(plane))
    })
}
