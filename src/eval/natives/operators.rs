//! The operators.

use super::invocation::{Invocation, Run};
use crate::eval::stored::Stored;
use crate::lang::natives::Native;
use crate::lang::natives::NativeType::{Bool, Byte, Float, Int, Rotator, Text, Vector};
use crate::text::Code;

const INT_DIVISION_BY_ZERO: (Code, &str) = (
    Code::DivisionByZero,
    "integer division by zero; this is UT99's result, but builds differ here",
);

/// How far apart floats may be for `~=`.
pub const APPROXIMATELY: f32 = 0.0001;

impl Invocation {
    fn int_division(&mut self, operation: fn(i32, i32) -> Option<i32>) -> i32 {
        if self.int(1) == 0 {
            self.warning = Some(INT_DIVISION_BY_ZERO);
            return 0;
        }
        operation(self.int(0), self.int(1)).unwrap_or_else(|| {
            self.failure =
                Some((Code::StopsGame, "dividing the smallest int by -1 crashes the game"));
            0
        })
    }

    /// `/=` on a byte, which a zero leaves as it was.
    fn divide_byte(&mut self) -> Stored {
        let quotient = self.int_division(i32::checked_div);
        if self.int(1) == 0 { quotient.into() } else { self.store(quotient) }
    }

    /// `/=` on an int, whose divisor is a float.
    fn divided_int(&mut self) -> i32 {
        if self.float(1) == 0.0 {
            self.warning = Some(INT_DIVISION_BY_ZERO);
            return 0;
        }
        self.truncate(self.int(0) as f32 / self.float(1))
    }

    /// Writes the result of an assigning operator to its left operand.
    fn store(&mut self, value: impl Into<Stored>) -> Stored {
        self.arguments[0] = value.into();
        self.arguments[0].clone()
    }

    fn store_truncated(&mut self, value: f32) -> Stored {
        let whole = self.truncate(value);
        self.store(whole)
    }

    /// Writes the result of a postfix operator, and returns the old value.
    fn replace(&mut self, value: i32) -> Stored {
        std::mem::replace(&mut self.arguments[0], value.into())
    }

    fn memberwise(&self, operation: fn(f32, f32) -> f32) -> [f32; 3] {
        let (a, b) = (self.vector(0), self.vector(1));
        std::array::from_fn(|axis| operation(a[axis], b[axis]))
    }

    fn scaled(&self, vector: usize, factor: usize) -> [f32; 3] {
        self.vector(vector).map(|member| member * self.float(factor))
    }

    fn divided(&mut self) -> [f32; 3] {
        self.check_divisor(self.float(1));
        self.model.divided(self.vector(0), self.float(1))
    }

    fn anglewise(&self, operation: fn(i32, i32) -> i32) -> [i32; 3] {
        let (a, b) = (self.rotator(0), self.rotator(1));
        std::array::from_fn(|axis| operation(a[axis], b[axis]))
    }

    fn scaled_angles(&mut self, rotator: usize, factor: f32) -> [i32; 3] {
        self.rotator(rotator).map(|angle| self.truncate((angle as f32 * factor).round_ties_even()))
    }

    fn divided_angles(&mut self) -> [i32; 3] {
        let factor = self.divide(1.0, self.float(1));
        self.scaled_angles(0, factor)
    }

    fn joined(&self, separator: &str) -> String {
        [self.text(0), self.text(1)].join(separator)
    }
}

#[rustfmt::skip]
pub fn prefix(native: &Native) -> Option<Run> {
    Some(match (native.name, native.parameters) {
        ("!", [Bool]) => |c| (!c.bool(0)).into(),
        ("~", [Int]) => |c| (!c.int(0)).into(),
        ("-", [Int]) => |c| c.int(0).wrapping_neg().into(),
        ("-", [Float]) => |c| (-c.float(0)).into(),
        ("-", [Vector]) => |c| c.vector(0).map(|member| -member).into(),
        ("++", [Int]) => |c| c.store(c.int(0).wrapping_add(1)),
        ("--", [Int]) => |c| c.store(c.int(0).wrapping_sub(1)),
        ("++", [Byte]) => |c| c.store((c.int(0) + 1) & 0xFF),
        ("--", [Byte]) => |c| c.store((c.int(0) - 1) & 0xFF),
        _ => return None,
    })
}

#[rustfmt::skip]
pub fn postfix(native: &Native) -> Option<Run> {
    Some(match (native.name, native.parameters) {
        ("++", [Int]) => |c| c.replace(c.int(0).wrapping_add(1)),
        ("--", [Int]) => |c| c.replace(c.int(0).wrapping_sub(1)),
        ("++", [Byte]) => |c| c.replace((c.int(0) + 1) & 0xFF),
        ("--", [Byte]) => |c| c.replace((c.int(0) - 1) & 0xFF),
        _ => return None,
    })
}

#[rustfmt::skip]
pub fn infix(native: &Native) -> Option<Run> {
    Some(match (native.name, native.parameters) {
        ("==", [Bool, Bool]) => |c| (c.bool(0) == c.bool(1)).into(),
        ("!=", [Bool, Bool]) => |c| (c.bool(0) != c.bool(1)).into(),
        ("^^", [Bool, Bool]) => |c| (c.bool(0) != c.bool(1)).into(),

        ("*=", [Byte, Byte]) => |c| c.store((c.int(0) * c.int(1)) & 0xFF),
        ("*=", [Byte, Float]) => |c| c.store((c.int(0) as f32 * c.float(1)) as i32 & 0xFF),
        ("/=", [Byte, Byte]) => Invocation::divide_byte,
        ("+=", [Byte, Byte]) => |c| c.store((c.int(0) + c.int(1)) & 0xFF),
        ("-=", [Byte, Byte]) => |c| c.store((c.int(0) - c.int(1)) & 0xFF),

        ("*", [Int, Int]) => |c| c.int(0).wrapping_mul(c.int(1)).into(),
        ("/", [Int, Int]) => |c| c.int_division(i32::checked_div).into(),
        ("%", [Int, Int]) => |c| c.int_division(i32::checked_rem).into(),
        ("+", [Int, Int]) => |c| c.int(0).wrapping_add(c.int(1)).into(),
        ("-", [Int, Int]) => |c| c.int(0).wrapping_sub(c.int(1)).into(),
        ("<<", [Int, Int]) => |c| c.int(0).wrapping_shl(c.int(1) as u32).into(),
        (">>", [Int, Int]) => |c| c.int(0).wrapping_shr(c.int(1) as u32).into(),
        (">>>", [Int, Int]) => |c| ((c.int(0) as u32).wrapping_shr(c.int(1) as u32) as i32).into(),
        ("&", [Int, Int]) => |c| (c.int(0) & c.int(1)).into(),
        ("^", [Int, Int]) => |c| (c.int(0) ^ c.int(1)).into(),
        ("|", [Int, Int]) => |c| (c.int(0) | c.int(1)).into(),
        ("<", [Int, Int]) => |c| (c.int(0) < c.int(1)).into(),
        ("<=", [Int, Int]) => |c| (c.int(0) <= c.int(1)).into(),
        ("==", [Int, Int]) => |c| (c.int(0) == c.int(1)).into(),
        (">", [Int, Int]) => |c| (c.int(0) > c.int(1)).into(),
        (">=", [Int, Int]) => |c| (c.int(0) >= c.int(1)).into(),
        ("!=", [Int, Int]) => |c| (c.int(0) != c.int(1)).into(),
        ("*=", [Int, Float]) => |c| c.store_truncated(c.int(0) as f32 * c.float(1)),
        ("/=", [Int, Float]) => |c| { let quotient = c.divided_int(); c.store(quotient) },
        ("+=", [Int, Int]) => |c| c.store(c.int(0).wrapping_add(c.int(1))),
        ("-=", [Int, Int]) => |c| c.store(c.int(0).wrapping_sub(c.int(1))),
        ("ClockwiseFrom", [Int, Int]) => |c| (c.int(0).wrapping_sub(c.int(1)) as i16 > 0).into(),

        ("**", [Float, Float]) => |c| (f64::from(c.float(0)).powf(c.float(1).into()) as f32).into(),
        ("*", [Float, Float]) => |c| (c.float(0) * c.float(1)).into(),
        ("/", [Float, Float]) => |c| c.divide(c.float(0), c.float(1)).into(),
        ("%", [Float, Float]) => |c| {
            c.check_divisor(c.float(1));
            (c.float(0) % c.float(1)).into()
        },
        ("+", [Float, Float]) => |c| (c.float(0) + c.float(1)).into(),
        ("-", [Float, Float]) => |c| (c.float(0) - c.float(1)).into(),
        ("<", [Float, Float]) => |c| (c.float(0) < c.float(1)).into(),
        ("<=", [Float, Float]) => |c| (c.float(0) <= c.float(1)).into(),
        ("==", [Float, Float]) => |c| (c.float(0) == c.float(1)).into(),
        (">", [Float, Float]) => |c| (c.float(0) > c.float(1)).into(),
        (">=", [Float, Float]) => |c| (c.float(0) >= c.float(1)).into(),
        ("!=", [Float, Float]) => |c| (c.float(0) != c.float(1)).into(),
        ("~=", [Float, Float]) => |c| ((c.float(0) - c.float(1)).abs() < APPROXIMATELY).into(),
        ("*=", [Float, Float]) => |c| c.store(c.float(0) * c.float(1)),
        ("/=", [Float, Float]) => |c| { let quotient = c.divide(c.float(0), c.float(1)); c.store(quotient) },
        ("+=", [Float, Float]) => |c| c.store(c.float(0) + c.float(1)),
        ("-=", [Float, Float]) => |c| c.store(c.float(0) - c.float(1)),

        ("*", [Vector, Float]) => |c| c.scaled(0, 1).into(),
        ("*", [Float, Vector]) => |c| c.scaled(1, 0).into(),
        ("*", [Vector, Vector]) => |c| c.memberwise(|a, b| a * b).into(),
        ("/", [Vector, Float]) => |c| c.divided().into(),
        ("+", [Vector, Vector]) => |c| c.memberwise(|a, b| a + b).into(),
        ("-", [Vector, Vector]) => |c| c.memberwise(|a, b| a - b).into(),
        (">>", [Vector, Rotator]) => |c| c.model.rotated(c.vector(0), c.rotator(1)).into(),
        ("<<", [Vector, Rotator]) => |c| c.model.unrotated(c.vector(0), c.rotator(1)).into(),
        ("==", [Vector, Vector]) => |c| (c.vector(0) == c.vector(1)).into(),
        ("!=", [Vector, Vector]) => |c| (c.vector(0) != c.vector(1)).into(),
        ("dot", [Vector, Vector]) => |c| c.model.dot(c.vector(0), c.vector(1)).into(),
        ("cross", [Vector, Vector]) => |c| c.model.cross(c.vector(0), c.vector(1)).into(),
        ("*=", [Vector, Float]) => |c| c.store(c.scaled(0, 1)),
        ("*=", [Vector, Vector]) => |c| c.store(c.memberwise(|a, b| a * b)),
        ("/=", [Vector, Float]) => |c| { let quotient = c.divided(); c.store(quotient) },
        ("+=", [Vector, Vector]) => |c| c.store(c.memberwise(|a, b| a + b)),
        ("-=", [Vector, Vector]) => |c| c.store(c.memberwise(|a, b| a - b)),

        ("==", [Rotator, Rotator]) => |c| (c.rotator(0) == c.rotator(1)).into(),
        ("!=", [Rotator, Rotator]) => |c| (c.rotator(0) != c.rotator(1)).into(),
        ("*", [Rotator, Float]) => |c| c.scaled_angles(0, c.float(1)).into(),
        ("*", [Float, Rotator]) => |c| c.scaled_angles(1, c.float(0)).into(),
        ("/", [Rotator, Float]) => |c| c.divided_angles().into(),
        ("+", [Rotator, Rotator]) => |c| c.anglewise(i32::wrapping_add).into(),
        ("-", [Rotator, Rotator]) => |c| c.anglewise(i32::wrapping_sub).into(),
        ("*=", [Rotator, Float]) => |c| { let product = c.scaled_angles(0, c.float(1)); c.store(product) },
        ("/=", [Rotator, Float]) => |c| { let quotient = c.divided_angles(); c.store(quotient) },
        ("+=", [Rotator, Rotator]) => |c| c.store(c.anglewise(i32::wrapping_add)),
        ("-=", [Rotator, Rotator]) => |c| c.store(c.anglewise(i32::wrapping_sub)),

        ("$", [Text, Text]) => |c| c.joined("").into(),
        ("@", [Text, Text]) => |c| c.joined(" ").into(),
        ("$=", [Text, Text]) => |c| c.store(c.joined("")),
        ("@=", [Text, Text]) => |c| c.store(c.joined(" ")),
        ("-=", [Text, Text]) => |c| {
            c.failure = c.text(1).is_empty().then_some((Code::StopsGame, "removing an empty string hangs the game"));
            c.store(c.text(0).replace(c.text(1), ""))
        },
        ("<", [Text, Text]) => |c| (c.text(0) < c.text(1)).into(),
        ("<=", [Text, Text]) => |c| (c.text(0) <= c.text(1)).into(),
        ("==", [Text, Text]) => |c| (c.text(0) == c.text(1)).into(),
        (">", [Text, Text]) => |c| (c.text(0) > c.text(1)).into(),
        (">=", [Text, Text]) => |c| (c.text(0) >= c.text(1)).into(),
        ("!=", [Text, Text]) => |c| (c.text(0) != c.text(1)).into(),
        ("~=", [Text, Text]) => |c| c.text(0).eq_ignore_ascii_case(c.text(1)).into(),
        _ => return None,
    })
}
