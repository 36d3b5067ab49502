//! Warnings for where UT99 does what an author would not expect.
//!
//! In UE1 each says what happened. In the other engines, which are assumed to do the expected
//! thing, each says what UT99 would have done.

use super::ir::EarlyConversion;
use super::{Context, Stored, Value};
use crate::script::{Dialect, Type};
use crate::text::{CaselessStr, Problem, Span};

pub fn early_conversion(
    context: &Context<'_>,
    early: &EarlyConversion,
    taken: &Stored,
    other: &Stored,
) -> Problem {
    let [taken, other] = [taken, other].map(|stored| Value::of(context, stored, &early.ty));
    let type_name = context.program.describe(&early.ty);
    let conversion = format!("UT99 converts this to {type_name} before the next operation");
    let message = if early.is_made {
        format!("{conversion}, so the result is {taken} and not {other}")
    } else {
        format!("the result is taken as {taken}, but {conversion}, and gives {other}")
    };
    let help = match early.ty {
        Type::Float => "to compute in floats in every engine, start with a float",
        _ => "to convert only the result, put it in a float variable first",
    };
    Problem::warning(early.cause, message).with_help(help)
}

pub fn missing_return(call: Span, is_ue1: bool) -> Problem {
    let outcome = if is_ue1 {
        "so the variable keeps the value that it had"
    } else {
        "which is taken to give zero, but UT99 leaves the variable as it was"
    };
    Problem::warning(call, format!("this call ends with no `return`, {outcome}"))
}

pub fn overwritten_result(call: Span, is_ue1: bool) -> Problem {
    let outcome = if is_ue1 {
        "so the result is overwritten when that is copied back"
    } else {
        "and is taken to keep the result, but UT99 overwrites that with the argument"
    };
    Problem::warning(call, format!("the assigned variable is also an `out` argument, {outcome}"))
}

pub fn clamped_index(element: Span, index: i32, nearest: usize) -> Problem {
    Problem::warning(element, format!("index {index} is out of bounds, so UT99 uses {nearest}"))
}

pub fn missing_element(element: Span, index: i32, length: usize) -> Problem {
    let message = format!(
        "index {index} is out of bounds in an array of {length}, so UT99 reads zero and stores nothing"
    );
    Problem::warning(element, message).with_help("set the array's `Length` first")
}

/// For a native operator that takes a plane as a vector, which UT99 does without harm.
pub fn plane_operand(operation: Span, symbol: &str, dialect: Dialect) -> Option<Problem> {
    let doubt = match symbol {
        _ if symbol.is("dot") && dialect.is_ue1() => "that works in UT99, but crashes UT2003",
        _ if symbol.is("dot") => "this crashes UT2003",
        "==" | "!=" => "W is ignored",
        _ if dialect.is_ue1() => return None,
        _ => "only UT99 is known to do that",
    };
    let message = format!("the plane is taken as its X, Y and Z here; {doubt}");
    Some(Problem::warning(operation, message))
}
