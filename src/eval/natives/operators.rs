//! The operators.

use super::Kind::{Bool, Byte, Float, Int, Rotator, Text, Vector};
use super::{Invocation, Native, SINCE_UE2, UE3, native};
use crate::eval::Stored;

const INT_DIVISION_BY_ZERO: &str =
    "integer division by zero; this is UT99's result, but builds differ here";

/// How far apart floats may be for `~=`.
const APPROXIMATELY: f32 = 0.0001;

impl Invocation {
    fn int_division(&mut self, operation: fn(i32, i32) -> Option<i32>) -> i32 {
        if self.int(1) == 0 {
            self.warning = Some(INT_DIVISION_BY_ZERO);
            return 0;
        }
        operation(self.int(0), self.int(1)).unwrap_or_else(|| {
            self.failure = Some("dividing the smallest int by -1 crashes the game");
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

const LEFT: &[usize] = &[0];

#[rustfmt::skip]
pub static PREFIX: &[Native] = &[
    native("!", &[Bool], Bool, |c| (!c.bool(0)).into()),
    native("~", &[Int], Int, |c| (!c.int(0)).into()),
    native("-", &[Int], Int, |c| c.int(0).wrapping_neg().into()),
    native("-", &[Float], Float, |c| (-c.float(0)).into()),
    native("-", &[Vector], Vector, |c| c.vector(0).map(|member| -member).into()),
    native("++", &[Int], Int, |c| c.store(c.int(0).wrapping_add(1))).writing(LEFT),
    native("--", &[Int], Int, |c| c.store(c.int(0).wrapping_sub(1))).writing(LEFT),
    native("++", &[Byte], Byte, |c| c.store((c.int(0) + 1) & 0xFF)).writing(LEFT),
    native("--", &[Byte], Byte, |c| c.store((c.int(0) - 1) & 0xFF)).writing(LEFT),
];

#[rustfmt::skip]
pub static POSTFIX: &[Native] = &[
    native("++", &[Int], Int, |c| c.replace(c.int(0).wrapping_add(1))).writing(LEFT),
    native("--", &[Int], Int, |c| c.replace(c.int(0).wrapping_sub(1))).writing(LEFT),
    native("++", &[Byte], Byte, |c| c.replace((c.int(0) + 1) & 0xFF)).writing(LEFT),
    native("--", &[Byte], Byte, |c| c.replace((c.int(0) - 1) & 0xFF)).writing(LEFT),
];

macro_rules! comparison {
    ($operator:tt, $kind:expr, $read:ident) => {
        native(stringify!($operator), &[$kind, $kind], Bool, |c| (c.$read(0) $operator c.$read(1)).into())
    };
}

#[rustfmt::skip]
pub static INFIX: &[Native] = &[
    comparison!(==, Bool, bool), comparison!(!=, Bool, bool),
    native("^^", &[Bool, Bool], Bool, |c| (c.bool(0) != c.bool(1)).into()),

    native("*=", &[Byte, Byte], Byte, |c| c.store((c.int(0) * c.int(1)) & 0xFF)).writing(LEFT),
    native("*=", &[Byte, Float], Byte, |c| c.store((c.int(0) as f32 * c.float(1)) as i32 & 0xFF)).writing(LEFT).only(UE3),
    native("/=", &[Byte, Byte], Byte, Invocation::divide_byte).writing(LEFT),
    native("+=", &[Byte, Byte], Byte, |c| c.store((c.int(0) + c.int(1)) & 0xFF)).writing(LEFT),
    native("-=", &[Byte, Byte], Byte, |c| c.store((c.int(0) - c.int(1)) & 0xFF)).writing(LEFT),

    native("*", &[Int, Int], Int, |c| c.int(0).wrapping_mul(c.int(1)).into()),
    native("/", &[Int, Int], Int, |c| c.int_division(i32::checked_div).into()),
    native("%", &[Int, Int], Int, |c| c.int_division(i32::checked_rem).into()).only(UE3),
    native("+", &[Int, Int], Int, |c| c.int(0).wrapping_add(c.int(1)).into()),
    native("-", &[Int, Int], Int, |c| c.int(0).wrapping_sub(c.int(1)).into()),
    native("<<", &[Int, Int], Int, |c| c.int(0).wrapping_shl(c.int(1) as u32).into()),
    native(">>", &[Int, Int], Int, |c| c.int(0).wrapping_shr(c.int(1) as u32).into()),
    native(">>>", &[Int, Int], Int, |c| ((c.int(0) as u32).wrapping_shr(c.int(1) as u32) as i32).into()),
    native("&", &[Int, Int], Int, |c| (c.int(0) & c.int(1)).into()),
    native("^", &[Int, Int], Int, |c| (c.int(0) ^ c.int(1)).into()),
    native("|", &[Int, Int], Int, |c| (c.int(0) | c.int(1)).into()),
    comparison!(<, Int, int), comparison!(<=, Int, int), comparison!(==, Int, int),
    comparison!(>, Int, int), comparison!(>=, Int, int), comparison!(!=, Int, int),
    native("*=", &[Int, Float], Int, |c| c.store_truncated(c.int(0) as f32 * c.float(1))).writing(LEFT),
    native("/=", &[Int, Float], Int, |c| { let quotient = c.divided_int(); c.store(quotient) }).writing(LEFT),
    native("+=", &[Int, Int], Int, |c| c.store(c.int(0).wrapping_add(c.int(1)))).writing(LEFT),
    native("-=", &[Int, Int], Int, |c| c.store(c.int(0).wrapping_sub(c.int(1)))).writing(LEFT),
    native("ClockwiseFrom", &[Int, Int], Bool, |c| (c.int(0).wrapping_sub(c.int(1)) as i16 > 0).into()).only(SINCE_UE2),

    native("**", &[Float, Float], Float, |c| (f64::from(c.float(0)).powf(c.float(1).into()) as f32).into()),
    native("*", &[Float, Float], Float, |c| (c.float(0) * c.float(1)).into()),
    native("/", &[Float, Float], Float, |c| c.divide(c.float(0), c.float(1)).into()),
    native("%", &[Float, Float], Float, |c| {
        c.check_divisor(c.float(1));
        (c.float(0) % c.float(1)).into()
    }),
    native("+", &[Float, Float], Float, |c| (c.float(0) + c.float(1)).into()),
    native("-", &[Float, Float], Float, |c| (c.float(0) - c.float(1)).into()),
    comparison!(<, Float, float), comparison!(<=, Float, float), comparison!(==, Float, float),
    comparison!(>, Float, float), comparison!(>=, Float, float), comparison!(!=, Float, float),
    native("~=", &[Float, Float], Bool, |c| ((c.float(0) - c.float(1)).abs() < APPROXIMATELY).into()),
    native("*=", &[Float, Float], Float, |c| c.store(c.float(0) * c.float(1))).writing(LEFT),
    native("/=", &[Float, Float], Float, |c| { let quotient = c.divide(c.float(0), c.float(1)); c.store(quotient) }).writing(LEFT),
    native("+=", &[Float, Float], Float, |c| c.store(c.float(0) + c.float(1))).writing(LEFT),
    native("-=", &[Float, Float], Float, |c| c.store(c.float(0) - c.float(1))).writing(LEFT),

    native("*", &[Vector, Float], Vector, |c| c.scaled(0, 1).into()),
    native("*", &[Float, Vector], Vector, |c| c.scaled(1, 0).into()),
    native("*", &[Vector, Vector], Vector, |c| c.memberwise(|a, b| a * b).into()),
    native("/", &[Vector, Float], Vector, |c| c.divided().into()),
    native("+", &[Vector, Vector], Vector, |c| c.memberwise(|a, b| a + b).into()),
    native("-", &[Vector, Vector], Vector, |c| c.memberwise(|a, b| a - b).into()),
    native(">>", &[Vector, Rotator], Vector, |c| c.model.rotated(c.vector(0), c.rotator(1)).into()),
    native("<<", &[Vector, Rotator], Vector, |c| c.model.unrotated(c.vector(0), c.rotator(1)).into()),
    comparison!(==, Vector, vector), comparison!(!=, Vector, vector),
    native("dot", &[Vector, Vector], Float, |c| c.model.dot(c.vector(0), c.vector(1)).into()),
    native("cross", &[Vector, Vector], Vector, |c| c.model.cross(c.vector(0), c.vector(1)).into()),
    native("*=", &[Vector, Float], Vector, |c| c.store(c.scaled(0, 1))).writing(LEFT),
    native("*=", &[Vector, Vector], Vector, |c| c.store(c.memberwise(|a, b| a * b))).writing(LEFT),
    native("/=", &[Vector, Float], Vector, |c| { let quotient = c.divided(); c.store(quotient) }).writing(LEFT),
    native("+=", &[Vector, Vector], Vector, |c| c.store(c.memberwise(|a, b| a + b))).writing(LEFT),
    native("-=", &[Vector, Vector], Vector, |c| c.store(c.memberwise(|a, b| a - b))).writing(LEFT),

    comparison!(==, Rotator, rotator), comparison!(!=, Rotator, rotator),
    native("*", &[Rotator, Float], Rotator, |c| c.scaled_angles(0, c.float(1)).into()),
    native("*", &[Float, Rotator], Rotator, |c| c.scaled_angles(1, c.float(0)).into()),
    native("/", &[Rotator, Float], Rotator, |c| c.divided_angles().into()),
    native("+", &[Rotator, Rotator], Rotator, |c| c.anglewise(i32::wrapping_add).into()),
    native("-", &[Rotator, Rotator], Rotator, |c| c.anglewise(i32::wrapping_sub).into()),
    native("*=", &[Rotator, Float], Rotator, |c| { let product = c.scaled_angles(0, c.float(1)); c.store(product) }).writing(LEFT),
    native("/=", &[Rotator, Float], Rotator, |c| { let quotient = c.divided_angles(); c.store(quotient) }).writing(LEFT),
    native("+=", &[Rotator, Rotator], Rotator, |c| c.store(c.anglewise(i32::wrapping_add))).writing(LEFT),
    native("-=", &[Rotator, Rotator], Rotator, |c| c.store(c.anglewise(i32::wrapping_sub))).writing(LEFT),

    native("$", &[Text, Text], Text, |c| c.joined("").into()).coercing(),
    native("@", &[Text, Text], Text, |c| c.joined(" ").into()).coercing(),
    native("$=", &[Text, Text], Text, |c| c.store(c.joined(""))).writing(LEFT).coercing().only(SINCE_UE2).and_469(),
    native("@=", &[Text, Text], Text, |c| c.store(c.joined(" "))).writing(LEFT).coercing().only(SINCE_UE2).and_469(),
    native("-=", &[Text, Text], Text, |c| {
        c.failure = c.text(1).is_empty().then_some("removing an empty string hangs the game");
        c.store(c.text(0).replace(c.text(1), ""))
    }).writing(LEFT).coercing().only(SINCE_UE2).and_469(),
    comparison!(<, Text, text), comparison!(<=, Text, text), comparison!(==, Text, text),
    comparison!(>, Text, text), comparison!(>=, Text, text), comparison!(!=, Text, text),
    native("~=", &[Text, Text], Bool, |c| c.text(0).eq_ignore_ascii_case(c.text(1)).into()),
];
