//! The conversions between types.

use super::invocation::{Invocation, Run};
use crate::eval::float_model::FloatModel;
use crate::eval::stored::Stored;
use crate::lang::Engine;
use crate::lang::natives::Native;
use crate::lang::natives::NativeType::{Bool, Byte, Float, Int, Name, Rotator, Text, Vector};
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

#[rustfmt::skip]
pub fn cast(native: &Native) -> Option<Run> {
    Some(match (native.parameters[0], native.returns?) {
        (Int, Byte) => |c| (c.int(0) & 0xFF).into(),
        (Int, Float) => |c| (c.int(0) as f32).into(),
        (Int, Bool) => |c| (c.int(0) != 0).into(),
        (Int, Text) => |c| c.int(0).to_string().into(),
        (Float, Byte) => |c| (c.truncate(c.float(0)) & 0xFF).into(),
        (Float, Int) => |c| c.float_as_int().into(),
        (Float, Bool) => |c| (c.float(0) != 0.0).into(),
        (Float, Text) => |c| c.printed(c.float(0)).into(),
        (Bool, Byte) => |c| i32::from(c.bool(0)).into(),
        (Bool, Int) => |c| i32::from(c.bool(0)).into(),
        (Bool, Float) => |c| f32::from(c.bool(0)).into(),
        (Bool, Text) => |c| if c.bool(0) { "True" } else { "False" }.into(),
        (Text, Byte) => |c| (c_number::int(c.text(0)) & 0xFF).into(),
        (Text, Int) => |c| c_number::int(c.text(0)).into(),
        (Text, Float) => |c| c_number::float(c.text(0)).into(),
        (Text, Bool) => |c| (c.text(0).eq_ignore_ascii_case("true") || c_number::int(c.text(0)) != 0).into(),
        (Text, Name) => |c| Stored::Name(c.text(0).to_owned()),
        (Text, Vector) => |c| three_parts(c.text(0)).map(c_number::float).into(),
        (Text, Rotator) => |c| three_parts(c.text(0)).map(c_number::int).into(),
        (Name, Text) => |c| c.text(0).into(),
        (Name, Bool) => |c| (!c.text(0).eq_ignore_ascii_case("None")).into(),
        (Vector, Text) => |c| c.vector(0).map(|member| c.printed(member)).join(",").into(),
        (Vector, Bool) => |c| (c.vector(0) != [0.0; 3]).into(),
        (Vector, Rotator) => |c| c.model.heading(c.vector(0)).into(),
        (Rotator, Text) => |c| c.reduced_angles().map(|angle| angle.to_string()).join(",").into(),
        (Rotator, Bool) => |c| (c.reduced_angles() != [0; 3]).into(),
        (Rotator, Vector) => |c| c.model.axes(c.rotator(0))[0].into(),
        _ => return None,
    })
}
