//! A plane as an operand of `dot` compiles, and is reported to crash UT2003.

use super::{Code, Rule};
use crate::script::ast::ExprKind;
use crate::text::{CaselessStr, Problem};

pub const RULE: Rule = Rule::about_code("plane-dot", check);

fn check(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Infix(operator, operands) = &code.expr.kind else {
        return None;
    };
    let plane =
        operands.iter().find(|operand| operator.is("dot") && code.scope.is_plane(operand))?;
    code.scope.overload(code.expr).is_none().then(|| {
        let message = format!(
            "`{}` is a plane, and a plane as an operand of `dot` crashes UT2003",
            code.text(plane)
        );
        Problem::error(plane.span, message).with_help(code.copy_the_normal(plane))
    })
}
