//! The compiler is reported to end a number at a sign, so `1.0e-5` may be `1.0e` minus 5.

use super::{Code, Rule};
use crate::script::ast::ExprKind;
use crate::script::lexer::has_signed_exponent;
use crate::text::Problem;
use crate::text::number::{Decimal, parse};

pub const RULE: Rule = Rule::about_code("signed-exponent", check);

fn check(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Number(text) = code.expr.kind else {
        return None;
    };
    let value = parse(Some(text).filter(|text| has_signed_exponent(text))?)?;
    let problem =
        Problem::warning(text, "the compiler may read a signed exponent as a subtraction or a sum");
    Some(problem.with_help(format!("write `{}`", Decimal(value))))
}
