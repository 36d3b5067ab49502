//! UT99's compiler ends a number at a sign, so `1.0e-5` is `1.0e` minus 5.

use super::{Code, Rule};
use crate::script::Engine;
use crate::script::ast::ExprKind;
use crate::script::lexer::has_signed_exponent;
use crate::text::number::{Decimal, parse};
use crate::text::{Fix, Problem};

pub const RULE: Rule = Rule::about_code("signed-exponent", check);

fn check(code: &Code<'_>) -> Option<Problem> {
    let text = match code.expr.kind {
        ExprKind::Number(text) if has_signed_exponent(&text) => text,
        _ => return None,
    };
    let value = parse(&text)?;
    let message = match code.engine {
        Some(Engine::Ue1) => "UT99 reads a signed exponent as a subtraction or a sum",
        _ => "the compiler may read a signed exponent as a subtraction or a sum",
    };
    let plain = Decimal(value).to_string();
    let problem = Problem::warning(text, message).with_help(format!("write `{plain}`"));
    // Script has no way to write an infinity.
    Some(if f32::is_finite(value) {
        problem.with_fix(Fix::safe(vec![(text.span(), plain)]))
    } else {
        problem
    })
}
