use crate::check::code_site::CodeSite;
use crate::check::rule::Rule;
use crate::lang::Engine;
use crate::lang::ast::ExprKind;
use crate::lang::lexer::has_signed_exponent;
use crate::text::number::parse;
use crate::text::wording::Decimal;
use crate::text::{Code, Fix, Problem};

const ID: Code = Code::SignedExponent;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a float in code whose exponent has a sign, such as `1.0e-5`.",
    why: "\
The compiler ends a number at the sign, so `1.0e-5` silently becomes 1 minus 5.",
    wrong: "\
function bool IsTiny(float F)
{
    return F < 1.0e-5;
}",
    right: "\
function bool IsTiny(float F)
{
    return F < 0.00001;
}",
    how_sure: "\
It was measured in UT99, and is reported for the others. There is no such number anywhere in
the script of UT2004 or of the UDK.",
};

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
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
    let problem = Problem::warning(ID, text, message);
    // Script has no way to write an infinity.
    Some(if f32::is_finite(value) {
        problem
            .with_help(format!("write `{plain}`"))
            .with_fix(Fix::safe(vec![(text.span(), plain)]))
    } else {
        problem.with_cause("too-large").with_help("write a smaller number; no float is this large")
    })
}
