//! One call of a native: its arguments, and what it has to say.

use crate::eval::float_model::FloatModel;
use crate::eval::stored::Stored;
use crate::lang::Engine;
use crate::text::Code;

/// What a native computes.
pub type Run = fn(&mut Invocation) -> Stored;

pub struct Invocation {
    pub arguments: Vec<Stored>,
    pub model: FloatModel,
    pub engine: Engine,
    /// The code and the text of a warning.
    pub warning: Option<(Code, &'static str)>,
    /// The code and the text of the reason why there is no result.
    pub failure: Option<(Code, &'static str)>,
    pub logged: Option<String>,
}

impl Invocation {
    pub fn int(&self, position: usize) -> i32 {
        self.arguments[position].int()
    }

    pub fn float(&self, position: usize) -> f32 {
        self.arguments[position].float()
    }

    pub fn bool(&self, position: usize) -> bool {
        self.arguments[position].bool()
    }

    pub fn text(&self, position: usize) -> &str {
        self.arguments[position].text()
    }

    pub fn vector(&self, position: usize) -> [f32; 3] {
        self.arguments[position].floats()
    }

    pub fn rotator(&self, position: usize) -> [i32; 3] {
        self.arguments[position].angles()
    }

    pub fn check_divisor(&mut self, divisor: f32) {
        if divisor == 0.0 {
            let message = "division by zero; this is the IEEE result, but builds differ here";
            self.warning = Some((Code::DivisionByZero, message));
        }
    }

    pub fn divide(&mut self, dividend: f32, divisor: f32) -> f32 {
        self.check_divisor(divisor);
        dividend / divisor
    }

    /// Drops the fraction, as the processor's own conversion to an int does.
    pub fn truncate(&mut self, value: f32) -> i32 {
        if (i32::MIN as f32..-(i32::MIN as f32)).contains(&value) {
            return value as i32;
        }
        self.warning =
            Some((Code::IntOverflow, "this float does not fit in an int; builds differ here"));
        i32::MIN
    }
}
