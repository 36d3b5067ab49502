//! The conversions between types.

use super::Kind::{Bool, Byte, Float, Int, Name, Rotator, Text, Vector};
use super::{Invocation, Native, UE3, native};
use crate::script::eval::Value;

impl Invocation {
    fn printed(&self, value: f32) -> String {
        format!("{value:.*}", self.engine.printed_decimals())
    }
}

/// The number that a string starts with, as C's `atof` reads it.
fn leading_number(text: &str) -> f64 {
    fast_float2::parse_partial(text.trim_start()).map_or(0.0, |(number, _)| number)
}

fn leading_int(text: &str) -> i32 {
    leading_number(text.split(['.', 'e', 'E']).next().unwrap_or_default()) as i32
}

fn three_parts(text: &str) -> [&str; 3] {
    let mut parts = text.split(',');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// Found by their types, so they need no name.
#[rustfmt::skip]
pub static CASTS: &[Native] = &[
    native("", &[Int], Byte, |c| (c.int(0) & 0xFF).into()),
    native("", &[Int], Float, |c| (c.int(0) as f32).into()),
    native("", &[Int], Bool, |c| (c.int(0) != 0).into()),
    native("", &[Int], Text, |c| c.int(0).to_string().into()),
    native("", &[Float], Byte, |c| (c.truncate(c.float(0)) & 0xFF).into()),
    native("", &[Float], Int, |c| c.truncate(c.float(0)).into()),
    native("", &[Float], Bool, |c| (c.float(0) != 0.0).into()),
    native("", &[Float], Text, |c| c.printed(c.float(0)).into()),
    native("", &[Bool], Byte, |c| i32::from(c.bool(0)).into()),
    native("", &[Bool], Int, |c| i32::from(c.bool(0)).into()),
    native("", &[Bool], Float, |c| f32::from(c.bool(0)).into()),
    native("", &[Bool], Text, |c| if c.bool(0) { "True" } else { "False" }.into()),
    native("", &[Text], Byte, |c| (leading_int(c.text(0)) & 0xFF).into()),
    native("", &[Text], Int, |c| leading_int(c.text(0)).into()),
    native("", &[Text], Float, |c| (leading_number(c.text(0)) as f32).into()),
    native("", &[Text], Bool, |c| (c.text(0).eq_ignore_ascii_case("true") || leading_int(c.text(0)) != 0).into()),
    native("", &[Text], Name, |c| Value::Name(c.text(0).to_owned())).only(UE3),
    native("", &[Text], Vector, |c| three_parts(c.text(0)).map(|part| leading_number(part) as f32).into()),
    native("", &[Text], Rotator, |c| three_parts(c.text(0)).map(leading_int).into()),
    native("", &[Name], Text, |c| c.text(0).into()),
    native("", &[Name], Bool, |c| (!c.text(0).eq_ignore_ascii_case("None")).into()),
    native("", &[Vector], Text, |c| c.vector(0).map(|member| c.printed(member)).join(",").into()),
    native("", &[Vector], Bool, |c| (c.vector(0) != [0.0; 3]).into()),
    native("", &[Vector], Rotator, |c| c.model.heading(c.vector(0)).into()),
    native("", &[Rotator], Text, |c| c.rotator(0).map(|angle| (angle & 0xFFFF).to_string()).join(",").into()),
    native("", &[Rotator], Bool, |c| (c.rotator(0) != [0; 3]).into()),
    native("", &[Rotator], Vector, |c| c.model.direction(c.rotator(0)).into()),
];
