//! The conversions between types.

use super::Kind::{Bool, Byte, Float, Int, Name, Rotator, Text, Vector};
use super::{Invocation, Native, UE3, native};
use crate::eval::{FloatModel, Stored};
use crate::lang::Engine;
use crate::text::c_number;

impl Invocation {
    /// As C's `printf` does it.
    fn printed(&self, value: f32) -> String {
        match (value.is_nan(), value.is_sign_negative()) {
            (true, true) => "-nan".to_owned(),
            (true, false) => "nan".to_owned(),
            (false, _) => format!("{value:.*}", self.engine.printed_decimals()),
        }
    }

    /// Only UT99's 64-bit builds are known to give the largest int for a larger float.
    fn float_as_int(&mut self) -> i32 {
        let saturates = (self.engine, self.model) == (Engine::Ue1, FloatModel::Single);
        match self.truncate(self.float(0)) {
            i32::MIN if saturates && self.float(0) > 0.0 => i32::MAX,
            whole => whole,
        }
    }

    /// A rotator's angles without their whole turns.
    fn reduced_angles(&self) -> [i32; 3] {
        self.rotator(0).map(|angle| angle & 0xFFFF)
    }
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
    native("", &[Float], Int, |c| c.float_as_int().into()),
    native("", &[Float], Bool, |c| (c.float(0) != 0.0).into()),
    native("", &[Float], Text, |c| c.printed(c.float(0)).into()),
    native("", &[Bool], Byte, |c| i32::from(c.bool(0)).into()),
    native("", &[Bool], Int, |c| i32::from(c.bool(0)).into()),
    native("", &[Bool], Float, |c| f32::from(c.bool(0)).into()),
    native("", &[Bool], Text, |c| if c.bool(0) { "True" } else { "False" }.into()),
    native("", &[Text], Byte, |c| (c_number::int(c.text(0)) & 0xFF).into()),
    native("", &[Text], Int, |c| c_number::int(c.text(0)).into()),
    native("", &[Text], Float, |c| c_number::float(c.text(0)).into()),
    native("", &[Text], Bool, |c| (c.text(0).eq_ignore_ascii_case("true") || c_number::int(c.text(0)) != 0).into()),
    native("", &[Text], Name, |c| Stored::Name(c.text(0).to_owned())).only(UE3),
    native("", &[Text], Vector, |c| three_parts(c.text(0)).map(c_number::float).into()),
    native("", &[Text], Rotator, |c| three_parts(c.text(0)).map(c_number::int).into()),
    native("", &[Name], Text, |c| c.text(0).into()),
    native("", &[Name], Bool, |c| (!c.text(0).eq_ignore_ascii_case("None")).into()),
    native("", &[Vector], Text, |c| c.vector(0).map(|member| c.printed(member)).join(",").into()),
    native("", &[Vector], Bool, |c| (c.vector(0) != [0.0; 3]).into()),
    native("", &[Vector], Rotator, |c| c.model.heading(c.vector(0)).into()),
    native("", &[Rotator], Text, |c| c.reduced_angles().map(|angle| angle.to_string()).join(",").into()),
    native("", &[Rotator], Bool, |c| (c.reduced_angles() != [0; 3]).into()),
    native("", &[Rotator], Vector, |c| c.model.axes(c.rotator(0))[0].into()),
];
