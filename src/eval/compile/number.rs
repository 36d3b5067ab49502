//! Numbers in code. UT99's compiler takes any run of digits, dots and hexadecimal letters for
//! one, and reads as much of it as it can.

use super::compiler::Compiler;
use super::lowered::{Lowered, invalid};
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::lexer::has_signed_exponent;
use crate::lang::{Engine, Number};
use crate::text::wording::Decimal;
use crate::text::{CaselessStr, Code, Fragment, Problem, Severity, number};

/// With its sign, a number must be shorter than this in UE1.
const MAX_NUMBER_LENGTH: usize = 64;

impl Compiler<'_, '_> {
    /// `None` if the expression is not a number.
    pub(super) fn number(&mut self, expr: &Expr<'_>) -> Lowered<Option<Number>> {
        let Some((sign, digits)) = expr.signed_number() else {
            return Ok(None);
        };
        let is_ue1 = self.context.dialect.is_ue1();
        if is_ue1 && expr.has_detached_sign() {
            return Ok(None);
        }
        let spelled = format!("{sign}{digits}");
        if digits.starts_with('.') {
            return Err(misspelled(digits, "a number starts with a digit").into());
        }
        if is_ue1 && spelled.len() >= MAX_NUMBER_LENGTH {
            let message = format!("a number must be shorter than {MAX_NUMBER_LENGTH} characters");
            return invalid(Code::BadLiteral, digits, message);
        }
        // The lexer has made an operator and an operand of a signed exponent as well.
        let before_exponent = digits.split(['+', '-']).next().unwrap_or_default();
        let read = Number::as_compiled(&format!("{sign}{before_exponent}"));
        // UT2004's own script has `0.0.5`, and its bytecode has what UT99 makes of that.
        let has_extra_dot = digits.matches('.').count() > 1 && !has_signed_exponent(&digits);
        match flaw(&spelled, &digits) {
            Some(flaw) if is_ue1 || (has_extra_dot && self.engine == Engine::Ue2) => {
                let problem = misspelled(digits, &misreading(&digits, read, flaw));
                self.context.remarks.warn(Problem { severity: Severity::Warning, ..problem });
            }
            Some(flaw) => return Err(misspelled(digits, flaw).into()),
            None => {}
        }
        Ok(Some(read))
    }

    /// An argument of `vect()` or `rot()`.
    pub(super) fn member_number(&mut self, expr: &Expr<'_>) -> Lowered<Number> {
        if let ExprKind::Infix(_, pair) = &expr.kind
            && let Some((_, digits)) = pair[0].signed_number()
            && has_signed_exponent(&digits)
        {
            return Err(misspelled(digits, SIGNED_EXPONENT).into());
        }
        let is_misplaced = expr.is_bracketed && self.context.dialect.is_ue1();
        match self.number(expr)? {
            Some(number) if !is_misplaced => Ok(number),
            _ => invalid(
                Code::BadLiteral,
                expr.span,
                "`vect()` and `rot()` take literal numbers only",
            ),
        }
    }
}

const SIGNED_EXPONENT: &str = "UT99 reads a signed exponent as a sum or a subtraction";

/// Why the number may not be what it looks like.
fn flaw(spelled: &str, digits: &str) -> Option<&'static str> {
    if let Some(hexadecimal) = digits.strip_start("0x") {
        let is_sound = u32::from_str_radix(hexadecimal, 16).is_ok();
        return (!is_sound).then_some("this is not a hexadecimal number of 32 bits");
    }
    if number::parse::<f32>(digits).is_none() {
        Some("this is not a number")
    } else if has_signed_exponent(digits) {
        Some(SIGNED_EXPONENT)
    } else if !digits.contains('.') && spelled.parse::<i32>().is_err() {
        Some("this is not an int, and a float needs a dot")
    } else {
        None
    }
}

fn misreading(digits: &str, read: Number, flaw: &str) -> String {
    if has_signed_exponent(digits) {
        return flaw.to_owned();
    }
    match read {
        Number::Int(whole) => format!("{flaw}; the compiler reads it as {whole}"),
        Number::Float(float) => format!("{flaw}; the compiler reads it as {}", Decimal(float)),
    }
}

fn misspelled(digits: Fragment<'_>, message: &str) -> Problem {
    let meant = number::parse(&digits).filter(|meant: &f32| meant.is_finite());
    let help = meant.map(|meant| format!("write {}", Decimal(meant)));
    Problem { help, ..Problem::error(Code::BadLiteral, digits, message) }
}
