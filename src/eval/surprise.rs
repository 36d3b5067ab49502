//! Warnings for where an engine does what an author would not expect. Each says what happened.

use super::context::Context;
use super::routine::EarlyConversion;
use super::stored::Stored;
use crate::lang::{Dialect, Type};
use crate::text::{Code, Problem, Span};
use crate::value::Value;

pub fn early_conversion(
    context: &Context<'_>,
    early: &EarlyConversion,
    taken: &Stored,
    other: &Stored,
) -> Problem {
    let [taken, other] =
        [taken, other].map(|stored| Value::from_stored(context, stored, &early.ty));
    let type_name = context.program.describe(&early.ty);
    let converter =
        if early.is_of_brackets { "UE1 and UE2 convert" } else { "the compiler converts" };
    let message = format!(
        "{converter} this to {type_name} before the next operation, so the result is {taken} and not {other}"
    );
    let help = match early.ty {
        Type::Float => "to make it plain that this computes in floats, start with a float",
        _ => "to convert only the result, put it in a float variable first",
    };
    Problem::warning(Code::EarlyConversion, early.cause, message).with_help(help)
}

pub fn missing_return(call: Span, keeps_old_value: bool) -> Problem {
    let outcome = if keeps_old_value { "keeps the value that it had" } else { "becomes zero" };
    let message = format!("this call ends with no `return`, so the variable {outcome}");
    Problem::warning(Code::MissingReturn, call, message)
}

pub fn overwritten_result(call: Span) -> Problem {
    let message = "the assigned variable is also an `out` argument, so the result is overwritten when that is copied back";
    Problem::warning(Code::OverwrittenResult, call, message)
}

pub fn clamped_index(element: Span, index: i32, nearest: usize) -> Problem {
    let message = format!("index {index} is out of bounds, so UT99 uses {nearest}");
    Problem::warning(Code::OutOfBounds, element, message)
}

pub fn missing_element(element: Span, index: i32, length: usize) -> Problem {
    let message = format!(
        "index {index} is out of bounds in an array of {length}, so UT99 reads zero and stores nothing"
    );
    Problem::warning(Code::OutOfBounds, element, message)
        .with_help("set the array's `Length` first")
}

/// For a native operator that takes a plane as a vector, which UT99 does without harm.
pub fn plane_operand(operation: Span, symbol: &str, dialect: Dialect) -> Option<Problem> {
    let doubt = match (symbol.to_ascii_lowercase().as_str(), dialect.is_ue1()) {
        ("dot", true) => "that works in UT99, but crashes UT2003",
        ("dot", false) => "this crashes UT2003",
        ("==" | "!=", _) => "W is ignored",
        (_, true) => return None,
        (_, false) => "only UT99 is known to do that",
    };
    let message = format!("the plane is taken as its X, Y and Z here; {doubt}");
    Some(Problem::warning(Code::PlaneOperand, operation, message).with_cause(doubt))
}
