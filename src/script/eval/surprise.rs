//! Warnings for where UT99 does what an author would not expect.
//!
//! In UE1 each says what happened. In the other engines, which are assumed to do the expected
//! thing, each says what UT99 would have done.

use super::ir::Readings;
use super::{Typed, Value};
use crate::script::{Program, Type};
use crate::text::Problem;

pub fn early_conversion(
    program: &Program<'_>,
    readings: &Readings,
    taken: &Value,
    other: &Value,
) -> Problem {
    let [taken, other] = [taken, other].map(|value| Typed {
        program,
        value: value.clone(),
        of: readings.of.clone(),
    });
    let of = program.describe(&readings.of);
    let conversion = format!("UT99 converts this to {of} before the next operation");
    let message = match readings.is_ue1 {
        true => format!("{conversion}, so the result is {taken} and not {other}"),
        false => format!("the result is taken as {taken}, but {conversion}, and gives {other}"),
    };
    let help = match readings.of {
        Type::Float => "to compute in floats in every engine, start with a float",
        _ => "to convert only the result, put it in a float variable first",
    };
    Problem::warning(readings.cause, message).with_help(help)
}
